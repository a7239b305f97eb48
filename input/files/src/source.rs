use std::collections::BTreeSet;
use std::fs::DirEntry;
use std::panic::Location;
use std::path::{Path, PathBuf};

use crate::pack::{mounted, mounted_in};
use crate::{AssetFile, FileError, Pack, case, normalize};

/// Where assets come from: folders that are tried in order. The working directory plays no part.
///
/// The default is `assets` beside the executable, in its macOS bundle, in the package that cargo
/// is running, and in the Cargo project whose `target` folder the executable is in. In a page it
/// is `assets` in the mounted [`Pack`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    roots: Vec<PathBuf>,
}

impl Default for Source {
    fn default() -> Self {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Self::at(Pack::ASSETS);
        }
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

impl Source {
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

    /// The file with this name, [however it is spelt](normalize). One whose name differs only
    /// in letter case is found where the system finds it, and gets a warning either way.
    pub fn find(&self, name: impl AsRef<Path>) -> Result<AssetFile, FileError> {
        let name = normalize(name);
        let mut tried: Vec<_> = self.roots.iter().map(|root| root.join(&name)).collect();
        for (root, path) in self.roots.iter().zip(&tried) {
            let is_found = path.is_file();
            case::check(root, &name, is_found);
            if is_found {
                break;
            }
        }
        tried.dedup();
        match tried.iter().find(|path| mounted(path).is_some() || path.is_file()) {
            Some(path) => Ok(AssetFile::new(name, path.clone())),
            None => Err(FileError::NotFound { name, tried }),
        }
    }

    /// A file whose name `fits`, which is how the hash of a name finds its file. This lists the
    /// folders, so it takes longer the more files there are.
    #[track_caller]
    pub fn search(&self, fits: impl Fn(&str) -> bool) -> Result<AssetFile, FileError> {
        let caller = Location::caller();
        let found = self.walk(|name, is_file| fits(name) && is_file());
        found.ok_or_else(|| FileError::NoMatch { caller, tried: self.roots.clone() })
    }

    /// The name of every file, sorted.
    pub fn names(&self) -> Vec<String> {
        let mut names = BTreeSet::new();
        self.walk(|name, is_file| {
            names.extend(is_file().then(|| name.to_owned()));
            false
        });
        names.into_iter().collect()
    }

    /// Visits what is in the folders, until something is `wanted`. That is given a name, and a way
    /// to ask whether it is a file's.
    fn walk(&self, mut wanted: impl FnMut(&str, &dyn Fn() -> bool) -> bool) -> Option<AssetFile> {
        self.roots.iter().find_map(|root| {
            if let Some(name) = mounted_in(root).into_iter().find(|name| wanted(name, &|| true)) {
                return Some(AssetFile::new(name.clone(), root.join(name)));
            }
            let mut on_disk =
                |name: &str, entry: &DirEntry| wanted(name, &|| entry.path().is_file());
            search(root, "", &mut on_disk, &mut Vec::new())
        })
    }
}

/// `above` holds the real paths of the folders that this one is in, so that a link back to one of
/// them is not followed round and round.
fn search(
    folder: &Path,
    prefix: &str,
    wanted: &mut dyn FnMut(&str, &DirEntry) -> bool,
    above: &mut Vec<PathBuf>,
) -> Option<AssetFile> {
    let entries = folder.read_dir().ok()?;
    // Some Windows drives can be listed but have no real path.
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    if above.contains(&real) {
        return None;
    }
    above.push(real);
    let found = entries.flatten().find_map(|entry| {
        let name = [prefix, &entry.file_name().to_string_lossy()].concat();
        if wanted(&name, &entry) {
            Some(AssetFile::new(name, entry.path()))
        } else if entry.file_type().ok()?.is_file() {
            None
        } else {
            search(&entry.path(), &(name + "/"), wanted, above)
        }
    });
    above.pop();
    found
}
