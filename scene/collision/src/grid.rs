//! A body that answers from a grid of cells, as a tile map does.

use crate::aabb::Aabb;
use crate::outline::Outline;
use crate::{Body, CollisionError};
use glam::{Affine2, DVec2, IVec2, Vec2};
use std::fmt::Debug;
use std::num::NonZeroU64;
use std::panic::RefUnwindSafe;

/// A place in a tile map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The layer, counted from 0 at the bottom.
    pub layer: usize,
    /// The row, which grows downwards.
    pub y: i32,
    /// The column.
    pub x: i32,
}

impl Cell {
    /// The cell of a layer at a column and a row.
    pub const fn new(layer: usize, x: i32, y: i32) -> Self {
        Self { layer, x, y }
    }

    /// Its column and row.
    pub const fn position(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    /// The cell of the same layer that is so many columns and rows away.
    #[must_use]
    pub const fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.layer, self.x.saturating_add(x), self.y.saturating_add(y))
    }

    /// The number of its first piece. Those order as the cells do.
    pub(crate) fn first_piece(self) -> u64 {
        let [x, y] = [self.x, self.y].map(|it| u64::from(it as u16 ^ 0x8000));
        IN_GRID | (self.layer as u64) << 48 | y << 32 | x << 16
    }
}

const IN_GRID: u64 = 1 << 63;

/// An optional [`Cell`], in eight bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedCell(Option<NonZeroU64>);

impl PackedCell {
    pub const NONE: Self = Self(None);

    pub fn of_piece(piece: u64) -> Self {
        Self(NonZeroU64::new(piece & !0xffff).filter(|_| piece >= IN_GRID))
    }

    pub fn get(self) -> Option<Cell> {
        let bits = self.0?.get() ^ IN_GRID;
        let [x, y] = [16, 32].map(|shift| i32::from(((bits >> shift) as u16 ^ 0x8000) as i16));
        Some(Cell::new((bits >> 48) as usize, x, y))
    }
}

/// The cells of a [`Body::grid`], in the body's coordinates. Columns and rows fit an `i16`, and
/// so does the number of layers.
#[doc(hidden)]
pub trait Grid: Debug + RefUnwindSafe + Send + Sync {
    /// The corners of a box round every shape.
    fn bounds(&self) -> (Vec2, Vec2);

    /// The least width or height of a cell.
    fn cell_size(&self) -> f32;

    /// Visits at least the cells whose shapes reach into a box, as [`get`](Self::get) gives them.
    fn near<'a>(&'a self, min: Vec2, max: Vec2, visit: &mut dyn FnMut(Cell, DVec2, &'a CellShape));

    /// A cell's shape, and where the origin of that is.
    fn get(&self, cell: Cell) -> Option<(DVec2, &CellShape)>;

    /// Equal for grids that collide alike, and the same on every platform.
    fn fingerprint(&self) -> u64;
}

/// What is solid in one cell.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellShape {
    pub(crate) parts: Vec<Convex>,
    /// Whether it is solid only from above.
    pub is_one_way: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Convex {
    pub bounds: Aabb,
    /// With none, it fills its bounds.
    pub outline: Option<Box<Outline>>,
}

impl Convex {
    fn new(outline: Outline) -> Self {
        let (bounds, points) = (outline.bounds(), outline.points());
        let is_corner = |&it: &Vec2| (it.cmpeq(bounds.min) | it.cmpeq(bounds.max)).all();
        let is_box = points.len() == 4 && points.iter().all(is_corner);
        Self { bounds, outline: (!is_box).then(|| outline.into()) }
    }
}

impl CellShape {
    /// The most convex parts of one shape.
    pub const MAX_PARTS: usize = 4096;

    /// Adds a filled polygon, which may be concave, or else a line.
    pub fn add(&mut self, points: &[Vec2], is_filled: bool) -> Result<(), CollisionError> {
        match Outline::polygon(points).ok().filter(|_| is_filled) {
            Some(convex) => self.parts.push(Convex::new(convex)),
            None => {
                let body = if is_filled { Body::outline(points) } else { Body::chain(points) };
                body.check()?;
                let outlines = body.parts.iter().flat_map(|parts| parts.outlines());
                self.parts.extend(outlines.copied().map(Convex::new));
            }
        }
        match self.parts.len() {
            0..=Self::MAX_PARTS => Ok(()),
            count => Err(CollisionError::TooLong(count)),
        }
    }

    /// The same after a transform that keeps boxes upright.
    #[must_use]
    pub fn transformed(&self, transform: Affine2) -> Self {
        let part = |Convex { bounds, outline }: &Convex| {
            let [min, max] = [bounds.min, bounds.max].map(|it| transform.transform_point2(it));
            let outline = outline.as_ref().map(|it| it.transformed(transform).into());
            Convex { bounds: Aabb::between(min, max), outline }
        };
        Self { parts: self.parts.iter().map(part).collect(), ..*self }
    }

    /// The corners of the box round it, unless it is empty.
    pub fn bounds(&self) -> Option<(Vec2, Vec2)> {
        let bounds = self.parts.iter().map(|part| part.bounds).reduce(Aabb::union)?;
        Some((bounds.min, bounds.max))
    }

    /// Whether nothing of it is solid.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The corners of each convex part.
    pub fn polygons(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.parts.iter().map(|Convex { bounds: Aabb { min, max }, outline }| match outline {
            Some(outline) => outline.points().into(),
            None => vec![*min, max.with_y(min.y), *max, min.with_y(max.y)],
        })
    }
}
