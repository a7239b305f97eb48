//! What the releases promised: small games with the recordings that they made of them, and every
//! path that 0.1.0 exported. `workshop` is of 0.1.1, and the rest of 0.1.0.
//!
//! These files are frozen. If a test here fails or does not compile, change the engine.

mod character;
mod objects;
mod online;
mod paths;
mod sound;
mod workshop;

use bluetick::prelude::*;
use std::path::Path;

/// Verifies a recording tick by tick, and gives the game as it ended.
#[track_caller]
fn replay<S: State>(app: App, first: impl FnOnce() -> S, name: &str) -> Harness {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/recordings");
    Harness::replay(app, first, folder.join(name)).unwrap()
}

/// The line that the program would print last.
fn last_line(game: Harness) -> String {
    game.finish().unwrap().to_string()
}
