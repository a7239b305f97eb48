use crate::{CatchUp, Clock, Pacer, Smoother};
use std::time::Duration;

/// The longest sleep. Steps go on between frames that are further apart than this, so that a low
/// frame limit, or none drawn at all, never looks like a stall.
const LONGEST_SLEEP: Duration = Duration::from_millis(25);
/// The shortest sleep between steps. Faster steps are run in bunches.
const SHORTEST_SLEEP: Duration = Duration::from_millis(1);

/// A [`Clock`], a [`Pacer`] and a [`Smoother`] put together, for a loop that sleeps: it says when
/// to wake, feeds the clock on waking, and says whether to draw. Times count from the loop's start.
///
/// ```
/// # use bluetick_clock::{Clock, Schedule};
/// # use std::time::Duration;
/// let mut schedule = Schedule::new(Clock::default());
/// schedule.pacer_mut().set_frame_limit(Some(2));
///
/// let (mut now, mut steps, mut frames) = (Duration::ZERO, 0, 0);
/// while now <= Duration::from_secs(1) {
///     let draw = schedule.wake(now, true);
///     while schedule.clock_mut().next_tick().is_some() {
///         steps += 1;
///     }
///     frames += u32::from(draw);
///     now = schedule.next_wake(true); // a real loop sleeps until then
/// }
/// assert_eq!((steps, frames), (60, 3));
/// ```
#[derive(Clone, Debug)]
pub struct Schedule {
    clock: Clock,
    pacer: Pacer,
    smoother: Smoother,
    last_wake: Duration,
    last_frame: Duration,
    /// The same moment as `last_frame`, in smoothed time.
    last_frame_smoothed: Duration,
    /// How much smoothed time the clock has been given.
    given: Duration,
}

impl Schedule {
    /// A schedule for `clock`, with nothing limiting the frame rate.
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            pacer: Pacer::default(),
            smoother: Smoother::default(),
            last_wake: Duration::ZERO,
            last_frame: Duration::ZERO,
            last_frame_smoothed: Duration::ZERO,
            given: Duration::ZERO,
        }
    }

    /// The clock.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The clock, to take steps from and to control. The schedule advances it.
    pub fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    /// The pacer, to set vsync and the frame limit on.
    pub fn pacer_mut(&mut self) -> &mut Pacer {
        &mut self.pacer
    }

    /// When to call [`wake`](Self::wake) next. `can_draw` is false while there is nowhere to draw,
    /// as when the window is hidden.
    pub fn next_wake(&self, can_draw: bool) -> Duration {
        let (CatchUp::Cap(limit) | CatchUp::FullUnlessOver(limit)) = self.clock.catch_up();
        let longest = LONGEST_SLEEP.min(limit / 2);
        if can_draw {
            return self.pacer.next_frame().min(self.last_wake + longest);
        }
        let until_step = self.clock.until_next_tick().unwrap_or(longest);
        self.last_wake + until_step.max(SHORTEST_SLEEP).min(longest)
    }

    /// Advances the clock to `now`, and says whether to draw a frame after the steps that it owes.
    /// A call before [`next_wake`](Self::next_wake) does nothing.
    pub fn wake(&mut self, now: Duration, can_draw: bool) -> bool {
        if now < self.next_wake(can_draw) {
            return false;
        }
        self.last_wake = now;
        let since_frame = now.saturating_sub(self.last_frame);
        let draw = can_draw && now >= self.pacer.next_frame();
        let smoothed = if draw {
            self.pacer.begin_frame(now);
            self.last_frame = now;
            self.last_frame_smoothed += self.smoother.smooth(since_frame);
            self.last_frame_smoothed
        } else {
            self.last_frame_smoothed + since_frame
        };
        self.clock.advance(smoothed.saturating_sub(self.given));
        self.given = self.given.max(smoothed);
        draw
    }
}
