//! LineSweeper's tests: first the rules with no engine, then the whole game.

mod bot;
mod dealing;
mod game;
mod menus;
mod moving;
mod position;
mod recording;
mod scoring;
mod sound;
mod turning;
mod window;

use bluetick::prelude::*;
use linesweeper::rules::Match;
use linesweeper::{Play, Title};

const PROGRAM: &str = env!("CARGO_BIN_EXE_linesweeper");

fn at_title() -> Harness {
    Harness::start(linesweeper::app(), Title::default).unwrap()
}

fn in_match() -> Harness {
    let mut game = at_title();
    game.tap(Key::Enter).step(2);
    game
}

fn match_of(game: &Harness) -> &Match {
    &game.state::<Play>().game
}

/// Taps each button in turn, with time for each to be pressed and released.
fn tap_all(game: &mut Harness, buttons: &[impl Into<bluetick::input::Button> + Copy]) {
    buttons.iter().for_each(|&button| _ = game.tap(button).step(2));
}
