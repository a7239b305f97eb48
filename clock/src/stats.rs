use std::{collections::VecDeque, time::Duration};

/// The steps, and the frames, that are remembered.
const KEPT: usize = 240;
/// Rates are taken over this much of the past.
const RATE_SPAN: Duration = Duration::from_secs(1);
/// How often in that span the count is noted.
const CHECKPOINTS: u32 = 20;

/// Timings of the last 240 steps and frames. They depend on the machine, so a game shows them and
/// never acts on them.
///
/// ```
/// # use bluetick_clock::Stats;
/// # use std::time::Duration;
/// let mut stats = Stats::default();
/// for frame in 0..100 {
///     stats.record_frame(Duration::from_millis(20 * frame), Duration::from_millis(3));
/// }
/// assert_eq!(stats.frames_per_second(), 50.0);
/// assert_eq!(stats.frame_time(99.0), Duration::from_millis(3));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stats {
    steps: Series,
    frames: Series,
    now: Duration,
    dropped: Duration,
}

impl Stats {
    /// Steps a second, over the last second.
    pub fn steps_per_second(&self) -> f32 {
        self.steps.rate(self.now)
    }

    /// Frames a second, over the last second.
    pub fn frames_per_second(&self) -> f32 {
        self.frames.rate(self.now)
    }

    /// The time that `percentile` percent of recent steps took at most: 50 is the median.
    pub fn step_time(&self, percentile: f32) -> Duration {
        self.steps.percentile(percentile)
    }

    /// The same for frames, from the start of drawing until the frame was presented.
    pub fn frame_time(&self, percentile: f32) -> Duration {
        self.frames.percentile(percentile)
    }

    /// All the wall time that the clock has dropped.
    pub fn dropped(&self) -> Duration {
        self.dropped
    }

    /// Notes a step that began `at` this time since the loop did, and `took` this long.
    pub fn record_step(&mut self, at: Duration, took: Duration) {
        self.steps.record(at, took);
        self.now = self.now.max(at);
    }

    /// Notes a frame in the same way.
    pub fn record_frame(&mut self, at: Duration, took: Duration) {
        self.frames.record(at, took);
        self.now = self.now.max(at);
    }

    /// Notes [`Clock::dropped`](crate::Clock::dropped).
    pub fn record_dropped(&mut self, total: Duration) {
        self.dropped = total;
    }
}

#[derive(Clone, Debug, Default)]
struct Series {
    /// How long each took, oldest first.
    times: VecDeque<Duration>,
    /// When the latest began, and how many there have been.
    latest: (Duration, u64),
    /// The same, at intervals, from just before the span that rates are taken over.
    checkpoints: VecDeque<(Duration, u64)>,
}

impl Series {
    fn record(&mut self, at: Duration, took: Duration) {
        if self.times.len() == KEPT {
            self.times.pop_front();
        }
        // All the memory is taken at once, so that a warm loop allocates nothing.
        self.times.reserve(KEPT - self.times.len());
        self.checkpoints.reserve((CHECKPOINTS as usize + 3).saturating_sub(self.checkpoints.len()));
        self.times.push_back(took);

        self.latest = (at, self.latest.1 + 1);
        if self.checkpoints.back().is_none_or(|&(last, _)| at >= last + RATE_SPAN / CHECKPOINTS) {
            self.checkpoints.push_back(self.latest);
        }
        while self.checkpoints.get(1).is_some_and(|&(second, _)| second + RATE_SPAN <= at) {
            self.checkpoints.pop_front();
        }
    }

    fn rate(&self, now: Duration) -> f32 {
        let (to, count) = self.latest;
        match self.checkpoints.front() {
            Some(&(from, before)) if from < to && now <= to + RATE_SPAN => {
                ((count - before) as f64 / (to - from).as_secs_f64()) as f32
            }
            _ => 0.0,
        }
    }

    /// By nearest rank.
    fn percentile(&self, percentile: f32) -> Duration {
        let count = self.times.len();
        if count == 0 {
            return Duration::ZERO;
        }
        let mut times: [Duration; KEPT] =
            std::array::from_fn(|i| self.times.get(i).copied().unwrap_or(Duration::MAX));
        let rank = (f64::from(percentile) * count as f64 / 100.0).ceil() as usize;
        *times.select_nth_unstable(rank.clamp(1, count) - 1).1
    }
}
