//! What differs from one step's input to the next, and its bytes in a recording.

use crate::touch::MAX_PLACE;
use crate::units::{Pair, TRAVEL, Tilt};
use crate::{Button, Key, MAX_PADS, MAX_TOUCHES, PadButton, Side};

/// One difference between a step's input and the last step's.
///
/// [`InputQueue::step`](crate::InputQueue::step) makes these and
/// [`Input::apply`](crate::Input::apply) takes them. In between they can be stored as bytes.
///
/// ```
/// use bluetick_input::{Change, InputEvent, InputQueue, Key};
///
/// let mut queue = InputQueue::default();
/// queue.push(InputEvent::down(Key::Space));
/// let change = queue.step()[0];
///
/// let mut bytes = Vec::new();
/// change.encode(&mut bytes);
/// assert_eq!(Change::decode(&mut &bytes[..]), Some(change));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change(pub(crate) Delta);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delta {
    /// A key or a mouse button.
    Button(Button, bool),
    PadButton(u8, PadButton, bool),
    Connected(u8, bool),
    Stick(u8, Side, Tilt),
    Trigger(u8, Side, i16),
    Cursor(Pair),
    CursorLeft,
    Motion(Pair),
    Wheel(Pair),
    Label(Key, char),
    Typed(char),
    ClearComposition,
    Composed(char),
    /// The caret stands after what has been composed so far.
    Caret,
    TouchDown(u8, Pair),
    TouchMoved(u8, Pair),
    TouchUp(u8),
    TouchCancelled(u8),
}

impl Delta {
    /// The slot of the pad that changed, if one did.
    pub fn slot(&self) -> Option<usize> {
        match *self {
            Self::PadButton(slot, ..)
            | Self::Connected(slot, _)
            | Self::Stick(slot, ..)
            | Self::Trigger(slot, ..) => Some(slot.into()),
            _ => None,
        }
    }

    /// What replaces the composition. The caret is a byte offset on a character's boundary.
    pub fn composition(text: &str, caret: Option<usize>) -> impl Iterator<Item = Self> {
        let (before, after) = text.split_at(caret.unwrap_or(0));
        let [before, after] = [before, after].map(|part| part.chars().map(Self::Composed));
        let caret = caret.map(|_| Self::Caret);
        [Self::ClearComposition].into_iter().chain(before).chain(caret).chain(after)
    }
}

/// The first byte of each change. Where there is a pair, the second is for down or right.
/// A printable ASCII character stands for itself being typed, and 0x80 and up are never used.
mod tag {
    pub const UP: u8 = 0x00;
    pub const DOWN: u8 = 0x01;
    pub const PAD_UP: u8 = 0x02;
    pub const PAD_DOWN: u8 = 0x03;
    pub const DISCONNECTED: u8 = 0x04;
    pub const CONNECTED: u8 = 0x05;
    pub const LEFT_STICK: u8 = 0x06;
    pub const RIGHT_STICK: u8 = 0x07;
    pub const LEFT_TRIGGER: u8 = 0x08;
    pub const RIGHT_TRIGGER: u8 = 0x09;
    pub const CURSOR: u8 = 0x0A;
    pub const CURSOR_LEFT: u8 = 0x0B;
    pub const MOTION: u8 = 0x0C;
    pub const WHEEL: u8 = 0x0D;
    pub const LABEL: u8 = 0x0E;
    pub const TYPED: u8 = 0x0F;
    pub const CLEAR_COMPOSITION: u8 = 0x10;
    pub const COMPOSED: u8 = 0x11;
    pub const CARET: u8 = 0x12;
    pub const TOUCH_DOWN: u8 = 0x13;
    pub const TOUCH_MOVED: u8 = 0x14;
    pub const TOUCH_UP: u8 = 0x15;
    pub const TOUCH_CANCELLED: u8 = 0x16;
}

