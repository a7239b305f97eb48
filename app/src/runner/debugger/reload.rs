//! Assets whose files change while the game runs.

use super::Debugger;
use crate::Result;
use crate::game::{Game, MatchState};
use crate::runner::setup::first_step;
use crate::runner::{Host, Runner};
use bluetick_audio::Sound;
use bluetick_files::AssetFile;
use bluetick_inspector::Watcher;
use bluetick_scene::Services;

#[derive(Default)]
pub(super) struct Watched {
    watcher: Option<Watcher>,
    /// How many reads the journal had when the watcher was last told of them.
    reads: usize,
}

impl Debugger {
    pub(super) fn reload_assets(&mut self, runner: &mut Runner, host: &dyn Host) -> Result {
        // Other machines, or a recording that is only being watched, would not follow.
        let is_fixed = self.is_online(runner) || self.is_replaying() && !self.is_attended;
        if is_fixed || self.goal.is_some() {
            return Ok(());
        }
        self.watch_new_assets(runner);
        for name in
            self.watched.watcher.iter_mut().flat_map(Watcher::take_changed).collect::<Vec<_>>()
        {
            match self.reload(runner, host, &name) {
                Ok(()) => self.inspector.tell(format!("Reloaded {name}")),
                Err(error) => {
                    log::warn!("{name} stays as it was: {error}");
                    self.inspector.warn(format!("{name} stays as it was: {error}"));
                }
            }
        }
        Ok(())
    }

    fn watch_new_assets(&mut self, runner: &Runner) {
        let (journal, Watched { watcher, reads }) =
            (runner.outputs.journal.borrow(), &mut self.watched);
        if std::mem::replace(reads, journal.assets.len()) == journal.assets.len() {
            return;
        }
        let folder = runner.game.context().assets().folder();
        let files =
            journal.assets.iter().filter_map(|(name, _)| Some((folder.find(name).ok()?, name)));
        // One from a pack has no file of its own.
        let watched =
            files.filter(|(file, _)| file.is_file()).try_for_each(|(file, name)| match watcher {
                Some(watcher) => watcher.watch(&file, name),
                None => watcher.insert(Watcher::new()?).watch(&file, name),
            });
        _ = watched.inspect_err(|error| log::warn!("assets will not reload: {error}"));
    }

    /// What the engine holds by name is replaced in place, and the next step notes that. What the game
    /// has made things of, such as a level, is read again by the step that last read it.
    fn reload(&mut self, runner: &mut Runner, host: &dyn Host, name: &str) -> Result {
        if replace_in_place(&mut runner.game, name)? {
            self.rewind.note_replaced(name, &runner.game);
            self.is_edited = true;
            return Ok(());
        }
        let tick = self.goal.unwrap_or(runner.game.ticks());
        let tape = self.rewind.tape.borrow();
        let step = tape.last_read(name, tick);
        let is_read_at_start = tape.at_start.assets.iter().any(|(read, _)| read == name);
        drop(tape);
        self.leave_recording(runner)?;
        match step {
            // A trial, so that a file which cannot be read leaves the game as it is.
            Some(step)
                if runner.game.save().is_ok()
                    && self.rewind.snapshots.at_or_before(step).is_some() =>
            {
                self.look_back(runner, [step, step + 1], |_, _| {})?;
            }
            Some(_) => {}
            None if is_read_at_start => self.start_anew(runner)?,
            None => return self.redo_from(runner, host, tick, tick),
        }
        self.redo_from(runner, host, step.unwrap_or(0), tick)
    }

    /// Runs the first `init` again in a game of its own, and makes that the only snapshot.
    fn start_anew(&mut self, runner: &Runner) -> Result {
        let Some(first) = self.first.as_ref().map(|first| first.try_clone()).transpose()? else {
            self.rewind.snapshots.forget_from(0);
            return Ok(());
        };
        let tape = self.rewind.tape.borrow();
        let (mut step, earlier) = (first_step(&self.config, &tape.start), tape.at_start.clone());
        drop(tape);
        if runner.game.checksum().is_some() {
            step.start_checksum();
        }
        step.start_state_checksum();
        step.assets_mut().start_logging_reads();
        let outside = runner.driver.outside();
        let start = || Game::start(&self.config, step, outside, first, MatchState::default());
        let (started, noted) = self.rewind.answering(earlier, start);
        let (game, _) = started?;
        self.rewind.tape.borrow_mut().at_start = noted;
        self.rewind.snapshots.forget_from(0);
        self.rewind.keep(&game, None);
        Ok(())
    }
}

/// Says whether it is a texture, font, material or sound.
fn replace_in_place(game: &mut Game, name: &str) -> Result<bool> {
    let step = game.step_mut();
    if step.audio().duration(Sound::named(name)).is_none() {
        return Ok(step.assets_mut().reload(name)?);
    }
    let file: AssetFile =
        step.assets_mut().find_sound(Some(name.as_ref()), |_| false, |_| false)?;
    step.audio_mut().reload(name, file)?;
    Ok(true)
}
