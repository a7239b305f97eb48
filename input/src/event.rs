use glam::Vec2;

use crate::{Button, Key, MouseButton, PadButton, Side};

/// Something that a device did, to be pushed into an [`InputQueue`](crate::InputQueue).
///
/// An event is ignored if it holds NaN or infinity, or names a slot past
/// [`MAX_PADS`](crate::MAX_PADS) or a finger past [`MAX_TOUCHES`](crate::MAX_TOUCHES).
///
/// ```
/// use bluetick_input::{Input, InputEvent, InputQueue, MouseButton, glam::vec2};
///
/// let (mut queue, mut input) = (InputQueue::default(), Input::default());
/// queue.extend([InputEvent::CursorMoved(vec2(40.0, 30.0)), InputEvent::down(MouseButton::Left)]);
/// input.apply(queue.step());
/// assert_eq!(input.mouse_position(), vec2(40.0, 30.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key went down or came up. Going down again while it is down does nothing.
    Key {
        /// The key.
        key: Key,
        /// Whether it is now down.
        down: bool,
    },
    /// The player's layout has `label` on `key`.
    KeyLabel {
        /// The key.
        key: Key,
        /// What it types with no modifier.
        label: char,
    },
    /// Text was typed. `'\u{8}'` is Backspace; other control characters are dropped.
    Text(String),
    /// An input method changed the text that it has not committed yet. Empty text ends it.
    Composition {
        /// The whole unfinished text.
        text: String,
        /// The caret, as a byte offset into `text`.
        caret: Option<usize>,
    },
    /// A mouse button went down or came up.
    MouseButton {
        /// The button.
        button: MouseButton,
        /// Whether it is now down.
        down: bool,
    },
    /// The cursor is at this place, in pixels from the top left.
    CursorMoved(Vec2),
    /// The cursor left the window.
    CursorLeft,
    /// The mouse moved this far in its own units, whatever the cursor did.
    MouseMotion(Vec2),
    /// The wheel turned this many notches. Positive y is away from the player.
    Wheel(Vec2),
    /// A pad took this slot. The first event for a slot that never had a pad connects one too.
    PadConnected(usize),
    /// The pad in this slot is gone. Its events are ignored until one connects there.
    PadDisconnected(usize),
    /// A pad's button went down or came up. A trigger or a stick's direction moves all the way.
    PadButton {
        /// The pad's slot.
        slot: usize,
        /// The button.
        button: PadButton,
        /// Whether it is now down.
        down: bool,
    },
    /// A stick moved.
    Stick {
        /// The pad's slot.
        slot: usize,
        /// Which stick.
        side: Side,
        /// Where it is before the dead zone: -1 to 1, y down.
        value: Vec2,
    },
    /// A trigger moved.
    Trigger {
        /// The pad's slot.
        slot: usize,
        /// Which trigger.
        side: Side,
        /// How far it is pulled, from 0 to 1.
        value: f32,
    },
    /// The window lost the focus: every button comes up, sticks and triggers go to rest, and
    /// touches are cancelled.
    FocusLost,
    /// A finger landed on the screen. If it is down already, it moves.
    TouchDown {
        /// Which finger, from 0.
        finger: usize,
        /// In pixels from the top left.
        position: Vec2,
    },
    /// A finger that is down moved.
    TouchMoved {
        /// Which finger.
        finger: usize,
        /// In pixels from the top left.
        position: Vec2,
    },
    /// This finger lifted.
    TouchUp(usize),
    /// The system took this finger's touch away.
    TouchCancelled(usize),
}

impl InputEvent {
    /// `button` goes down; a pad button does so on the pad in slot 0.
    pub fn down(button: impl Into<Button>) -> Self {
        Self::button(button.into(), 0, true)
    }

    /// `button` comes up; a pad button does so on the pad in slot 0.
    pub fn up(button: impl Into<Button>) -> Self {
        Self::button(button.into(), 0, false)
    }

    /// The place of the cursor or of a finger, to turn it from a window's pixels into a game's.
    #[doc(hidden)]
    pub fn position_mut(&mut self) -> Option<&mut Vec2> {
        match self {
            Self::CursorMoved(position)
            | Self::TouchDown { position, .. }
            | Self::TouchMoved { position, .. } => Some(position),
            _ => None,
        }
    }

    pub(crate) fn button(button: Button, slot: usize, down: bool) -> Self {
        match button {
            Button::Key(key) => Self::Key { key, down },
            Button::Mouse(button) => Self::MouseButton { button, down },
            Button::Pad(button) => Self::PadButton { slot, button, down },
        }
    }
}
