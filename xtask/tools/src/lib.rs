//! Runs and ships a Bluetick game. A game's own `cargo xtask` is a program that calls [`main`].
//!
//! It needs no native library, so it builds on a fresh machine and can install what the rest needs.

mod args;
mod build;
mod desktop;
mod dev;
mod files;
mod game;
mod icon;
mod licences;
mod output;
mod web;

// Shared with the engine's own xtask.
#[doc(hidden)]
pub mod failure;
#[doc(hidden)]
pub mod packages;
#[doc(hidden)]
pub mod rooms;
#[doc(hidden)]
pub mod shell;
#[doc(hidden)]
pub mod toolchain;
#[doc(hidden)]
pub mod workspace;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use args::{Platform, Run, Ship, Task};
use failure::{Failure, Result};
use game::Game;
use output::Output;
#[doc(hidden)]
pub use output::resolve;
use shell::Shell;
#[doc(hidden)]
pub use web::write_for_testing;
use workspace::Workspace;

/// Does what the program's arguments ask, in the workspace of the package that cargo is running.
/// Gives 0, or 1 after a failure, or 2 after bad usage.
pub fn main() -> ExitCode {
    let done = Workspace::load().and_then(|it| perform(&it, env::args_os().skip(1).collect()));
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// `args` begins with the command.
#[doc(hidden)]
pub fn perform(workspace: &Workspace, args: Vec<OsString>) -> Result {
    match args::parse(args)? {
        Task::Help => {
            println!("{}", args::USAGE);
            Ok(())
        }
        Task::Ship(task) => ship(&Game::find(workspace, task.name.as_deref())?, &task),
        Task::Dev(task) => {
            dev::run(&Game::find(workspace, task.name.as_deref())?, task.release, &task.flags)
        }
        Task::Rooms(address) => rooms::serve(workspace, address),
        Task::Run(task) => run(&Game::find(workspace, task.name.as_deref())?, &task),
    }
}

fn ship(game: &Game, task: &Ship) -> Result {
    let usual = format!("shipped/{}-{}", game.program, task.platform.name());
    let folder = task.out.clone().unwrap_or_else(|| game.workspace.target.join(usual));
    // Before the build, which takes minutes.
    let output = Output::new(&folder, &game.assets_folder())?;
    let files = match task.platform {
        Platform::Web => web::files(game, task)?,
        Platform::Windows => desktop::windows(game)?,
        Platform::Linux => desktop::linux(game)?,
        Platform::MacOs => desktop::macos(game)?,
    };
    output.write(&files)?;
    println!("Shipped {} as {output}", game.name);
    Ok(())
}

fn run(game: &Game, task: &Run) -> Result {
    if task.web {
        return web::serve(game, task);
    }
    packages::ensure(&[packages::BUILD, packages::GRAPHICS, packages::WINDOW])?;
    // Cargo stays in the user's folder, which is what paths in the flags are relative to.
    let mut cargo = shell::cargo();
    cargo.args(["run", "--manifest-path"]).arg(game.folder.join("Cargo.toml"));
    cargo.args(["--bin", &game.program]).args(task.release.then_some("--release"));
    cargo.args(task.inspects().then(|| game.engine_feature("inspector")));
    Failure::pass_on(cargo.arg("--").args(&task.flags).attempt()?)
}
