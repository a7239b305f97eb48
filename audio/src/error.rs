use crate::Audio;
use crate::sound::MAX_RATE;
use std::{io, path::PathBuf};

/// Why a sound could not be loaded, or a mixer made.
///
/// `name` is the path of a sound that comes from a file, and otherwise the sound's name or, if
/// only its handle was given, where in the program that was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// The system could not read the file.
    #[error("cannot read the sound {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// The file is cut short or corrupt.
    #[error("the sound {name} is damaged ({cause}); export it again")]
    #[non_exhaustive]
    Damaged {
        /// The sound.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The file is in a format, or has a number of channels, that cannot be played.
    #[error(
        "the sound {name} is not supported ({cause}); \
         use mono or stereo WAV, Ogg Vorbis, FLAC or MP3"
    )]
    #[non_exhaustive]
    Unsupported {
        /// The sound.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The sound is longer than [`Audio::MAX_LOADED`].
    #[error(
        "the sound {name} is over {} seconds long, the most that is loaded whole; \
         stream it instead",
        Audio::MAX_LOADED.as_secs()
    )]
    #[non_exhaustive]
    TooLong {
        /// The sound.
        name: String,
    },
    /// The sound has no samples.
    #[error("the sound {name} has no samples")]
    #[non_exhaustive]
    Empty {
        /// The sound.
        name: String,
    },
    /// The samples are not whole frames of one or two channels.
    #[error(
        "the sound {name} has {samples} samples in {channels} channels; \
         give whole frames of 1 or 2 channels"
    )]
    #[non_exhaustive]
    Layout {
        /// The sound.
        name: String,
        /// How many samples there are.
        samples: usize,
        /// The number of channels.
        channels: u16,
    },
    /// The sound's sample rate is 0, or over 768,000.
    #[error("the sound {name} has a sample rate of {rate}; use 1 to {MAX_RATE}")]
    #[non_exhaustive]
    Rate {
        /// The sound.
        name: String,
        /// Frames a second.
        rate: u32,
    },
    /// Two names have the same hash, and so the same [`Sound`](crate::Sound).
    #[error("the sound names {name} and {other} have the same hash; rename one")]
    #[non_exhaustive]
    NameClash {
        /// The sound.
        name: String,
        /// The sound that is loaded already.
        other: String,
    },
    /// A mixer was asked for no channels, or a sample rate of 0.
    #[error("cannot mix {channels} channels at {rate} Hz; both must be at least 1")]
    #[non_exhaustive]
    MixerFormat {
        /// Frames a second.
        rate: u32,
        /// The number of channels.
        channels: u16,
    },
}
