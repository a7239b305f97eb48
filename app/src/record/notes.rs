//! The engine's notes in a recording. Their numbers and layouts are part of the format.

use super::{Noted, format1};
use crate::game::{
    HostEvent, Kind, Post, RecordedValue, Seating, Shortcut, StepInput, decode, encode,
};
use crate::{Error, Result};
use bluetick_clock::Rate;
use bluetick_render::Screen;
use bluetick_replay::{Header, Note};

const SCREEN: u8 = 1;
const FOCUSED: u8 = 2;
const VISIBLE: u8 = 3;
const CLOSE: u8 = 4;
const POST: u8 = 5;
const TIME_SCALE: u8 = 6;
const BINDINGS: u8 = 7;
const OUTSIDE: u8 = 8;
const NETWORK: u8 = 9;
const PACKETS: u8 = 10;
pub(super) const ASSET: u8 = 11;
const LOCAL_POST: u8 = 12;
const DISCONNECT: u8 = 13;
const STORE: u8 = 14;
const SYSTEM: u8 = 15;
const LAYOUT: u8 = 16;
const PLAYERS: u8 = 17;
const LOBBY: u8 = 18;
const TUNING: u8 = 19;
const SKIP: u8 = 20;
const RESTART: u8 = 21;

/// Gives each note that comes at the start of a step.
pub(super) fn write_input(input: &StepInput, mut note: impl FnMut(u8, &[u8]) -> Result) -> Result {
    for event in &input.events {
        match *event {
            HostEvent::Screen(screen) => note(SCREEN, &encode(&stored(screen))?),
            HostEvent::Focused(focused) => note(FOCUSED, &encode(&focused)?),
            HostEvent::Visible(visible) => note(VISIBLE, &encode(&visible)?),
            HostEvent::Close => note(CLOSE, &[]),
            HostEvent::TimeScale(scale) => note(TIME_SCALE, &encode(&scale)?),
            HostEvent::Disconnect => note(DISCONNECT, &[]),
        }?;
    }
    for Post { is_local, channel, bytes } in &input.posts {
        note(if *is_local { LOCAL_POST } else { POST }, &[&encode(channel)?, &bytes[..]].concat())?;
    }
    input.tunings.iter().try_for_each(|tuning| note(TUNING, &encode(tuning)?))?;
    match &input.shortcut {
        Some(Shortcut::Skip) => note(SKIP, &[])?,
        Some(Shortcut::Restart(checkpoint)) => note(RESTART, checkpoint)?,
        None => {}
    }
    if !input.players.is_empty() {
        note(PLAYERS, &encode(&input.players)?)?;
    }
    if input.packets.is_empty() { Ok(()) } else { note(PACKETS, &encode(&input.packets)?) }
}

pub(super) fn number_of(kind: Kind) -> u8 {
    match kind {
        Kind::Bindings => BINDINGS,
        Kind::Outside => OUTSIDE,
        Kind::Network => NETWORK,
        Kind::Store => STORE,
        Kind::System => SYSTEM,
        Kind::Layout => LAYOUT,
        Kind::Lobby => LOBBY,
    }
}

