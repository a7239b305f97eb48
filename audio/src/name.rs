use crate::Sound;
use std::panic::Location;

/// What a sound is loaded under: a name, as any kind of string, or the [`Sound`] that was made from
/// one. Given a `Sound`, an error tells the line of the call in place of the name.
///
/// ```
/// use bluetick_audio::{Audio, Sound};
///
/// const CLICK: Sound = Sound::named("click");
///
/// let mut audio = Audio::new();
/// audio.load_samples(CLICK, 48_000, 1, &[0.8, -0.8])?;
/// let pop = audio.load_samples("pop", 48_000, 1, &[0.3, -0.3])?;
/// assert_eq!(audio.duration(CLICK), audio.duration(pop));
/// # Ok::<(), bluetick_audio::AudioError>(())
/// ```
pub trait SoundName: sealed::Sealed {
    /// The handle.
    fn to_handle(&self) -> Sound;

    /// The name, unless this is only its hash.
    fn as_name(&self) -> Option<&str>;
}

impl SoundName for Sound {
    fn to_handle(&self) -> Sound {
        *self
    }

    fn as_name(&self) -> Option<&str> {
        None
    }
}

impl<S: AsRef<str>> SoundName for S {
    fn to_handle(&self) -> Sound {
        Sound::named(self.as_ref())
    }

    fn as_name(&self) -> Option<&str> {
        Some(self.as_ref())
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::Sound {}
    impl<S: AsRef<str>> Sealed for S {}
}

/// What a message calls the sound.
#[track_caller]
pub(crate) fn label(name: &impl SoundName) -> String {
    let caller = Location::caller();
    name.as_name().map_or_else(|| format!("given at {caller}"), String::from)
}
