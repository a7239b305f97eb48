use std::path::{Path, PathBuf};
use std::sync::Arc;

use bluetick_files::{AssetFile, Source};

use crate::RenderError;

/// Where a game's files are. The working directory plays no part.
///
/// By default a file is taken from the first of these that has it:
///
/// 1. `assets` beside the executable, which is how a game is shipped (in a macOS bundle,
///    `Contents/Resources/assets`);
/// 2. `assets` in the package that `cargo run` or `cargo test` is running;
/// 3. `assets` in the Cargo project whose `target` folder the executable is in.
///
/// In a page it is taken from the asset pack.
///
/// ```
/// use bluetick_render::AssetFolder;
///
/// let error = AssetFolder::at("/opt/game/data").find("ship.png").unwrap_err();
/// assert!(error.to_string().contains("/opt/game/data"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AssetFolder {
    pub(super) source: Arc<Source>,
}

impl AssetFolder {
    /// This folder and no other.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { source: Source::at(folder).into() }
    }

    /// Adds a folder to try after the others.
    #[must_use]
    pub fn or(self, folder: impl Into<PathBuf>) -> Self {
        Self { source: Arc::unwrap_or_clone(self.source).or(folder).into() }
    }

    /// The path of a file. Either kind of slash works on every platform, and an absolute path is
    /// taken as it is.
    ///
    /// # Errors
    /// If there is no such file. The error lists the paths tried.
    pub fn find(&self, name: impl AsRef<Path>) -> Result<PathBuf, RenderError> {
        Ok(self.source.find(name)?.path().into())
    }

    /// The path of a file whose name `fits`, which is how a handle finds its file. A name is the
    /// path inside the folder, with `/` between the parts. This lists the folder, so it takes
    /// longer the more files there are.
    ///
    /// # Errors
    /// If no name fits. The error tells the line of the call, and lists the folders tried.
    #[track_caller]
    pub fn search(&self, fits: impl Fn(&str) -> bool) -> Result<PathBuf, RenderError> {
        Ok(self.source.search(fits)?.path().into())
    }

    /// The name of every file, in order.
    pub fn names(&self) -> Vec<String> {
        self.source.names()
    }

    /// The file that has a name or, for want of one, whose name fits a handle.
    #[track_caller]
    pub(super) fn file(
        &self,
        name: Option<&Path>,
        fits: impl Fn(&str) -> bool,
    ) -> Result<AssetFile, RenderError> {
        Ok(match name {
            Some(name) => self.source.find(name)?,
            None => self.source.search(fits)?,
        })
    }
}
