//! The one loop. The window, the loop thread, the headless runner and the harness all drive it.

mod devices;
pub(crate) mod headless;
mod pass;
mod plan;
mod save;
#[cfg(test)]
mod tests;
mod trace;
mod viewer;

pub(crate) use plan::Plan;
pub use save::SavedGame;

use crate::game::{Entry, Game, Stimuli};
use crate::record::{Arrival, Playback};
use crate::{Context, Result};
use bluetick_clock::{Schedule, Stats};
use bluetick_input::{InputEvent, Script};
use bluetick_render::{Assets, DrawList, Resolution, Screen};
use bluetick_scene::Services;
use devices::Devices;
use std::{fmt, time::Duration};
use trace::Trace;
use viewer::Viewer;

/// What a loop runs on: a window, or nothing.
pub(crate) trait Host {
    /// The wall time since the loop began.
    fn now(&self) -> Duration;

    /// Reads the devices that must be asked, which are the gamepads.
    fn poll(&mut self, _emit: &mut dyn FnMut(InputEvent)) {}

    /// Carries out what a step, or the game's start, asked of the window and the pads.
    fn after_step(&mut self, _ctx: &mut Context, _schedule: &mut Schedule) {}

    /// The screen to draw on, if a frame can be shown now without waiting.
    fn canvas(&self) -> Option<Screen> {
        None
    }

    /// Shows a frame, and says whether it could.
    fn present(&mut self, _list: &DrawList, _assets: &Assets) -> bool {
        false
    }
}

pub(crate) struct Runner {
    pub game: Game,
    pub schedule: Schedule,
    pub list: DrawList,
    /// Whether each step is saved, run, restored and run again.
    pub checks_rollback: bool,
    has_player: bool,
    devices: Devices,
    stimuli: Stimuli,
    script: Option<Script>,
    replay: Option<(Playback, Viewer)>,
    trace: Option<Trace>,
    stats: Stats,
    last_tick: u64,
    /// The time scale that the game set or, in a replay, that was recorded.
    time_scale: f64,
    pacing: pass::Pacing,
}

impl Runner {
    pub fn start(plan: Plan, ctx: Context, first: Entry, host: &mut dyn Host) -> Result<Self> {
        let mut schedule = Schedule::new(ctx.clock.clone());
        let mut game = Game::start(ctx, first)?;
        // Only now, and the recording last, so that a game that cannot start replaces no file.
        let trace = plan.arguments.trace.as_deref().map(Trace::create).transpose()?;
        plan.record(&mut game.ctx)?;

        let Plan { app, arguments, script, playback, .. } = plan;
        schedule.pacer_mut().set_vsync(app.vsync);
        schedule.pacer_mut().set_frame_limit(app.frame_limit);
        let ends = arguments.ticks.into_iter().chain(playback.as_ref().map(Playback::steps));

        let mut runner = Self {
            game,
            schedule,
            list: DrawList::new(),
            checks_rollback: false,
            has_player: arguments.has_player(),
            devices: Devices::new(&app),
            stimuli: Stimuli::default(),
            script,
            replay: playback.map(|playback| (playback, Viewer::new())),
            trace,
            stats: Stats::default(),
            last_tick: ends.min().unwrap_or(u64::MAX),
            time_scale: 1.0,
            pacing: pass::Pacing::new(app.pause_when_hidden),
        };
        runner.game.ctx.journal.finish_answering();
        runner.grant_wishes(host)?;
        Ok(runner)
    }

    pub fn is_over(&self) -> bool {
        self.game.ctx.quit || self.game.ticks() >= self.last_tick
    }

    /// Whether other machines are waiting on this one, so that it must keep to the wall clock.
    pub fn is_live_online(&self) -> bool {
        self.game.ctx.net.is_online() && self.replay.is_none()
    }

    pub fn push_input(&mut self, event: InputEvent) {
        self.devices.push(event);
    }

    /// Keeps news of the window for the next step. A replay has its own.
    pub fn push_arrival(&mut self, arrival: &Arrival) -> Result {
        match (arrival, &self.replay) {
            (Arrival::Close, Some(_)) => self.game.ctx.quit(),
            (_, Some(_)) => {}
            (_, None) => self.stimuli.arrivals.push(arrival.to_note()?),
        }
        self.pacing.note(arrival);
        Ok(())
    }

