use crate::Reverb;
use const_fnv1a_hash::fnv1a_hash_str_64;
use serde::{Deserialize, Serialize};

/// A group of voices that are turned up, paused and stopped together.
///
/// ```
/// use bluetick_audio::{Audio, Bus};
///
/// const SPEECH: Bus = Bus::named("speech");
///
/// let mut audio = Audio::new();
/// audio.set_bus_volume(Bus::MUSIC, 0.4);
/// assert_eq!(audio.bus_volume(SPEECH), 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Bus(u64);

impl Bus {
    /// The bus that a sound plays on unless it is given another.
    pub const EFFECTS: Self = Self::named("effects");
    /// The usual bus for music.
    pub const MUSIC: Self = Self::named("music");

    /// The bus with this name. It needs no setting up.
    pub const fn named(name: &str) -> Self {
        Self(fnv1a_hash_str_64(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BusSettings {
    pub volume: f32,
    pub paused: bool,
    pub effects: Effects,
    pub ducking: Option<Ducking>,
    /// What ducking has the volume multiplied by just now.
    pub ducked: f32,
}

impl Default for BusSettings {
    fn default() -> Self {
        Self { volume: 1.0, paused: false, effects: Effects::default(), ducking: None, ducked: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effects {
    pub low_pass: Option<f32>,
    pub reverb: Option<Reverb>,
    /// Whether the reverb's tail must not be heard. Only the link sets it.
    pub is_silent: bool,
}

impl Effects {
    /// The highest cutoff, in hertz.
    pub const OPEN: f32 = 20_000.0;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ducking {
    pub under: Bus,
    pub volume: f32,
    /// The change of volume in a second.
    pub rate: f32,
}
