//! Bodies as the convex pieces that a solver is given.

use crate::aabb::Aabb;
use crate::grid::PackedCell;
use crate::hull::Placed;
use crate::parts::Parts;
use crate::record::{Kind, Record, SENSOR};
use crate::{Body, BodyId, Cell, Space};
use glam::{DVec2, Vec2};

/// A convex hull with a radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// It stays the same for as long as the body has the piece.
    pub number: u64,
    corners: [Vec2; Body::MAX_POINTS],
    len: usize,
    /// How far it reaches beyond its corners.
    pub radius: f32,
    /// The unit direction in the world that it is solid from, if only one.
    pub one_way: Option<Vec2>,
}

impl Piece {
    /// One, two, or those of a polygon, turning from x towards y.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners[..self.len]
    }

    /// Its cell, if it is part of a grid.
    pub fn cell(&self) -> Option<Cell> {
        PackedCell::of_piece(self.number).get()
    }

    fn new(number: u64, placed: &Placed, one_way: Option<DVec2>) -> Self {
        let (mut corners, mut len) = ([Vec2::ZERO; Body::MAX_POINTS], 0);
        placed.corners(|corner| {
            corners[len] = (placed.position + corner).as_vec2();
            len += 1;
        });
        let one_way = placed.one_way(one_way).map(|way| way.as_vec2());
        Self { number, corners, len, radius: placed.radius as f32, one_way }
    }
}

impl Body {
    /// Its layers and its mask.
    #[doc(hidden)]
    pub fn layers_and_mask(&self) -> [u32; 2] {
        [self.layers, self.mask]
    }

    #[doc(hidden)]
    pub fn is_upright(&self) -> bool {
        self.kind == Kind::Rect
    }

    #[doc(hidden)]
    pub fn is_swept(&self) -> bool {
        self.flags & crate::record::SWEPT != 0
    }

    /// `None` for a grid.
    #[doc(hidden)]
    pub fn piece_count(&self) -> Option<usize> {
        match &self.parts {
            None => Some(1),
            Some(Parts::Listed(pieces)) => Some(pieces.all().len()),
            Some(Parts::Grid(_)) => None,
        }
    }
}

impl Space {
    /// Visits a body's pieces in its own coordinates: all of them, or at least those that reach
    /// into an area of the world.
    #[doc(hidden)]
    pub fn pieces_of(&self, id: BodyId, area: Option<[Vec2; 2]>, visit: &mut dyn FnMut(Piece)) {
        let Some(record) = self.record(id) else { return };
        let (at_rest, one_way) =
            (self.records.placed_at(record, Vec2::ZERO, 0.0), self.records.one_way(record));
        let (placed, area) = match area {
            Some([min, max]) => (self.records.placed(record), Aabb { min, max }),
            None => (at_rest, at_rest.bounds()),
        };
        if area.meets(placed.bounds()) {
            placed.pieces(area, |number, piece| {
                let piece = Placed { position: DVec2::ZERO, turn: DVec2::X, ..*piece };
                visit(Piece::new(number, &piece, one_way));
            });
        }
    }

    /// Visits, in the world and in no defined order, at least the pieces near a point that could
    /// join a piece of `ground` and that `mover` would meet. It leaves out that piece itself.
    #[doc(hidden)]
    pub fn pieces_beside(
        &self,
        (ground, number): (BodyId, u64),
        mover: BodyId,
        (point, distance): (Vec2, f32),
        visit: &mut dyn FnMut(Piece),
    ) {
        let Some((own, mover)) = self.record(ground).zip(self.record(mover)) else { return };
        let (records, area) = (&self.records, Aabb::around(point, Vec2::splat(distance)));
        let mut search = |record: &Record| {
            records.placed(record).pieces(area, |other, piece| {
                if (record.rank, other) != (own.rank, number) {
                    visit(Piece::new(other, piece, records.one_way(record)));
                }
            });
        };
        search(own);
        self.fixed.near(records, area, |slot| {
            let record = &records[slot];
            if record.rank != own.rank && !record.has(SENSOR) && record.agrees_with(mover) {
                search(record);
            }
        });
    }
}
