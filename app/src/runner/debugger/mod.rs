//! The debugger's side of the loop: it keeps the run, moves through it, changes it, and hands it to
//! the next launch. `bluetick-inspector` has its panels.

mod editing;
mod export;
mod failure;
mod handover;
mod moving;
mod panels;
#[cfg(not(target_family = "wasm"))]
mod reload;
mod search;

#[cfg(target_family = "wasm")]
pub(crate) use export::offer_recording;
#[cfg(not(target_family = "wasm"))]
pub(crate) use handover::relaunch;

use super::{Host, Runner};
use crate::Result;
use crate::config::{App, Arguments, RunConfig};
use crate::driver::{Live, Rewind, catch_panic};
use crate::game::{Effects, Entry, Game, Mode, StepInput};
use crate::record::{Noted, Start, Tape};
use bluetick_inspector::{Inspector, Motion, Playing};
use handover::{Link, Session};

/// It is empty in a run that keeps no history.
#[derive(Default)]
pub(super) struct Debugging(Option<Box<Debugger>>);

struct Debugger {
    rewind: Rewind,
    inspector: Inspector,
    playing: Playing,
    config: RunConfig,
    /// The first state before its `init`, if it can be saved.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page reloads nothing"))]
    first: Option<Entry>,
    first_name: &'static str,
    /// It takes the place of a recording's driver once the run is changed.
    spare_driver: Option<Live>,
    /// The steps before this are the tape's to give, and the rest the driver's.
    frontier: u64,
    /// The tick that steps are being run to, unseen and unheard.
    goal: Option<u64>,
    is_going_back: bool,
    search: Option<search::Searching>,
    /// The step that has begun and not finished.
    running: Option<u64>,
    /// Why the step that it has stopped before failed.
    failure: Option<(u64, String)>,
    /// Whether the run has been changed on purpose, so that a difference is no surprise.
    is_edited: bool,
    first_difference: Option<u64>,
    /// Whether the devices have gone on without the game.
    is_away: bool,
    /// Whether `--record` and `--write-script` hold something other than the tape.
    are_files_stale: bool,
    /// Whether somebody is debugging, so that a failure is to stop the run and not end it.
    is_attended: bool,
    is_format_1: bool,
    window: panels::Window,
    link: Link,
    #[cfg(not(target_family = "wasm"))]
    watched: reload::Watched,
}

/// What is known before the game starts.
pub(super) struct Plan(Option<Session>);

/// A plan, with what it needs from just before the first `init`.
pub(super) struct Prepared {
    session: Option<Session>,
    first: Option<Entry>,
    first_name: &'static str,
    live: Live,
}

impl Plan {
    /// A run in a window keeps its history unless it is a player's, and any other if it is asked to.
    pub fn new(app: &mut App, arguments: &mut Arguments) -> Result<Option<Self>> {
        let has_window = arguments.has_window();
        let is_shipped = option_env!("BLUETICK_SHIPPED").is_some();
        if !arguments.inspect && (is_shipped || !has_window) {
            return Ok(None);
        }
        let session = if has_window { Session::follow(app, arguments)? } else { None };
        Ok(Some(Self(session)))
    }

    pub fn prepare(self, first: &Entry, live: &Live) -> Prepared {
        let (session, live) = (self.0, live.clone());
        Prepared { session, first: first.try_clone().ok(), first_name: first.name, live }
    }
}

impl Debugging {
    pub fn new(
        plan: Option<Prepared>,
        config: &RunConfig,
        (start, noted): (&Start, &Noted),
        runner: &mut Runner,
    ) -> Result<Self> {
        let Some(Prepared { session, first, first_name, live }) = plan else {
            return Ok(Self(None));
        };
        let Arguments { inspect, replay, .. } = &config.arguments;
        let (has_window, playback) = (config.arguments.has_window(), runner.driver.playback());
        let tape = Tape::new(start.clone(), noted.clone());
        let mut debugger = Box::new(Debugger {
            rewind: Rewind::new(tape, runner.outputs.journal.clone()),
            inspector: Inspector::default(),
            playing: Playing::default(),
            config: config.clone(),
            first,
            first_name,
            is_format_1: replay.is_some() && playback.as_ref().is_some_and(|it| it.is_format_1()),
            spare_driver: playback.map(|_| live),
            frontier: 0,
            goal: None,
            is_going_back: false,
            search: None,
            running: None,
            failure: None,
            is_edited: false,
            first_difference: None,
            is_away: false,
            are_files_stale: false,
            is_attended: has_window && (*inspect || Link::is_supervised()),
            window: panels::Window::default(),
            link: Link::new(has_window),
            #[cfg(not(target_family = "wasm"))]
            watched: Default::default(),
        });
        debugger.inspector.is_open = has_window && *inspect;
        debugger.inspector.ask(runner.game.step_mut().probe_mut());
        debugger.rewind.keep(&runner.game, None);
        #[cfg(target_family = "wasm")]
        export::remember(&debugger.rewind, &runner.outputs.journal);
        if let Some(session) = session {
            debugger.carry_on(session, runner)?;
        }
        Ok(Self(Some(debugger)))
    }

