//! A player's saves and settings: named slots of JSON, each with the one before it.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod disk;
mod name;
mod save;
mod slots;
mod writer;

pub use name::folder_name;
pub use save::Save;

use slots::Slots;
use std::path::PathBuf;
use writer::Writer;

/// Why a slot cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot {verb} {place}: {cause}")]
pub struct StoreError {
    verb: &'static str,
    place: String,
    cause: String,
}

impl StoreError {
    fn new(verb: &'static str, place: impl ToString, cause: impl ToString) -> Self {
        Self { verb, place: place.to_string(), cause: cause.to_string() }
    }
}

/// What was in a slot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// The latest that is whole.
    pub save: Save,
    /// What is wrong with the slot's own file, if this is the one before it.
    pub damage: Option<StoreError>,
}

/// Named slots. A write returns at once, and is read back from then on. Dropping the store waits
/// for it.
///
/// ```
/// use bluetick_files::{Save, Store};
///
/// let store = Store::in_memory();
/// store.write("best", Some(Save::of(&120, 1)?), |error| eprintln!("{error}"));
/// assert_eq!(store.read("best")?.unwrap().save.value::<u32>()?, 120);
/// # Ok::<(), bluetick_files::StoreError>(())
/// ```
#[derive(Debug)]
pub struct Store(Writer);

impl Store {
    /// One that is gone with the value.
    pub fn in_memory() -> Self {
        Self(Writer::new(Slots::in_memory()))
    }

    /// In a folder, which is made at the first write. In a page, it names a part of `localStorage`.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(Writer::new(Slots::Folder(Ok(folder.into()))))
    }

    /// In the platform's usual place for a game of this name.
    pub fn of_game(name: &str) -> Self {
        Self(Writer::new(Slots::Folder(
            disk::home().map(|home| home.join("bluetick").join(folder_name(name))),
        )))
    }

    /// Refuses a slot's name unless it is a plain file name on every system.
    pub fn check_name(name: &str) -> Result<(), StoreError> {
        name::check(name).map_err(|why| {
            StoreError::new("use", format_args!("{name:?} as the name of a save"), why)
        })
    }

    /// Gives `None` for an empty slot. It fails if the slot and the one before it are both damaged.
    pub fn read(&self, name: &str) -> Result<Option<Loaded>, StoreError> {
        Self::check_name(name)?;
        match self.0.waiting().into_iter().rfind(|(own, _)| own == name) {
            Some((_, save)) => Ok(save.map(|save| Loaded { save, damage: None })),
            None => self.0.slots().read(name),
        }
    }

    /// The slots that hold something, in order.
    pub fn names(&self) -> Result<Vec<String>, StoreError> {
        let (waiting, mut names) = (self.0.waiting(), self.0.slots().names()?);
        for (name, save) in waiting {
            _ = if save.is_some() { names.insert(name) } else { names.remove(&name) };
        }
        Ok(names.into_iter().collect())
    }

    /// Fills a slot, or with `None` empties it. `on_failure` may be called on another thread.
    pub fn write(
        &self,
        name: &str,
        save: Option<Save>,
        on_failure: impl FnOnce(StoreError) + Send + 'static,
    ) {
        match Self::check_name(name) {
            Ok(()) => self.0.push(name.into(), save, Box::new(on_failure)),
            Err(error) => on_failure(error),
        }
    }

    /// Waits for every write, and fails if the latest one to any slot did.
    pub fn wait(&self) -> Result<(), StoreError> {
        self.0.wait()
    }
}
