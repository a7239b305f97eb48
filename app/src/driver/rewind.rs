use crate::game::{Effects, Game, Mode, Snapshot};
use crate::record::{Noted, SharedJournal, Snapshots, Tape};
use crate::{Error, Result};
use bluetick_audio::{Sound, SoundBank};
use bluetick_render::Assets;
use bluetick_scene::Services;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Once;

/// Feeds the game from a snapshot and the steps since, beside any other driver.
///
/// The game may have been changed since a step was first run. Whatever it no longer asks for is passed
/// over, and whatever it newly asks for goes to its own `Outside`.
pub(crate) struct Rewind {
    /// A page's panic hook reads it too. Nothing holds it while game code runs.
    pub tape: Rc<RefCell<Tape>>,
    pub snapshots: Snapshots<Snapshot>,
    journal: SharedJournal,
    /// Each asset that has been replaced in place, of which snapshots have the old one.
    replaced: BTreeMap<String, (Assets, SoundBank)>,
}

impl Rewind {
    pub fn new(tape: Tape, journal: SharedJournal) -> Self {
        let (tape, snapshots) = (Rc::new(tape.into()), Snapshots::new());
        Self { tape, snapshots, journal, replaced: BTreeMap::new() }
    }

    /// Comes before a step. A game that cannot be saved just then is passed over.
    #[inline]
    pub fn keep(&mut self, game: &Game, going_back_to: Option<u64>) {
        if self.snapshots.wants(game.ticks(), going_back_to)
            && let Ok(snapshot) = game.save()
        {
            self.snapshots.insert(game.ticks(), snapshot, self.tape.borrow().len());
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn note_replaced(&mut self, name: &str, game: &Game) {
        let ctx = game.context();
        self.replaced.insert(name.into(), (ctx.assets().clone(), ctx.audio().loaded().clone()));
    }

    /// Goes to the latest snapshot that is no later than a tick.
    pub fn restore(&self, game: &mut Game, tick: u64) -> Result {
        let Some((_, snapshot)) = self.snapshots.at_or_before(tick) else {
            return Err(Error::new("the game cannot go back: its first state needs State::save"));
        };
        game.restore(snapshot)?;
        for (name, (assets, sounds)) in &self.replaced {
            let step = game.step_mut();
            step.assets_mut().adopt(name, assets);
            let mut loaded = step.audio().loaded().clone();
            loaded.adopt(Sound::named(name), sounds);
            step.audio_mut().set_loaded(&loaded);
        }
        Ok(())
    }

    /// Runs the game's next step from the tape, and leaves the tape as it is.
    pub fn try_step(&self, game: &mut Game, mode: Mode) -> Result<(Noted, Effects)> {
        let mut step = self.tape.borrow().get(game.ticks());
        // The tape has its own.
        game.collect_posts(&mut Vec::new());
        step.input.posts.retain(|post| game.can_read(post));
        step.input.is_covered = game.is_covered();
        let (effects, noted) = self.answering(step.noted, || game.step(&step.input, mode));
        Ok((noted, effects?))
    }

    /// Gives game code its earlier answers, keeps it out of the recording, and catches its panic.
    pub fn answering<R>(
        &self,
        earlier: Noted,
        run: impl FnOnce() -> Result<R>,
    ) -> (Result<R>, Noted) {
        let mut journal = self.journal.borrow_mut();
        let recorder = journal.recorder.take();
        journal.earlier = earlier.answers.into();
        drop(journal);
        let outcome = catch_panic(run);
        let mut journal = self.journal.borrow_mut();
        journal.recorder = recorder;
        (outcome, journal.take_noted())
    }

    /// Runs the game's next step from the tape, and says whether it came out differently.
    pub fn step(&mut self, game: &mut Game, mode: Mode) -> Result<bool> {
        let step = game.ticks();
        let (noted, effects) = self.try_step(game, mode)?;
        Ok(self.finish_step(step, game, noted, effects.checkpoint))
    }

    /// Says whether the step came out differently.
    #[inline]
    pub fn finish_step(
        &mut self,
        step: u64,
        game: &Game,
        noted: Noted,
        checkpoint: Option<Vec<u8>>,
    ) -> bool {
        let mut tape = self.tape.borrow_mut();
        tape.set_noted(step, noted);
        let differs = tape.finish(step, game.state_checksum().unwrap_or_default(), checkpoint);
        if differs {
            self.snapshots.forget_from(step + 1);
        }
        differs
    }
}

/// Turns a panic into an error with its message and place. In a page a panic aborts all the same.
pub(crate) fn catch_panic<R>(run: impl FnOnce() -> Result<R>) -> Result<R> {
    thread_local!(static LAST: RefCell<Option<String>> = const { RefCell::new(None) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            LAST.set(Some(info.to_string()));
            earlier(info);
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
        Err(Error::new(format!("the game {}", LAST.take().unwrap_or("panicked".into()))))
    })
}
