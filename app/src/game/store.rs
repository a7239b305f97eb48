//! Saves. A load is a recorded answer, and a write is an effect.

use super::{Context, Kind, Machine, Poster};
use crate::{Error, Result};
use bluetick_files::{Save, Store};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// An event: a [`store`](Context::store) or a [`delete`](Context::delete) did not reach the disk.
/// What was there before is still whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StoreFailed {
    /// The slot.
    pub name: String,
    /// A message that names the file and the cause.
    pub message: String,
}

pub(crate) struct Write {
    name: String,
    save: Option<Save>,
    poster: Poster<StoreFailed>,
    /// So that only a game that saves has the code for it.
    send: fn(Self, &Store),
}

impl Write {
    pub fn send_to(self, store: &Store) {
        (self.send)(self, store);
    }
}

/// The slot's name, and its text and any warning, or why it cannot be read.
type Answer = (String, Result<Option<(String, Option<String>)>, String>);

/// # Saves
///
/// A slot's name has up to 50 letters, digits, `-`, `_` and spaces. No error here need end the game.
impl Context {
    /// The value in a slot, or `None` if it is empty. If its file is damaged, this is the one
    /// before, with a warning.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// # fn finish(ctx: &mut Context, score: u32) -> Result {
    /// let best: u32 = ctx.load("best")?.unwrap_or_default();
    /// ctx.store("best", &best.max(score))?;
    /// # Ok(()) }
    /// ```
    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let Some(save) = self.read_slot(name)? else { return Ok(None) };
        let value = match (save.version(), self.save_version) {
            (theirs, own) if theirs > own => Err(Error::new(format!(
                "it is of version {theirs}, from a newer game; this one reads up to {own}"
            ))),
            _ => save.value().map_err(Error::from),
        };
        value.map(Some).map_err(|error| error.context(format_args!("the save {name:?}")))
    }

    /// The [version](crate::App::save_version) that a slot was stored with, to choose the type to load
    /// it as.
    pub fn stored_version(&mut self, name: &str) -> Result<Option<u32>> {
        Ok(self.read_slot(name)?.map(|save| save.version()))
    }

    /// Puts a value in a slot, as up to 4 MiB of JSON. It is written after the step, on another
    /// thread, and never by a replay or a rerun. If that fails, a [`StoreFailed`] event follows.
    pub fn store<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &T) -> Result {
        self.write_slot(name, Some(Save::of(value, self.save_version)?))
    }

    /// Empties a slot, in the same way.
    pub fn delete(&mut self, name: &str) -> Result {
        self.write_slot(name, None)
    }

    /// The names of the slots that hold something, in order.
    pub fn slots(&mut self) -> Result<Vec<String>> {
        let read = |machine: &Machine, _: &_| {
            (String::new(), machine.store.names().map_err(|it| it.to_string()))
        };
        let mut names = self
            .ask_machine(Kind::Store, read, |(name, _)| name.is_empty())?
            .1
            .map_err(Error::new)?;
        for write in &self.effects.writes {
            names.retain(|name| *name != write.name);
            names.extend(write.save.as_ref().map(|_| write.name.clone()));
        }
        names.sort();
        Ok(names)
    }

    fn read_slot(&mut self, name: &str) -> Result<Option<Save>> {
        Store::check_name(name)?;
        if let Some(write) = self.effects.writes.iter().rfind(|write| write.name == name) {
            return Ok(write.save.clone());
        }
        let read = |machine: &Machine, _: &_| -> Answer {
            let parts = |it: bluetick_files::Loaded| {
                (it.save.as_str().into(), it.damage.map(|why| why.to_string()))
            };
            (
                name.into(),
                machine.store.read(name).map(|it| it.map(parts)).map_err(|it| it.to_string()),
            )
        };
        let (_, found) = self.ask_machine(Kind::Store, read, |(own, _)| own == name)?;
        let Some((text, damage)) = found.map_err(Error::new)? else { return Ok(None) };
        self.effects.warnings.extend(
            damage.map(|why| {
                format!("{why}; the save before it is used, and the damaged file is kept")
            }),
        );
        Save::parse(text.as_bytes()).map(Some).map_err(Error::new)
    }

    fn write_slot(&mut self, name: &str, save: Option<Save>) -> Result {
        Store::check_name(name)?;
        let send = |Write { name, save, poster, .. }, store: &Store| {
            store.write(&name.clone(), save, move |error| {
                _ = poster.post(&StoreFailed { name, message: error.to_string() })
            });
        };
        // No state has this number, so the event waits for none.
        let poster = self.posts.poster(0);
        self.effects.writes.push(Write { name: name.into(), save, poster, send });
        Ok(())
    }
}
