use crate::name::label;
use crate::sound::Frame;
use crate::{Audio, AudioError, Sound, SoundName};
use std::collections::{BTreeMap, BTreeSet};
use std::panic::Location;
use std::sync::Arc;

/// The loaded sounds.
#[derive(Default)]
pub(crate) struct SoundBank {
    /// Each with its name, if it was loaded by one.
    sounds: BTreeMap<Sound, (Option<String>, Clip)>,
    reported_missing: BTreeSet<Sound>,
}

impl SoundBank {
    /// Calls `make`, with what errors should call the sound, unless it is loaded already.
    #[track_caller]
    pub fn add(
        &mut self,
        given: impl SoundName,
        make: impl FnOnce(&str) -> Result<Clip, AudioError>,
    ) -> Result<Sound, AudioError> {
        let (sound, name) = (given.to_handle(), given.as_name());
        match (self.sounds.get(&sound), name) {
            (None, _) => {
                let clip = make(&label(&given))?;
                self.sounds.insert(sound, (name.map(String::from), clip));
            }
            (Some((Some(other), _)), Some(name)) if other != name => {
                return Err(AudioError::NameClash { name: name.into(), other: other.clone() });
            }
            _ => {}
        }
        Ok(sound)
    }

    pub fn remove(&mut self, sound: Sound) {
        self.sounds.remove(&sound);
    }

    pub fn clip(&self, sound: Sound) -> Option<&Clip> {
        self.sounds.get(&sound).map(|(_, clip)| clip)
    }

    #[track_caller]
    pub fn report_missing(&mut self, sound: Sound) {
        if self.reported_missing.insert(sound) {
            let mut names: Vec<_> = self.sounds.values().flat_map(|(name, _)| name).collect();
            names.sort();
            let caller = Location::caller();
            log::warn!("the sound played at {caller} is not loaded; loaded by name: {names:?}");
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
