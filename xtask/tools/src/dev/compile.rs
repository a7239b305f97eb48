//! One build, with its errors both shown and kept.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::Value;

use crate::failure::{Context, Result};
use crate::game::Game;
use crate::shell;

pub struct Build {
    pub outcome: Outcome,
    /// The folders of the packages that it took from paths, and not from a registry or git.
    pub packages: Vec<PathBuf>,
}

pub enum Outcome {
    Built { program: PathBuf, is_fresh: bool },
    Failed(String),
}

pub fn build(game: &Game, release: bool) -> Result<Build> {
    let mut cargo = shell::cargo();
    cargo.args(["build", "--message-format=json", "--bin", &game.program]);
    cargo.args(game.workspace.build_arguments(game.package, release));
    cargo.arg(game.engine_feature("inspector"));
    let started = cargo.current_dir(&game.folder).stdout(Stdio::piped()).spawn();
    let mut cargo = started.cannot("start cargo")?;
    let lines = BufReader::new(cargo.stdout.take().expect("it is piped")).lines();

    let (mut built, mut errors, mut packages) = (None, String::new(), Vec::new());
    for message in
        lines.map_while(|it| it.ok()).flat_map(|line| serde_json::from_str::<Value>(&line))
    {
        if message["package_id"].as_str().is_some_and(|id| id.starts_with("path+")) {
            let manifest = message["manifest_path"].as_str().map(Path::new);
            packages.extend(manifest.and_then(Path::parent).map(PathBuf::from));
        }
        if let Some(text) = message["message"]["rendered"].as_str() {
            eprint!("{text}");
            errors.extend((message["message"]["level"] == "error").then_some(text));
        }
        if let Some(program) = message["executable"].as_str() {
            built = Some(Outcome::Built {
                program: program.into(),
                is_fresh: message["fresh"] == true,
            });
        }
    }
    let succeeded = cargo.wait().cannot("wait for cargo")?.success();
    if errors.is_empty() {
        errors = "The terminal has cargo's error.".into();
    }
    Ok(Build { outcome: built.filter(|_| succeeded).unwrap_or(Outcome::Failed(errors)), packages })
}
