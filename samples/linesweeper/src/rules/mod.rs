//! The rules, with no engine in them. [`Match::step`] takes a match on by one tick, and every
//! duration here is a number of ticks. Columns count from the left and rows from the top.

mod bag;
mod board;
mod falling;
mod game;
mod piece;
mod repeat;
mod score;

pub use bag::{Bag, PREVIEW};
pub use board::{Board, COLUMNS, HIDDEN_ROWS, ROWS};
pub use falling::{LOCK_DELAY, LOCK_RESETS};
pub use game::{Match, SWEEP_TICKS};
pub use piece::{Kind, Piece, Turn};
pub use repeat::{REPEAT_DELAY, REPEAT_INTERVAL};
pub use score::{Clear, LINES_PER_LEVEL, Score, Spin};

use serde::Serialize;

/// The rate that the durations were chosen for.
pub const TICKS_PER_SECOND: u32 = 60;

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Buttons {
    /// Left is held.
    pub left: bool,
    /// Right is held.
    pub right: bool,
    /// Soft drop is held.
    pub soft_drop: bool,
    /// Hard drop was pressed.
    pub hard_drop: bool,
    /// The anticlockwise turn was pressed.
    pub turn_left: bool,
    /// The clockwise turn was pressed.
    pub turn_right: bool,
    /// Hold was pressed.
    pub hold: bool,
}

/// Something that a tick did, for the game to show and sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// The piece moved one column.
    Shifted,
    /// The piece turned.
    Turned,
    /// The piece went into the hold.
    Held,
    /// A hard drop left the piece here, after this many rows.
    Dropped(Piece, u32),
    /// The piece became part of the board.
    Locked(Piece),
    /// That piece filled lines or was a T-spin. The lines stay on the board until they are swept.
    Scored(Clear),
    /// This level began.
    LevelUp(u32),
    /// The stack reached the top, and the match is over.
    ToppedOut,
}
