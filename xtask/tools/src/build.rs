//! Compiling a game, and learning what went into it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::failure::{Context, Result, fail};
use crate::game::Game;
use crate::shell::Shell;
use crate::workspace::{ENGINE, Package};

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

/// Turns off each default feature of the game's that brings the debugger.
pub fn leave_out_debugger(game: &Game, cargo: &mut Command) -> Result {
    let Package { dependencies, features, .. } = game.package;
    let engine = dependencies.iter().filter(|it| it.name == ENGINE && !it.dev);
    if engine.flat_map(|it| &it.features).any(|it| it == "inspector") {
        return fail(format!(
            "players would get the debugger: take `inspector` from the features of {ENGINE}, and put \
             `default = [\"{ENGINE}/inspector\"]` under [features]"
        ));
    }
    let defaults = features.get("default").into_iter().flatten();
    if defaults.clone().any(|it| brings_debugger(features, it)) {
        let kept =
            Vec::from_iter(defaults.filter(|it| !brings_debugger(features, it)).map(|it| &**it));
        cargo.args(["--no-default-features", "--features", &kept.join(",")]);
    }
    Ok(())
}

fn brings_debugger(features: &BTreeMap<String, Vec<String>>, feature: &str) -> bool {
    let mut enabled = features.get(feature).into_iter().flatten();
    feature.ends_with("/inspector") || enabled.any(|it| brings_debugger(features, it))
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