    pub fn is_open(&self) -> bool {
        self.0.as_ref().is_some_and(|it| it.inspector.is_open)
    }

    /// Whether what is drawn is a tick as it ended, with no sound.
    pub fn is_still(&self) -> bool {
        self.0.as_ref().is_some_and(|it| it.playing.motion != Motion::Forwards)
    }

    /// Whether a replay is to wait at its last tick.
    pub fn holds_the_end(&self) -> bool {
        self.0.as_ref().is_some_and(|it| it.holds_the_end())
    }

    pub fn speed(&self) -> f64 {
        self.0.as_ref().map_or(1.0, |it| it.playing.speed)
    }

    /// Runs a step that the driver has given.
    #[inline]
    pub fn run_step(&mut self, game: &mut Game, input: &StepInput, mode: Mode) -> Result<Effects> {
        let Some(debugger) = &mut self.0 else { return game.step(input, mode) };
        let mut tape = debugger.rewind.tape.borrow_mut();
        if game.ticks() == tape.len() {
            tape.push(input);
        }
        drop(tape);
        debugger.running = Some(game.ticks());
        debugger.window.packets[0] += input.packets.len();
        match debugger.is_attended {
            true => catch_panic(|| game.step(input, mode)),
            false => game.step(input, mode),
        }
    }

    #[inline]
    pub fn end_step(&mut self, game: &Game, noted: &Noted, effects: &mut Effects) {
        let Some(debugger) = &mut self.0 else { return };
        let Some(step) = debugger.running.take() else { return };
        debugger.rewind.finish_step(step, game, noted.clone(), effects.checkpoint.take());
        debugger.frontier = game.ticks();
        debugger.window.packets[1] += effects.packets.len();
        effects.quit &= !debugger.holds_the_end();
    }
}

impl Debugger {
    fn is_replaying(&self) -> bool {
        self.spare_driver.is_some() && self.config.arguments.replay.is_some()
    }

    fn holds_the_end(&self) -> bool {
        self.inspector.is_open && self.is_replaying() && self.config.arguments.ticks.is_none()
    }

    /// Whether the next step is the player's.
    fn is_live(&self, game: &Game) -> bool {
        !self.is_replaying() && game.ticks() >= self.frontier.max(self.rewind.tape.borrow().len())
    }

    /// Whether other machines are waiting on this one.
    fn is_online(&self, runner: &Runner) -> bool {
        runner.matches.pace().is_some() || runner.game.is_online() && self.is_live(&runner.game)
    }
}

impl Runner {
    /// Lends the debugger out of the loop. Steps of the driver's are not to be taken meanwhile.
    fn with_debugger<R: Default>(
        &mut self,
        work: impl FnOnce(&mut Debugger, &mut Self) -> Result<R>,
    ) -> Result<R> {
        let Some(mut debugger) = self.debugging.0.take() else { return Ok(R::default()) };
        let outcome = work(&mut debugger, self);
        self.debugging.0 = Some(debugger);
        outcome
    }

    /// Does what has been asked for since the last pass. Says whether there is more to do at once.
    pub(super) fn run_debugger(&mut self, host: &mut dyn Host) -> Result<bool> {
        self.with_debugger(|debugger, runner| {
            debugger.follow_panels(runner, host)?;
            #[cfg(not(target_family = "wasm"))]
            debugger.reload_assets(runner, host)?;
            debugger.follow_builds(runner, host)?;
            debugger.go_on_searching(runner, host)
        })?;
        if self
            .debugging
            .0
            .as_mut()
            .is_some_and(|it| it.goal.is_none() && std::mem::take(&mut it.window.wants_step))
        {
            self.step_once(host)?;
        }
        self.catch_up(host, Some(super::pass::BURST))?;
        Ok(self.debugging.0.as_ref().is_some_and(|it| it.goal.is_some() || it.search.is_some()))
    }

    /// Comes before each step of the driver's.
    #[inline]
    pub(super) fn prepare_step(&mut self, host: &dyn Host) -> Result {
        let Some(debugger) = &mut self.debugging.0 else { return Ok(()) };
        debugger.rewind.keep(&self.game, None);
        if debugger.inspector.is_open {
            debugger.inspector.note_step(self.game.ticks(), self.game.step_mut().probe_mut());
        }
        if debugger.is_away || debugger.are_files_stale {
            return self.with_debugger(|debugger, runner| debugger.go_live(runner, host));
        }
        Ok(())
    }

    /// Says whether the game is to be launched again.
    pub(super) fn finish_debugging(&mut self) -> Result<bool> {
        self.with_debugger(|debugger, runner| {
            debugger.inspector.is_open = false;
            debugger.inspector.ask(runner.game.step_mut().probe_mut());
            debugger.finish(runner)
        })
    }
}
