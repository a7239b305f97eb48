use super::Runner;
use super::devices::Devices;
use super::pass::Pacing;
use crate::Result;
use crate::game::Snapshot;
use crate::record::Note;
use bluetick_clock::Schedule;

/// A whole game between two steps, from [`Harness::save`](crate::Harness::save): its states,
/// pending events, game-wide data, generator, input and what is playing.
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
    /// The rest is what waits for the next step, and what decides whether it comes.
    devices: Devices,
    arrivals: Vec<Note>,
    schedule: Schedule,
    pacing: Pacing,
    time_scale: f64,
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
            devices: self.devices.clone(),
            arrivals: self.stimuli.arrivals.clone(),
            schedule: self.schedule.clone(),
            pacing: self.pacing.clone(),
            time_scale: self.time_scale,
        })
    }

    pub fn restore(&mut self, saved: &SavedGame) -> Result {
        self.game.restore(&saved.game)?;
        self.devices = saved.devices.clone();
        self.stimuli.changes.clear();
        self.stimuli.arrivals.clone_from(&saved.arrivals);
        self.schedule = saved.schedule.clone();
        self.pacing = saved.pacing.clone();
        self.time_scale = saved.time_scale;
        Ok(())
    }
}
