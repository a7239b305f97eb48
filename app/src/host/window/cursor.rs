use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Window};

/// The cursor, as the game has asked for it.
#[derive(Default)]
pub(super) struct Cursor {
    hidden: bool,
    captured: bool,
    /// Set while the cursor is hidden by having no picture.
    is_blank: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    Shown,
    Hidden,
    /// Shown, as a transparent picture.
    Blank,
}

impl Cursor {
    pub fn set(
        &mut self,
        visible: Option<bool>,
        captured: Option<bool>,
        window: &Window,
        events: &ActiveEventLoop,
    ) {
        self.hidden = visible.map_or(self.hidden, |visible| !visible);
        self.captured = captured.unwrap_or(self.captured);
        let look = self.look(cfg!(windows));
        if self.is_blank != (look == Look::Blank) {
            self.is_blank = !self.is_blank;
            window.set_cursor(if self.is_blank {
                blank(events)
            } else {
                CursorIcon::Default.into()
            });
        }
        window.set_cursor_visible(look != Look::Hidden);
        if let Some(captured) = captured {
            capture(window, captured);
        }
    }

    /// On Windows, winit pins a cursor that is both confined and hidden to the window's centre.
    fn look(&self, is_windows: bool) -> Look {
        match (self.hidden, self.captured && is_windows) {
            (false, _) => Look::Shown,
            (true, false) => Look::Hidden,
            (true, true) => Look::Blank,
        }
    }
}

fn blank(events: &ActiveEventLoop) -> winit::window::Cursor {
    const SIDE: u16 = 32;
    let pixels = vec![0; usize::from(SIDE * SIDE) * 4];
    let source = CustomCursor::from_rgba(pixels, SIDE, SIDE, 0, 0);
    events.create_custom_cursor(source.expect("the pixels fill the square")).into()
}

fn capture(window: &Window, captured: bool) {
    use CursorGrabMode::{Confined, Locked, None};
    // X11 has only the first, and macOS only the second.
    let modes: &[_] = if captured { &[Confined, Locked] } else { &[None] };
    if !modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) {
        log::warn!("the system would not let the window capture the cursor");
    }
}

#[cfg(test)]
mod tests {
    use super::{Look::*, *};

    #[test]
    fn windows_is_never_asked_to_hide_a_captured_cursor() {
        let looks = |is_windows| {
            [(false, false), (false, true), (true, false), (true, true)].map(
                |(hidden, captured)| Cursor { hidden, captured, is_blank: false }.look(is_windows),
            )
        };
        assert_eq!(looks(true), [Shown, Shown, Hidden, Blank]);
        assert_eq!(looks(false), [Shown, Shown, Hidden, Hidden]);
    }
}
