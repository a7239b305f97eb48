//! A state's ways to the world outside the game.

use super::value::{encode_checked, read_back};
use super::{Context, Kind, Machine, Poster, Question, RecordedValue, decode};
use crate::{Error, Result};
use bluetick_replay::MAX_NOTE_BYTES;
use bluetick_scene::Step;
use serde::{Serialize, de::DeserializeOwned};

/// # Outside the game
impl Context {
    /// Brings a value from outside the game into a step: a file, the date, anything that
    /// could differ on another run. It is recorded, and a replay hands it back without calling
    /// `read`. It can be up to 8 MiB.
    ///
    /// It is stored by position, with no field names. A type that needs them, such as a
    /// `serde_json::Value` or a struct with `flatten`, is refused: bring in the text, and parse that.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// # fn init(ctx: &mut Context) -> Result {
    /// let best: Option<String> = ctx.outside(|| std::fs::read_to_string("best.txt").ok())?;
    /// # Ok(()) }
    /// ```
    pub fn outside<T: Serialize + DeserializeOwned>(
        &mut self,
        read: impl FnOnce() -> T,
    ) -> Result<T> {
        self.ask(Kind::Outside, read)
    }

    pub(super) fn ask<T: Serialize + DeserializeOwned>(
        &mut self,
        kind: Kind,
        read: impl FnOnce() -> T,
    ) -> Result<T> {
        self.ask_machine(kind, |_, _| read(), |_| true)
    }

    /// An earlier run's answer is given again only if it `fits`.
    pub(super) fn ask_machine<T: Serialize + DeserializeOwned>(
        &mut self,
        kind: Kind,
        read: impl FnOnce(&Machine, &Step) -> T,
        fits: impl Fn(&T) -> bool,
    ) -> Result<T> {
        if self.match_state.is_shared() {
            return Err(Error::new(
                "a match asked for a save or another value from outside, which each machine would \
                 answer in its own way: ask in a local state, or give the match a start value",
            ));
        }
        let read = Box::new(|machine: &Machine| {
            let bytes = encode_checked(&read(machine, &self.step), read_back::<T>, MAX_NOTE_BYTES)?;
            Ok(RecordedValue { kind, bytes })
        });
        let fits = &|bytes: &[u8]| {
            read_back::<T>(bytes) == Ok(true) && decode(bytes).is_ok_and(|it| fits(&it))
        };
        self.questions += 1;
        decode(&self.outside.answer(Question::Value { kind, read, fits })?.bytes)
    }

    /// Does something outside the game, once, when this step can no longer be rolled back: write a
    /// file, print, upload a score, unlock an achievement. Offline, that is straight after the step.
    ///
    /// It is not done when the step is run again, in a replay, in the part of a run that is being
    /// resumed, or if the step fails. To tell the game how it went, use a [`Poster`].
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// # fn win(ctx: &mut Context, score: u32) {
    /// ctx.effect(move || println!("Won with {score} points"));
    /// # }
    /// ```
    pub fn effect(&mut self, effect: impl FnOnce() + 'static) {
        self.effects.callbacks.push(Box::new(effect));
    }

    /// A way for other threads to send events of one type into the game. They wait while the state
    /// that last asked for this is covered and not stepping, so that it misses none.
    pub fn poster<T>(&mut self) -> Poster<T>
    where
        T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
    {
        self.posts.poster(self.caller.serial)
    }
}
