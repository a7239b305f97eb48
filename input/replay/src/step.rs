use bluetick_input::Change;

use crate::MAX_NOTE_BYTES;
use crate::item::{self, MAX_CHANGES, MAX_NOTES};

/// One recorded step, from [`Reader::next_step`](crate::Reader::next_step).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub(crate) tick: u64,
    pub(crate) changes: Vec<Change>,
    pub(crate) notes: Vec<Note>,
    pub(crate) short_checksum: Option<u16>,
    pub(crate) full_checksum: Option<u64>,
}

impl Step {
    /// The number of steps before this one.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What to apply to the input.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The notes given since the last step ended, up to the end of this one, in order.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Takes the notes out, to keep them without a copy.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// False for a step that the game never came out of, which has no checksum.
    pub fn is_finished(&self) -> bool {
        self.short_checksum.is_some()
    }

    /// Whether `checksum` agrees with as much of it as was stored for this step.
    pub fn matches(&self, checksum: u64) -> bool {
        self.short_checksum.is_none_or(|short| short == item::short_checksum(checksum))
            && self.full_checksum.is_none_or(|full| full == checksum)
    }

    /// The 16 bits that are stored of every finished step's checksum.
    #[doc(hidden)]
    pub fn short_checksum(&self) -> Option<u16> {
        self.short_checksum
    }

    /// Those 16 bits of a checksum.
    #[doc(hidden)]
    pub fn shorten(checksum: u64) -> u16 {
        item::short_checksum(checksum)
    }

    /// The whole checksum, which is stored once a second and for the last step.
    pub fn full_checksum(&self) -> Option<u64> {
        self.full_checksum
    }

    /// Takes the changes and notes off the front of `bytes`, up to an item of any other kind.
    pub(crate) fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let mut step = Self::default();
        while step.changes.len() <= MAX_CHANGES && step.notes.len() <= MAX_NOTES {
            match bytes.first().copied() {
                Some(..item::NOTE) => step.changes.push(Change::decode(bytes)?),
                Some(item::NOTE) => step.notes.push(Note::decode(bytes)?),
                _ => return Some(step),
            }
        }
        None
    }
}

/// Bytes of the caller's, stored by [`Writer::note`](crate::Writer::note).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    kind: u8,
    bytes: Vec<u8>,
}

impl Note {
    /// The number that the caller gave to say what the bytes are.
    pub fn kind(&self) -> u8 {
        self.kind
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let ((_tag, kind, body), rest) =
            postcard::take_from_bytes::<(u8, u8, &[u8])>(bytes).ok()?;
        *bytes = rest;
        (body.len() <= MAX_NOTE_BYTES).then(|| Self { kind, bytes: body.to_vec() })
    }
}
