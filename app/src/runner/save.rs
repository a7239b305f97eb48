use super::Runner;
use super::pass::Pacing;
use crate::Result;
use crate::driver::{Pending, RollbackCheck};
use crate::game::Snapshot;
use crate::record::Mark;
use bluetick_clock::Schedule;

/// A whole game between two steps, from [`Harness::save`](crate::Harness::save): its states,
/// pending events, game-wide data, generator, input, loaded assets and what is playing.
///
/// ```
/// # use bluetick::prelude::*;
/// #[derive(Clone)]
/// struct Play;
///
/// impl State for Play {
///     fn save(&self) -> Option<Box<dyn State>> {
///         Some(Box::new(self.clone()))
///     }
/// }
///
/// let mut game = Harness::new(|| Play);
/// let saved = game.step(5).save()?;
/// assert_eq!(game.step(100).restore(&saved).ticks(), 5);
/// # Ok::<(), Error>(())
/// ```
pub struct SavedGame {
    game: Snapshot,
    mark: Mark,
    /// The rest is what waits for the next step, and what decides whether it comes.
    pending: Pending,
    schedule: Schedule,
    pacing: Pacing,
    has_quit: bool,
}

impl std::fmt::Debug for SavedGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SavedGame").finish_non_exhaustive()
    }
}

impl Runner {
    pub fn save(&self) -> Result<SavedGame> {
        Ok(SavedGame {
            game: self.game.save()?,
            mark: self.timeline.mark(),
            pending: self.pending.clone(),
            schedule: self.schedule.clone(),
            pacing: self.pacing.clone(),
            has_quit: self.has_quit,
        })
    }

    pub fn restore(&mut self, saved: &SavedGame) -> Result {
        self.game.restore(&saved.game)?;
        self.pending = saved.pending.clone();
        self.schedule = saved.schedule.clone();
        self.pacing = saved.pacing.clone();
        self.has_quit = saved.has_quit;
        self.rollback_check.iter_mut().for_each(RollbackCheck::forget);
        self.debugging = Default::default();
        self.timeline.go_to(&saved.mark);
        self.outputs.follow(&self.timeline)
    }

    /// The game is about to be changed by hand, so no step after this is a rerun of one before.
    pub fn note_edit(&mut self) {
        self.rollback_check.iter_mut().for_each(RollbackCheck::forget);
        self.debugging = Default::default();
        self.timeline.note_edit();
    }
}
