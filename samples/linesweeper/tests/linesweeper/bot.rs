//! A player. It tries each way to place a piece on a copy of the match, and takes the tidiest.

use crate::position::*;
use crate::{match_of, tap_all};
use bluetick::prelude::*;
use linesweeper::GameOver;
use linesweeper::rules::*;

/// From the title: plays `pieces` pieces with a pause half-way, gives up, and plays a few more.
pub fn play_session(game: &mut Harness, pieces: u32) {
    game.step(90).tap(Key::Enter).step(20);
    play(game, pieces / 2);
    tap_all(game.tap(Key::Escape).step(60), &[Key::Down, Key::Up]);
    game.step(30).tap(Key::Enter).step(10);
    play(game, pieces - pieces / 2);

    assert!(!match_of(game).is_over(), "the bot lost before it meant to");
    while !match_of(game).is_over() {
        game.tap(Key::Space).step(15);
    }
    game.step_until(100, Harness::is_top::<GameOver>).step(120).tap(Key::Enter).step(20);
    play(game, pieces / 12);
}

fn play(game: &mut Harness, pieces: u32) {
    let keys = [
        (LEFT, Key::Left),
        (RIGHT, Key::Right),
        (SOFT, Key::Down),
        (DROP, Key::Space),
        (TURN_LEFT, Key::Z),
        (TURN_RIGHT, Key::Up),
        (HOLD, Key::C),
    ];
    for _ in 0..pieces {
        for buttons in best_plan(match_of(game)) {
            for (meaning, key) in keys {
                if buttons == meaning {
                    game.press(key)
                } else {
                    game.release(key)
                };
            }
            game.step(1);
        }
    }
}

/// A copy of the match, and the buttons of each tick that it has been given.
#[derive(Clone)]
struct Trial {
    game: Match,
    plan: Vec<Buttons>,
    locks: u32,
    clear: Option<Clear>,
}

impl Trial {
    fn step(&mut self, buttons: Buttons) {
        let news = self.game.step(buttons);
        self.plan.push(buttons);
        self.locks += u32::from(has_lock(&news));
        self.clear = self.clear.or(clear_in(&news));
    }

    /// Presses at a pace that a person could follow.
    fn tap(mut self, buttons: Buttons, times: u32) -> Self {
        for _ in 0..times {
            [buttons, IDLE, IDLE, IDLE, IDLE, IDLE].into_iter().for_each(|tick| self.step(tick));
        }
        self
    }

    fn land(mut self) -> Self {
        while self.game.piece().is_some() && self.game.rested() == 0 {
            self.step(SOFT);
        }
        self
    }

    fn finish(self) -> Self {
        let mut trial = self.tap(DROP, 1);
        while trial.game.sweeping().is_some() {
            trial.step(IDLE);
        }
        // It takes a look at the next piece, while the level leaves it time to.
        let look = 8_u32.saturating_sub(trial.game.score.level());
        trial.tap(IDLE, look)
    }
}

/// The buttons for each tick until the next piece.
pub fn best_plan(game: &Match) -> Vec<Buttons> {
    let start = Trial { game: game.clone(), plan: Vec::new(), locks: 0, clear: None };
    let mut trials = Vec::new();
    for holds in 0..2 {
        for (turn, turns) in [(IDLE, 0), (TURN_RIGHT, 1), (TURN_LEFT, 1), (TURN_RIGHT, 2)] {
            let turned = start.clone().tap(HOLD, holds).tap(turn, turns);
            for shift in -5..=5_i32 {
                let aimed =
                    turned.clone().tap(if shift < 0 { LEFT } else { RIGHT }, shift.unsigned_abs());
                if aimed.game.piece().is_some_and(|piece| piece.kind == Kind::T) {
                    trials.extend(
                        [TURN_LEFT, TURN_RIGHT].map(|spin| aimed.clone().land().tap(spin, 1)),
                    );
                }
                trials.push(aimed);
            }
        }
    }
    let done = trials.into_iter().map(Trial::finish);
    let alive = done.filter(|trial| trial.locks == 1 && !trial.game.is_over());
    alive.max_by_key(worth).expect("the bot has no move left").plan
}

fn worth(trial: &Trial) -> i32 {
    let mut board = trial.game.board.clone();
    let mut worth = match trial.clear {
        Some(Clear { lines: 4, .. }) => 400,
        Some(Clear { spin: Spin::Full, lines: 2.., .. }) => 900,
        Some(Clear { lines, .. }) => -100 * lines as i32,
        None => 0,
    };
    if let Some((slot, spun)) = t_slot(&board) {
        worth += 100;
        if !board.fits(slot.moved(0, -1)) {
            (board, worth) = (spun, worth + 200);
        }
    }

    let top = |x| (0..ROWS).find(|&y| !board.is_free((x, y))).unwrap_or(ROWS);
    let mut heights: Vec<_> = (0..COLUMNS).map(|x| ROWS - top(x)).collect();
    let holes = heights.iter().sum::<i32>() - board.blocks().count() as i32;
    let over_a_hole = |&((x, y), _): &_| (y..ROWS).any(|below| board.is_free((x, below)));
    let in_the_way = board.blocks().filter(over_a_hole).count() as i32;
    let bulk: i32 = heights.iter().map(|height| height * height).sum();

    // The lowest column is kept open, for four lines at once and for T-spins.
    let shaft = (0..heights.len()).min_by_key(|&x| heights[x]).unwrap();
    let floor = heights.remove(shaft);
    let ready = (heights.iter().min().unwrap() - floor).min(4);
    let steps = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs());
    let roughness: i32 = steps.map(|step| step * (step + 5)).sum();
    let mess = 600 * holes + 60 * in_the_way + 5 * roughness + bulk;
    worth + 60 * ready - mess - trial.plan.len() as i32 / 6
}

/// A T that points down and would fill two lines, and the board that it would leave.
fn t_slot(board: &Board) -> Option<(Piece, Board)> {
    let places = (HIDDEN_ROWS..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| (x, y)));
    let notches = places.filter(|&(x, y)| !board.is_free((x, y + 2)));
    let slots = notches.map(|(x, y)| Piece { kind: Kind::T, x, y, facing: 2 });
    slots.filter(|&slot| board.fits(slot)).find_map(|slot| {
        let mut board = board.clone();
        slot.cells().into_iter().for_each(|cell| board.fill(cell, Kind::T));
        let lines = board.full_rows().count();
        board.sweep();
        (lines == 2).then_some((slot, board))
    })
}
