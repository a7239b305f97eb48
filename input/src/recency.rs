//! Which device was used last.

use crate::change::Delta;
use crate::{Change, MAX_PADS};

/// What a player presses things on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard, or the mouse.
    Keyboard,
    /// The pad in this slot.
    Pad(usize),
    /// The touchscreen.
    Touch,
}

const KEYBOARD: u8 = MAX_PADS as u8;
const TOUCH: u8 = KEYBOARD + 1;

/// The pads' slots and those two, the latest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recency([u8; MAX_PADS + 2]);

impl Default for Recency {
    fn default() -> Self {
        Self(std::array::from_fn(|place| (place as u8 + KEYBOARD) % (TOUCH + 1)))
    }
}

impl Recency {
    /// The order of a step's changes makes no difference.
    pub fn note(&mut self, changes: &[Change]) {
        let used = changes.iter().fold(0_u16, |used, change| match change.0 {
            Delta::Button(_, true) => used | 1 << KEYBOARD,
            Delta::PadButton(slot, _, true) => used | 1 << slot,
            Delta::TouchDown(..) => used | 1 << TOUCH,
            _ => used,
        });
        if used != 0 {
            self.0.sort_by_key(|device| used >> device & 1 == 0);
        }
    }

    pub fn latest(&self, has_pad: impl Fn(usize) -> bool) -> Device {
        match self.0.into_iter().find(|&device| device >= KEYBOARD || has_pad(device.into())) {
            Some(TOUCH) => Device::Touch,
            Some(slot) if slot < KEYBOARD => Device::Pad(slot.into()),
            _ => Device::Keyboard,
        }
    }
}
