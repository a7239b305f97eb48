use super::{Devices, Driver, Live, Pace, Pending};
use crate::game::{Control, Effects, Game, HostEvent, Outside, StepInput};
use crate::record::Playback;
use crate::{Error, Result};
use bluetick_render::Screen;

/// Feeds the game from a recording, unverified and unheard, and then live.
///
/// The game may have changed since, so whatever it no longer asks for is passed over, and whatever
/// it newly asks for comes from the world.
pub(crate) struct Resume {
    playback: Playback,
    live: Live,
    /// The real window, which the game is told of when it goes live.
    window: Option<Screen>,
}

impl Resume {
    pub fn new(playback: Playback, live: Live, window: Option<Screen>) -> Result<Self> {
        live.journal().borrow_mut().earlier = playback.noted_at_start()?.answers.into();
        Ok(Self { playback, live, window })
    }

    fn is_catching_up(&self, game: &Game) -> bool {
        game.ticks() < self.playback.steps()
    }

    /// Tells the game how things really stand, in its first live step.
    fn hand_over(&self, game: &Game, input: &mut StepInput) {
        let window = self.window.filter(|&window| window != game.screen().with_resolution(None));
        input.events.splice(..0, window.map(HostEvent::Screen));
        if game.is_online() && !self.live.has_socket() {
            input.events.push(HostEvent::Disconnect);
        }
    }
}

impl Driver for Resume {
    fn outside(&self) -> Box<dyn Outside> {
        self.live.outside()
    }

    fn receive(&mut self, event: HostEvent, game: &Game, pending: &mut Pending) -> Option<Control> {
        match event {
            HostEvent::Close if self.is_catching_up(game) => Some(Control::Quit),
            _ => self.live.receive(event, game, pending),
        }
    }

    fn gather(&mut self, game: &mut Game, pending: &mut Pending, input: &mut StepInput) -> Result {
        let is_catching_up = self.is_catching_up(game);
        game.audio_mut().set_silenced(is_catching_up);
        if !is_catching_up {
            self.live.gather(game, pending, input)?;
            if game.ticks() == self.playback.steps() {
                self.hand_over(game, input);
            }
            return Ok(());
        }
        // The recording has its own.
        game.collect_posts(&mut input.posts);
        input.posts.clear();

        let (noted, _) = self.playback.read_step(game, input)?;
        self.live.journal().borrow_mut().earlier = noted.answers.into();
        input.posts.retain(|post| game.can_read(post));
        pending.note_time_scale(input);
        self.live.push_script(game.ticks(), &mut pending.devices);
        pending.devices.skip_step(&input.changes);
        Ok(())
    }

    /// A recording most often ends with the player quitting, which must not end this run.
    fn finish_step(&mut self, game: &Game, effects: &mut Effects) -> Result {
        if game.ticks() <= self.playback.steps() {
            let window = std::mem::take(&mut effects.window);
            let checkpoint = effects.checkpoint.take();
            *effects =
                Effects { window, checkpoint, reset_elapsed_time: true, ..Effects::default() };
        }
        self.live.finish_step(game, effects)
    }

    fn finish(&mut self, game: &mut Game) -> Result {
        self.live.finish(game)
    }

    fn read_controls(
        &mut self,
        game: &Game,
        devices: &mut Devices,
        paused: bool,
    ) -> Option<Control> {
        self.live.read_controls(game, devices, paused)
    }

    fn pace(&self, game: &Game, pending: &Pending) -> Pace {
        if self.is_catching_up(game) { Pace::FullSpeed } else { self.live.pace(game, pending) }
    }

    #[cfg(feature = "inspector")]
    fn playback(&mut self) -> Option<&mut Playback> {
        Some(&mut self.playback)
    }

    fn explain(&self, error: Error, tick: Option<u64>) -> Error {
        let Some(tick) = tick.filter(|&tick| tick < self.playback.steps()) else { return error };
        error.context(format_args!("{} failed at tick {tick}", self.playback.path().display()))
    }
}
