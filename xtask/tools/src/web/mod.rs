//! The game as a page.

use crate::args::{Run, Ship};
use crate::failure::{Result, fail};
use crate::files::Files;
use crate::game::Game;

/// Builds the game, and gives `index.html` and all that it loads.
pub fn files(_: &Game, _: &Ship) -> Result<Files> {
    fail("the engine does not run in a browser yet")
}

/// Builds the game, and serves its page on loopback.
pub fn serve(_: &Game, _: &Run) -> Result {
    fail("the engine does not run in a browser yet")
}
