use crate::Audio;
use crate::sound::MAX_RATE;
use std::{io, path::PathBuf};

/// Why a sound could not be loaded, or a mixer made.
///
/// `name` is the path of a sound that comes from a file, and otherwise the sound's name or, if
/// only its handle was given, where in the program that was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum AudioError {
    /// The system could not read the file.
    #[error("cannot read the sound {}: {cause}", path.display())]
    #[non_exhaustive]
    Read { path: PathBuf, cause: io::Error },

    /// The file is cut short or corrupt.
    #[error("the sound {name} is damaged ({cause}); export it again")]
    #[non_exhaustive]
    Damaged { name: String, cause: String },

    /// The file is in a format, or has a number of channels, that cannot be played.
    #[error(
        "the sound {name} is not supported ({cause}); \
         use mono or stereo WAV, Ogg Vorbis, FLAC or MP3"
    )]
    #[non_exhaustive]
    Unsupported { name: String, cause: String },

    /// The sound is longer than [`Audio::MAX_LOADED`].
    #[error(
        "the sound {name} is over {} seconds long, the most that is loaded whole; \
         stream it instead",
        Audio::MAX_LOADED.as_secs()
    )]
    #[non_exhaustive]
    TooLong { name: String },

    /// The sound has no samples.
    #[error("the sound {name} has no samples")]
    #[non_exhaustive]
    Empty { name: String },

    /// The samples are not whole frames of one or two channels.
    #[error(
        "the sound {name} has {samples} samples in {channels} channels; \
         give whole frames of 1 or 2 channels"
    )]
    #[non_exhaustive]
    Layout { name: String, samples: usize, channels: u16 },

    /// The sound's sample rate is 0, or over 768,000.
    #[error("the sound {name} has a sample rate of {rate}; use 1 to {MAX_RATE}")]
    #[non_exhaustive]
    Rate { name: String, rate: u32 },

    /// Two names have the same hash, and so the same [`Sound`](crate::Sound).
    #[error("the sound names {name} and {other} have the same hash; rename one")]
    #[non_exhaustive]
    NameClash { name: String, other: String },

    /// A mixer was asked for no channels, or a sample rate of 0.
    #[error("cannot mix {channels} channels at {rate} Hz; both must be at least 1")]
    #[non_exhaustive]
    MixerFormat { rate: u32, channels: u16 },
}
