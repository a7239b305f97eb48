//! Asset names, and the files that they lead to.
//!
//! Textures, fonts, sounds and a game's own files all have [one rule for names](normalize) and
//! come from one [`Source`], so nothing else in the engine needs to know where they are kept. With the
//! feature `store`, a `Store` keeps a player's saves.
//!
//! ```
//! use bluetick_files::Source;
//!
//! let source = Source::at(env!("CARGO_MANIFEST_DIR"));
//! let file = source.find(r".\src\lib.rs")?;
//! assert_eq!(file.name(), "src/lib.rs");
//! assert!(file.read_text()?.starts_with("//! Asset names"));
//! # Ok::<(), bluetick_files::FileError>(())
//! ```

mod case;
mod error;
mod file;
mod name;
mod pack;
mod source;
#[cfg(feature = "store")]
mod store;
mod text;

pub use error::FileError;
pub use file::{AssetFile, FileReader, hash, write};
pub use name::normalize;
pub use pack::Pack;
pub use source::Source;
#[cfg(feature = "store")]
pub use store::{Loaded, Save, Store, StoreError, folder_name};
pub use text::decode_text;

/// The most bytes in a file that is read as [text](AssetFile::read_text) or as a game's own
/// [data](AssetFile::read_data): 256 MiB.
pub const MAX_DATA_BYTES: u64 = 256 << 20;
