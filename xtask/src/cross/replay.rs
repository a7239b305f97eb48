//! Plays the samples' recordings and the frozen games on 64-bit Arm under qemu, and on Windows under Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Toolchain;
use crate::failure::{Context, Result, fail};
use crate::packages;
use crate::shell::Shell;
use crate::workspace::Workspace;

const GAMES: [&str; 5] = ["linesweeper", "arena", "platformer", "gallery", "volley"];
const ARM: &str = "aarch64-unknown-linux-gnu";
pub const WINDOWS: &str = "x86_64-pc-windows-gnu";
const QEMU: &str = "qemu-aarch64";
pub const WINE: &str = "wine";

pub fn replay(workspace: &Workspace) -> Result {
    let mut recordings = Vec::new();
    for game in GAMES {
        let folder = workspace.root.join("samples").join(game);
        recordings.extend(recordings_in(&folder)?.into_iter().map(|f| (game, folder.clone(), f)));
    }
    packages::ensure(&[packages::EMULATORS, packages::MINGW])?;
    let toolchain = Toolchain::get(workspace, &[ARM, WINDOWS])?;
    build(workspace, &toolchain)?;

    for (game, folder, file) in recordings {
        let (mut qemu, mut wine) = (Command::new(QEMU), Command::new(WINE));
        emulated(&mut qemu, &toolchain).arg(toolchain.output(ARM).join(game));
        let program = toolchain.output(WINDOWS).join(game).with_extension("exe");
        emulated(&mut wine, &toolchain).arg(program);

        let (arm, windows) = (play(qemu, &folder, &file)?, play(wine, &folder, &file)?);
        println!("{game} {}\n  Arm      {arm}\n  Windows  {windows}", file.display());
        if arm != windows {
            return fail("the two platforms ended differently");
        }
    }
    for target in [ARM, WINDOWS] {
        // Not the app's recording of format 1: its game hashes a `SystemTime`, which differs by system.
        for tests in [&["--test=release"][..], &["--test=app", "format_2_still_plays"]] {
            let mut cargo =
                toolchain.cargo("test --no-default-features --package=bluetick", target);
            emulated(&mut cargo, &toolchain).args(tests).run()?;
        }
    }
    Ok(())
}

/// Sets up an emulator, or a cargo that links for one and runs its tests in it.
pub fn emulated<'a>(command: &'a mut Command, toolchain: &Toolchain) -> &'a mut Command {
    bluetick_rigs::no_display(command)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", QEMU)
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", WINE)
        .env("QEMU_LD_PREFIX", "/usr/aarch64-linux-gnu")
        .env("WINEPREFIX", toolchain.folder.join("wine"))
        .env("WINEPATH", toolchain.output(WINDOWS))
        .env("WINEDEBUG", "-all")
        // No offer to download .NET or a browser, and no entries in the user's menus.
        .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
}

/// A game's recordings, relative to its folder.
fn recordings_in(game: &Path) -> Result<Vec<PathBuf>> {
    let folder = game.join("recordings");
    let entries = fs::read_dir(&folder).cannot(format_args!("read {}", folder.display()))?;
    let mut files: Vec<_> = entries
        .flatten()
        .map(|entry| Path::new("recordings").join(entry.file_name()))
        .filter(|file| file.extension().is_some_and(|extension| extension == "btr"))
        .collect();
    if files.is_empty() {
        return fail(format!("{} has no .btr file", folder.display()));
    }
    files.sort();
    Ok(files)
}

fn build(workspace: &Workspace, toolchain: &Toolchain) -> Result {
    for target in [ARM, WINDOWS] {
        // Sound and gamepads would need the other platform's system libraries.
        let mut cargo = toolchain.cargo("build --no-default-features", target);
        emulated(&mut cargo, toolchain)
            .args(GAMES.map(|game| format!("--package={game}")))
            .run()?;
    }
    add_wine_library(workspace, toolchain)
}

/// Builds what Rust's programs need and Wine 8 lacks, where [`emulated`] has it look.
pub fn add_wine_library(workspace: &Workspace, toolchain: &Toolchain) -> Result {
    fs::create_dir_all(toolchain.output(WINDOWS)).cannot("make a folder")?;
    Command::new("x86_64-w64-mingw32-gcc")
        .args(["-shared", "-o"])
        .arg(toolchain.output(WINDOWS).join("bcryptprimitives.dll"))
        .arg(workspace.root.join("xtask/src/cross/bcryptprimitives.c"))
        .arg("-ladvapi32")
        .run()
}

/// The game's closing line. It verifies the recording itself, and fails if it diverges.
fn play(mut game: Command, folder: &Path, file: &Path) -> Result<String> {
    game.args(["--headless", "--replay"]).arg(file).current_dir(folder);
    // As under `cargo run`, so that the game finds its assets.
    let output = game.env("CARGO_MANIFEST_DIR", folder).read()?;
    match output.lines().last() {
        Some(line) if line.starts_with("ticks=") => Ok(line.to_owned()),
        _ => fail(format!("the replay of {} printed no checksum", folder.join(file).display())),
    }
}