    /// Takes one step now, whatever the clock says.
    pub fn step(&mut self, host: &mut dyn Host) -> Result {
        let (tick, began) = (self.game.ticks(), host.now());
        self.gather(host)?;
        self.game.ctx.journal.begin_step(&self.stimuli)?;
        let step = if self.checks_rollback { Game::step_twice } else { Game::step };
        step(&mut self.game, &self.stimuli).map_err(|error| match self.replay {
            Some(_) => error.context(format_args!("the replay failed at tick {tick}")),
            None => error,
        })?;
        self.stimuli.changes.clear();
        self.stimuli.arrivals.clear();

        let checksum = self.game.checksum().unwrap_or_default();
        let asked_for_all = self.game.ctx.journal.finish_answering();
        self.game.ctx.journal.end_step(checksum)?;
        if let Some((playback, _)) = &self.replay {
            playback.verify(checksum, asked_for_all, self.game.ctx.quit)?;
        }
        if let Some(trace) = &mut self.trace {
            trace.step(tick, began, self.game.ctx.input())?;
            let hashes = self.game.ctx.net.take_hashes();
            hashes.into_iter().try_for_each(|(tick, world)| trace.sync(tick, world))?;
        }
        self.stats.record_step(began, host.now() - began);
        self.grant_wishes(host)
    }

    /// Reads every device, or the recording, for the step that is starting.
    fn gather(&mut self, host: &mut dyn Host) -> Result {
        let Self { game, devices, stimuli, .. } = self;
        game.collect_post(&mut stimuli.arrivals);
        let Some((playback, _)) = &mut self.replay else {
            host.poll(&mut |event| devices.push(event));
            let scripted = self.script.iter().flat_map(|script| script.events(game.ticks()));
            scripted.for_each(|event| devices.push(event));
            stimuli.changes.extend_from_slice(devices.step());
            return Ok(());
        };
        stimuli.arrivals.clear();
        game.ctx.journal.answer_with(playback.next_step(stimuli)?);
        for note in &stimuli.arrivals {
            if let Some(Arrival::TimeScale(scale)) = Arrival::read(note)? {
                self.time_scale = scale;
            }
        }
        Ok(())
    }

    /// Passes on what the game has asked of the clock and the host.
    fn grant_wishes(&mut self, host: &mut dyn Host) -> Result {
        let (ctx, clock) = (&mut self.game.ctx, self.schedule.clock_mut());
        if std::mem::take(&mut ctx.reset_elapsed_time) {
            clock.reset_elapsed_time();
        }
        // Only a player could end a pause, and other machines would not wait for them.
        if ctx.clock.is_paused() && self.has_player && !ctx.net.is_online() {
            clock.pause();
        }
        ctx.clock.resume();
        clock.set_catch_up(ctx.clock.catch_up())?;
        if ctx.time_scale() != self.time_scale && self.replay.is_none() {
            self.time_scale = ctx.time_scale();
            self.stimuli.arrivals.push(Arrival::TimeScale(self.time_scale).to_note()?);
        }
        self.set_pace()?;
        host.after_step(&mut self.game.ctx, &mut self.schedule);
        Ok(())
    }

    fn set_pace(&mut self) -> Result {
        let speed = self.replay.as_ref().map_or(1.0, |(_, viewer)| viewer.speed);
        let scale = self.game.ctx.net.pace().unwrap_or(self.time_scale);
        Ok(self.schedule.clock_mut().set_time_scale((scale * speed).clamp(0.001, 1000.0))?)
    }

    /// A window as the game is drawn in it. A replay keeps its recorded size, letterboxed.
    pub fn fit(&self, window: Screen) -> Screen {
        let seen = self.game.ctx.screen();
        let recorded = || Resolution::letterbox(seen.size().x as u32, seen.size().y as u32);
        window.with_resolution(seen.resolution().or(self.replay.as_ref().map(|_| recorded())))
    }

    /// Records a frame into `list`.
    pub fn draw(&mut self, window: Screen, alpha: f32) {
        let screen = self.fit(window);
        self.stats.record_dropped(self.schedule.clock().dropped());
        self.game.draw(&mut self.list, screen, alpha, &self.stats);
    }

    /// Draws the game as its last step left it.
    #[cfg(feature = "window")]
    pub fn screenshot(
        &mut self,
        renderer: &mut bluetick_render::Renderer,
        window: Screen,
    ) -> Result<bluetick_render::Image> {
        self.draw(window, 1.0);
        Ok(renderer.screenshot(&self.list, self.game.ctx.assets())?)
    }

    /// Completes the files.
    pub fn finish(&mut self) -> Result<Outcome> {
        self.game.ctx.journal.finish()?;
        self.trace.as_mut().map_or(Ok(()), Trace::flush)?;
        Ok(Outcome { ticks: self.game.ticks(), checksum: self.game.checksum() })
    }
}

/// How a run ended, from [`Harness::finish`](crate::Harness::finish). It displays as the line that
/// the program would print: `ticks=N checksum=HEX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    ticks: u64,
    /// `None` if nothing asked for one.
    pub(crate) checksum: Option<u64>,
}

impl Outcome {
    pub(crate) fn of_no_steps() -> Self {
        Self { ticks: 0, checksum: Some(bluetick_scene::Checksum::default().value()) }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ticks={}", self.ticks)?;
        self.checksum.map_or(Ok(()), |checksum| write!(f, " checksum={checksum:016x}"))
    }
}
