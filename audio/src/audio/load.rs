use crate::bank::{Clip, check_length};
use crate::sound::{check_rate, frames};
use crate::{Audio, AudioError, Sound, SoundName};
use std::time::Duration;
#[cfg(feature = "decode")]
use {
    crate::decode::Encoded,
    bluetick_files::{AssetFile, normalize},
    std::{path::Path, sync::Arc},
};

/// The sample rate of a sound made from a function: that of most devices.
const FUNCTION_RATE: u32 = 48_000;

/// # Loading
///
/// Each of these takes a [name or a handle](SoundName), and returns the handle. If that is loaded
/// already, the sound is shared and nothing is read. Samples run from -1 to 1, and any that is not
/// finite is silent.
impl Audio {
    /// Decodes a whole WAV, Ogg Vorbis, FLAC or MP3 file, mono or stereo.
    ///
    /// # Errors
    /// If the file is unreadable, damaged, of another format, or longer than
    /// [`MAX_LOADED`](Self::MAX_LOADED).
    #[cfg(feature = "decode")]
    pub fn load(
        &mut self,
        name: impl SoundName,
        path: impl AsRef<Path>,
    ) -> Result<Sound, AudioError> {
        self.bank.add(name, |_| Encoded::file(AssetFile::at(path), self.rules).load())
    }

    /// Like [`load`](Self::load), from the contents of a file.
    #[cfg(feature = "decode")]
    #[track_caller]
    pub fn load_bytes(&mut self, name: impl SoundName, bytes: &[u8]) -> Result<Sound, AudioError> {
        self.bank
            .add(name, |name| Encoded::bytes(name, Arc::new(bytes.to_vec()), self.rules).load())
    }

    /// Checks a file of any length, to be decoded as it plays. Each voice that plays it has a
    /// decoder and a second of samples to itself, so this is for music and not for effects.
    ///
    /// # Errors
    /// If the file is unreadable, damaged or of a format that [`load`](Self::load) does not take.
    /// A fault that only shows while playing ends the sound and is logged.
    #[cfg(feature = "decode")]
    pub fn stream(
        &mut self,
        name: impl SoundName,
        path: impl AsRef<Path>,
    ) -> Result<Sound, AudioError> {
        self.bank.add(name, |_| Encoded::file(AssetFile::at(path), self.rules).stream())
    }

    /// Like [`stream`](Self::stream), from the contents of a file, such as `include_bytes!` gives.
    #[cfg(feature = "decode")]
    #[track_caller]
    pub fn stream_bytes(
        &mut self,
        name: impl SoundName,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Sound, AudioError> {
        self.bank.add(name, |name| Encoded::bytes(name, Arc::new(bytes), self.rules).stream())
    }

    /// Whether a sound is loaded under this name, or under the plain spelling of it.
    #[cfg(feature = "decode")]
    #[doc(hidden)]
    pub fn has_asset(&self, given: &impl SoundName) -> bool {
        let plain = given.as_name().map(|name| Sound::named(&normalize(name)));
        plain.into_iter().chain([given.to_handle()]).any(|sound| self.bank.clip(sound).is_some())
    }

    /// Loads or streams an asset, which needs its `file` unless [`has_asset`](Self::has_asset).
    /// Every spelling of a name is one sound, and the handle of each that was given leads to it.
    #[cfg(feature = "decode")]
    #[doc(hidden)]
    pub fn load_asset(
        &mut self,
        given: impl SoundName,
        streamed: bool,
        file: Option<AssetFile>,
    ) -> Result<Sound, AudioError> {
        let make = |name: &str| {
            let file = file.ok_or(AudioError::Empty { name: name.into() })?;
            let encoded = Encoded::file(file, self.rules);
            if streamed { encoded.stream() } else { encoded.load() }
        };
        let handle = given.to_handle();
        let Some(name) = given.as_name().filter(|_| self.bank.clip(handle).is_none()) else {
            return self.bank.add(given, make);
        };
        let sound = self.bank.add(normalize(name), make)?;
        self.bank.add_alias(handle, sound);
        Ok(sound)
    }

    /// The handle that a loaded sound is kept under, given that of any spelling of its name.
    #[doc(hidden)]
    pub fn resolve(&self, sound: Sound) -> Sound {
        self.bank.resolve(sound)
    }

    /// Makes a sound from samples at `rate` frames a second, in 1 channel or interleaved in 2.
    ///
    /// # Errors
    /// If the rate or the channels are out of range, or the sound is empty or longer than
    /// [`MAX_LOADED`](Self::MAX_LOADED).
    #[track_caller]
    pub fn load_samples(
        &mut self,
        name: impl SoundName,
        rate: u32,
        channels: u16,
        samples: &[f32],
    ) -> Result<Sound, AudioError> {
        self.bank.add(name, |name| {
            check_rate(name, rate)?;
            let width = usize::from(channels);
            if !matches!(channels, 1 | 2) || !samples.len().is_multiple_of(width) {
                let samples = samples.len();
                return Err(AudioError::Layout { name: name.into(), samples, channels });
            }
            check_length(name, rate, (samples.len() / width) as u64)?;
            Clip::whole(name, rate, frames(samples, width))
        })
    }

    /// Makes a mono sound from a function of the time in seconds, which is called in order, 48,000
    /// times for each second of `length`.
    ///
    /// # Errors
    /// If `length` is zero or over [`MAX_LOADED`](Self::MAX_LOADED).
    #[track_caller]
    pub fn load_fn(
        &mut self,
        name: impl SoundName,
        length: Duration,
        mut sample_at: impl FnMut(f32) -> f32,
    ) -> Result<Sound, AudioError> {
        self.bank.add(name, |name| {
            let rate = f64::from(FUNCTION_RATE);
            let count = (length.as_secs_f64() * rate).round() as u64;
            check_length(name, FUNCTION_RATE, count)?;
            let samples: Vec<_> = (0..count).map(|n| sample_at((n as f64 / rate) as f32)).collect();
            Clip::whole(name, FUNCTION_RATE, frames(&samples, 1))
        })
    }

    /// Stops the sound's voices and forgets it, however many times it was loaded.
    pub fn unload(&mut self, sound: Sound) {
        let sound = self.bank.resolve(sound);
        self.state.voices.retain(|head| head.sound != sound);
        self.bank.remove(sound);
    }

    /// The sound's length at a pitch of 1, or `None` if it is not loaded.
    pub fn duration(&self, sound: Sound) -> Option<Duration> {
        self.bank.clip(sound).map(|clip| Duration::from_secs_f64(clip.seconds()))
    }

    /// Loads a sound's file again, if it is loaded. Its voices play on as they were, and after a
    /// failure the old one stays.
    #[cfg(feature = "decode")]
    #[doc(hidden)]
    pub fn reload(&mut self, name: &str, file: AssetFile) -> Result<(), AudioError> {
        let (sound, mut fresh) = (Sound::named(name), crate::SoundBank::default());
        let Some(old) = self.bank.clip(sound) else { return Ok(()) };
        let encoded = Encoded::file(file, self.rules);
        let is_streamed = matches!(old.samples, crate::bank::Samples::Streamed(_));
        fresh.add(name, |_| if is_streamed { encoded.stream() } else { encoded.load() })?;
        self.bank.adopt(sound, &fresh);
        Ok(())
    }
}
