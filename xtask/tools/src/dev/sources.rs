//! Telling when the source of some packages has changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::failure::{Context, Result};

/// How long the files must be left alone, since an editor saves in several moves.
const QUIET: Duration = Duration::from_millis(30);

pub struct Sources {
    watcher: RecommendedWatcher,
    changes: Receiver<()>,
    packages: BTreeSet<PathBuf>,
}

/// Not an editor's own files, nor what the game writes beside its manifest.
fn is_source(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_included = path.components().any(|part| part.as_os_str() == "src")
        && path.parent().is_some_and(|folder| !folder.join("Cargo.toml").exists());
    let is_litter = name.starts_with(['.', '#']) || name.ends_with('~');
    !is_litter && (is_included || ["Cargo.toml", "build.rs"].contains(&&*name))
}

impl Sources {
    pub fn new() -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let event = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_)));
            if event.is_some_and(|event| event.paths.iter().any(|path| is_source(path))) {
                _ = sender.send(());
            }
        });
        Ok(Self {
            watcher: watcher.cannot("watch the source")?,
            changes,
            packages: BTreeSet::new(),
        })
    }

    /// Its manifest, its build script, and all under `src`.
    pub fn watch(&mut self, package: &Path) -> Result {
        if !self.packages.insert(package.into()) {
            return Ok(());
        }
        let folders = [
            (package.into(), RecursiveMode::NonRecursive),
            (package.join("src"), RecursiveMode::Recursive),
        ];
        folders.into_iter().filter(|(folder, _)| folder.is_dir()).try_for_each(|(folder, mode)| {
            self.watcher.watch(&folder, mode).cannot(format_args!("watch {}", folder.display()))
        })
    }

    /// Waits so long for a change, and then until the files are left alone.
    pub fn have_changed(&self, wait: Duration) -> bool {
        let has_changed = self.changes.recv_timeout(wait).is_ok();
        while has_changed && self.changes.recv_timeout(QUIET).is_ok() {}
        has_changed
    }
}