impl Change {
    /// Appends this change to `bytes`. The encoding is the same in every release, takes at most 11
    /// bytes, and begins with a byte under 0x80.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        let mut put = |head: &[u8], numbers: &[i32]| {
            bytes.extend_from_slice(head);
            for number in numbers {
                let mut space = [0; 5];
                let encoded = postcard::to_slice(number, &mut space).expect("an i32 fits 5 bytes");
                bytes.extend_from_slice(encoded);
            }
        };
        match self.0 {
            Delta::Button(button, down) => put(&[tag::UP + u8::from(down), button.code()], &[]),
            Delta::PadButton(slot, button, down) => {
                put(&[tag::PAD_UP + u8::from(down), slot, button as u8], &[]);
            }
            Delta::Connected(slot, is) => put(&[tag::DISCONNECTED + u8::from(is), slot], &[]),
            Delta::Stick(slot, side, tilt) => {
                put(&[tag::LEFT_STICK + side as u8, slot], &tilt.units());
            }
            Delta::Trigger(slot, side, pull) => {
                put(&[tag::LEFT_TRIGGER + side as u8, slot], &[pull.into()]);
            }
            Delta::Cursor(place) => put(&[tag::CURSOR], &place),
            Delta::CursorLeft => put(&[tag::CURSOR_LEFT], &[]),
            Delta::Motion(motion) => put(&[tag::MOTION], &motion),
            Delta::Wheel(turn) => put(&[tag::WHEEL], &turn),
            Delta::Label(key, label) => put(&[tag::LABEL, key as u8], &[label as i32]),
            Delta::Typed(letter @ ' '..='~') => put(&[letter as u8], &[]),
            Delta::Typed(letter) => put(&[tag::TYPED], &[letter as i32]),
            Delta::ClearComposition => put(&[tag::CLEAR_COMPOSITION], &[]),
            Delta::Composed(letter) => put(&[tag::COMPOSED], &[letter as i32]),
            Delta::Caret => put(&[tag::CARET], &[]),
            Delta::TouchDown(finger, place) => put(&[tag::TOUCH_DOWN, finger], &place),
            Delta::TouchMoved(finger, place) => put(&[tag::TOUCH_MOVED, finger], &place),
            Delta::TouchUp(finger) => put(&[tag::TOUCH_UP, finger], &[]),
            Delta::TouchCancelled(finger) => put(&[tag::TOUCH_CANCELLED, finger], &[]),
        }
    }

    /// Takes one change off the front of `bytes`. If they do not begin with a whole, valid one,
    /// returns `None` and leaves them alone.
    pub fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let mut fields = Fields(bytes);
        let delta = fields.delta()?;
        *bytes = fields.0;
        Some(Self(delta))
    }
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn delta(&mut self) -> Option<Delta> {
        let tag = self.byte()?;
        let second = tag & 1 == 1;
        let side = if second { Side::Right } else { Side::Left };
        Some(match tag {
            tag::UP | tag::DOWN => match Button::from_code(self.byte()?)? {
                Button::Pad(_) => return None,
                button => Delta::Button(button, second),
            },
            tag::PAD_UP | tag::PAD_DOWN => {
                Delta::PadButton(self.slot()?, PadButton::from_code(self.byte()?)?, second)
            }
            tag::DISCONNECTED | tag::CONNECTED => Delta::Connected(self.slot()?, second),
            tag::LEFT_STICK | tag::RIGHT_STICK => {
                Delta::Stick(self.slot()?, side, Tilt::from_units(self.number()?, self.number()?)?)
            }
            tag::LEFT_TRIGGER | tag::RIGHT_TRIGGER => {
                let (slot, pull) = (self.slot()?, i16::try_from(self.number()?).ok()?);
                (0..=TRAVEL).contains(&pull).then_some(Delta::Trigger(slot, side, pull))?
            }
            tag::CURSOR => Delta::Cursor(self.pair()?),
            tag::CURSOR_LEFT => Delta::CursorLeft,
            tag::MOTION => Delta::Motion(self.pair()?),
            tag::WHEEL => Delta::Wheel(self.pair()?),
            tag::LABEL => Delta::Label(Key::from_code(self.byte()?)?, self.letter()?),
            tag::TYPED => Delta::Typed(self.letter()?),
            tag::CLEAR_COMPOSITION => Delta::ClearComposition,
            tag::COMPOSED => Delta::Composed(self.letter()?),
            tag::CARET => Delta::Caret,
            tag::TOUCH_DOWN => Delta::TouchDown(self.finger()?, self.touched_place()?),
            tag::TOUCH_MOVED => Delta::TouchMoved(self.finger()?, self.touched_place()?),
            tag::TOUCH_UP => Delta::TouchUp(self.finger()?),
            tag::TOUCH_CANCELLED => Delta::TouchCancelled(self.finger()?),
            b' '..=b'~' => Delta::Typed(tag.into()),
            _ => return None,
        })
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn slot(&mut self) -> Option<u8> {
        self.byte().filter(|&slot| usize::from(slot) < MAX_PADS)
    }

    fn finger(&mut self) -> Option<u8> {
        self.byte().filter(|&finger| usize::from(finger) < MAX_TOUCHES)
    }

    fn touched_place(&mut self) -> Option<Pair> {
        self.pair().filter(|pair| pair.iter().all(|it| (-MAX_PLACE..=MAX_PLACE).contains(it)))
    }

    fn number(&mut self) -> Option<i32> {
        let (number, rest) = postcard::take_from_bytes(self.0).ok()?;
        self.0 = rest;
        Some(number)
    }

    fn pair(&mut self) -> Option<Pair> {
        Some([self.number()?, self.number()?])
    }

    fn letter(&mut self) -> Option<char> {
        char::from_u32(self.number()?.try_into().ok()?)
    }
}
