use std::panic::Location;
use std::path::PathBuf;

use bluetick_files::FileError;

/// Why an asset could not be loaded or a frame could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// No asset folder holds the file.
    #[error("cannot find the asset \"{name}\"; tried:{}", lines(tried))]
    #[non_exhaustive]
    NotFound {
        /// The name that was asked for.
        name: String,
        /// Every path that was tried, in order.
        tried: Vec<PathBuf>,
    },
    /// No file in any asset folder has the name that a handle was made from.
    #[error(
        "cannot find the asset loaded at {caller}; its name must be its path, with `/` and in the \
         same letter case, inside one of:{}{}",
        lines(tried),
        candidates(unloaded, *unlisted)
    )]
    #[non_exhaustive]
    NoMatch {
        /// Where in the program it was asked for.
        caller: &'static Location<'static>,
        /// Every folder that was searched, in order.
        tried: Vec<PathBuf>,
        /// The first 20, in sorted order, of the files there that are not loaded. It is empty
        /// after an [`AssetFolder::search`](crate::AssetFolder::search), which loads nothing.
        unloaded: Vec<String>,
        /// How many more such files there are.
        unlisted: usize,
    },
    /// A file could not be read or, if it is a game's own, is too large or is not text.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the operating system said, or what is wrong with the file.
        cause: std::io::Error,
    },
    /// A picture could not be saved.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// A picture is damaged, or is of a type that does not load.
    #[error("cannot load the image {name}: {cause}")]
    #[non_exhaustive]
    BadImage {
        /// The picture's path, or else its name or where its handle was given.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A picture is wider or taller than the limit.
    #[error("the image {name} is {width}x{height} pixels, past the limit of {limit} a side")]
    #[non_exhaustive]
    ImageTooLarge {
        /// The picture's path, or else its name or where its handle was given.
        name: String,
        /// Its width in pixels.
        width: u32,
        /// Its height in pixels.
        height: u32,
        /// The longest side allowed.
        limit: u32,
    },
    /// A font is damaged, or is of a type that does not load.
    #[error("cannot load the font {name}: {cause}")]
    #[non_exhaustive]
    BadFont {
        /// The font's path, or else its name or where its handle was given.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The machine has no graphics adapter that can be used.
    #[error(
        "no graphics adapter was found ({cause}); install a Vulkan or OpenGL driver \
         (on Linux, Mesa's also draws without a GPU)"
    )]
    #[non_exhaustive]
    NoAdapter {
        /// What was tried.
        cause: String,
    },
    /// The graphics device or the window refused a request.
    #[error("graphics failure: {cause}")]
    #[non_exhaustive]
    Graphics {
        /// What the driver said.
        cause: String,
    },
    /// A material's WGSL is wrong.
    #[error("cannot load the material {name}, line {line}: {cause}")]
    #[non_exhaustive]
    BadMaterial {
        /// The material's path, or else its name or where its handle was given.
        name: String,
        /// The line at fault, counted from 1.
        line: u32,
        /// What is wrong there.
        cause: String,
    },
}

impl From<FileError> for RenderError {
    fn from(error: FileError) -> Self {
        match error {
            FileError::NotFound { name, tried, .. } => Self::NotFound { name, tried },
            FileError::NoMatch { caller, tried, .. } => {
                Self::NoMatch { caller, tried, unloaded: Vec::new(), unlisted: 0 }
            }
            FileError::Read { path, cause, .. } => Self::Read { path, cause },
            other => Self::Read { path: "an asset".into(), cause: std::io::Error::other(other) },
        }
    }
}

fn candidates(names: &[String], unlisted: usize) -> String {
    let mut text: String = names.iter().map(|name| format!("\n  {name}")).collect();
    if !names.is_empty() {
        text.insert_str(0, "\nthe files there that are not loaded yet:");
    }
    if unlisted > 0 {
        text += &format!("\n  and {unlisted} more");
    }
    text
}

fn lines(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("\n  {}", path.display())).collect()
}
