//! Ships games as a maker would, and runs what a player would download.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::Toolchain;
use super::replay::{WINDOWS, WINE, add_wine_library, emulated};
use crate::failure::{Context, Result, fail};
use crate::packages;
use crate::shell::Shell;
use crate::workspace::Workspace;

/// The platformer's recording verifies in its own zip, under Wine.
pub fn ship_for_windows(workspace: &Workspace) -> Result {
    packages::ensure(&[packages::EMULATORS, packages::RIGS])?;
    let scratch = tempfile::tempdir().cannot("make a folder")?;
    let mut args = Vec::from(["ship", "platformer", "--for=windows", "--out"].map(Into::into));
    args.push(scratch.path().join("out").into());
    bluetick_tools::perform(workspace, args)?;

    let toolchain = Toolchain::get(workspace, &[WINDOWS])?;
    add_wine_library(workspace, &toolchain)?;
    let mut wine = Command::new(WINE);
    emulated(&mut wine, &toolchain).arg(unzip(scratch.path())?.join("platformer.exe"));
    finishes(
        wine.arg("--replay").arg(workspace.root.join("samples/platformer/recordings/match.btr")),
    )
}

/// A new game's own `cargo xtask ship` makes a zip that runs.
pub fn ship_for_linux(workspace: &Workspace, game: &Path) -> Result {
    packages::ensure(&[packages::RIGS])?;
    let scratch = tempfile::tempdir().cannot("make a folder")?;
    let mut ship = workspace.cargo("xtask ship --for linux --out");
    ship.arg(scratch.path().join("out"));
    // Not the checkout's own folder, where the game's xtask would replace this one.
    ship.current_dir(game).env("CARGO_TARGET_DIR", workspace.target.join("new-game")).run()?;
    finishes(Command::new(unzip(scratch.path())?.join("template")).arg("--ticks=60"))
}

/// Unpacks `out.zip` in the folder, and gives where.
fn unzip(folder: &Path) -> Result<PathBuf> {
    Command::new("unzip").args(["-q", "out.zip", "-d", "download"]).current_dir(folder).run()?;
    Ok(folder.join("download"))
}

fn finishes(game: &mut Command) -> Result {
    match game.arg("--headless").read()?.lines().last() {
        Some(line) if line.starts_with("ticks=") => Ok(()),
        _ => fail("the shipped game printed no checksum"),
    }
}
