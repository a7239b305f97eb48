use glam::{Affine2, Mat2, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// What is in a cell: a type from the map's [`TileSet`](crate::TileSet), perhaps flipped or turned.
/// Its shape follows its picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Tile(pub(crate) u32);

// The low bits, as Tiled applies them: the diagonal first. Above them is the type's index plus one.
const DIAGONAL: u32 = 1;
const VERTICAL: u32 = 2;
const HORIZONTAL: u32 = 4;
pub(crate) const FLIPS: u32 = 7;

impl Tile {
    pub(crate) const fn new(index: usize) -> Self {
        Self((index as u32 + 1) << 3)
    }

    /// The place of its type in the tile set, counted from 0.
    pub const fn index(self) -> usize {
        ((self.0 >> 3) as usize).wrapping_sub(1)
    }

    /// Mirrored left to right.
    pub const fn flip_x(self) -> Self {
        Self(self.0 ^ HORIZONTAL)
    }

    /// Mirrored top to bottom.
    pub const fn flip_y(self) -> Self {
        Self(self.0 ^ VERTICAL)
    }

    /// Turned clockwise by so many right angles. One that is not square keeps its bottom left corner.
    pub const fn turn(mut self, quarters: i32) -> Self {
        let mut left = quarters.rem_euclid(4);
        while left > 0 {
            let swapped = (self.0 & HORIZONTAL) >> 1 | (self.0 & VERTICAL) << 1;
            self.0 = (self.0 & !(HORIZONTAL | VERTICAL) | swapped) ^ DIAGONAL ^ HORIZONTAL;
            left -= 1;
        }
        self
    }

    /// Neither flipped nor turned, to compare by type.
    pub const fn upright(self) -> Self {
        Self(self.0 & !FLIPS)
    }

    /// From a picture of this size, with its top left at the origin, to the same with this tile's
    /// flips and its bottom left at the origin.
    pub(crate) fn placement(self, size: Vec2) -> Affine2 {
        let has = |bit: u32| self.0 & bit != 0;
        let (axes, size) = match has(DIAGONAL) {
            true => (Mat2::from_cols(Vec2::Y, Vec2::X), vec2(size.y, size.x)),
            false => (Mat2::IDENTITY, size),
        };
        let flips = Vec2::from([HORIZONTAL, VERTICAL].map(|bit| f32::from(has(bit))));
        let corner = size * flips - vec2(0.0, size.y);
        Affine2::from_mat2_translation(Mat2::from_diagonal(1.0 - 2.0 * flips) * axes, corner)
    }
}

impl std::fmt::Debug for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Tile({}", self.index())?;
        for (bit, name) in [(DIAGONAL, "transposed"), (HORIZONTAL, "flip_x"), (VERTICAL, "flip_y")]
        {
            if self.0 & bit != 0 {
                write!(f, ", {name}")?;
            }
        }
        f.write_str(")")
    }
}
