use std::time::Duration;

/// The display rate assumed when the platform does not tell.
const USUAL_DISPLAY_RATE: f64 = 60.0;
/// A known display is paced this much faster than its rate, so that where vsync does block, it
/// sets the pace and the two never beat against each other.
const VSYNC_HEADROOM: f64 = 1.003;

/// Says when the next frame should start, for a loop that sleeps until then.
///
/// Frames are due on a fixed grid, so oversleeping does not add up. Times are measured from any
/// fixed moment, such as the start of the loop.
///
/// ```
/// # use bluetick_clock::Pacer;
/// # use std::time::Duration;
/// let mut pacer = Pacer::default();
/// pacer.set_frame_limit(Some(50));
/// pacer.begin_frame(Duration::ZERO);
/// pacer.begin_frame(Duration::from_millis(21)); // woke 1 ms late
/// assert_eq!(pacer.next_frame(), Duration::from_millis(40));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pacer {
    frame_limit: Option<u32>,
    vsync: bool,
    display_rate: Option<f64>,
    /// The grid point of the frame last begun.
    last: Option<Duration>,
}

impl Pacer {
    /// Sets the most frames a second. `None` and 0 mean no limit.
    pub fn set_frame_limit(&mut self, frames_per_second: Option<u32>) {
        self.frame_limit = frames_per_second.filter(|&limit| limit > 0);
    }

    /// With vsync on, frames are held to the display's rate even where presenting does not block.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// Sets the display's refresh rate in hertz. Unknown, or not from 1 to 10,000, counts as 60.
    pub fn set_display_rate(&mut self, hertz: Option<f64>) {
        self.display_rate = hertz.filter(|hertz| (1.0..=10_000.0).contains(hertz));
    }

    /// When the next frame is due. It is never in the future if nothing limits the frame rate.
    pub fn next_frame(&self) -> Duration {
        self.last.map_or(Duration::ZERO, |last| last + self.period())
    }

    /// Notes that a frame begins now. One that is over half a period late moves the grid, so that
    /// no burst of frames follows a hitch.
    pub fn begin_frame(&mut self, now: Duration) {
        let due = self.next_frame();
        let on_time = self.last.is_some() && now.abs_diff(due) < self.period() / 2;
        self.last = Some(if on_time { due } else { now });
    }

    fn period(&self) -> Duration {
        let display = self.display_rate.map_or(USUAL_DISPLAY_RATE, |rate| rate * VSYNC_HEADROOM);
        let limits = [self.frame_limit.map(f64::from), self.vsync.then_some(display)];
        let slowest = limits.into_iter().flatten().reduce(f64::min);
        slowest.map_or(Duration::ZERO, |rate| Duration::from_secs_f64(1.0 / rate))
    }
}
