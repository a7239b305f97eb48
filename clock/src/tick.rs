use crate::Rate;

/// One fixed step of the game.
///
/// ```
/// # use bluetick_clock::{Rate, Tick};
/// let tick = Tick::new(90, Rate::default());
/// assert_eq!((tick.count(), tick.time(), tick.dt()), (90, 1.5, 1.0 / 60.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    count: u64,
    rate: Rate,
    /// Worked out once: every object reads it.
    dt: f32,
}

impl Tick {
    /// The step that follows `count` others. A [`Clock`](crate::Clock) makes these for you.
    pub fn new(count: u64, rate: Rate) -> Self {
        Self { count, rate, dt: rate.dt() }
    }

    /// The length of the step in seconds: the same in every step, whatever the time scale.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The number of steps before this one.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The seconds simulated before this step.
    pub fn time(&self) -> f64 {
        self.rate.seconds_in(self.count)
    }

    /// The rate that the game steps at.
    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// The step after this one.
    #[must_use]
    pub fn next(&self) -> Self {
        Self { count: self.count + 1, ..*self }
    }
}

/// The first step, at 60 steps a second.
impl Default for Tick {
    fn default() -> Self {
        Self::new(0, Rate::default())
    }
}
