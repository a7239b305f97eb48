//! The engine's device events as egui's.

use bluetick_input::{InputEvent, Key, MouseButton};
use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase};

#[derive(Default)]
pub(crate) struct Events {
    pub waiting: Vec<Event>,
    /// In points.
    pub pointer: Pos2,
}

impl Events {
    /// A position is in physical pixels, of which a point has `scale`.
    pub fn push(&mut self, event: &InputEvent, scale: f32) {
        let modifiers = Modifiers::NONE;
        match *event {
            InputEvent::CursorMoved(at) | InputEvent::TouchMoved { finger: 0, position: at } => {
                self.pointer = Pos2::new(at.x, at.y) / scale;
                self.waiting.push(Event::PointerMoved(self.pointer));
            }
            InputEvent::TouchDown { finger: 0, position } => {
                self.push(&InputEvent::CursorMoved(position), scale);
                self.press(PointerButton::Primary, true);
            }
            InputEvent::TouchUp(0) | InputEvent::TouchCancelled(0) => {
                self.press(PointerButton::Primary, false);
            }
            InputEvent::MouseButton { button, down } => match button {
                MouseButton::Left => self.press(PointerButton::Primary, down),
                MouseButton::Right => self.press(PointerButton::Secondary, down),
                _ => self.press(PointerButton::Middle, down),
            },
            InputEvent::CursorLeft => self.waiting.push(Event::PointerGone),
            InputEvent::Wheel(lines) => self.waiting.push(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: egui::vec2(lines.x, lines.y),
                phase: TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
                modifiers,
            }),
            InputEvent::Text(ref text) => {
                let typed = text.chars().filter(|it| !it.is_control());
                self.waiting.push(Event::Text(typed.collect()));
            }
            InputEvent::Key { key, down: pressed } => {
                let event =
                    |key| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
                self.waiting.extend(editing_key(key).map(event));
            }
            _ => {}
        }
    }

    /// A slider would miss a press and its release in one frame, so a frame has one at most.
    pub fn take_for_frame(&mut self) -> Vec<Event> {
        let first = self.waiting.iter().position(|it| matches!(it, Event::PointerButton { .. }));
        self.waiting.drain(..first.map_or(self.waiting.len(), |first| first + 1)).collect()
    }

    fn press(&mut self, button: PointerButton, pressed: bool) {
        let (pos, modifiers) = (self.pointer, Modifiers::NONE);
        self.waiting.push(Event::PointerButton { pos, button, pressed, modifiers });
    }
}

/// Those that typing a number needs.
fn editing_key(key: Key) -> Option<egui::Key> {
    Some(match key {
        Key::Left => egui::Key::ArrowLeft,
        Key::Right => egui::Key::ArrowRight,
        Key::Backspace => egui::Key::Backspace,
        Key::Delete => egui::Key::Delete,
        Key::Enter => egui::Key::Enter,
        Key::Escape => egui::Key::Escape,
        _ => return None,
    })
}
