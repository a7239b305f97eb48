//! Handing a run to the next launch of the game, which may be a new build.
//!
//! The two meet in a folder, which an environment variable names. It holds the run as a recording, and
//! the debugger's session. `cargo xtask dev` also keeps the state of its build there, and launches the
//! game again when that ends with a status of its own.

use super::Debugger;
use crate::config::{App, Arguments};
use crate::error::cannot;
use crate::game::Mode;
use crate::runner::{Host, Runner};
use crate::{Error, Result};
use bluetick_inspector::{Motion, Playing};
use bluetick_scene::probe::Chosen;
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs};

/// `xtask/tools/src/dev` has these too.
const FOLDER: &str = "BLUETICK_HANDOVER";
const SUPERVISED: &str = "BLUETICK_DEV";
const BUILD: &str = "build";
#[cfg(not(target_family = "wasm"))]
const RELAUNCH: u8 = 75;

const RECORDING: &str = "run.btr";
const SESSION: &str = "session.json";
const LOOK_EVERY: Duration = Duration::from_millis(15);

static OWN_FOLDER: OnceLock<PathBuf> = OnceLock::new();

fn folder() -> Option<PathBuf> {
    env::var_os(FOLDER).map(PathBuf::from).or(OWN_FOLDER.get().cloned())
}

