//! The window as a game sees it: events from it, and requests to it.

use crate::config::MAX_WINDOW_SIDE;
use bluetick_render::Rect;

/// Something that happened to the window, delivered to [`State::on_event`](crate::State::on_event).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WindowEvent {
    /// Its size or scale factor changed. `ctx.screen()` has the new ones.
    Resized,
    /// It gained (`true`) or lost the keyboard.
    Focused(bool),
    /// It came into view (`true`), or was minimised or hidden.
    Visible(bool),
    /// The player asked to close it.
    CloseRequested,
}

/// Changes to the window, which are made after the step. Headless, only the size of the
/// screenshot counts.
///
/// There are no getters: how a game is shown differs between a run and its replay, so a step must
/// not depend on it. An options menu keeps its own values.
///
/// ```
/// # use bluetick::prelude::*;
/// # fn apply_options(ctx: &mut Context) {
/// ctx.window_mut().set_vsync(false);
/// ctx.window_mut().set_frame_limit(144);
/// # }
/// ```
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
pub struct WindowControl {
    pub(crate) title: Option<String>,
    pub(crate) size: Option<[u32; 2]>,
    pub(crate) screenshot_size: Option<Option<[u32; 2]>>,
    pub(crate) fullscreen: Option<bool>,
    pub(crate) vsync: Option<bool>,
    pub(crate) frame_limit: Option<Option<u32>>,
    pub(crate) cursor_visible: Option<bool>,
    pub(crate) cursor_captured: Option<bool>,
    pub(crate) text_input: Option<Option<Rect>>,
}

impl WindowControl {
    /// Whether anything is asked of the window itself, and not only of its frames.
    #[cfg(feature = "window")]
    pub(crate) fn changes_window(&self) -> bool {
        let Self {
            title,
            size,
            fullscreen,
            screenshot_size: _,
            vsync: _,
            frame_limit: _,
            cursor_visible,
            cursor_captured,
            text_input,
        } = self;
        let switches = [fullscreen, cursor_visible, cursor_captured];
        title.is_some() || size.is_some() || text_input.is_some() || switches != [&None; 3]
    }

    /// Sets the title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.title = Some(title.into());
    }

    /// Asks for a size in logical pixels, which is kept from 1 to 16,384 a side.
    /// [`WindowEvent::Resized`] follows if it is granted. A size that would not fit on the monitor
    /// is shown at a lower scale factor.
    pub fn set_size(&mut self, width: u32, height: u32) {
        self.size = Some([width, height].map(|side| side.clamp(1, MAX_WINDOW_SIDE)));
    }

    /// Sets the pixels of a headless run's `--screenshot`, from 1 to 16,384 a side, or with `None`
    /// goes back to the screen's. Only drawing sees it.
    pub fn set_screenshot_size(&mut self, size: impl Into<Option<[u32; 2]>>) {
        let within = |size: [u32; 2]| size.map(|side| side.clamp(1, MAX_WINDOW_SIDE));
        self.screenshot_size = Some(size.into().map(within));
    }

    /// Fills the monitor, without changing its mode, or goes back to a window.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = Some(fullscreen);
    }

    /// Whether frames wait for the display.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = Some(vsync);
    }

    /// Sets the most frames a second, or with `None` lifts the limit.
    pub fn set_frame_limit(&mut self, frames_per_second: impl Into<Option<u32>>) {
        self.frame_limit = Some(frames_per_second.into());
    }

    /// Shows or hides the cursor while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.cursor_visible = Some(visible);
    }

    /// Keeps the cursor in the window, for a game that reads mouse motion or draws a cursor of its
    /// own. macOS can only hold it still, so there the mouse has motion but keeps its position.
    pub fn set_cursor_captured(&mut self, captured: bool) {
        self.cursor_captured = Some(captured);
    }

    /// Turns the input method (IME) on for a text field at this place on the screen, or off with
    /// `None`. It starts off, so that it never takes the game's keys. Plain typing needs none.
    pub fn set_text_input(&mut self, field: impl Into<Option<Rect>>) {
        self.text_input = Some(field.into());
    }
}