/// Puts into `input` the notes that come at the start of a step, and gives the rest.
pub(super) fn read(notes: &[Note], input: &mut StepInput) -> Result<Noted> {
    let mut noted = Noted::default();
    for note in notes {
        let bytes = note.bytes();
        let answer = |kind| RecordedValue { kind, bytes: bytes.into() };
        match note.kind() {
            SCREEN => input.events.push(HostEvent::Screen(screen_from(decode(bytes)?))),
            FOCUSED => input.events.push(HostEvent::Focused(decode(bytes)?)),
            VISIBLE => input.events.push(HostEvent::Visible(decode(bytes)?)),
            CLOSE => input.events.push(HostEvent::Close),
            TIME_SCALE => input.events.push(HostEvent::TimeScale(decode(bytes)?)),
            DISCONNECT => input.events.push(HostEvent::Disconnect),
            kind @ (POST | LOCAL_POST) => {
                let (channel, event) = postcard::take_from_bytes(bytes)?;
                input.posts.push(Post {
                    is_local: kind == LOCAL_POST,
                    channel,
                    bytes: event.into(),
                });
            }
            PACKETS => input.packets = decode(bytes)?,
            PLAYERS => input.players = decode(bytes)?,
            TUNING => input.tunings.push(decode(bytes)?),
            SKIP => input.shortcut = Some(Shortcut::Skip),
            RESTART => input.shortcut = Some(Shortcut::Restart(bytes.into())),
            LOBBY => noted.answers.push(answer(Kind::Lobby)),
            BINDINGS => noted.answers.push(answer(Kind::Bindings)),
            OUTSIDE => noted.answers.push(answer(Kind::Outside)),
            NETWORK => noted.answers.push(answer(Kind::Network)),
            STORE => noted.answers.push(answer(Kind::Store)),
            SYSTEM => noted.answers.push(answer(Kind::System)),
            LAYOUT => noted.answers.push(answer(Kind::Layout)),
            ASSET => noted.assets.push(decode(bytes)?),
            other => {
                let why = format!("it holds a note of kind {other}; play it with a newer build");
                return Err(Error::new(why));
            }
        }
    }
    Ok(noted)
}

/// What a game starts with.
#[derive(Clone)]
pub(crate) struct Start {
    pub game: String,
    pub game_version: String,
    pub seed: u64,
    pub rate: Rate,
    pub screen: Screen,
    pub flags: Vec<(String, String)>,
    /// The longest side that the device allowed a texture. Format 1 does not say.
    pub max_texture_size: Option<u32>,
    /// How many steps were resumed from another recording. Quitting in those did not end the run.
    pub resumed: u64,
    /// Only a rollback match has it.
    pub seating: Option<Seating>,
}

impl Start {
    pub(super) fn from_header(header: &Header) -> Result<Self> {
        let (numerator, denominator) = header.step_length();
        let rate = Rate::from_fraction(numerator, denominator).ok_or_else(|| {
            Error::new(format!("its step of {numerator}/{denominator} s is out of range"))
        })?;
        let ((screen, flags, max_texture_size, resumed), rest) = match header.format() {
            1 => (format1::read_start(header.extra())?, &[][..]),
            _ => postcard::take_from_bytes(header.extra())?,
        };
        let seating = (!rest.is_empty()).then(|| decode(rest)).transpose()?;
        let (game, game_version) = (header.game().into(), header.game_version().into());
        let (seed, screen) = (header.seed(), screen_from(screen));
        Ok(Self {
            game,
            game_version,
            seed,
            rate,
            screen,
            flags,
            max_texture_size,
            resumed,
            seating,
        })
    }

    pub(super) fn to_header(&self) -> Result<Header> {
        let (numerator, denominator) = self.rate.fraction();
        let extra = (stored(self.screen), &self.flags, self.max_texture_size, self.resumed);
        let seating = self.seating.as_ref().map(encode).transpose()?.unwrap_or_default();
        Ok(Header::new(&self.game, &self.game_version)
            .with_engine_version(super::ENGINE_VERSION)
            .with_seed(self.seed)
            .with_step_length(numerator, denominator)
            .with_extra([encode(&extra)?, seating].concat()))
    }
}

/// Width and height in physical pixels, and the scale factor.
pub(super) type StoredScreen = (u32, u32, f32);

/// The screen, the game's flags, the limit on textures, and the steps that were resumed.
pub(super) type StoredStart = (StoredScreen, Vec<(String, String)>, Option<u32>, u64);

fn stored(screen: Screen) -> StoredScreen {
    (screen.physical_size().x, screen.physical_size().y, screen.scale_factor())
}

fn screen_from((width, height, factor): StoredScreen) -> Screen {
    Screen::new(width, height).with_scale_factor(factor)
}
