//! The one loop. The window, the loop thread, the headless runner and the harness all turn it, and
//! a driver feeds it.

#[cfg_attr(not(feature = "inspector"), path = "no_debugger.rs")]
mod debugger;
#[cfg_attr(not(feature = "rollback"), path = "no_matches.rs")]
mod matches;
mod outputs;
mod pass;
mod save;
mod setup;
#[cfg(test)]
mod tests;
mod trace;

#[cfg(all(feature = "inspector", target_family = "wasm"))]
pub(crate) use debugger::offer_recording;
#[cfg(all(feature = "inspector", not(target_family = "wasm")))]
pub(crate) use debugger::relaunch;
pub use save::SavedGame;
pub(crate) use setup::Setup;

use crate::Result;
use crate::driver::{Driver, Pace, Pending, RollbackCheck, letterboxed};
use crate::game::{Control, Effects, Game, HostEvent, Mode, StepInput, WindowControl};
use crate::record::{StepRecord, Timeline};
use bluetick_audio::Audio;
use bluetick_clock::{Schedule, Stats};
use bluetick_input::{InputEvent, Rumble};
use bluetick_render::{Assets, DrawList, Screen};
use bluetick_scene::Services;
use outputs::Outputs;
use std::{fmt, time::Duration};

/// What a loop runs on: a window, or nothing.
pub(crate) trait Host {
    /// The wall time since the loop began.
    fn now(&self) -> Duration;

    /// The window, if there is one.
    fn screen(&self) -> Option<Screen> {
        None
    }

    fn max_texture_size(&self) -> u32 {
        Assets::MAX_TEXTURE_SIZE
    }

    /// Comes once, before the game starts.
    fn connect_audio(&mut self, _audio: &mut Audio) {}

    /// Reads the devices that must be asked, which are the gamepads.
    fn poll(&mut self, _emit: &mut dyn FnMut(InputEvent)) {}

    /// Carries out what a step, or the game's start, asked of the window and the pads.
    fn apply_requests(&mut self, _window: WindowControl, _rumbles: &[Rumble], _game: &Game) {}

    /// The screen to draw on, if a frame can be shown now without waiting.
    fn canvas(&self) -> Option<Screen> {
        None
    }

    /// Shows a frame, and says whether it could.
    fn present(&mut self, _list: &DrawList, _assets: &Assets) -> bool {
        false
    }

    /// Of the last frame that was shown.
    #[cfg(feature = "inspector")]
    fn draw_calls(&self) -> usize {
        0
    }

    /// The window's left, top, width and height, in physical pixels.
    #[cfg(feature = "inspector")]
    fn placement(&self) -> Option<[i32; 4]> {
        None
    }
}

pub(crate) struct Runner {
    pub game: Game,
    pub schedule: Schedule,
    pub list: DrawList,
    /// By the host's clock, which costs a little to read again.
    pub last_step_ended: Duration,
    driver: Box<dyn Driver>,
    pending: Pending,
    /// Kept for its memory.
    input: StepInput,
    outputs: Outputs,
    timeline: Timeline,
    rollback_check: Option<RollbackCheck>,
    matches: matches::Matches,
    debugging: debugger::Debugging,
    stats: Stats,
    has_player: bool,
    has_quit: bool,
    last_tick: u64,
    pacing: pass::Pacing,
}

impl Runner {
    pub fn is_over(&self) -> bool {
        self.has_quit || self.game.ticks() >= self.last_tick && !self.debugging.holds_the_end()
    }

    /// Whether other machines are waiting on this one, so that it must keep to the wall clock.
    pub fn needs_real_time(&self) -> bool {
        matches!(self.pace(), Pace::RealTime(_))
    }

    pub fn check_rollback(&mut self) {
        self.rollback_check.get_or_insert_with(RollbackCheck::new);
    }

    /// Ends the run, whatever the game says.
    #[cfg(any(feature = "window", not(target_family = "wasm")))]
    pub fn quit(&mut self) {
        self.has_quit = true;
    }

