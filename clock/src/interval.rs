use crate::Rate;
use crate::rate::NANOS;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU128;

/// Fires at a fixed period of game time, which need not be a whole number of ticks.
///
/// A [`Timer`](crate::Timer) for 0.125 s is rounded to 8 ticks, and so falls behind a beat by four
/// seconds a minute. This carries what is left over, so each firing is on the first tick at or after
/// its time.
///
/// ```
/// # use bluetick_clock::{Interval, Rate};
/// let mut beat = Interval::every(0.125, Rate::default());
/// let beats_in_a_minute: u32 = (0..3600).map(|_| beat.tick()).sum();
/// assert_eq!(beats_in_a_minute, 480);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Interval {
    /// All three are in a unit that divides both a tick and a nanosecond.
    period: NonZeroU128,
    step: u64,
    elapsed: u128,
}

impl Interval {
    /// The period is rounded to a nanosecond. Zero, a negative time or NaN counts as one tick.
    pub fn every(seconds: impl Into<f64>, rate: Rate) -> Self {
        let (numerator, denominator) = rate.fraction();
        let (nanos, step) = ((seconds.into() * NANOS as f64).round() as u64, numerator * NANOS);
        let units =
            if nanos == 0 { step.into() } else { u128::from(nanos) * u128::from(denominator) };
        Self { period: NonZeroU128::new(units).unwrap_or(NonZeroU128::MIN), step, elapsed: 0 }
    }

    /// Counts one tick, and gives the number of firings in it: 0 or 1, unless the period is shorter.
    pub fn tick(&mut self) -> u32 {
        let elapsed = self.elapsed.saturating_add(self.step.into());
        self.elapsed = elapsed % self.period;
        (elapsed / self.period) as u32
    }

    /// Starts a whole period again.
    pub fn restart(&mut self) {
        self.elapsed = 0;
    }

    /// How much of the period has gone, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.elapsed as f64 / self.period.get() as f64) as f32
    }
}
