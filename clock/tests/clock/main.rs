//! Every test feeds made-up time.

mod control;
mod pacing;
mod properties;
mod stalls;
mod stepping;
mod timers;

use bluetick_clock::Clock;
use std::time::Duration;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Runs one frame, and gives the number of steps in it.
fn frame(clock: &mut Clock, elapsed: Duration) -> usize {
    clock.advance(elapsed);
    std::iter::from_fn(|| clock.next_tick()).count()
}

/// Where a body that moves one pixel a step is drawn.
fn drawn(clock: &Clock) -> f64 {
    clock.count() as f64 - 1.0 + f64::from(clock.alpha())
}
