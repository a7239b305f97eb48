//! Events at any time in, one step's changes out.

mod buttons;
mod mouse;
mod pad;
mod text;
mod touch;

use self::buttons::Backlog;
use self::mouse::MouseQueue;
use self::pad::PadQueue;
use self::text::TextQueue;
use self::touch::{End, FingerQueue};
use crate::change::Delta;
use crate::{Button, Change, InputEvent, MAX_PADS, MAX_TOUCHES};

/// Holds what the devices did until a step takes it.
///
/// Each button changes at most once in a step and waits for no other, so every tap is seen and
/// buttons pressed together arrive together. The queue cannot grow or lag without end: a button
/// keeps at most 32 taps, which take 64 steps to play, and a step types at most 1,024 characters.
/// Past that the newest are dropped, and a button still ends as the device left it.
///
/// ```
/// use bluetick_input::{InputEvent, InputQueue, Key};
///
/// let mut queue = InputQueue::default();
/// queue.set_strict(true);
/// queue.push(InputEvent::down(Key::Space));
/// queue.push(InputEvent::up(Key::Space));
/// assert!(queue.step().is_empty());
/// ```
#[derive(Clone, Debug)]
pub struct InputQueue {
    strict: bool,
    dead_zone: f32,
    /// The keyboard and the mouse.
    keyboard_mouse: Backlog,
    mouse: MouseQueue,
    text: TextQueue,
    pads: [PadQueue; MAX_PADS],
    fingers: [FingerQueue; MAX_TOUCHES],
    changes: Vec<Change>,
}

impl Default for InputQueue {
    fn default() -> Self {
        Self {
            strict: false,
            dead_zone: 0.2,
            keyboard_mouse: Backlog::default(),
            mouse: MouseQueue::default(),
            text: TextQueue::default(),
            pads: Default::default(),
            fingers: Default::default(),
            changes: Vec::new(),
        }
    }
}

impl InputQueue {
    /// Takes an event for the coming steps.
    pub fn push(&mut self, event: InputEvent) {
        match event {
            InputEvent::Key { key, down } => self.keyboard_mouse.set(key.into(), down),
            InputEvent::KeyLabel { key, label } => self.text.label(key, label),
            InputEvent::Text(text) => self.text.type_text(&text),
            InputEvent::Composition { text, caret } => self.text.compose(&text, caret),
            InputEvent::MouseButton { button, down } => {
                self.keyboard_mouse.set(button.into(), down);
                self.mouse.keep_clicks(button, self.keyboard_mouse.presses_waiting(button.into()));
            }
            InputEvent::CursorMoved(place) => self.mouse.move_cursor(place),
            InputEvent::CursorLeft => self.mouse.leave(),
            InputEvent::MouseMotion(motion) => self.mouse.add_motion(motion),
            InputEvent::Wheel(turn) => self.mouse.add_wheel(turn),
            InputEvent::PadConnected(slot) => self.on_pad(slot, PadQueue::connect),
            InputEvent::PadDisconnected(slot) => self.on_pad(slot, PadQueue::disconnect),
            InputEvent::PadButton { slot, button, down } => {
                self.on_pad(slot, |pad| pad.set_button(button, down));
            }
            InputEvent::Stick { slot, side, value } => {
                self.on_pad(slot, |pad| pad.move_stick(side, value));
            }
            InputEvent::Trigger { slot, side, value } => {
                self.on_pad(slot, |pad| pad.pull_trigger(side, value));
            }
            InputEvent::FocusLost => {
                self.keyboard_mouse.release_all();
                self.trim_clicks();
                self.text.compose("", None);
                self.pads.iter_mut().for_each(PadQueue::rest);
                self.fingers.iter_mut().for_each(|finger| finger.end(End::Cancelled));
            }
            InputEvent::TouchDown { finger, position } => {
                self.on_finger(finger, |it| it.land(position))
            }
            InputEvent::TouchMoved { finger, position } => {
                self.on_finger(finger, |it| it.move_to(position))
            }
            InputEvent::TouchUp(finger) => self.on_finger(finger, |it| it.end(End::Lifted)),
            InputEvent::TouchCancelled(finger) => {
                self.on_finger(finger, |it| it.end(End::Cancelled))
            }
        }
    }

    /// What changes in the next step, for [`Input::apply`](crate::Input::apply).
    pub fn step(&mut self) -> &[Change] {
        if self.strict {
            self.drop_taps();
            self.mouse.forget_clicks();
        }
        self.changes.clear();
        let mut emit = |delta| self.changes.push(Change(delta));
        self.keyboard_mouse.step(|button, down| {
            if let (Button::Mouse(button), true) = (button, down) {
                self.mouse.click(button);
            }
            emit(Delta::Button(button, down));
        });
        self.mouse.step(&mut emit);
        self.text.step(&mut emit);
        for (slot, pad) in self.pads.iter_mut().enumerate() {
            pad.step(slot as u8, self.dead_zone, &mut emit);
        }
        for (finger, queue) in (0..).zip(&mut self.fingers) {
            queue.step(finger, &mut emit);
        }
        &self.changes
    }

    /// Forgets the taps, text, motion and wheel that no step has taken, as after a pause. The next
    /// step sees only how the devices stand now.
    pub fn skip_backlog(&mut self) {
        self.drop_taps();
        self.mouse.forget_clicks();
        self.mouse.forget_movement();
        self.text.forget_text();
    }

    /// Whether a step sees only how the buttons stand when it begins.
    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// Samples strictly: a tap that begins and ends between two steps is not seen. Off by default.
    pub fn set_strict(&mut self, strict: bool) {
        self.strict = strict;
    }

    /// The part of a stick's travel that reads as zero.
    pub fn dead_zone(&self) -> f32 {
        self.dead_zone
    }

    /// Sets the radius within which a stick reads as zero; the rest of its travel is stretched to
    /// run from 0 to 1. The default is 0.2. It is kept between 0 and 0.9, and NaN changes nothing.
    pub fn set_dead_zone(&mut self, radius: f32) {
        if !radius.is_nan() {
            self.dead_zone = radius.clamp(0.0, 0.9);
        }
    }

    fn on_pad(&mut self, slot: usize, change: impl FnOnce(&mut PadQueue)) {
        if let Some(pad) = self.pads.get_mut(slot) {
            change(pad);
            pad.press_analogue_buttons(self.dead_zone);
        }
    }

    fn on_finger(&mut self, finger: usize, change: impl FnOnce(&mut FingerQueue)) {
        self.fingers.get_mut(finger).map(change);
    }

    fn drop_taps(&mut self) {
        self.fingers.iter_mut().for_each(FingerQueue::drop_taps);
        self.keyboard_mouse.drop_taps();
        self.pads.iter_mut().for_each(|pad| pad.buttons.drop_taps());
    }

    /// A release into a full backlog takes a press away with it.
    fn trim_clicks(&mut self) {
        for &button in crate::MouseButton::ALL {
            self.mouse.keep_clicks(button, self.keyboard_mouse.presses_waiting(button.into()));
        }
    }
}

impl Extend<InputEvent> for InputQueue {
    fn extend<I: IntoIterator<Item = InputEvent>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.push(event));
    }
}
