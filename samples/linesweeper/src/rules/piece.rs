use super::{COLUMNS, HIDDEN_ROWS};
use serde::Serialize;

/// The seven shapes, each named for the letter that it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[expect(missing_docs, reason = "the letters are the pictures")]
pub enum Kind {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Kind {
    /// One of each.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// The side of the square that the shape turns in, and its cells there as it is dealt.
    fn shape(self) -> (i32, [(i32, i32); 4]) {
        match self {
            Self::I => (4, [(0, 1), (1, 1), (2, 1), (3, 1)]),
            Self::J => (3, [(0, 0), (0, 1), (1, 1), (2, 1)]),
            Self::L => (3, [(2, 0), (0, 1), (1, 1), (2, 1)]),
            Self::O => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            Self::S => (3, [(1, 0), (2, 0), (0, 1), (1, 1)]),
            Self::T => (3, [(1, 0), (0, 1), (1, 1), (2, 1)]),
            Self::Z => (3, [(0, 0), (1, 0), (1, 1), (2, 1)]),
        }
    }
}

/// A quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Turn {
    /// Anticlockwise.
    Left,
    /// Clockwise.
    Right,
}

/// The places that a clockwise turn from each facing tries, in order: the wall kicks of the Super
/// Rotation System, with y down.
const KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
];
const KICKS_OF_I: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];

/// A shape at a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Piece {
    /// Its shape.
    pub kind: Kind,
    /// The column of its square's left side.
    pub x: i32,
    /// The row of its square's top.
    pub y: i32,
    /// Clockwise quarter turns since it was dealt, from 0 to 3.
    pub facing: usize,
}

impl Piece {
    /// A piece as it is dealt: flat, in the middle, just above the well.
    pub fn new(kind: Kind) -> Self {
        Self { kind, x: (COLUMNS - kind.shape().0) / 2, y: HIDDEN_ROWS - 2, facing: 0 }
    }

    /// The column and row of each of its blocks.
    pub fn cells(self) -> [(i32, i32); 4] {
        let (side, cells) = self.kind.shape();
        cells.map(|cell| {
            let (x, y) = (0..self.facing).fold(cell, |(x, y), _| (side - 1 - y, x));
            (self.x + x, self.y + y)
        })
    }

    /// The same piece, this many columns right and rows down.
    pub fn moved(self, right: i32, down: i32) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    /// Where a turn may leave it, in the order to try.
    pub fn turned(self, turn: Turn) -> [Self; 5] {
        let kicks = if self.kind == Kind::I { &KICKS_OF_I } else { &KICKS };
        let facing = (self.facing + if turn == Turn::Right { 1 } else { 3 }) % 4;
        let turned = Self { facing, ..self };
        match turn {
            Turn::Right => kicks[self.facing].map(|(x, y)| turned.moved(x, y)),
            // Each kick undoes the one of the opposite turn.
            Turn::Left => kicks[facing].map(|(x, y)| turned.moved(-x, -y)),
        }
    }
}
