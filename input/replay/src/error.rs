use std::io;

use crate::FORMAT_VERSION;

/// Why a recording could not be written or read. The caller knows the file's name, and adds it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The stream does not begin as a recording does.
    #[error("this is not a Bluetick recording")]
    NotARecording,
    /// A later release wrote it, in a format that this one does not know.
    #[error(
        "the recording is in format {version} and this build reads up to {FORMAT_VERSION}; \
         play it with a newer build"
    )]
    #[non_exhaustive]
    Newer {
        /// The recording's format.
        version: u32,
    },
    /// It is a recording of another game.
    #[error("the recording is of the game {found:?}, not {expected:?}")]
    #[non_exhaustive]
    OtherGame {
        /// The game that it names.
        found: String,
        /// The game that was asked for.
        expected: String,
    },
    /// It stops before its first step could begin. A later cut is an
    /// [`Ending::Truncated`](crate::Ending::Truncated) and no error.
    #[error("the recording is cut short before its first step, so there is nothing to play")]
    Truncated,
    /// Its bytes are not the ones that were written.
    #[error("the recording is damaged in the chunk at byte {offset}: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// Where the bad chunk starts.
        offset: u64,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The writer was given more than the format holds. Nothing was written, and it can go on.
    #[error("a recording cannot hold more than {limit} {what}")]
    #[non_exhaustive]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many there can be.
        limit: usize,
    },
    /// The stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) fn within(count: usize, limit: usize, what: &'static str) -> Result<(), ReplayError> {
    if count <= limit { Ok(()) } else { Err(ReplayError::TooMany { what, limit }) }
}
