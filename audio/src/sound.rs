use crate::{AudioError, Bus, Playback};
use const_fnv1a_hash::fnv1a_hash_str_64;
use serde::{Deserialize, Serialize};
use std::{fmt, time::Duration};

/// A handle to a sound: a hash of its name, the same in every run and on every machine.
///
/// ```
/// use bluetick_audio::{Audio, Sound};
///
/// const CLICK: Sound = Sound::named("click");
///
/// let mut audio = Audio::new();
/// audio.load_samples(CLICK, 48_000, 1, &[0.8, -0.8, 0.4, -0.4])?;
/// audio.play(CLICK);
/// audio.play(CLICK.volume(0.5).pan(-0.3));
/// # Ok::<(), bluetick_audio::AudioError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Sound(u64);

impl Sound {
    /// The handle of the sound that is, or will be, loaded under this name.
    pub const fn named(name: &str) -> Self {
        Self(fnv1a_hash_str_64(name))
    }

    /// This sound at another [volume](Playback::volume).
    pub const fn volume(self, volume: f32) -> Playback {
        Playback::new(self).volume(volume)
    }

    /// This sound at another [pitch](Playback::pitch).
    pub const fn pitch(self, pitch: f32) -> Playback {
        Playback::new(self).pitch(pitch)
    }

    /// This sound [panned](Playback::pan) to one side.
    pub const fn pan(self, pan: f32) -> Playback {
        Playback::new(self).pan(pan)
    }

    /// This sound, [looping](Playback::looping).
    pub const fn looping(self) -> Playback {
        Playback::new(self).looping()
    }

    /// This sound with an intro and then a [loop](Playback::loop_between).
    pub const fn loop_between(self, start: Duration, end: Duration) -> Playback {
        Playback::new(self).loop_between(start, end)
    }

    /// The same, [by its frames](Playback::loop_between_frames).
    pub const fn loop_between_frames(self, start: u64, end: u64) -> Playback {
        Playback::new(self).loop_between_frames(start, end)
    }

    /// This sound on another [bus](Playback::bus).
    pub const fn bus(self, bus: Bus) -> Playback {
        Playback::new(self).bus(bus)
    }

    /// This sound from an [offset](Playback::offset).
    pub const fn offset(self, offset: Duration) -> Playback {
        Playback::new(self).offset(offset)
    }

    /// This sound, [fading in](Playback::fade_in).
    pub const fn fade_in(self, time: Duration) -> Playback {
        Playback::new(self).fade_in(time)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:016x})", self.0)
    }
}

/// A left and a right sample.
pub(crate) type Frame = [f32; 2];

pub(crate) const MAX_RATE: u32 = 768_000;

pub(crate) fn check_rate(name: &str, rate: u32) -> Result<(), AudioError> {
    match rate {
        1..=MAX_RATE => Ok(()),
        _ => Err(AudioError::Rate { name: name.into(), rate }),
    }
}

/// Turns interleaved mono or stereo samples into frames.
///
/// Every sample comes in through here, so the mixer never meets one that is not finite or that
/// could overflow a sum.
pub(crate) fn write_frames(samples: &[f32], channels: usize, frames: &mut [Frame]) {
    // With no branch and a fixed stride, each loop takes several samples at once.
    let sanitise = |sample: f32| {
        let is_sound = (sample.abs() >= SILENT) & (sample.abs() <= f32::MAX);
        let sample = if is_sound { sample } else { 0.0 };
        let sample = if sample < 16.0 { sample } else { 16.0 };
        if sample > -16.0 { sample } else { -16.0 }
    };
    match channels {
        1 => frames.iter_mut().zip(samples).for_each(|(to, &from)| *to = [sanitise(from); 2]),
        _ => (frames.as_flattened_mut().iter_mut().zip(samples))
            .for_each(|(to, &from)| *to = sanitise(from)),
    }
}

/// The same, into memory of their own.
pub(crate) fn frames(samples: &[f32], channels: usize) -> Box<[Frame]> {
    let mut frames = vec![[0.0; 2]; samples.len() / channels];
    write_frames(samples, channels, &mut frames);
    frames.into()
}

/// A level far below hearing.
const SILENT: f32 = 1e-12;

/// Rounds a level far below hearing to zero. A decay otherwise ends in subnormal numbers, which
/// many processors multiply a hundred times more slowly.
pub(crate) fn flush(level: f32) -> f32 {
    if level.abs() < SILENT { 0.0 } else { level }
}
