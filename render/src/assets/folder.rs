use std::panic::Location;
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

    /// The path of a file whose name `fits`, which is how a handle finds its file. A name is the
    /// path inside the folder, with `/` between the parts. This lists the folder, so it takes
    /// longer the more files there are.
    ///
    /// # Errors
    /// If no name fits. The error tells the line of the call, and lists the folders tried.
    #[track_caller]
    pub fn search(&self, fits: impl Fn(&str) -> bool) -> Result<PathBuf, RenderError> {
        let caller = Location::caller();
        let found = self.roots.iter().find_map(|root| search(root, "", &fits, &mut Vec::new()));
        found.ok_or_else(|| RenderError::NoMatch { caller, tried: self.roots.clone() })
    }
}

/// `above` holds the real paths of the folders that this one is in, so that a link back to one of
/// them is not followed round and round.
fn search(
    folder: &Path,
    prefix: &str,
    fits: &dyn Fn(&str) -> bool,
    above: &mut Vec<PathBuf>,
) -> Option<PathBuf> {
    let entries = folder.read_dir().ok()?;
    // Some Windows drives can be listed but have no real path.
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    if above.contains(&real) {
        return None;
    }
    above.push(real);
    let found = entries.flatten().find_map(|entry| {
        let name = [prefix, &entry.file_name().to_string_lossy()].concat();
        if fits(&name) && entry.path().is_file() {
            Some(entry.path())
        } else if entry.file_type().ok()?.is_file() {
            None
        } else {
            search(&entry.path(), &(name + "/"), fits, above)
        }
    });
    above.pop();
    found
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
