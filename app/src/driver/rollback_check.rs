use crate::game::{Game, Mode, SharedSnapshot};
use crate::record::{History, StepRecord};
use crate::{Error, Result};
use bluetick_scene::ChecksumDetails;
use std::collections::VecDeque;

/// How many steps are run again after each.
const DEPTH: usize = 8;

/// Goes back after every step and runs the last few again, as rollback netcode would, beside any
/// driver. The game goes on from the rerun.
pub(crate) struct RollbackCheck {
    history: History<SharedSnapshot, Checksums>,
}

struct Checksums {
    details: ChecksumDetails,
    /// The state checksum and the run checksum.
    values: [Option<u64>; 2],
}

impl Checksums {
    fn take(game: &mut Game) -> Self {
        let values = [game.state_checksum(), game.checksum()];
        Self { details: game.step_mut().take_details(), values }
    }

    fn difference(&self, rerun: &Self) -> Option<String> {
        let in_values = || (self.values != rerun.values).then(|| "the checksum".into());
        self.details.difference(&rerun.details).or_else(in_values)
    }
}

impl RollbackCheck {
    pub fn new() -> Self {
        Self { history: History::new(DEPTH) }
    }

    pub fn before_step(&mut self, game: &mut Game) -> Result {
        game.step_mut().start_state_checksum();
        self.history.push_snapshot(game.ticks(), game.save_shared()?);
        game.step_mut().start_details();
        Ok(())
    }

    pub fn after_step(&mut self, game: &mut Game, step: StepRecord) -> Result {
        self.history.push_step(step, Checksums::take(game));
        let first = game.ticks().saturating_sub(DEPTH as u64);
        let Some((snapshot, mut steps)) = self.history.since(first) else { return Ok(()) };
        game.restore_shared(snapshot)?;
        steps.try_for_each(|(step, first)| rerun(game, step, first))
    }

    /// For when the game has been changed by something other than a step.
    pub fn forget(&mut self) {
        self.history.clear();
    }
}

fn rerun(game: &mut Game, step: &StepRecord, first: &Checksums) -> Result {
    let tick = game.ticks();
    let outside = game.replace_outside(Box::new(VecDeque::from(step.noted.answers.clone())));
    game.step_mut().start_details();
    let outcome = game.step(&step.input, Mode::Rerun);
    game.replace_outside(outside);

    let again = Checksums::take(game);
    let difference = match (outcome, first.difference(&again)) {
        (Err(error), _) => format!("in that it failed ({error})"),
        (_, Some(part)) => format!("first in {part}"),
        (_, None) => return Ok(()),
    };
    Err(Error::new(format!(
        "tick {tick} came out differently when it was restored and run again, {difference}: a step \
         reads something that is not saved, such as the wall clock, a static, an Arc or a hash map's \
         order"
    )))
}
