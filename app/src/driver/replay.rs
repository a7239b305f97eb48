use super::viewer::Viewer;
use super::{Devices, Driver, Pace, Pending, letterboxed};
use crate::game::{Control, Effects, Game, HostEvent, Outside, Question, RecordedValue, StepInput};
use crate::record::{Playback, SharedJournal};
use crate::{Error, Result};
use bluetick_render::{DrawList, Screen};

/// Feeds the game from a recording, and holds each step to it. The devices work the viewer.
pub(crate) struct Replay {
    playback: Playback,
    journal: SharedJournal,
    viewer: Viewer,
    /// The steps before this are neither shown nor heard.
    seek: u64,
    /// The step that is running, as it is stored.
    stored: Option<bluetick_replay::Step>,
}

impl Replay {
    pub fn new(playback: Playback, journal: SharedJournal, seek: u64) -> Result<Self> {
        if seek > playback.steps() {
            let (name, steps) = (playback.path().display(), playback.steps());
            return Err(Error::usage(format!("--seek cannot be {seek}: {name} has {steps} ticks")));
        }
        journal.borrow_mut().earlier = playback.noted_at_start()?.answers.into();
        Ok(Self { playback, journal, viewer: Viewer::new(), seek, stored: None })
    }

    /// In words, if anything is known to differ from the recorded run.
    fn differences(&self) -> Option<String> {
        let found = self.playback.differences(&self.journal.borrow().assets);
        (!found.is_empty()).then(|| found.join("; "))
    }

    fn diverged(&self, tick: u64) -> Error {
        let usual = "the game has changed since it was recorded, or a step reads something, such as \
                     the wall clock, without Context::outside";
        let cause =
            self.differences().map_or(usual.into(), |known| format!("{known}; or else {usual}"));
        let name = self.playback.path().display();
        Error::new(format!("the replay of {name} diverged at tick {tick}: {cause}"))
    }
}

impl Driver for Replay {
    fn outside(&self) -> Box<dyn Outside> {
        Box::new(ReplayOutside(self.journal.clone()))
    }

    fn receive(&mut self, event: HostEvent, _: &Game, _: &mut Pending) -> Option<Control> {
        (event == HostEvent::Close).then_some(Control::Quit)
    }

    fn gather(&mut self, game: &mut Game, pending: &mut Pending, input: &mut StepInput) -> Result {
        if self.seek > 0 {
            let is_seeking = game.ticks() < self.seek;
            game.audio_mut().set_silenced(is_seeking);
            self.seek *= u64::from(is_seeking);
        }
        // The recording has its own.
        game.collect_posts(&mut input.posts);
        input.posts.clear();

        let (noted, stored) = self.playback.read_step(game, input)?;
        self.journal.borrow_mut().earlier = noted.answers.into();
        self.stored = Some(stored);
        pending.note_time_scale(input);
        Ok(())
    }

    fn finish_step(&mut self, game: &Game, effects: &mut Effects) -> Result {
        effects.callbacks.clear();
        effects.writes.clear();
        effects.requests.clear();
        effects.reset_elapsed_time |= game.ticks() == self.seek;
        effects.quit &= !(1..=self.playback.start.resumed).contains(&game.ticks());
        let Some(stored) = self.stored.take() else { return Ok(()) };
        let quit_early = effects.quit && game.ticks() < self.playback.steps();
        let asked_for_all = self.journal.borrow().earlier.is_empty();
        if !stored.is_finished() {
            log::warn!("the recorded run failed in tick {}, and this one did not", stored.tick());
        } else if quit_early || !asked_for_all || !self.playback.matches(&stored, game) {
            return Err(self.diverged(stored.tick()));
        }
        Ok(())
    }

    fn read_controls(&mut self, _: &Game, devices: &mut Devices, paused: bool) -> Option<Control> {
        self.viewer.read(devices.read_aside(&Default::default()), paused)
    }

    fn pace(&self, game: &Game, pending: &Pending) -> Pace {
        if game.ticks() < self.seek {
            return Pace::FullSpeed;
        }
        Pace::Scaled(game.network_pace().unwrap_or(pending.time_scale) * self.viewer.speed)
    }

    #[cfg(feature = "inspector")]
    fn playback(&mut self) -> Option<&mut Playback> {
        Some(&mut self.playback)
    }

    fn explain(&self, error: Error, tick: Option<u64>) -> Error {
        match (tick, self.differences()) {
            (Some(tick), Some(known)) => {
                error.context(format_args!("{known}, and the replay failed at tick {tick}"))
            }
            (Some(tick), None) => error.context(format_args!("the replay failed at tick {tick}")),
            (None, Some(known)) => {
                error.context(format_args!("{known}, and the replay cannot start"))
            }
            (None, None) => error,
        }
    }

    /// A replay keeps its recorded size, letterboxed.
    fn fit(&self, window: Screen, screen: Screen) -> Screen {
        letterboxed(window, screen)
    }

    fn draw(&self, list: &mut DrawList, game: &Game, paused: bool) {
        self.viewer.draw(list, game.ticks(), self.playback.steps(), paused);
    }
}

/// Gives the recorded answers, and never asks the world.
struct ReplayOutside(SharedJournal);

impl Outside for ReplayOutside {
    fn answer(&mut self, question: Question) -> Result<RecordedValue> {
        let mut journal = self.0.borrow_mut();
        let answer = journal.earlier.answer(question)?;
        journal.note_answer(answer)
    }

    fn note_asset(&mut self, name: String, hash: u32) -> Result {
        self.0.borrow_mut().note_asset(name, hash)
    }
}
