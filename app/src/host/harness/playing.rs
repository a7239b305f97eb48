//! A test's input.

use super::Harness;
use crate::game::HostEvent;
use bluetick_input::{Button, InputEvent, Side};
use bluetick_render::{Item, Screen};
use glam::Vec2;

/// Playing.
impl Harness {
    /// Presses a key or button and holds it. A pad's button is on the first pad.
    pub fn press(&mut self, button: impl Into<Button>) -> &mut Self {
        self.send(InputEvent::down(button))
    }

    /// Lets go of it.
    pub fn release(&mut self, button: impl Into<Button>) -> &mut Self {
        self.send(InputEvent::up(button))
    }

    /// Presses and lets go: the next step sees the press, and the one after it the release. Taps of
    /// different buttons with no step between them are pressed together.
    pub fn tap(&mut self, button: impl Into<Button>) -> &mut Self {
        let button = button.into();
        self.press(button).release(button)
    }

    /// Tilts a stick of the pad in `slot`, from -1 to 1 with y down. The dead zone applies.
    pub fn move_stick(&mut self, slot: usize, side: Side, value: Vec2) -> &mut Self {
        self.send(InputEvent::Stick { slot, side, value })
    }

    /// Puts the cursor at a place in the game's logical pixels.
    pub fn move_mouse(&mut self, position: Vec2) -> &mut Self {
        self.send(InputEvent::CursorMoved(position))
    }

    /// Puts a finger, counted from 0, on a place in the game's logical pixels, or moves it there.
    pub fn touch(&mut self, finger: usize, position: Vec2) -> &mut Self {
        self.send(InputEvent::TouchDown { finger, position })
    }

    /// Takes it off the screen.
    pub fn lift(&mut self, finger: usize) -> &mut Self {
        self.send(InputEvent::TouchUp(finger))
    }

    /// Types text, without pressing any key.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(InputEvent::Text(text.into()))
    }

    /// Clicks the topmost text that is exactly `label`, and takes the two steps that a click needs.
    ///
    /// # Panics
    /// If there is none on the screen.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let items = self.draw(1.0);
        let Some(item) = items.iter().rfind(|item| item.text() == Some(label)) else {
            let shown = Vec::from_iter(items.iter().filter_map(Item::text));
            panic!("there is no {label:?} to click; the screen has {shown:?}");
        };
        let place = item.bounds().center();
        self.move_mouse(place).tap(bluetick_input::MouseButton::Left).step(2)
    }

    /// Does anything else that a device can.
    pub fn send(&mut self, event: InputEvent) -> &mut Self {
        self.runner.push_input(event);
        self
    }

    /// Gives the window another size and scale factor.
    pub fn resize(&mut self, window: Screen) -> &mut Self {
        self.push_event(HostEvent::Screen(window.with_resolution(None)))
    }

    /// Gives the window the keyboard, or takes it away, which releases every button.
    pub fn set_focus(&mut self, focused: bool) -> &mut Self {
        if !focused {
            self.send(InputEvent::FocusLost);
        }
        self.push_event(HostEvent::Focused(focused))
    }

    /// Asks to close the window.
    pub fn close(&mut self) -> &mut Self {
        self.push_event(HostEvent::Close)
    }

    fn push_event(&mut self, event: HostEvent) -> &mut Self {
        self.runner.push_event(event);
        self
    }
}
