use super::{Board, HIDDEN_ROWS, Kind, Piece, ROWS, Spin, Turn};
use serde::Serialize;

/// Ticks that a piece rests on something before it locks.
pub const LOCK_DELAY: u32 = 30;
/// How often a move or a turn restarts that delay, until the piece gets lower than it has been.
pub const LOCK_RESETS: u32 = 15;

/// Ticks to fall the depth of the well, at each level from the first.
const FALL_TICKS: [u32; 19] =
    [1200, 952, 741, 567, 426, 314, 228, 162, 113, 77, 52, 34, 22, 14, 8, 5, 3, 2, 1];
const SOFT_DROP_TICKS: u32 = 40;
const DEPTH: u32 = (ROWS - HIDDEN_ROWS) as u32;

/// The piece that the player is steering.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Falling {
    pub piece: Piece,
    /// Ticks of the lock delay that have passed.
    pub rested: u32,
    resets: u32,
    lowest: i32,
    /// Progress to the next row. It gains `DEPTH` a tick, and a row costs the level's fall ticks.
    progress: u32,
    /// Which kick was taken, if the last thing that moved the piece was a turn.
    kick: Option<usize>,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self { piece, rested: 0, resets: 0, lowest: piece.y, progress: 0, kick: None }
    }

    /// Moves sideways, and says whether there was room.
    pub fn shift(&mut self, board: &Board, columns: i32) -> bool {
        self.steer(board, self.piece.moved(columns, 0), None)
    }

    /// Turns with the first kick that fits, and says whether one did.
    pub fn turn(&mut self, board: &Board, turn: Turn) -> bool {
        (0..).zip(self.piece.turned(turn)).any(|(kick, to)| self.steer(board, to, Some(kick)))
    }

    fn steer(&mut self, board: &Board, to: Piece, kick: Option<usize>) -> bool {
        if !board.fits(to) {
            return false;
        }
        if self.rested > 0 && self.resets < LOCK_RESETS {
            (self.rested, self.resets) = (0, self.resets + 1);
        }
        self.place(to, kick);
        true
    }

    /// Goes down as many of these rows as there is room for, and says how many that was.
    pub fn descend(&mut self, board: &Board, rows: u32) -> u32 {
        let mut fallen = 0;
        while fallen < rows && board.fits(self.piece.moved(0, 1)) {
            self.place(self.piece.moved(0, 1), None);
            fallen += 1;
        }
        fallen
    }

    fn place(&mut self, to: Piece, kick: Option<usize>) {
        (self.piece, self.kick) = (to, kick);
        if to.y > self.lowest {
            (self.lowest, self.rested, self.resets) = (to.y, 0, 0);
        }
    }

    /// One tick of gravity and of the lock delay. Gives the rows fallen.
    pub fn fall(&mut self, board: &Board, level: u32, soft_drop: bool) -> u32 {
        let ticks = FALL_TICKS[(level as usize).clamp(1, FALL_TICKS.len()) - 1];
        let ticks = if soft_drop { ticks.min(SOFT_DROP_TICKS) } else { ticks };
        // What was saved up at a slow speed buys no more than one row at a fast one.
        let progress = self.progress.min(ticks - 1) + DEPTH;
        self.progress = progress % ticks;

        let fallen = self.descend(board, progress / ticks);
        if !board.fits(self.piece.moved(0, 1)) {
            (self.rested, self.progress) = (self.rested + 1, 0);
        }
        fallen
    }

    /// A T that turned into a place with three of its corners blocked has spun. The spin is a mini
    /// unless both corners beside its point are among them, or it took the last and longest kick.
    pub fn spin(&self, board: &Board) -> Spin {
        let Piece { kind, x, y, facing } = self.piece;
        let (Kind::T, Some(kick)) = (kind, self.kick) else { return Spin::None };
        let corners = [(x, y), (x + 2, y), (x + 2, y + 2), (x, y + 2)];
        let blocked = corners.map(|corner| !board.is_free(corner));
        if blocked.iter().filter(|&&blocked| blocked).count() < 3 {
            Spin::None
        } else if (blocked[facing] && blocked[(facing + 1) % 4]) || kick == 4 {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}
