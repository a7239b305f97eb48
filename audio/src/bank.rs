use crate::name::label;
use crate::sound::Frame;
use crate::{Audio, AudioError, Sound, SoundName};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The sounds that an [`Audio`] had loaded at one moment, from [`Audio::loaded`]. It shares their
/// samples, and cloning it allocates nothing.
#[derive(Clone, Default)]
pub struct SoundBank(Arc<Sounds>);

#[derive(Clone, Default)]
struct Sounds {
    /// Each with its name, if it was loaded by one.
    clips: BTreeMap<Sound, (Option<String>, Arc<Clip>)>,
    /// The handles of other spellings of a file's name.
    aliases: BTreeMap<Sound, Sound>,
}

impl SoundBank {
    /// Calls `make`, with what errors should call the sound, unless it is loaded already.
    #[track_caller]
    pub(crate) fn add(
        &mut self,
        given: impl SoundName,
        make: impl FnOnce(&str) -> Result<Clip, AudioError>,
    ) -> Result<Sound, AudioError> {
        let (sound, name) = (self.resolve(given.to_handle()), given.as_name());
        match (self.0.clips.get(&sound), name) {
            (None, _) => {
                let clip = make(&label(&given))?.into();
                Arc::make_mut(&mut self.0).clips.insert(sound, (name.map(String::from), clip));
            }
            (Some((Some(other), _)), Some(name)) if other != name && sound == given.to_handle() => {
                return Err(AudioError::NameClash { name: name.into(), other: other.clone() });
            }
            _ => {}
        }
        Ok(sound)
    }

    #[cfg(feature = "decode")]
    pub(crate) fn add_alias(&mut self, alias: Sound, sound: Sound) {
        if alias != sound {
            Arc::make_mut(&mut self.0).aliases.insert(alias, sound);
        }
    }

    pub(crate) fn resolve(&self, sound: Sound) -> Sound {
        self.0.aliases.get(&sound).copied().unwrap_or(sound)
    }

    pub(crate) fn remove(&mut self, sound: Sound) {
        let Sounds { clips, aliases } = Arc::make_mut(&mut self.0);
        clips.remove(&sound);
        aliases.retain(|_, target| *target != sound);
    }

    pub(crate) fn clip(&self, sound: Sound) -> Option<&Clip> {
        self.0.clips.get(&self.resolve(sound)).map(|(_, clip)| &**clip)
    }

    /// If both have this sound, takes the other's.
    #[doc(hidden)]
    pub fn adopt(&mut self, sound: Sound, other: &Self) {
        if let Some(clip) = other.0.clips.get(&sound).filter(|_| self.0.clips.contains_key(&sound))
        {
            Arc::make_mut(&mut self.0).clips.insert(sound, clip.clone());
        }
    }

    pub(crate) fn names(&self) -> BTreeSet<&str> {
        self.0.clips.values().filter_map(|(name, _)| name.as_deref()).collect()
    }

    /// Each sound, with its length in seconds.
    #[doc(hidden)]
    pub fn lengths(&self) -> impl Iterator<Item = (Sound, f64)> {
        self.0.clips.iter().map(|(&sound, (_, clip))| (sound, clip.seconds()))
    }

    /// Loads and unloads here what was loaded and unloaded between `old` and `new`.
    pub(crate) fn apply_changes(&mut self, old: &Self, new: &Self) {
        if Arc::ptr_eq(&old.0, &new.0) {
            return;
        }
        let gone = old.0.clips.keys().filter(|sound| !new.0.clips.contains_key(sound));
        gone.for_each(|&sound| self.remove(sound));
        let Sounds { clips, aliases } = Arc::make_mut(&mut self.0);
        clips.extend(new.0.clips.clone());
        aliases.extend(&new.0.aliases);
    }
}

impl std::fmt::Debug for SoundBank {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("SoundBank").field(&self.names()).finish()
    }
}

/// A loaded sound, at least one frame long.
pub(crate) struct Clip {
    pub rate: u32,
    pub frames: u64,
    pub samples: Samples,
}

pub(crate) enum Samples {
    /// Boxed, so that it need not be copied or cleared to be shared.
    Whole(Arc<Box<[Frame]>>),
    #[cfg(feature = "decode")]
    Streamed(crate::decode::Encoded),
}

impl Clip {
    pub fn whole(name: &str, rate: u32, frames: Box<[Frame]>) -> Result<Self, AudioError> {
        Self::new(name, rate, frames.len() as u64, Samples::Whole(frames.into()))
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
