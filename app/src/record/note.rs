//! The notes' numbers and layouts are part of the recording format, and never change.

use crate::{Error, Result};
use bluetick_render::Screen;
use bluetick_replay::MAX_NOTE_BYTES;
use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Screen = 1,
    Focused = 2,
    Visible = 3,
    Close = 4,
    Post = 5,
    TimeScale = 6,
    Bindings = 7,
    Outside = 8,
    Network = 9,
}

impl Kind {
    pub fn from_number(number: u8) -> Result<Self> {
        use Kind::*;
        let all = [Screen, Focused, Visible, Close, Post, TimeScale, Bindings, Outside, Network];
        all.into_iter().find(|&kind| kind as u8 == number).ok_or_else(|| {
            Error::new(format!("it holds a note of kind {number}; play it with a newer build"))
        })
    }

    /// Whether the game asks for it during a step. The others arrive at the start of one.
    pub fn is_asked_for(self) -> bool {
        matches!(self, Self::Bindings | Self::Outside | Self::Network)
    }
}

/// Something from outside the game, as it is stored. A live game reads these too, so that it sees
/// exactly what its replay will.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

impl Note {
    pub fn new(kind: Kind, value: &impl Serialize) -> Result<Self> {
        let bytes = encode(value)?;
        if bytes.len() > MAX_NOTE_BYTES {
            let size = bytes.len();
            return Err(Error::new(format!(
                "an outside value of {size} bytes is over the 8 MiB limit"
            )));
        }
        Ok(Self { kind, bytes })
    }
}

fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value)
        .map_err(|why| Error::new(format!("a value cannot be stored: {why}")))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|why| {
        Error::new(format!("a stored {} cannot be read back: {why}", std::any::type_name::<T>()))
    })
}

/// A note of the engine's own, which comes at the start of a step.
pub(crate) enum Arrival {
    Screen(Screen),
    Focused(bool),
    Visible(bool),
    Close,
    TimeScale(f64),
}

impl Arrival {
    /// Gives `None` for a note that holds a value of the game's.
    pub fn read(note: &Note) -> Result<Option<Self>> {
        Ok(Some(match note.kind {
            Kind::Screen => Self::Screen(screen_from(decode(&note.bytes)?)),
            Kind::Focused => Self::Focused(decode(&note.bytes)?),
            Kind::Visible => Self::Visible(decode(&note.bytes)?),
            Kind::Close => Self::Close,
            Kind::TimeScale => Self::TimeScale(decode(&note.bytes)?),
            Kind::Post | Kind::Bindings | Kind::Outside | Kind::Network => return Ok(None),
        }))
    }

    pub fn to_note(&self) -> Result<Note> {
        match *self {
            Self::Screen(screen) => Note::new(Kind::Screen, &stored(screen)),
            Self::Focused(focused) => Note::new(Kind::Focused, &focused),
            Self::Visible(visible) => Note::new(Kind::Visible, &visible),
            Self::Close => Note::new(Kind::Close, &()),
            Self::TimeScale(scale) => Note::new(Kind::TimeScale, &scale),
        }
    }
}

/// What a game starts with, besides its seed and rate: the header's extra bytes.
pub(crate) struct Start {
    pub screen: Screen,
    pub flags: Vec<(String, String)>,
}

impl Start {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes).map(|(screen, flags)| Self { screen: screen_from(screen), flags })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        encode(&(stored(self.screen), &self.flags))
    }
}

/// Width and height in physical pixels, and the scale factor.
type StoredScreen = (u32, u32, f32);

fn stored(screen: Screen) -> StoredScreen {
    (screen.physical_size().x, screen.physical_size().y, screen.scale_factor())
}

fn screen_from((width, height, factor): StoredScreen) -> Screen {
    Screen::new(width, height).with_scale_factor(factor)
}
