use crate::looping::LoopPoints;
use crate::{Bus, Sound};
use std::time::Duration;

/// A sound and how to play it. Values out of range are clamped.
///
/// ```
/// use bluetick_audio::{Bus, Playback, Sound};
/// use std::time::Duration;
///
/// const THEME: Playback =
///     Sound::named("theme").looping().bus(Bus::MUSIC).fade_in(Duration::from_secs(2));
/// assert_eq!(THEME.sound(), Sound::named("theme"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "nothing is heard until this is passed to `play`"]
pub struct Playback {
    pub(crate) sound: Sound,
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    pub(crate) pan: f32,
    pub(crate) looping: Option<LoopPoints>,
    pub(crate) bus: Bus,
    pub(crate) offset: Duration,
    pub(crate) fade_in: Duration,
}

impl Playback {
    /// Plays `sound` once, as it is, on [`Bus::EFFECTS`].
    pub const fn new(sound: Sound) -> Self {
        Self {
            sound,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            looping: None,
            bus: Bus::EFFECTS,
            offset: Duration::ZERO,
            fade_in: Duration::ZERO,
        }
    }

    /// The sound that is played.
    pub const fn sound(&self) -> Sound {
        self.sound
    }

    /// Whether it repeats until it is stopped.
    #[doc(hidden)]
    pub const fn is_looping(&self) -> bool {
        self.looping.is_some()
    }

    /// Multiplies the samples by `volume`, from 0 to 16. NaN is silent.
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume: clamp_volume(volume), ..self }
    }

    /// Multiplies the speed by `pitch`, from 1/16 to 16: 2 is an octave up. NaN is 1.
    pub const fn pitch(self, pitch: f32) -> Self {
        Self { pitch: clamp_pitch(pitch), ..self }
    }

    /// Places the sound from -1 (left) to 1 (right), at constant power. At 0, or NaN, both
    /// channels are unchanged.
    pub const fn pan(self, pan: f32) -> Self {
        Self { pan: clamp_pan(pan), ..self }
    }

    /// Repeats the sound, with no gap, until it is stopped.
    pub const fn looping(self) -> Self {
        if self.looping.is_some() {
            self
        } else {
            Self { looping: Some(LoopPoints::WHOLE), ..self }
        }
    }

    /// Plays up to `end`, and from then on repeats the part from `start`: music with an intro.
    /// Each is taken to the nearest frame. An end past the sound's, such as `Duration::MAX`, is
    /// the sound's, and if the part holds nothing then the whole sound repeats.
    pub const fn loop_between(self, start: Duration, end: Duration) -> Self {
        Self { looping: Some(LoopPoints::Times(start, end)), ..self }
    }

    /// The same in the sound's own frames, which editors call samples. `end` is the first that is
    /// not played.
    pub const fn loop_between_frames(self, start: u64, end: u64) -> Self {
        Self { looping: Some(LoopPoints::Frames(start, end)), ..self }
    }

    /// Plays on `bus`.
    pub const fn bus(self, bus: Bus) -> Self {
        Self { bus, ..self }
    }

    /// Starts this far into the sound. Past the end, a loop wraps round and anything else is
    /// over at once.
    pub const fn offset(self, offset: Duration) -> Self {
        Self { offset, ..self }
    }

    /// Rises from silence over `time`.
    pub const fn fade_in(self, time: Duration) -> Self {
        Self { fade_in: time, ..self }
    }
}

impl From<Sound> for Playback {
    fn from(sound: Sound) -> Self {
        Self::new(sound)
    }
}

pub(crate) const fn clamp_volume(volume: f32) -> f32 {
    if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 16.0) }
}

pub(crate) const fn clamp_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0) }
}

pub(crate) const fn clamp_pan(pan: f32) -> f32 {
    if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) }
}
