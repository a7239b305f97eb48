//! The rules that were corrected after recordings of format 1 were made, for replaying those.
//!
//! This file is frozen: a rule is added when it is corrected, and never changed.

use super::Step;

/// The one switch between the old rules and today's.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Rules {
    #[default]
    Current,
    Format1,
}

impl Step {
    /// From now on, follows the rules under which recordings of format 1 were made.
    #[doc(hidden)]
    pub fn use_format_1_rules(&mut self) {
        self.rules = Rules::Format1;
        self.audio.use_format_1_rules();
        self.assets.set_format_1_rules(true);
        bluetick_collision::set_format_1_rules(true);
    }

    /// Whether a recording of format 1 is being replayed.
    #[doc(hidden)]
    #[inline]
    pub fn has_format_1_rules(&self) -> bool {
        self.rules == Rules::Format1
    }

    /// An object whose `body` was `None` as it was added was not asked again.
    pub(crate) fn reads_bodies_on_joining(&self) -> bool {
        self.rules != Rules::Format1
    }

    /// A state was not shown the release of a button that was let go while it was covered.
    #[doc(hidden)]
    pub fn shows_missed_releases(&self) -> bool {
        self.rules != Rules::Format1
    }

    /// Each spelling of a file's name was a sound of its own.
    #[cfg(feature = "decode")]
    #[track_caller]
    pub(super) fn load_sound_as_spelt(
        &mut self,
        name: impl bluetick_audio::SoundName,
        streamed: bool,
    ) -> Result<bluetick_audio::Sound, crate::SceneError> {
        let (sound, folder) = (name.to_handle(), self.assets.folder());
        let path = match name.as_name() {
            _ if self.audio.duration(sound).is_some() => return Ok(sound),
            Some(name) => folder.find(name)?,
            None => folder.search(|file| bluetick_audio::Sound::named(file) == sound)?,
        };
        Ok(if streamed { self.audio.stream(name, path) } else { self.audio.load(name, path) }?)
    }
}
