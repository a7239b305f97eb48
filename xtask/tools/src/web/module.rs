//! Compiling a game to WebAssembly, with the JavaScript that joins it to a browser.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

use crate::build;
use crate::failure::{Context, Result, fail};
use crate::files::Files;
use crate::game::Game;
use crate::toolchain::{Toolchain, WASM};

/// The game's own crates, which hold the loops over its objects, are optimised for speed.
const FOR_PLAYERS: [&str; 7] = [
    "inherits='release'",
    "opt-level=3",
    "package.'*'.opt-level='z'",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "debug=false",
];

/// The engine's crates are named, since `*` leaves them out where they are in the workspace.
const OPT_LEVELS: [(&str, &str); 9] = [
    ("bluetick", "'z'"),
    ("bluetick-files", "'z'"),
    ("bluetick-replay", "'z'"),
    ("bluetick-input", "'z'"),
    ("bluetick-clock", "'s'"),
    ("bluetick-audio", "'s'"),
    ("bluetick-render", "'s'"),
    ("bluetick-collision", "'s'"),
    ("bluetick-scene", "'s'"),
];

/// Browsers turn each choice between two numbers into a branch, but not one between two vectors.
/// LLVM does not know that, so it must be pressed to keep a `Vec2` in one register.
const RUSTFLAGS: &str = "['-Ctarget-feature=+simd128', '-Cllvm-args=-slp-threshold=-10']";

#[derive(Clone, Copy, PartialEq)]
pub enum Api {
    WebGpu,
    WebGl,
}

impl Api {
    pub const ALL: [Self; 2] = [Self::WebGpu, Self::WebGl];

    /// Also the engine's feature for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::WebGpu => "webgpu",
            Self::WebGl => "webgl",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    ForPlayers,
    Plain,
    Inspected,
}

pub struct Module {
    /// Its files are `NAME.js` and `NAME_bg.wasm`, and any that the game's own crates bring.
    pub name: String,
    pub apis: Vec<Api>,
    pub files: Files,
    pub manifests: BTreeSet<PathBuf>,
}

impl Module {
    /// One for each API, so that a player fetches only what their browser runs.
    pub fn for_players(game: &Game) -> Result<Vec<Self>> {
        Api::ALL
            .into_iter()
            .map(|api| Self::build(game, api.name(), &[api], Kind::ForPlayers))
            .collect()
    }

    /// One for both, so that a change is compiled once.
    pub fn for_development(game: &Game, inspects: bool) -> Result<Self> {
        Self::build(game, "game", &Api::ALL, if inspects { Kind::Inspected } else { Kind::Plain })
    }

    fn build(game: &Game, name: &str, apis: &[Api], kind: Kind) -> Result<Self> {
        let mut cargo = Toolchain::get(game.workspace, &[WASM])?.cargo("build", WASM);
        cargo.args(apis.iter().map(|api| game.engine_feature(api.name())));
        cargo.args((kind == Kind::Inspected).then(|| game.engine_feature("inspector")));
        let for_players = kind == Kind::ForPlayers;
        if for_players {
            build::leave_out_debugger(game, &mut cargo)?;
            cargo.arg("--profile=web");
            cargo.args(FOR_PLAYERS.map(|setting| format!("--config=profile.web.{setting}")));
            let level =
                |(name, level)| format!("--config=profile.web.package.{name}.opt-level={level}");
            cargo
                .args(OPT_LEVELS.map(level))
                .arg(format!("--config=target.{WASM}.rustflags={RUSTFLAGS}"));
        }
        let build = build::compile(game, &mut cargo)?;
        let files = bind(name, build.program, for_players)?;
        Ok(Self { name: name.into(), apis: apis.into(), files, manifests: build.manifests })
    }
}

fn bind(name: &str, program: Vec<u8>, is_stripped: bool) -> Result<Files> {
    let folder = tempfile::tempdir().cannot("make a temporary folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes(name, program).typescript(false).omit_default_module_path(true);
    bindgen.remove_name_section(is_stripped).remove_producers_section(is_stripped);
    if let Err(error) = bindgen.web(true).and_then(|bindgen| bindgen.generate(folder.path())) {
        return fail(format!("wasm-bindgen cannot use the game: {error:#}"));
    }
    let mut files = Files::default();
    for name in bluetick_files::Source::at(folder.path()).names() {
        let bytes = fs::read(folder.path().join(&name)).cannot("read what wasm-bindgen made")?;
        files.add(name, bytes);
    }
    Ok(files)
}
