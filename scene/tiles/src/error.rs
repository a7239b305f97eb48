use bluetick_render::RenderError;
use std::fmt::Display;

pub(crate) type Result<T = (), E = TilesError> = std::result::Result<T, E>;

/// Why a file could not be loaded, or a map could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TilesError {
    /// The file that was asked for cannot be found or read.
    #[error(transparent)]
    Read(#[from] RenderError),
    /// A file is damaged, too large, uses what is not supported, or names a file that fails.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    File {
        /// The file's name, and where in it.
        place: String,
        /// What is wrong there.
        cause: String,
    },
    /// A property, a level or an animation is missing, or is not what was asked for.
    #[error("{owner} {cause}")]
    #[non_exhaustive]
    Lookup {
        /// What was asked, such as an object and its map.
        owner: String,
        /// What it lacks.
        cause: String,
    },
    /// A layer, a tile or a shape that was made in code is not valid.
    #[error("{0}")]
    Invalid(String),
}

pub(crate) fn in_file(place: impl Display, cause: impl Display) -> TilesError {
    TilesError::File { place: place.to_string(), cause: cause.to_string() }
}

/// Says that something has no `kind` of this name, and which it has.
pub(crate) fn lacks<'a>(
    owner: &str,
    kind: &str,
    name: &str,
    names: impl Iterator<Item = &'a str>,
) -> TilesError {
    let names: Vec<_> = names.take(20).map(|name| format!("{name:?}")).collect();
    let names = if names.is_empty() { "none".into() } else { names.join(", ") };
    TilesError::Lookup {
        owner: owner.into(),
        cause: format!("has no {kind} {name:?}; it has {names}"),
    }
}
