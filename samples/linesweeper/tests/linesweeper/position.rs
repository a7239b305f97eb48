//! Positions and buttons for the tests of the rules.

use linesweeper::rules::*;

pub const IDLE: Buttons = Buttons {
    left: false,
    right: false,
    soft_drop: false,
    hard_drop: false,
    turn_left: false,
    turn_right: false,
    hold: false,
};
pub const LEFT: Buttons = Buttons { left: true, ..IDLE };
pub const RIGHT: Buttons = Buttons { right: true, ..IDLE };
pub const SOFT: Buttons = Buttons { soft_drop: true, ..IDLE };
pub const DROP: Buttons = Buttons { hard_drop: true, ..IDLE };
pub const TURN_LEFT: Buttons = Buttons { turn_left: true, ..IDLE };
pub const TURN_RIGHT: Buttons = Buttons { turn_right: true, ..IDLE };
pub const HOLD: Buttons = Buttons { hold: true, ..IDLE };

/// The cells that hold `mark`, in a picture of the bottom of the well.
pub fn cells(picture: &[&str], mark: char) -> Vec<(i32, i32)> {
    let rows = (ROWS - picture.len() as i32..).zip(picture);
    rows.flat_map(|(y, row)| row.match_indices(mark).map(move |(x, _)| (x as i32, y))).collect()
}

/// The board that has a block at each `#`.
pub fn board(picture: &[&str]) -> Board {
    let mut board = Board::default();
    cells(picture, '#').into_iter().for_each(|cell| board.fill(cell, Kind::J));
    board
}

/// A match at level 1 with that board, and with its piece on the cells marked `o`.
pub fn position(kind: Kind, facing: usize, picture: &[&str]) -> Match {
    let (marked, piece) = (cells(picture, 'o'), Piece { kind, x: 0, y: 0, facing });
    let (to, from) = (marked[0], in_order(piece)[0]);
    let piece = piece.moved(to.0 - from.0, to.1 - from.1);
    assert_eq!(in_order(piece), marked, "the picture shows another piece");
    Match::new(0, 1).with_position(board(picture), piece)
}

pub fn in_order(piece: Piece) -> Vec<(i32, i32)> {
    let mut cells = piece.cells().to_vec();
    cells.sort_by_key(|&(x, y)| (y, x));
    cells
}

/// An empty well with this piece just dealt.
pub fn dealt(kind: Kind, level: u32) -> Match {
    Match::new(0, level).with_position(Board::default(), Piece::new(kind))
}

pub fn run(game: &mut Match, buttons: Buttons, ticks: u32) -> Vec<Happening> {
    (0..ticks).flat_map(|_| game.step(buttons)).collect()
}

pub fn has_lock(news: &[Happening]) -> bool {
    news.iter().any(|happening| matches!(happening, Happening::Locked(_)))
}

pub fn clear_in(news: &[Happening]) -> Option<Clear> {
    news.iter().find_map(|&happening| match happening {
        Happening::Scored(clear) => Some(clear),
        _ => None,
    })
}

/// Four lines that wait for a hard drop, with a block over them so that the well is not emptied.
pub fn quad() -> Match {
    position(
        Kind::I,
        1,
        &[
            ".........o", //
            ".........o",
            ".........o",
            "#........o",
            "#########.",
            "#########.",
            "#########.",
            "#########.",
        ],
    )
}

/// Two lines that wait for a clockwise turn and a hard drop.
pub fn t_spin_double() -> Match {
    position(
        Kind::T,
        1,
        &[
            "####o.....", //
            "###.oo####",
            "####o#####",
        ],
    )
}
