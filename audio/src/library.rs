use crate::sound::Frame;
use crate::{Audio, AudioError, Sound};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The loaded sounds.
#[derive(Default)]
pub(crate) struct Library {
    sounds: BTreeMap<Sound, (String, Clip)>,
    reported_missing: BTreeSet<Sound>,
}

impl Library {
    /// Calls `make` unless the name is loaded already.
    pub fn add(
        &mut self,
        name: &str,
        make: impl FnOnce() -> Result<Clip, AudioError>,
    ) -> Result<Sound, AudioError> {
        let sound = Sound::named(name);
        match self.name(sound) {
            None => _ = self.sounds.insert(sound, (name.into(), make()?)),
            Some(other) if other == name => {}
            Some(other) => {
                return Err(AudioError::NameClash { name: name.into(), other: other.into() });
            }
        }
        Ok(sound)
    }

    pub fn remove(&mut self, sound: Sound) {
        self.sounds.remove(&sound);
    }

    pub fn clip(&self, sound: Sound) -> Option<&Clip> {
        self.sounds.get(&sound).map(|(_, clip)| clip)
    }

    pub fn name(&self, sound: Sound) -> Option<&str> {
        self.sounds.get(&sound).map(|(name, _)| name.as_str())
    }

    pub fn report_missing(&mut self, sound: Sound) {
        if self.reported_missing.insert(sound) {
            let mut loaded: Vec<_> = self.sounds.values().map(|(name, _)| name).collect();
            loaded.sort();
            log::warn!("{sound:?} is played but not loaded; the loaded sounds are {loaded:?}");
        }
    }
}

/// A loaded sound, at least one frame long.
pub(crate) struct Clip {
    pub rate: u32,
    pub frames: u64,
    pub samples: Samples,
}

pub(crate) enum Samples {
    Whole(Arc<[Frame]>),
    #[cfg(feature = "decode")]
    Streamed(crate::decode::Encoded),
}

impl Clip {
    pub fn whole(name: &str, rate: u32, frames: Arc<[Frame]>) -> Result<Self, AudioError> {
        Self::new(name, rate, frames.len() as u64, Samples::Whole(frames))
    }

    pub fn new(name: &str, rate: u32, frames: u64, samples: Samples) -> Result<Self, AudioError> {
        if frames == 0 {
            return Err(AudioError::Empty { name: name.into() });
        }
        Ok(Self { rate, frames, samples })
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }
}

/// Refuses a sound that is too long to hold whole.
pub(crate) fn check_length(name: &str, rate: u32, frames: u64) -> Result<(), AudioError> {
    if frames > Audio::MAX_LOADED.as_secs() * u64::from(rate) {
        return Err(AudioError::TooLong { name: name.into() });
    }
    Ok(())
}
