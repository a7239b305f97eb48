use std::path::{Path, PathBuf};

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
/// ```
/// use bluetick_render::AssetFolder;
///
/// let error = AssetFolder::at("/opt/game/data").find("ship.png").unwrap_err();
/// assert!(error.to_string().contains("/opt/game/data"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetFolder {
    roots: Vec<PathBuf>,
}

impl Default for AssetFolder {
    fn default() -> Self {
        let program = std::env::current_exe().ok();
        let home = program.as_deref().and_then(Path::parent);
        let bundle = home.filter(|home| home.ends_with("Contents/MacOS"));
        let project =
            home.and_then(|home| home.ancestors().find(|d| d.join("Cargo.toml").exists()));
        let places = [
            home.map(PathBuf::from),
            bundle.map(|home| home.with_file_name("Resources")),
            std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
            project.map(PathBuf::from),
        ];
        let roots = places.into_iter().flatten().map(|place| place.join("assets"));
        roots.fold(Self { roots: Vec::new() }, Self::or)
    }
}

impl AssetFolder {
    /// This folder and no other.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { roots: vec![folder.into()] }
    }

    /// Adds a folder to try after the others.
    #[must_use]
    pub fn or(mut self, folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        if !self.roots.contains(&folder) {
            self.roots.push(folder);
        }
        self
    }

    /// The path of a file. Either kind of slash works on every platform, and an absolute path is
    /// taken as it is.
    ///
    /// # Errors
    /// If there is no such file. The error lists the paths tried.
    pub fn find(&self, name: impl AsRef<Path>) -> Result<PathBuf, RenderError> {
        let name = stable_name(name.as_ref());
        let mut tried: Vec<_> = self.roots.iter().map(|root| root.join(&name)).collect();
        tried.dedup();
        let found = tried.iter().find(|path| path.is_file()).cloned();
        found.ok_or(RenderError::NotFound { name, tried })
    }

    /// A file's path, for messages, and its contents.
    pub(super) fn read(&self, name: &str) -> Result<(String, Vec<u8>), RenderError> {
        let path = self.find(name)?;
        match std::fs::read(&path) {
            Ok(bytes) => Ok((path.display().to_string(), bytes)),
            Err(cause) => Err(RenderError::Read { path, cause }),
        }
    }
}

/// The one spelling of a path that is the same on every platform.
pub(super) fn stable_name(path: &Path) -> String {
    let text = path.to_string_lossy();
    if path.has_root() {
        return text.into_owned();
    }
    let mut parts = Vec::new();
    for part in text.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
