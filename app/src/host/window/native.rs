use super::cursor::Cursor;
use super::fit;
use crate::App;
use crate::game::WindowControl;
use crate::host::shipped::{self, icon};
use bluetick_render::Screen;
use std::sync::Arc;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::error::OsError;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

/// The window, on its own thread. Only that thread changes it, since on Windows and macOS any other
/// would wait for it, and it may be held up in a title bar or be waiting for the game to end.
pub(super) struct NativeWindow {
    pub window: Arc<Window>,
    /// The system's scale factor.
    pub scale_factor: f64,
    /// Under 1 if the window would not [fit] at the system's scale factor.
    zoom: f64,
    cursor: Cursor,
}

impl NativeWindow {
    pub fn open(app: &App, events: &ActiveEventLoop) -> Result<Self, OsError> {
        let size = [app.size.0, app.size.1];
        // Wayland has no primary monitor. There the compositor sets bounds, which winit keeps to.
        let monitor = events.primary_monitor();
        let zoom = monitor.as_ref().map_or(1.0, |monitor| fit::zoom(size, monitor));
        let mut attributes = icon::add_to(Window::default_attributes())
            .with_title(title(&app.title))
            .with_inner_size(zoomed(size, zoom))
            .with_resizable(app.resizable)
            .with_fullscreen(app.fullscreen.then_some(Fullscreen::Borderless(None)));
        // Windows would cascade it down the screen, whatever its size.
        if let Some(monitor) = monitor.filter(|_| cfg!(windows) && zoom < 1.0) {
            let width = zoomed(size, zoom).to_physical::<i32>(monitor.scale_factor()).width;
            let (corner, spare) = (monitor.position(), monitor.size().width as i32 - width);
            let place = PhysicalPosition::new(corner.x + spare.max(0) / 2, corner.y);
            attributes = attributes.with_position(place);
        }
        if let Some([x, y, width, height]) = app.placement {
            attributes = attributes.with_position(PhysicalPosition::new(x, y));
            attributes = attributes.with_inner_size(PhysicalSize::new(width, height));
        }
        let window = Arc::new(events.create_window(attributes)?);
        Ok(Self { scale_factor: window.scale_factor(), window, zoom, cursor: Cursor::default() })
    }

    pub fn screen(&self) -> Screen {
        let size = self.window.inner_size();
        Screen::new(size.width.max(1), size.height.max(1)).with_scale_factor(self.drawn_scale())
    }

    /// The scale factor that the game is drawn at.
    pub fn drawn_scale(&self) -> f32 {
        let is_zoomed = self.zoom < 1.0 && self.window.fullscreen().is_none();
        (self.scale_factor * if is_zoomed { self.zoom } else { 1.0 }) as f32
    }

    /// Carries out the requests of a game that is on `screen`. Gives a size that was granted on the
    /// spot, for which no event may come.
    pub fn apply(
        &mut self,
        requests: WindowControl,
        screen: Screen,
        events: &ActiveEventLoop,
    ) -> Option<PhysicalSize<u32>> {
        if let Some(text) = requests.title {
            self.window.set_title(&title(&text));
        }
        let granted_size = requests.size.and_then(|size| self.resize(size));
        if let Some(fullscreen) = requests.fullscreen {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if requests.cursor_visible.is_some() || requests.cursor_captured.is_some() {
            self.cursor.set(
                requests.cursor_visible,
                requests.cursor_captured,
                &self.window,
                events,
            );
        }
        if let Some(field) = requests.text_input {
            self.window.set_ime_allowed(field.is_some());
            if let Some(field) = field {
                let [min, max] = [field.min(), field.max()].map(|it| screen.to_physical(it));
                let size = PhysicalSize::new(max.x - min.x, max.y - min.y);
                self.window.set_ime_cursor_area(PhysicalPosition::new(min.x, min.y), size);
            }
        }
        granted_size
    }

    fn resize(&mut self, size: [u32; 2]) -> Option<PhysicalSize<u32>> {
        // Not on Wayland, which rounds a monitor's scale factor up.
        let monitor = self.window.primary_monitor().and(self.window.current_monitor());
        self.zoom = monitor.map_or(1.0, |monitor| fit::zoom(size, &monitor));
        self.window.request_inner_size(zoomed(size, self.zoom))
    }
}

/// On X11 winit does not send its request to destroy a window, which would then stay, perhaps
/// fullscreen and holding the mouse, for as long as a shipped game shows a dialog.
impl Drop for NativeWindow {
    fn drop(&mut self) {
        if shipped::name().is_some() {
            self.window.set_visible(false);
        }
    }
}

fn zoomed([width, height]: [u32; 2], zoom: f64) -> LogicalSize<f64> {
    LogicalSize::new(f64::from(width) * zoom, f64::from(height) * zoom)
}

/// winit panics on a title with a NUL in it, and no title bar shows the other control characters.
fn title(text: &str) -> String {
    text.replace(char::is_control, " ")
}
