use std::panic::Location;
use std::path::PathBuf;

/// Why a file could not be found or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// No folder of the source holds the file.
    #[error("cannot find the asset \"{name}\" at any of {tried:?}")]
    #[non_exhaustive]
    NotFound {
        /// The name that was asked for.
        name: String,
        /// Every path that was tried, in order.
        tried: Vec<PathBuf>,
    },
    /// No file's name fits a search.
    #[error("cannot find the asset loaded at {caller} in any of {tried:?}")]
    #[non_exhaustive]
    NoMatch {
        /// Where in the program it was asked for.
        caller: &'static Location<'static>,
        /// Every folder that was searched, in order.
        tried: Vec<PathBuf>,
    },
    /// The file could not be read, is over [the limit](crate::MAX_DATA_BYTES), or is not text.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: std::io::Error,
    },
}
