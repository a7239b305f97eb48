//! A slot's files. Each is replaced whole or not at all, in an order that leaves a good save at
//! every moment.

use super::{Loaded, Save, StoreError, disk, name};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const CURRENT: &str = ".json";
const PREVIOUS: &str = ".json.bak";

#[derive(Debug)]
pub(super) enum Slots {
    Memory(Mutex<BTreeMap<String, Save>>),
    /// Or why the system has none.
    Folder(Result<PathBuf, String>),
}

impl Slots {
    pub fn in_memory() -> Self {
        Self::Memory(Mutex::default())
    }

    fn with<T>(
        &self,
        in_memory: impl FnOnce(&mut BTreeMap<String, Save>) -> T,
        in_folder: impl FnOnce(&Path) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        match self {
            Self::Memory(saves) => {
                Ok(in_memory(&mut saves.lock().unwrap_or_else(PoisonError::into_inner)))
            }
            Self::Folder(Ok(folder)) => in_folder(folder),
            Self::Folder(Err(why)) => Err(StoreError::new("find", "a folder for saves", why)),
        }
    }

    pub fn read(&self, name: &str) -> Result<Option<Loaded>, StoreError> {
        let whole = |save| Loaded { save, damage: None };
        self.with(
            |saves| saves.get(name).cloned().map(whole),
            |folder| {
                let [current, previous] = files(folder, name);
                let Some(bytes) = disk::read(&current).map_err(cannot("read", &current))? else {
                    return Ok(None);
                };
                Save::parse(&bytes).map(whole).map(Some).or_else(|why| {
                    let damage = StoreError::new("load", current.display(), why);
                    let save = disk::read(&previous)
                        .ok()
                        .flatten()
                        .and_then(|bytes| Save::parse(&bytes).ok());
                    Ok(Some(Loaded { save: save.ok_or(damage.clone())?, damage: Some(damage) }))
                })
            },
        )
    }

    pub fn names(&self) -> Result<BTreeSet<String>, StoreError> {
        self.with(
            |saves| saves.keys().cloned().collect(),
            |folder| {
                let files = disk::list(folder).map_err(cannot("list", folder))?;
                Ok(files
                    .iter()
                    .filter_map(|file| file.strip_suffix(CURRENT))
                    .filter(|it| name::check(it).is_ok())
                    .map(String::from)
                    .collect())
            },
        )
    }

    pub fn write(&self, name: &str, save: Option<&Save>) -> Result<(), StoreError> {
        let in_memory = |saves: &mut BTreeMap<_, _>| match save {
            Some(save) => _ = saves.insert(name.to_owned(), save.clone()),
            None => _ = saves.remove(name),
        };
        self.with(in_memory, |folder| {
            let [current, previous] = files(folder, name);
            let Some(save) = save else {
                return [&previous, &current]
                    .into_iter()
                    .try_for_each(|file| disk::remove(file).map_err(cannot("delete", file)));
            };
            match disk::read(&current).map_err(cannot("replace", &current))? {
                Some(old) if old == save.as_str().as_bytes() => return Ok(()),
                Some(old) if Save::parse(&old).is_ok() => {
                    disk::write(&previous, &old).map_err(cannot("write", &previous))?
                }
                Some(_) => keep_damaged(folder, name, &current)
                    .map_err(cannot("keep the damaged", &current))?,
                None => {}
            }
            disk::write(&current, save.as_str().as_bytes()).map_err(cannot("write", &current))
        })
    }
}

fn files(folder: &Path, name: &str) -> [PathBuf; 2] {
    [CURRENT, PREVIOUS].map(|ending| folder.join(format!("{name}{ending}")))
}

/// Under a name that no earlier one has.
fn keep_damaged(folder: &Path, name: &str, file: &Path) -> io::Result<()> {
    let taken = disk::list(folder)?;
    let free = (1..=taken.len() + 1)
        .map(|count| format!("{name}{CURRENT}.damaged-{count}"))
        .find(|it| !taken.contains(it));
    disk::copy(file, &folder.join(free.unwrap_or_default()))
}

fn cannot<'a>(verb: &'static str, path: &'a Path) -> impl Fn(io::Error) -> StoreError + 'a {
    move |why| StoreError::new(verb, path.display(), why)
}
