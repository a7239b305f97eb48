use std::{collections::VecDeque, time::Duration};

/// The frames averaged. Even, so that early and late frames in turn cancel.
const WINDOW: usize = 16;
/// The remainder is paid back over about this many frames.
const PAYBACK_FRAMES: i64 = 64;
/// The most that smoothed time may differ from wall time, in nanoseconds.
const MAX_REMAINDER: i64 = 8_000_000;
/// A frame this close to the average is always taken for noise.
const NOISE: Duration = Duration::from_millis(4);
/// After this many outliers in a row, the frame rate is taken to have changed.
const NEW_RATE_AFTER: u32 = 3;

/// Takes the noise out of measured frame times.
///
/// A display shows frames evenly, but the program wakes a little early or late for each, and
/// passing that on to the clock shows as judder. What is held back from one frame is paid in
/// later ones, so the total stays within 8 ms of wall time. A real hitch passes straight through.
///
/// ```
/// # use bluetick_clock::Smoother;
/// # use std::time::Duration;
/// let mut smoother = Smoother::default();
/// let noisy = [9, 11].map(Duration::from_millis).into_iter().cycle().take(500);
/// let last = noisy.map(|frame| smoother.smooth(frame)).last().unwrap();
/// assert!(last.abs_diff(Duration::from_millis(10)) < Duration::from_micros(50));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Smoother {
    recent: VecDeque<Duration>,
    /// Wall time less smoothed time, in nanoseconds.
    remainder: i64,
    outliers: u32,
}

impl Smoother {
    /// Takes the measured time since the last frame, and gives the time to advance the clock by.
    pub fn smooth(&mut self, elapsed: Duration) -> Duration {
        if elapsed > Duration::from_secs(1) {
            return elapsed;
        }
        if self.average().is_some_and(|usual| elapsed.abs_diff(usual) > NOISE.max(usual / 2)) {
            self.outliers += 1;
            if self.outliers < NEW_RATE_AFTER {
                return elapsed;
            }
            self.recent.clear();
        }
        self.outliers = 0;
        if self.recent.len() == WINDOW {
            self.recent.pop_front();
        }
        self.recent.push_back(elapsed);

        let owed = self.remainder + elapsed.as_nanos() as i64;
        let usual = self.average().unwrap_or(elapsed).as_nanos() as i64;
        let even = usual + self.remainder / PAYBACK_FRAMES;
        let given = even.clamp(owed - MAX_REMAINDER, owed + MAX_REMAINDER).max(0);
        self.remainder = owed - given;
        Duration::from_nanos(given as u64)
    }

    fn average(&self) -> Option<Duration> {
        self.recent.iter().sum::<Duration>().checked_div(self.recent.len() as u32)
    }
}
