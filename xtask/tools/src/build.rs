//! Compiling a game, and learning what went into it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::failure::{Context, Result, fail};
use crate::game::Game;
use crate::shell::Shell;

/// Gives the engine the game's name while it is compiled, and so makes it a player's build.
const SHIPPED: &str = "BLUETICK_SHIPPED";

pub struct Build {
    /// The executable, or the `.wasm` file.
    pub program: Vec<u8>,
    /// Of the packages that were compiled for it.
    pub manifests: BTreeSet<PathBuf>,
}

/// Makes a `cargo build` optimised and stripped. The game's own `[profile.release]` and
/// `[profile.ship]` still count.
pub fn for_players(game: &Game, cargo: &mut Command) {
    cargo.args(["--profile=ship", "--config=profile.ship.inherits='release'"]);
    cargo.arg("--config=profile.ship.strip=true").env(SHIPPED, &game.name);
}

/// Runs a `cargo build` on the game.
pub fn compile(game: &Game, cargo: &mut Command) -> Result<Build> {
    cargo.arg(game.package.selector()).args(["--bin", &game.program]);
    // In the game's folder, so that its own `.cargo/config.toml` counts.
    cargo.arg("--message-format=json-render-diagnostics").current_dir(&game.folder);
    let messages = cargo.read()?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());

    let (mut program, mut manifests) = (None, BTreeSet::new());
    for artifact in messages.filter(|message| message["reason"] == "compiler-artifact") {
        program = artifact["executable"].as_str().map(PathBuf::from).or(program);
        manifests.extend(artifact["manifest_path"].as_str().map(PathBuf::from));
    }
    let Some(path) = program else { return fail("cargo built no program") };
    let program = fs::read(&path).cannot(format_args!("read {}", path.display()))?;
    Ok(Build { program, manifests })
}
