use crate::{ClockError, Rate, Tick, rate::NANOS};
use std::time::Duration;

/// The time scale is kept in millionths, so that decimal scales such as 0.1 are exact.
const SCALE_ONE: u64 = 1_000_000;

/// What a clock does about time lost to a stall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CatchUp {
    /// Owe at most this much wall time at once, and drop the excess.
    Cap(Duration),
    /// Catch up in full, unless one delay is longer than this: then drop all of it.
    FullUnlessOver(Duration),
}

/// A cap of 0.1 s.
impl Default for CatchUp {
    fn default() -> Self {
        Self::Cap(Duration::from_millis(100))
    }
}

/// Turns wall time into fixed steps, exactly. The [crate's page](crate) shows the loop.
///
/// ```
/// # use bluetick_clock::Clock;
/// # use std::time::Duration;
/// let mut clock = Clock::with_rate(100)?;
/// clock.advance(Duration::from_secs(5)); // a stall
/// assert_eq!(std::iter::from_fn(|| clock.next_tick()).count(), 10);
/// assert_eq!(clock.dropped(), Duration::from_millis(4900));
/// # Ok::<(), bluetick_clock::ClockError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    next: Tick,
    catch_up: CatchUp,
    scale: u64,
    /// Time not yet stepped, in a unit that divides both a step and a scaled nanosecond.
    accumulator: u128,
    dropped: Duration,
    ignore_next_advance: bool,
    paused: bool,
    single_steps: u32,
}

/// 60 steps a second, owing at most 0.1 s.
impl Default for Clock {
    fn default() -> Self {
        Self::new(Rate::default())
    }
}

impl Clock {
    /// A clock at this rate that owes nothing yet.
    pub fn new(rate: Rate) -> Self {
        Self {
            next: Tick::new(0, rate),
            catch_up: CatchUp::default(),
            scale: SCALE_ONE,
            accumulator: 0,
            dropped: Duration::ZERO,
            ignore_next_advance: false,
            paused: false,
            single_steps: 0,
        }
    }

    /// A clock of this many steps a second, from 1 to 10,000.
    pub fn with_rate(steps_per_second: u32) -> Result<Self, ClockError> {
        Rate::per_second(steps_per_second).map(Self::new)
    }

    /// A clock whose steps have this length, from 0.1 ms to 1 s.
    pub fn with_step(step: Duration) -> Result<Self, ClockError> {
        Rate::from_step(step).map(Self::new)
    }

    /// Tells the clock how much wall time has passed since the last call. Time that the
    /// [`CatchUp`] policy refuses is added to [`dropped`](Self::dropped).
    pub fn advance(&mut self, elapsed: Duration) {
        if std::mem::take(&mut self.ignore_next_advance) || self.paused {
            return;
        }
        let kept = match self.catch_up {
            CatchUp::Cap(cap) => elapsed.min(cap),
            CatchUp::FullUnlessOver(limit) if elapsed > limit => Duration::ZERO,
            CatchUp::FullUnlessOver(_) => elapsed,
        };
        self.dropped = self.dropped.saturating_add(elapsed - kept);
        self.accumulator = self.accumulator.saturating_add(self.units(kept));

        // Steps that the caller left untaken count against the cap too. Only whole ones go.
        if let CatchUp::Cap(cap) = self.catch_up {
            let most = self.units(cap).div_ceil(self.step_units());
            let excess =
                (self.accumulator / self.step_units()).saturating_sub(most) * self.step_units();
            self.accumulator -= excess;
            self.dropped = self.dropped.saturating_add(self.wall_time(excess));
        }
    }

    /// Takes the next step that is owed. Call it until it gives `None`, then draw.
    pub fn next_tick(&mut self) -> Option<Tick> {
        if self.paused {
            self.single_steps = self.single_steps.checked_sub(1)?;
        } else {
            self.accumulator = self.accumulator.checked_sub(self.step_units())?;
        }
        let tick = self.next;
        self.next = tick.next();
        Some(tick)
    }

    /// How far wall time has gone into the next step, from 0 up to but not including 1. Draw
    /// things that far from their previous place to their current one.
    pub fn alpha(&self) -> f32 {
        let part = (self.accumulator % self.step_units()) as f64 / self.step_units() as f64;
        (part as f32).min(1.0f32.next_down())
    }

    /// Forgets the steps that are owed, and the time that the next [`advance`](Self::advance)
    /// brings. Call it after slow work, such as a load, so that the game does not race to catch
    /// up. [`alpha`](Self::alpha) is kept, so nothing is drawn moving backwards.
    pub fn reset_elapsed_time(&mut self) {
        self.accumulator %= self.step_units();
        self.ignore_next_advance = true;
    }

    /// The wall time until a step is owed: zero if one is owed now, `None` while paused.
    pub fn until_next_tick(&self) -> Option<Duration> {
        if self.paused {
            return (self.single_steps > 0).then_some(Duration::ZERO);
        }
        Some(self.wall_time(self.step_units().saturating_sub(self.accumulator)))
    }

    /// The number of steps taken so far.
    pub fn count(&self) -> u64 {
        self.next.count()
    }

    /// The rate that the clock steps at.
    pub fn rate(&self) -> Rate {
        self.next.rate()
    }

    /// All the wall time that the [`CatchUp`] policy has dropped.
    pub fn dropped(&self) -> Duration {
        self.dropped
    }

    /// The policy for time lost to a stall.
    pub fn catch_up(&self) -> CatchUp {
        self.catch_up
    }

    /// Sets the policy for time lost to a stall. A limit of zero is refused.
    pub fn set_catch_up(&mut self, policy: CatchUp) -> Result<(), ClockError> {
        let (CatchUp::Cap(limit) | CatchUp::FullUnlessOver(limit)) = policy;
        if limit.is_zero() {
            return Err(ClockError::CatchUp);
        }
        self.catch_up = policy;
        Ok(())
    }

    /// Game seconds for each second of wall time.
    pub fn time_scale(&self) -> f64 {
        self.scale as f64 / SCALE_ONE as f64
    }

    /// Sets how often steps come, from 0.001 to 1,000 times the rate, to the nearest millionth.
    /// [`Tick::dt`] does not change.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), ClockError> {
        if !(0.001..=1000.0).contains(&scale) {
            return Err(ClockError::TimeScale(scale));
        }
        self.scale = (scale * SCALE_ONE as f64).round() as u64;
        Ok(())
    }

    /// Stops steps from coming. Time that passes while paused is neither owed nor dropped.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Goes on from where the clock was paused.
    pub fn resume(&mut self) {
        self.paused = false;
        self.single_steps = 0;
    }

    /// Pauses the clock and lets one step through.
    pub fn single_step(&mut self) {
        self.paused = true;
        self.single_steps = self.single_steps.saturating_add(1);
    }

    /// Whether the clock is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    fn step_units(&self) -> u128 {
        u128::from(self.rate().fraction().0) * u128::from(NANOS * SCALE_ONE)
    }

    fn units_per_nanosecond(&self) -> u128 {
        u128::from(self.rate().fraction().1 * self.scale)
    }

    fn units(&self, wall_time: Duration) -> u128 {
        wall_time.as_nanos().saturating_mul(self.units_per_nanosecond())
    }

    fn wall_time(&self, units: u128) -> Duration {
        let nanos = units.div_ceil(self.units_per_nanosecond());
        Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
    }
}
