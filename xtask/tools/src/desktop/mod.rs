//! The game as a program for Windows, Linux or macOS.

mod bundle;
mod exe;
mod names;

use std::process::Command;

use crate::build;
use crate::failure::{Result, fail};
use crate::files::Files;
use crate::game::Game;
use crate::shell::on_path;
use crate::toolchain::Toolchain;
use crate::{licences, packages};

const MSVC: &str = "x86_64-pc-windows-msvc";
const MINGW: &str = "x86_64-pc-windows-gnu";

/// What every desktop gets, each in its own layout.
struct Parts {
    program: Vec<u8>,
    assets: Files,
    licences: String,
}

impl Parts {
    fn build(game: &Game, assets: Files, mut cargo: Command) -> Result<Self> {
        build::for_players(game, &mut cargo);
        build::leave_out_debugger(game, &mut cargo)?;
        let build = build::compile(game, &mut cargo)?;
        let licences = licences::text(game, &build.manifests, &assets)?;
        Ok(Self { program: build.program, assets, licences })
    }

    /// The assets and licences, which are beside the program except on macOS.
    fn resources(assets: Files, licences: String) -> Files {
        let mut files = Files::default();
        files.add_folder("assets", assets);
        files.add(licences::FILE, licences);
        files
    }
}

pub fn linux(game: &Game) -> Result<Files> {
    if !cfg!(target_os = "linux") {
        return fail("building for Linux needs Linux: run this command there, or in WSL");
    }
    packages::ensure(&[packages::BUILD])?;
    let parts = Parts::build(game, game.assets()?, game.workspace.cargo("build"))?;
    let mut files = Parts::resources(parts.assets, parts.licences);
    files.add_program(&game.program, parts.program);
    // The engine gives it to the window.
    files.add("icon.png", game.icon.png(256));
    Ok(files)
}

pub fn windows(game: &Game) -> Result<Files> {
    let assets = game.assets()?;
    names::check_case(&assets)?;
    names::check_for_windows(&assets)?;
    let mut cargo = game.workspace.cargo("build");
    if cfg!(windows) {
        // Otherwise players would need the Visual C++ runtime.
        cargo.arg(format!("--config=target.{MSVC}.rustflags=['-Ctarget-feature=+crt-static']"));
    } else {
        if cfg!(target_os = "macos") && !on_path("x86_64-w64-mingw32-gcc") {
            return fail("building for Windows needs MinGW: run `brew install mingw-w64`");
        }
        packages::ensure(&[packages::MINGW])?;
        cargo = Toolchain::get(game.workspace, &[MINGW])?.cargo("build", MINGW);
    }
    let parts = Parts::build(game, assets, cargo)?;
    let mut files = Parts::resources(parts.assets, parts.licences);
    files.add_program(format!("{}.exe", game.program), exe::finish(game, parts.program)?);
    Ok(files)
}

pub fn macos(game: &Game) -> Result<Files> {
    if !cfg!(target_os = "macos") {
        return fail("building for macOS needs a Mac: run this command on one");
    }
    let assets = game.assets()?;
    names::check_case(&assets)?;
    let parts = Parts::build(game, assets, game.workspace.cargo("build"))?;
    bundle::signed(game, bundle::layout(game, parts))
}
