//! Looking into the past for the chosen object, which leaves the game and the tape as they were.

use super::Debugger;
use crate::Result;
use crate::game::{Game, Mode};
use crate::runner::{Host, Runner};
use bluetick_inspector::{Inspector, Search, TRAIL};

/// A tick, and a hash of the object then, if it was there.
type Sighting = (u64, Option<u64>);

/// It goes back by one snapshot in each pass, so that the window stays alive.
pub(super) struct Searching {
    search: Search,
    /// The last tick that is still to be looked at.
    end: u64,
    /// The earliest that has been.
    earliest: Option<Sighting>,
}

impl Searching {
    pub fn new(search: Search, tick: u64) -> Self {
        // A change in this very tick is on show already.
        let end = tick.saturating_sub(u64::from(search == Search::LastChange));
        Self { search, end, earliest: None }
    }
}

impl Debugger {
    /// Runs again the steps from the snapshot at or before `start` until `end`, and then puts the game
    /// back. Gives the tick of that snapshot.
    pub(super) fn look_back(
        &mut self,
        runner: &mut Runner,
        [start, end]: [u64; 2],
        mut visit: impl FnMut(&mut Inspector, &mut Game),
    ) -> Result<u64> {
        let (game, rewind) = (&mut runner.game, &self.rewind);
        let present = game.save()?;
        let report = std::mem::take(&mut game.step_mut().probe_mut().step);
        rewind.restore(game, start)?;
        let first = game.ticks();
        let outcome = (first..end).try_for_each(|_| {
            rewind.try_step(game, Mode::Rerun).map(|_| visit(&mut self.inspector, game))
        });
        game.replace_outside(runner.driver.outside());
        game.restore(&present)?;
        game.step_mut().probe_mut().step = report;
        outcome.map(|()| first)
    }

    /// Fills in the trail that led to this tick, if the game can be saved.
    pub(super) fn trace(&mut self, runner: &mut Runner) {
        let tick = runner.game.ticks();
        _ = self.look_back(runner, [tick.saturating_sub(TRAIL), tick], |inspector, game| {
            inspector.note_step(game.ticks(), game.step_mut().probe_mut());
        });
    }

    pub(super) fn go_on_searching(&mut self, runner: &mut Runner, host: &dyn Host) -> Result {
        let Some(Searching { search, end, earliest }) = self.search.take() else { return Ok(()) };
        let mut seen: Vec<Sighting> = Vec::new();
        let first = self.look_back(runner, [end.saturating_sub(1), end], |_, game| {
            let tick = game.ticks();
            let hash = |(hash, _)| if search == Search::LastChange { hash } else { 0 };
            seen.extend(game.step_mut().probe_mut().step.sighting.map(|it| (tick, it.map(hash))));
        });
        let Ok(first) = first.inspect_err(|error| self.inspector.warn(error.to_string())) else {
            return Ok(());
        };
        seen.extend(earliest);
        let counts = |[before, after]: &&[Sighting; 2]| {
            before.1 != after.1 && (search == Search::LastChange || after.1.is_some())
        };
        let earliest = seen.first().copied();
        match (seen.array_windows().rfind(counts), earliest) {
            (Some(&[_, (tick, _)]), _) => self.set_goal(runner, host, tick)?,
            _ if first > 0 => self.search = Some(Searching { search, end: first, earliest }),
            // It came with its scene.
            (None, Some((tick, Some(_)))) => self.set_goal(runner, host, tick)?,
            (None, _) => self.inspector.tell("That object was not there before this tick"),
        }
        Ok(())
    }
}
