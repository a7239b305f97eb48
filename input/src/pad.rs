use glam::Vec2;

use crate::PadButton;
use crate::button::Edges;
use crate::change::Delta;
use crate::units::{TRAVEL, Tilt};

/// Which of a pad's two sticks or two triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The left one.
    Left = 0,
    /// The right one.
    Right = 1,
}

/// One gamepad in one step, from [`Input::pad`](crate::Input::pad). An empty slot is at rest.
///
/// ```
/// use bluetick_input::{Input, InputEvent, InputQueue, PadButton, Side};
///
/// let (mut queue, mut input) = (InputQueue::default(), Input::default());
/// queue.push(InputEvent::Trigger { slot: 1, side: Side::Right, value: 0.75 });
/// input.apply(queue.step());
/// assert_eq!(input.pad(1).trigger(Side::Right), 0.75);
/// assert!(input.pad(1).pressed(PadButton::RightTrigger));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    pub(crate) connected: bool,
    pub(crate) buttons: Edges,
    pub(crate) sticks: [Tilt; 2],
    pub(crate) triggers: [i16; 2],
}

impl Pad {
    /// Whether a pad is in this slot.
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    /// Whether `button` is down now and was not in the last step.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.buttons.pressed().contains(button.into())
    }

    /// Whether `button` is down.
    pub fn held(&self, button: PadButton) -> bool {
        self.buttons.held.contains(button.into())
    }

    /// Whether `button` was down in the last step and is not now.
    pub fn released(&self, button: PadButton) -> bool {
        self.buttons.released().contains(button.into())
    }

    /// A stick after the dead zone: y down, length at most 1, in thousandths.
    pub fn stick(&self, side: Side) -> Vec2 {
        self.sticks[side as usize].value()
    }

    /// A trigger, from 0 to 1 in thousandths.
    pub fn trigger(&self, side: Side) -> f32 {
        f32::from(self.triggers[side as usize]) / f32::from(TRAVEL)
    }

    /// For a change that is of this pad.
    pub(crate) fn apply(&mut self, delta: Delta) {
        match delta {
            Delta::PadButton(_, button, down) => self.buttons.held.set(button.into(), down),
            Delta::Connected(_, connected) => self.connected = connected,
            Delta::Stick(_, side, tilt) => self.sticks[side as usize] = tilt,
            Delta::Trigger(_, side, pull) => self.triggers[side as usize] = pull,
            _ => {}
        }
    }

    /// How far `button` is pushed, from 0 to 1.
    pub(crate) fn amount(&self, button: PadButton) -> f32 {
        match (button.trigger(), button.stick()) {
            (Some(side), _) => self.trigger(side),
            (_, Some((side, way))) => {
                let amount = self.stick(side).dot(way);
                // `max` may return either zero, and the sign would reach checksums.
                if amount > 0.0 { amount } else { 0.0 }
            }
            _ => f32::from(self.held(button)),
        }
    }
}
