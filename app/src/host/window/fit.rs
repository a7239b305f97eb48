//! Fits a window on its monitor by lowering its scale factor, so that the game still has every
//! logical pixel that it asked for.

use winit::monitor::MonitorHandle;

/// The height of a title bar and a task bar, in logical pixels. winit does not tell the work area.
/// macOS has a menu bar too, and lets a window go behind its Dock.
const BARS: f64 = 80.0;
/// A lowered scale factor is a multiple of this, so that usual sizes come to whole pixels.
const SCALE_STEP: f64 = 0.125;
/// X11 may have no bars at all, so there a window that is not scaled up is the window manager's.
const LEAST_SCALE: f64 = if cfg!(any(windows, target_os = "macos")) { 0.5 } else { 1.0 };

/// What to multiply the monitor's scale factor by, for a window of this logical size to fit on it.
pub(super) fn zoom(size: [u32; 2], monitor: &MonitorHandle) -> f64 {
    let scale = monitor.scale_factor();
    fitted_scale(size, monitor.size().into(), scale, LEAST_SCALE) / scale
}

fn fitted_scale(size: [u32; 2], monitor: [u32; 2], scale: f64, least: f64) -> f64 {
    let [width, height] = size.map(f64::from);
    let room = [f64::from(monitor[0]), f64::from(monitor[1]) - BARS * scale];
    let most = f64::min(room[0] / width, room[1] / height);
    // X11 can have a monitor of no size.
    if most >= scale || most <= 0.0 {
        return scale;
    }
    ((most / SCALE_STEP).floor() * SCALE_STEP).max(least).min(scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_scaled_down_only_as_far_as_it_must_be() {
        for (size, monitor, scale, fitted) in [
            ([1280, 720], [1920, 1080], 1.0, 1.0),
            ([1280, 720], [1920, 1080], 1.3, 1.3),
            ([1280, 720], [1920, 1080], 1.5, 1.25),
            ([1280, 720], [1366, 768], 1.0, 0.875),
            ([1280, 720], [1080, 1920], 1.0, 0.75),
            ([1280, 720], [0, 0], 2.0, 2.0),
            ([16_384, 1], [1920, 1080], 1.0, 0.5),
        ] {
            assert_eq!(fitted_scale(size, monitor, scale, 0.5), fitted, "{monitor:?} at {scale}");
        }
    }

    #[test]
    fn the_least_scale_never_makes_a_window_larger() {
        assert_eq!(fitted_scale([1280, 720], [1280, 720], 1.0, 1.0), 1.0);
        assert_eq!(fitted_scale([1280, 720], [800, 600], 0.75, 1.0), 0.75);
    }
}
