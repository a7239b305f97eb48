use std::time::{Duration, Instant};
use winit::window::Window;

/// No event tells of a change of mode or, on Wayland, of a move to another monitor.
const READ_EVERY: Duration = Duration::from_secs(1);

/// Follows the refresh rate of the monitor that the window is on.
#[derive(Default)]
pub(super) struct RefreshRate {
    read_at: Option<Instant>,
}

impl RefreshRate {
    /// Whether to read the rate now, given whether an event hints that it has changed.
    pub fn is_due(&mut self, now: Instant, may_have_changed: bool) -> bool {
        let is_due = may_have_changed || self.read_at.is_none_or(|at| now - at >= READ_EVERY);
        if is_due {
            self.read_at = Some(now);
        }
        is_due
    }

    /// In hertz.
    pub fn read(window: &Window) -> Option<f64> {
        let millihertz = window.current_monitor()?.refresh_rate_millihertz()?;
        if cfg!(windows) {
            from_whole_hertz(millihertz / 1000)
        } else {
            Some(f64::from(millihertz) / 1000.0)
        }
    }
}

/// Windows gives 59.94 Hz as 59, and so for every rate that is a thousandth short of a round one.
/// A cap of 59 would miss a refresh each second. Its 0 and 1 mean that it does not know.
fn from_whole_hertz(hertz: u32) -> Option<f64> {
    let is_round = |hertz: u32| hertz.is_multiple_of(5) || hertz.is_multiple_of(12);
    match hertz {
        0 | 1 => None,
        _ if is_round(hertz + 1) && !is_round(hertz) => Some(f64::from(hertz + 1) / 1.001),
        _ => Some(f64::from(hertz)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_truncated_rate_gets_its_fraction_back() {
        let hundredths = |hertz| from_whole_hertz(hertz).map(|rate| (rate * 100.0).round() / 100.0);
        let truncated = [23, 59, 119, 143, 164, 239].map(hundredths);
        assert_eq!(truncated, [23.98, 59.94, 119.88, 143.86, 164.84, 239.76].map(Some));
        for hertz in [24, 50, 60, 75, 120, 144, 165, 240] {
            assert_eq!(from_whole_hertz(hertz), Some(f64::from(hertz)));
        }
        assert_eq!([0, 1].map(from_whole_hertz), [None; 2]);
    }

    #[test]
    fn the_rate_is_read_each_second_even_if_no_event_hints_at_a_change() {
        let (mut rate, start) = (RefreshRate::default(), Instant::now());
        let mut is_due = |ms: &u64| rate.is_due(start + Duration::from_millis(*ms), *ms == 2500);
        let read_at: Vec<_> = (0..4000).step_by(10).filter(&mut is_due).collect();
        assert_eq!(read_at, [0, 1000, 2000, 2500, 3500]);
    }
}