fn make_folder() -> Result<PathBuf> {
    if let Some(folder) = folder() {
        return Ok(folder);
    }
    let stamp = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let folder = env::temp_dir().join(format!("bluetick-{}-{stamp:x}", std::process::id()));
    fs::create_dir(&folder).map_err(cannot("make", &folder))?;
    Ok(OWN_FOLDER.get_or_init(|| folder).clone())
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Session {
    tick: u64,
    /// How many of the recording's steps have a true checksum.
    settled: u64,
    playing: Playing,
    is_open: bool,
    chosen: Option<Chosen>,
    /// The step that failed, and why, if the build is the same.
    failure: Option<(u64, String)>,
    placement: Option<[i32; 4]>,
}

impl Session {
    /// If an earlier launch has left a run, sets out to resume that.
    pub fn follow(app: &mut App, arguments: &mut Arguments) -> Result<Option<Self>> {
        let Some(folder) = folder().filter(|it| it.join(SESSION).exists()) else { return Ok(None) };
        let path = folder.join(SESSION);
        let read = || Ok::<Self, Error>(serde_json::from_slice(&fs::read(&path)?)?);
        let session = read().map_err(cannot("read", &path))?;
        (arguments.replay, arguments.seek) = (None, None);
        (arguments.resume, app.placement) = (Some(folder.join(RECORDING)), session.placement);
        Ok(Some(session))
    }
}

/// To whatever launches the game.
pub(super) struct Link {
    can_relaunch: bool,
    is_relaunching: bool,
    is_resuming: bool,
    look_at: Duration,
    last_build: String,
}

impl Link {
    pub fn new(has_window: bool) -> Self {
        let can_relaunch = has_window && cfg!(not(target_family = "wasm"));
        let (is_relaunching, is_resuming, look_at, last_build) = Default::default();
        Self { can_relaunch, is_relaunching, is_resuming, look_at, last_build }
    }

    pub fn is_supervised() -> bool {
        env::var_os(SUPERVISED).is_some()
    }

    /// Says whether the game is to be launched again.
    pub fn finish(&self) -> bool {
        let is_done = self.can_relaunch && !self.is_relaunching && !Self::is_supervised();
        if let Some(folder) = folder().filter(|_| is_done) {
            [RECORDING, SESSION].iter().for_each(|name| _ = fs::remove_file(folder.join(name)));
            _ = fs::remove_dir(folder);
        }
        self.is_relaunching
    }
}

impl Debugger {
    pub(super) fn carry_on(&mut self, session: Session, runner: &mut Runner) -> Result {
        let Session { tick, settled, playing, is_open, chosen, failure, .. } = session;
        self.load_recording(runner, settled)?;
        runner.pending.devices.start_skipping(&Default::default());
        self.leave_recording(runner)?;
        (self.playing, self.inspector.is_open, self.inspector.chosen) = (playing, is_open, chosen);
        (self.goal, self.is_attended) = (Some(tick.min(self.frontier)), true);
        (self.is_edited, self.link.is_resuming) = (true, true);
        if let Some((step, message)) = failure {
            self.hold_before(step, message);
        }
        Ok(())
    }

    pub(super) fn announce_resumed(&mut self, tick: u64) {
        if std::mem::take(&mut self.link.is_resuming) && self.failure.is_none() {
            let outcome = match self.first_difference {
                Some(step) => format!("tick {step} is the first that came out differently"),
                None => "nothing came out differently".into(),
            };
            _ = writeln!(std::io::stderr(), "resumed at tick {tick}: {outcome}");
            self.inspector.tell(format!("Resumed at tick {tick}: {outcome}"));
        }
    }

    /// For a game that cannot be restored, for the reason given.
    pub(super) fn go_back_by_relaunch(
        &mut self,
        runner: &mut Runner,
        host: &dyn Host,
        tick: u64,
        reason: Error,
    ) -> Result {
        self.goal = None;
        if self.playing.motion == Motion::Backwards || !self.link.can_relaunch {
            self.playing.motion = Motion::Paused;
        }
        if self.link.can_relaunch {
            return self.hand_over(runner, host, tick);
        } else if !self.inspector.is_open || self.failure.is_some() {
            return Err(reason);
        }
        self.inspector.warn(reason.to_string());
        Ok(())
    }

    fn hand_over(&mut self, runner: &mut Runner, host: &dyn Host, tick: u64) -> Result {
        let (folder, tape) = (make_folder()?, self.rewind.tape.borrow());
        tape.record(&folder.join(RECORDING), tape.len())?.finish()?;
        let session = Session {
            tick,
            settled: tape.settled(),
            playing: self.playing.clone(),
            is_open: self.inspector.is_open,
            chosen: self.inspector.chosen,
            failure: self.failure.clone(),
            placement: host.placement(),
        };
        let path = folder.join(SESSION);
        fs::write(&path, serde_json::to_vec(&session)?).map_err(cannot("write", &path))?;
        (self.link.is_relaunching, runner.has_quit) = (true, true);
        Ok(())
    }

    /// Shows how the build goes, and makes way for a new one.
    pub(super) fn follow_builds(&mut self, runner: &mut Runner, host: &dyn Host) -> Result {
        if !self.link.can_relaunch || host.now() < self.link.look_at || runner.has_quit {
            return Ok(());
        }
        let Some(folder) = folder().filter(|_| Link::is_supervised()) else {
            self.link.look_at = Duration::MAX;
            return Ok(());
        };
        self.link.look_at = host.now() + LOOK_EVERY;
        let build = fs::read_to_string(folder.join(BUILD)).unwrap_or_default();
        if std::mem::replace(&mut self.link.last_build, build.clone()) == build {
            return Ok(());
        }
        match build.split_once('\n').unwrap_or_default() {
            ("building", _) => self.inspector.tell("Building…"),
            ("unchanged", _) => self.inspector.clear_notice(),
            ("failed", errors) => self.inspector.warn(format!("The old build plays on.\n{errors}")),
            ("built", _) if self.is_online(runner) => {
                _ = fs::remove_file(folder.join(SESSION));
                (self.link.is_relaunching, runner.has_quit) = (true, true);
            }
            ("built", _) => {
                let tick = self.goal.take().unwrap_or(runner.game.ticks());
                self.leave_recording(runner)?;
                self.cut_to_checkpoint(runner, tick);
                self.failure = None;
                self.hand_over(runner, host, tick)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// This build plays from the checkpoint too, so that what the next does differently is its own doing.
    fn cut_to_checkpoint(&mut self, runner: &mut Runner, tick: u64) {
        let anchor = self.anchor(tick).min(tick);
        if !self.rewind.tape.borrow_mut().cut_to_checkpoint(anchor) {
            return;
        }
        self.rewind.snapshots.forget_from(1);
        let end = self.playing.looped.as_ref().map_or(tick, |looped| looped.end.max(tick));
        // If this fails there is less to compare with, and the next build shows why.
        _ = self.rewind.restore(&mut runner.game, 0).and_then(|()| {
            (0..end).try_for_each(|_| self.rewind.step(&mut runner.game, Mode::Rerun).map(drop))
        });
    }
}

/// Ends this launch, whose window has closed, in favour of the next.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn relaunch() -> Result<std::process::ExitCode> {
    if Link::is_supervised() {
        return Ok(RELAUNCH.into());
    }
    let mut game = std::process::Command::new(env::current_exe()?);
    game.args(env::args_os().skip(1)).env(FOLDER, make_folder()?);
    let failed = |why| Error::new(format!("cannot launch the game again: {why}"));
    std::cfg_select! {
        unix => Err(failed(std::os::unix::process::CommandExt::exec(&mut game))),
        _ => Ok((game.status().map_err(failed)?.code().unwrap_or(1) as u8).into()),
    }
}
