//! Buttons from their names, and to and from serde.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Button, Key};
use crate::InputError;
use crate::text_file::same_name;

/// What people write from habit, or read off the key itself.
#[rustfmt::skip]
const OTHER_NAMES: &[(&str, Key)] = &[
    ("Esc", Key::Escape), ("Return", Key::Enter), ("Spacebar", Key::Space), ("Del", Key::Delete),
    ("ArrowLeft", Key::Left), ("ArrowRight", Key::Right),
    ("ArrowUp", Key::Up), ("ArrowDown", Key::Down),
    ("Shift", Key::ShiftLeft), ("LeftShift", Key::ShiftLeft), ("RightShift", Key::ShiftRight),
    ("Ctrl", Key::ControlLeft), ("Control", Key::ControlLeft),
    ("LeftCtrl", Key::ControlLeft), ("RightCtrl", Key::ControlRight),
    ("Alt", Key::AltLeft), ("LeftAlt", Key::AltLeft), ("RightAlt", Key::AltRight),
    ("0", Key::Digit0), ("1", Key::Digit1), ("2", Key::Digit2), ("3", Key::Digit3),
    ("4", Key::Digit4), ("5", Key::Digit5), ("6", Key::Digit6), ("7", Key::Digit7),
    ("8", Key::Digit8), ("9", Key::Digit9),
];

impl FromStr for Button {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let own = (0..=u8::MAX).filter_map(Self::from_code).map(|button| (button.name(), button));
        let others = OTHER_NAMES.iter().map(|&(name, key)| (name, key.into()));
        let found = own.chain(others).find(|(known, _)| same_name(known, name));
        found.map(|(_, button)| button).ok_or_else(|| {
            InputError::word(name, "a key or button such as Space, Left, A, MouseLeft or PadSouth")
        })
    }
}

/// The name in formats that people read, and the code in the others.
impl Serialize for Button {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(self.name())
        } else {
            serializer.serialize_u8(self.code())
        }
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return String::deserialize(deserializer)?.parse().map_err(D::Error::custom);
        }
        let code = u8::deserialize(deserializer)?;
        Self::from_code(code).ok_or_else(|| D::Error::custom(format!("no button has code {code}")))
    }
}