    pub fn push_input(&mut self, event: InputEvent) {
        self.pending.devices.push(event);
    }

    pub fn push_event(&mut self, event: HostEvent) {
        self.pacing.note(event);
        if let Some(control) = self.driver.receive(event, &self.game, &mut self.pending) {
            self.control(control);
        }
    }

    /// Takes one step now, whatever the clock says. A failure ends the run.
    pub fn step(&mut self, host: &mut dyn Host) -> Result<Mode> {
        self.try_step(host)
            .or_else(|error| self.stop_before(error, host).map(|()| Mode::Rerun))
            .inspect_err(|_| self.has_quit = true)
    }

    fn try_step(&mut self, host: &mut dyn Host) -> Result<Mode> {
        if let Some(mode) = self.step_match(host)? {
            return Ok(mode);
        }
        self.step_debugger(host)?.map_or_else(|| self.step_driver(host), Ok)
    }

    fn step_driver(&mut self, host: &mut dyn Host) -> Result<Mode> {
        let (tick, began) = (self.game.ticks(), host.now());
        self.prepare_step(host)?;
        let mode = self.gather(host)?;
        let Self { game, driver, input, outputs, rollback_check, debugging, .. } = self;
        rollback_check.iter_mut().try_for_each(|check| check.before_step(game))?;
        outputs.begin_step(input)?;
        let mut effects =
            debugging.run_step(game, input, mode).map_err(|it| driver.explain(it, Some(tick)))?;
        driver.finish_step(game, &mut effects)?;

        let checksum = game.state_checksum().unwrap_or_default();
        let noted = outputs.end_step(checksum)?;
        debugging.end_step(game, &noted, &mut effects);
        if self.matches.is_traced() {
            outputs.trace_step(tick, began, game.context().input(), &effects.sync_hashes)?;
        }
        let record = || StepRecord { input: input.clone(), noted: noted.clone(), checksum };
        if mode == Mode::Live && self.timeline.is_kept() {
            self.timeline.push(record());
        }
        rollback_check.iter_mut().try_for_each(|check| check.after_step(game, record()))?;
        self.last_step_ended = host.now();
        self.stats.record_step(began, self.last_step_ended - began);
        self.apply_effects(effects, host)?;
        Ok(mode)
    }

    /// Fills in the next step's input, and says whether that step has been run before.
    fn gather(&mut self, host: &mut dyn Host) -> Result<Mode> {
        let Self { game, pending, input, .. } = self;
        host.poll(&mut |event| pending.devices.push(event));
        input.clear();
        self.driver.gather(game, pending, input)?;
        self.matches.catch_up(input);
        input.is_covered = game.is_covered();
        let Some(first_run) = self.timeline.redo(input) else { return Ok(Mode::Live) };
        input.posts.clone_from(&first_run.input.posts);
        self.outputs.journal.borrow_mut().earlier = first_run.noted.answers.clone().into();
        Ok(Mode::Rerun)
    }

    /// Outside a match, a tick is confirmed as soon as it has run.
    fn apply_effects(&mut self, mut effects: Effects, host: &mut dyn Host) -> Result {
        self.matches.take_requests(&mut effects);
        self.carry_out(effects, host)
    }

    fn carry_out(&mut self, effects: Effects, host: &mut dyn Host) -> Result {
        let clock = self.schedule.clock_mut();
        if effects.reset_elapsed_time {
            clock.reset_elapsed_time();
        }
        // Only a player could end a pause, and other machines would not wait for them.
        let is_online =
            self.game.is_online() || self.game.is_in_match() || self.matches.pace().is_some();
        if effects.pause_clock && self.has_player && !is_online {
            clock.pause();
        }
        clock.set_catch_up(self.game.clock_settings().catch_up())?;
        self.set_time_scale()?;
        let pacer = self.schedule.pacer_mut();
        effects.window.vsync.into_iter().for_each(|vsync| pacer.set_vsync(vsync));
        effects.window.frame_limit.into_iter().for_each(|limit| pacer.set_frame_limit(limit));
        self.debugging.note_window(&effects.window);
        host.apply_requests(effects.window, &effects.rumbles, &self.game);

        effects.warnings.iter().for_each(|warning| log::warn!("{warning}"));
        effects.callbacks.into_iter().for_each(|callback| callback());
        self.has_quit |= effects.quit;
        Ok(())
    }

