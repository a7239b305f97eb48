//! `dev`: rebuilds a game whenever its source changes, while the old build plays on.
//!
//! The game and this meet in a folder. Told that a build is ready, the game leaves its run there and
//! ends with a status of its own. `app/src/runner/debugger/handover.rs` is the other side.

mod compile;
mod sources;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use crate::failure::{Context, Failure, Result};
use crate::game::Game;
use crate::packages;
use compile::Outcome;
use sources::Sources;

const FOLDER: &str = "BLUETICK_HANDOVER";
const SUPERVISED: &str = "BLUETICK_DEV";
const BUILD: &str = "build";
const RELAUNCH: i32 = 75;
const BAD_USAGE: i32 = 2;

const LOOK_EVERY: Duration = Duration::from_millis(10);

struct Session<'a> {
    game: &'a Game<'a>,
    flags: &'a [OsString],
    folder: &'a Path,
    /// The newest that was built.
    program: Option<PathBuf>,
    running: Option<Child>,
    /// Whether the game has been told of a build, and has yet to make way for it.
    is_outdated: bool,
}

/// Ends when the player quits.
pub fn run(game: &Game, release: bool, flags: &[OsString]) -> Result {
    packages::ensure(&[packages::BUILD, packages::GRAPHICS, packages::WINDOW])?;
    let target = &game.workspace.target;
    let folder = fs::create_dir_all(target).and_then(|()| tempfile::tempdir_in(target));
    let folder = folder.cannot("make a temporary folder")?;
    let mut session = Session {
        game,
        flags,
        folder: folder.path(),
        program: None,
        running: None,
        is_outdated: false,
    };
    let mut sources = Sources::new()?;
    sources.watch(&game.folder)?;
    session.build(release, &mut sources)?;
    loop {
        // A game that has been told of one build must not be told of the next before it has heard.
        if session.is_outdated {
            std::thread::sleep(LOOK_EVERY);
        } else if sources.have_changed(LOOK_EVERY) {
            session.build(release, &mut sources)?;
        }
        let ended = session.running.as_mut().map(Child::try_wait).transpose();
        let Some(status) = ended.cannot("wait for the game")?.flatten() else { continue };
        session.running = None;
        match (std::mem::take(&mut session.is_outdated), status.code()) {
            (_, Some(0 | BAD_USAGE)) => return Failure::pass_on(status),
            (true, _) | (_, Some(RELAUNCH)) => session.launch()?,
            _ => eprintln!("The game failed ({status}). It starts again when its source changes."),
        }
    }
}

impl Session<'_> {
    fn build(&mut self, release: bool, sources: &mut Sources) -> Result {
        self.tell("building", "")?;
        let build = compile::build(self.game, release)?;
        build.packages.iter().try_for_each(|folder| sources.watch(folder))?;
        match build.outcome {
            Outcome::Failed(errors) => {
                eprintln!("The build failed. It is tried again when the source changes.");
                self.tell("failed", &errors)
            }
            Outcome::Built { is_fresh: true, .. } if self.running.is_some() => {
                self.tell("unchanged", "")
            }
            Outcome::Built { program, .. } => {
                self.program = Some(program);
                self.is_outdated = self.running.is_some();
                if self.is_outdated { self.tell("built", "") } else { self.launch() }
            }
        }
    }

    fn launch(&mut self) -> Result {
        self.tell("running", "")?;
        let mut program =
            self.program.clone().expect("a game has been built before it is launched");
        if cfg!(windows) {
            // Windows does not let cargo replace a program that is running.
            let copy = self.folder.join(format!("{}.exe", self.game.program));
            fs::copy(&program, &copy).cannot("copy the game")?;
            program = copy;
        }
        let mut game = Command::new(&program);
        game.args(self.flags).env(FOLDER, self.folder).env(SUPERVISED, "1");
        // As `cargo run` does, so that it finds its assets.
        let started = game.env("CARGO_MANIFEST_DIR", &self.game.folder).spawn();
        self.running = Some(started.cannot(format_args!("start {}", program.display()))?);
        Ok(())
    }

    /// The game may read the file at any moment, so it is replaced whole.
    fn tell(&self, state: &str, text: &str) -> Result {
        let [spare, file] = ["spare", BUILD].map(|name| self.folder.join(name));
        let written = fs::write(&spare, format!("{state}\n{text}"));
        written.and_then(|()| fs::rename(spare, file)).cannot("tell the game of the build")
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        if let Some(mut game) = self.running.take() {
            _ = game.kill().and_then(|()| game.wait());
        }
    }
}
