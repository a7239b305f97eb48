//! The changes between any two snapshots.

use crate::change::Delta;
use crate::typing::BACKSPACE;
use crate::{Button, Change, Input, Side};

impl Input {
    /// The changes for one step after which the devices read here as they do in `other`. It is how
    /// a player takes over from a recording: what the recording held is let go.
    ///
    /// ```
    /// use bluetick_input::{Input, InputEvent, InputQueue, Key};
    ///
    /// let (mut queue, mut input) = (InputQueue::default(), Input::default());
    /// queue.push(InputEvent::down(Key::Left));
    /// input.apply(queue.step());
    ///
    /// input.apply(&input.changes_to(&Input::default()));
    /// assert!(input.released(Key::Left));
    /// ```
    #[doc(hidden)]
    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        let (own, theirs) = (self.devices.keyboard_mouse.held, other.devices.keyboard_mouse.held);
        let mut deltas: Vec<_> =
            own.differences(theirs).map(|(button, down)| Delta::Button(button, down)).collect();
        for (slot, (own, theirs)) in (0..).zip(self.devices.pads.iter().zip(&other.devices.pads)) {
            if own.connected != theirs.connected {
                deltas.push(Delta::Connected(slot, theirs.connected));
            }
            for (button, down) in own.buttons.held.differences(theirs.buttons.held) {
                if let Button::Pad(button) = button {
                    deltas.push(Delta::PadButton(slot, button, down));
                }
            }
            for side in [Side::Left, Side::Right] {
                let (tilt, pull) = (theirs.sticks[side as usize], theirs.triggers[side as usize]);
                if own.sticks[side as usize] != tilt {
                    deltas.push(Delta::Stick(slot, side, tilt));
                }
                if own.triggers[side as usize] != pull {
                    deltas.push(Delta::Trigger(slot, side, pull));
                }
            }
        }
        deltas.extend(self.devices.touchscreen.deltas_to(&other.devices.touchscreen));
        // A cursor that has not been seen leaves the old one where it was.
        if other.cursor_inside && (!self.cursor_inside || self.cursor != other.cursor) {
            deltas.push(Delta::Cursor(other.cursor));
        } else if self.cursor_inside && !other.cursor_inside {
            deltas.push(Delta::CursorLeft);
        }
        deltas.extend((other.motion != [0, 0]).then_some(Delta::Motion(other.motion)));
        deltas.extend((other.wheel != [0, 0]).then_some(Delta::Wheel(other.wheel)));

        let (own, theirs) = (&self.typing, &other.typing);
        let labels = theirs.labels.iter().filter(|&label| !own.labels.iter().any(|it| it == label));
        deltas.extend(labels.map(|(key, label)| Delta::Label(key, label)));
        let erased = std::iter::repeat_n(BACKSPACE, theirs.erased);
        deltas.extend(erased.chain(theirs.text.chars()).map(Delta::Typed));
        if (&own.composition, own.caret) != (&theirs.composition, theirs.caret) {
            deltas.extend(Delta::composition(&theirs.composition, theirs.caret));
        }
        deltas.into_iter().map(Change).collect()
    }
}
