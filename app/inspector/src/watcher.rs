use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// How long the files must be left alone, since an editor saves in several moves.
const QUIET: Duration = Duration::from_millis(80);

/// Tells when files have been written. It watches their folders, so a file may be replaced.
pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    folders: BTreeSet<PathBuf>,
    names: BTreeMap<PathBuf, String>,
    changed: BTreeSet<String>,
    last_change: Instant,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let (folders, names, changed) = Default::default();
        let watcher = notify::recommended_watcher(sender)?;
        Ok(Self { watcher, events, folders, names, changed, last_change: Instant::now() })
    }

    pub fn watch(&mut self, file: &Path, name: &str) -> notify::Result<()> {
        let file = file.canonicalize()?;
        if let Some(folder) = file.parent().filter(|&it| self.folders.insert(it.into())) {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        self.names.insert(file, name.into());
        Ok(())
    }

    /// The names of those that have been written since they were last given.
    pub fn take_changed(&mut self) -> BTreeSet<String> {
        let events = self.events.try_iter().flatten();
        for event in events.filter(|event| !matches!(event.kind, EventKind::Access(_))) {
            for name in event.paths.iter().filter_map(|path| self.names.get(path)) {
                self.changed.insert(name.clone());
                self.last_change = Instant::now();
            }
        }
        match self.last_change.elapsed() >= QUIET {
            true => std::mem::take(&mut self.changed),
            false => BTreeSet::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_file_that_an_editor_replaces_is_told_of_each_time_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let [file, other, spare] = ["a.png", "b.png", "a.tmp"].map(|it| folder.path().join(it));
        let mut watcher = Watcher::new().unwrap();
        for (path, name) in [(&file, "a"), (&other, "b")] {
            fs::write(path, "old").unwrap();
            watcher.watch(path, name).unwrap();
        }
        // Writing the second is a change, if its folder was watched by then.
        std::thread::sleep(2 * QUIET);
        watcher.events.try_iter().for_each(drop);
        for _ in 0..2 {
            fs::read(&other).unwrap();
            fs::write(&spare, "new").unwrap();
            fs::remove_file(&file).unwrap();
            fs::rename(&spare, &file).unwrap();
            let mut polls =
                (0..12_000).map(|_| (std::thread::sleep(QUIET / 8), watcher.take_changed()).1);
            assert_eq!(polls.find(|names| !names.is_empty()), Some(["a".into()].into()));
        }
    }
}
