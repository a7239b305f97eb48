//! From a game's settings to a running loop.

use super::debugger::{Debugging, Plan};
use super::matches::Matches;
use super::outputs::Outputs;
use super::pass::Pacing;
use super::{Host, Runner};
use crate::Result;
use crate::config::{App, Arguments, RunConfig, check_writable};
use crate::driver::{
    Devices, Driver, Live, Pending, Replay, Resume, RollbackCheck, Socket, machine,
};
use crate::game::{Entry, Game, StepInput};
use crate::record::{Playback, SharedJournal, Start, Timeline};
use bluetick_clock::{Schedule, Stats};
use bluetick_input::{InputQueue, Script};
use bluetick_render::DrawList;
use bluetick_scene::{Services, Step};
use std::path::Path;

/// A run with its input files read: all that can be checked before a window opens.
pub(crate) struct Setup {
    pub config: RunConfig,
    script: Option<Script>,
    playback: Option<Playback>,
    debugger: Option<Plan>,
}

impl Setup {
    pub fn new(mut app: App, mut arguments: Arguments) -> Result<Self> {
        let debugger = Plan::new(&mut app, &mut arguments)?;
        let mut config = RunConfig::new(app, arguments)?;
        let RunConfig { app, arguments, .. } = &config;
        let script = arguments.script.as_deref().map(load_script).transpose()?;
        let recording = arguments.replay.as_ref().or(arguments.resume.as_ref());
        let playback = recording.map(|path| Playback::open(path, &app.name, &app.version));
        let playback = playback.transpose()?;
        if let Some(Playback { start, .. }) = &playback {
            config.follow_recording(start.seed, start.rate, &start.flags)?;
        }
        check_writable(&config.arguments)?;
        Ok(Self { config, script, playback, debugger })
    }

    /// Runs the first state's `init`.
    pub fn start(mut self, mut first: Entry, host: &mut dyn Host) -> Result<Runner> {
        let (RunConfig { app, arguments, .. }, journal) = (&self.config, SharedJournal::default());
        let socket = Socket::new(&self.config);
        let machine = machine(&app.name, arguments.store.as_deref(), arguments.in_harness);
        let live = Live::new(socket, machine, journal.clone());
        let matches = Matches::new(&mut self.config, &mut first, &mut self.script, &live)?;

        let (start, last_tick) = (self.game_start(host), self.last_tick());
        let (first, match_state) = Matches::for_recording(&self.config, &start, first)?;
        let mut step = self.first_step(&start);
        host.connect_audio(step.audio_mut());

        let Self { config, script, playback, debugger } = self;
        let (RunConfig { app, arguments, .. }, live) = (&config, live.with_script(script));
        let debugger = debugger.map(|plan| plan.prepare(&first, &live));
        let seek = arguments.seek.unwrap_or(0);
        let mut driver: Box<dyn Driver> = match playback {
            Some(it) if arguments.replay.is_some() => {
                Box::new(Replay::new(it, journal.clone(), seek)?)
            }
            Some(it) => Box::new(Resume::new(it, live, host.screen())?),
            None => Box::new(live),
        };
        let (game, mut effects) = Game::start(&config, step, driver.outside(), first, match_state)
            .map_err(|error| driver.explain(error, None))?;
        driver.finish_step(&game, &mut effects)?;

        let mut queue = InputQueue::default();
        queue.set_strict(app.strict_input);
        queue.set_dead_zone(app.dead_zone.unwrap_or(queue.dead_zone()));
        // Only now, so that a game that cannot start replaces no file.
        let noted = journal.borrow_mut().take_noted();
        let outputs = Outputs::create(arguments, &start, &noted, queue.clone(), journal)?;
        // Only a test can restore a saved game, and then its files are written anew.
        let may_rewrite = arguments.in_harness && outputs.hold_the_run();

        let mut schedule = Schedule::new(config.clock.clone());
        schedule.pacer_mut().set_vsync(app.vsync);
        schedule.pacer_mut().set_frame_limit(app.frame_limit);
        let mut runner = Runner {
            game,
            schedule,
            list: DrawList::new(),
            driver,
            pending: Pending::new(Devices::new(queue)),
            input: StepInput::default(),
            outputs,
            timeline: if may_rewrite {
                Timeline::from_start(start.clone(), noted.clone())
            } else {
                Timeline::default()
            },
            rollback_check: arguments.check_rollback.then(RollbackCheck::new),
            matches,
            debugging: Debugging::default(),
            stats: Stats::default(),
            has_player: arguments.has_player(),
            last_step_ended: Default::default(),
            has_quit: false,
            last_tick,
            pacing: Pacing::new(app.pause_when_hidden),
        };
        runner.debugging = Debugging::new(debugger, &config, (&start, &noted), &mut runner)?;
        runner.apply_effects(effects, host)?;
        Ok(runner)
    }

    /// As the recording has it, if there is one, and otherwise as the host does.
    fn game_start(&self, host: &dyn Host) -> Start {
        let RunConfig { app, arguments, clock, seed } = &self.config;
        let recorded = self.playback.as_ref().map(|playback| &playback.start);
        let screen = recorded.map(|start| start.screen).or(host.screen());
        let limit = recorded.and_then(|start| start.max_texture_size);
        Start {
            game: app.name.clone(),
            game_version: app.version.clone(),
            seed: *seed,
            rate: clock.rate(),
            screen: screen.unwrap_or(self.config.default_screen()),
            flags: arguments.flags.given.clone(),
            max_texture_size: limit.or(Some(host.max_texture_size())),
            seating: recorded.and_then(|start| start.seating.clone()),
            resumed: match &self.playback {
                Some(playback) if arguments.replay.is_some() => playback.start.resumed,
                playback => playback.as_ref().map_or(0, Playback::steps),
            },
        }
    }

    fn first_step(&self, start: &Start) -> Step {
        let mut step = first_step(&self.config, start);
        let Arguments { in_harness, ticks, record, replay, .. } = &self.config.arguments;
        if *in_harness || ticks.is_some() || record.is_some() || self.playback.is_some() {
            step.start_checksum();
        }
        let replayed = self.playback.as_ref().filter(|_| replay.is_some());
        if replayed.is_some_and(Playback::is_format_1) {
            step.use_format_1_rules();
        } else if record.is_some() || replayed.is_some() || self.debugger.is_some() {
            step.start_state_checksum();
            step.assets_mut().start_logging_reads();
        }
        step
    }

    /// A resumed run goes on past its recording, unless there is nobody to go on with it.
    fn last_tick(&self) -> u64 {
        let Arguments { ticks, replay, headless, script, .. } = &self.config.arguments;
        let ends = replay.is_some() || *headless && script.is_none() && ticks.is_none();
        let recorded = self.playback.as_ref().filter(|_| ends).map(Playback::steps);
        recorded.into_iter().chain(*ticks).min().unwrap_or(u64::MAX)
    }
}

/// With no checksum started.
pub(super) fn first_step(config: &RunConfig, start: &Start) -> Step {
    let mut step = Step::new(start.seed);
    step.set_screen(start.screen.with_resolution(config.app.resolution));
    if let Some(limit) = start.max_texture_size {
        step.assets_mut().set_max_texture_size(limit);
    }
    step
}

/// A page has fetched it already.
fn load_script(path: &Path) -> Result<Script> {
    if cfg!(target_family = "wasm") {
        let text = bluetick_files::AssetFile::at(path).read()?;
        return Script::parse(text).map_err(|why| crate::Error::from(why).context(path.display()));
    }
    Ok(Script::load(path)?)
}
