//! A fixed-step game clock, and the frame pacing that goes with it.
//!
//! Nothing here reads the time. You hand [`Clock`] the time that has passed and it hands back
//! whole steps, counted in integers, so it never drifts and a test can feed it any timing.
//!
//! ```
//! use bluetick_clock::Clock;
//! use std::time::Duration;
//!
//! let mut clock = Clock::default();
//! let mut x = 0.0;
//!
//! clock.advance(Duration::from_millis(75));
//! while let Some(tick) = clock.next_tick() {
//!     x += 60.0 * tick.dt();
//! }
//! assert_eq!(x, 4.0);
//! assert_eq!(clock.alpha(), 0.5); // draw half way from the third step to the fourth
//! ```
//!
//! [`Smoother`] takes the noise out of frame times before they reach the clock, [`Pacer`] says
//! when to start the next frame, and [`Schedule`] joins the three for a loop that sleeps.
//! [`Stats`] keeps recent timings, [`Timer`] counts ticks, and [`Interval`] keeps a beat.

mod clock;
mod error;
mod interval;
mod pacer;
mod rate;
mod schedule;
mod smoother;
mod stats;
mod tick;
mod timer;

pub use clock::{CatchUp, Clock};
pub use error::ClockError;
pub use interval::Interval;
pub use pacer::Pacer;
pub use rate::Rate;
pub use schedule::Schedule;
pub use smoother::Smoother;
pub use stats::Stats;
pub use tick::Tick;
pub use timer::Timer;
