use super::{Kind, Piece};
use serde::Serialize;

/// The width of the well.
pub const COLUMNS: i32 = 10;
/// The rows above the well's rim, where pieces are dealt and have room to turn.
pub const HIDDEN_ROWS: i32 = 4;
/// Those rows and the well's twenty.
pub const ROWS: i32 = HIDDEN_ROWS + 20;

type Row = [Option<Kind>; COLUMNS as usize];

/// The blocks that have come to rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Board {
    rows: [Row; ROWS as usize],
}

impl Board {
    /// Every block with its column and row, from the top down.
    pub fn blocks(&self) -> impl Iterator<Item = ((i32, i32), Kind)> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(y, row)| (0..).zip(row).filter_map(move |(x, &kind)| Some(((x, y), kind?))))
    }

    /// Whether a cell is on the board and empty.
    pub fn is_free(&self, (x, y): (i32, i32)) -> bool {
        let on_board = (0..COLUMNS).contains(&x) && (0..ROWS).contains(&y);
        on_board && self.rows[y as usize][x as usize].is_none()
    }

    /// Whether there is room for a piece.
    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// Where a piece would come to rest: its shadow.
    pub fn landing(&self, mut piece: Piece) -> Piece {
        while self.fits(piece.moved(0, 1)) {
            piece.y += 1;
        }
        piece
    }

    /// Puts a block in a cell, which must be on the board.
    pub fn fill(&mut self, (x, y): (i32, i32), kind: Kind) {
        self.rows[y as usize][x as usize] = Some(kind);
    }

    /// Whether a row, which must be on the board, has no gap.
    pub fn is_full(&self, y: i32) -> bool {
        self.rows[y as usize].iter().all(Option::is_some)
    }

    /// The rows with no gap, from the top down.
    pub fn full_rows(&self) -> impl Iterator<Item = i32> {
        (0..ROWS).filter(|&y| self.is_full(y))
    }

    /// Takes the full rows away, and lets those above them down.
    pub fn sweep(&mut self) {
        for y in 0..ROWS {
            if self.is_full(y) {
                self.rows[..=y as usize].rotate_right(1);
                self.rows[0] = Row::default();
            }
        }
    }
}
