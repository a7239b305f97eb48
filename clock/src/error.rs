use std::time::Duration;

/// A setting that a clock cannot run with.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ClockError {
    /// The steps a second were not from 1 to 10,000.
    #[error("a rate of {0} steps a second is out of range: use 1 to 10000")]
    Rate(u32),
    /// The step was not from 0.1 ms to 1 s long.
    #[error("a step of {0:?} is out of range: use 100µs to 1s")]
    Step(Duration),
    /// The time scale was not a number from 0.001 to 1,000.
    #[error("a time scale of {0} is out of range: use 0.001 to 1000, or pause the clock")]
    TimeScale(f64),
    /// The catch-up limit was zero, so no time could ever pass.
    #[error("a catch-up limit of zero would drop all time: use a longer one, such as 100ms")]
    CatchUp,
}