    fn control(&mut self, control: Control) {
        self.pending.devices.catch_up();
        match control {
            Control::Pause => self.schedule.clock_mut().pause(),
            Control::Resume => self.schedule.clock_mut().resume(),
            Control::SingleStep => self.schedule.clock_mut().single_step(),
            Control::Quit => self.has_quit = true,
        }
    }

    fn pace(&self) -> Pace {
        self.matches
            .pace()
            .map_or_else(|| self.driver.pace(&self.game, &self.pending), Pace::RealTime)
    }

    fn set_time_scale(&mut self) -> Result {
        let scale = match self.pace() {
            Pace::Scaled(scale) => scale * self.debugging.speed(),
            Pace::RealTime(scale) => scale,
            Pace::FullSpeed => return Ok(()),
        };
        Ok(self.schedule.clock_mut().set_time_scale(scale.clamp(0.001, 1000.0))?)
    }

    /// A window as the game is drawn in it.
    pub fn fit(&self, window: Screen) -> Screen {
        match self.debugging.game_area() {
            Some(area) => letterboxed(window, self.game.screen()).within(area),
            None if self.game.is_in_match() => letterboxed(window, self.game.screen()),
            None => self.driver.fit(window, self.game.screen()),
        }
    }

    /// Records a frame into `list`.
    pub fn draw(&mut self, window: Screen, alpha: f32) {
        let screen = self.fit(window);
        self.stats.record_dropped(self.schedule.clock().dropped());
        let alpha =
            if self.matches.is_waiting() || self.debugging.is_still() { 1.0 } else { alpha };
        self.game.draw(&mut self.list, screen, alpha, &self.stats);
    }

    /// The same, with what the driver adds, unless the debugger shows that.
    fn draw_with_driver(&mut self, window: Screen, alpha: f32) {
        self.draw(window, alpha);
        if !self.debugging.is_open() {
            self.driver.draw(&mut self.list, &self.game, self.schedule.clock().is_paused());
        }
    }

    /// Records the game as its last step left it.
    #[cfg(feature = "window")]
    pub fn draw_last_step(&mut self, window: Screen) -> Result {
        if self.game.ticks() == 0 {
            let why = "nothing is drawn before the first step: take one before a screenshot";
            return Err(crate::Error::new(why));
        }
        self.draw(window, 1.0);
        Ok(())
    }

    #[cfg(feature = "window")]
    pub fn screenshot(
        &mut self,
        renderer: &mut bluetick_render::Renderer,
        window: Screen,
    ) -> Result<bluetick_render::Image> {
        self.draw_last_step(window)?;
        Ok(renderer.screenshot(&self.list, self.game.assets())?)
    }

    /// Completes the files and the saves, and says goodbye to other machines.
    pub fn finish(&mut self) -> Result<Outcome> {
        self.finish_match()?;
        let is_relaunching = self.finish_debugging()?;
        self.outputs.finish()?;
        self.driver.finish(&mut self.game)?;
        Ok(Outcome { ticks: self.game.ticks(), checksum: self.game.checksum(), is_relaunching })
    }
}

/// How a run ended, from [`Harness::finish`](crate::Harness::finish). It displays as the line that
/// the program would print: `ticks=N checksum=HEX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    ticks: u64,
    /// `None` if nothing asked for one.
    pub(crate) checksum: Option<u64>,
    /// Whether the debugger has left the run for the next launch.
    pub(crate) is_relaunching: bool,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ticks={}", self.ticks)?;
        self.checksum.map_or(Ok(()), |checksum| write!(f, " checksum={checksum:016x}"))
    }
}
