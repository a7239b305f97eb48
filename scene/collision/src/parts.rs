//! Bodies of several convex pieces: finding the pieces in an area, and the one to report.

use crate::aabb::Aabb;
use crate::grid::{CellShape, Convex, Grid, PackedCell};
use crate::hull::{Obstacle, Placed, Surface};
use crate::outline::Outline;
use crate::pieces::Pieces;
use glam::{DVec2, Vec2};
use std::sync::Arc;

/// How many cells of a grid a long move is searched at a time.
const STRIDE: f64 = 4.0;

#[derive(Clone, Debug)]
pub(crate) enum Parts {
    Listed(Arc<Pieces>),
    Grid(Arc<dyn Grid>),
}

impl Parts {
    pub fn outlines(&self) -> &[Outline] {
        match self {
            Self::Listed(pieces) => pieces.all(),
            Self::Grid(_) => &[],
        }
    }

    pub fn radii(&self) -> &[f32] {
        match self {
            Self::Listed(pieces) => pieces.radii(),
            Self::Grid(_) => &[],
        }
    }

    pub fn grid(&self) -> Option<&dyn Grid> {
        match self {
            Self::Listed(_) => None,
            Self::Grid(grid) => Some(&**grid),
        }
    }
}

impl PartialEq for Parts {
    fn eq(&self, other: &Self) -> bool {
        self.outlines() == other.outlines()
            && self.radii() == other.radii()
            && self.grid().map(Grid::fingerprint) == other.grid().map(Grid::fingerprint)
    }
}

impl<'a> Placed<'a> {
    pub fn has_pieces(&self) -> bool {
        self.parts.is_some()
    }

    pub fn grid(&self) -> Option<&'a dyn Grid> {
        self.parts?.grid()
    }

    /// One of the convex parts that [`pieces`](Self::pieces) visits.
    pub fn piece(self, number: u64) -> Self {
        match self.parts {
            None => self,
            Some(Parts::Listed(pieces)) => {
                let radius = pieces.radii().get(number as usize).map_or(0.0, |&it| it.into());
                Self { outline: Some(pieces.get(number as u32)), radius, parts: None, ..self }
            }
            Some(Parts::Grid(grid)) => {
                let cell = PackedCell::of_piece(number).get().and_then(|cell| grid.get(cell));
                let (origin, shape) = cell.expect("a piece of a grid is in one of its cells");
                self.in_cell(origin, shape, &shape.parts[usize::from(number as u16)])
            }
        }
    }

    #[inline]
    fn in_cell(self, origin: DVec2, shape: &CellShape, part: &'a Convex) -> Self {
        let (min, max) = (part.bounds.min.as_dvec2(), part.bounds.max.as_dvec2());
        let (center, half) = match part.outline {
            Some(_) => (DVec2::ZERO, DVec2::ZERO),
            None => ((min + max) * 0.5, (max - min) * 0.5),
        };
        let (offset, outline) = (self.offset + origin + center, part.outline.as_deref());
        Self { offset, half, outline, parts: None, is_one_way: shape.is_one_way, ..self }
    }

    /// The way that a piece is solid, given its body's.
    #[inline]
    pub fn one_way(&self, of_body: Option<DVec2>) -> Option<DVec2> {
        if self.is_one_way { Some(DVec2::NEG_Y) } else { of_body }
    }

    /// Visits, in no defined order, at least the convex parts that reach into an area of the world.
    #[inline]
    pub fn pieces(&self, area: Aabb, mut visit: impl FnMut(u64, &Self)) {
        match self.parts {
            None => visit(0, self),
            Some(parts) => self.pieces_of(parts, area, &mut visit),
        }
    }

    fn pieces_of(&self, parts: &'a Parts, area: Aabb, visit: &mut dyn FnMut(u64, &Self)) {
        let (min, max) = (area.min.as_dvec2(), area.max.as_dvec2());
        let center = self.turned_back((min + max) * 0.5 - self.position) - self.offset;
        let (half, turn) = ((max - min) * 0.5, self.turn.abs());
        let half = DVec2::new(half.dot(turn), half.dot(DVec2::new(turn.y, turn.x)));
        let rounding = (half + center.abs() + self.position.abs()).max_element() * 1e-6;
        let half = half + (rounding + self.radius);
        let area = Aabb { min: (center - half).as_vec2(), max: (center + half).as_vec2() };
        match parts {
            Parts::Listed(pieces) => {
                pieces.near(area, |number| visit(number.into(), &self.piece(number.into())));
            }
            Parts::Grid(grid) => grid.near(area.min, area.max, &mut |cell, origin, shape| {
                let [min, max] = [center - half, center + half].map(|it| (it - origin).as_vec2());
                for (number, part) in (cell.first_piece()..).zip(&shape.parts) {
                    if part.bounds.meets(Aabb { min, max }) {
                        visit(number, &self.in_cell(origin, shape, part));
                    }
                }
            }),
        }
    }

    fn turned_back(&self, vector: DVec2) -> DVec2 {
        DVec2::new(self.turn.x, -self.turn.y).rotate(vector)
    }

    /// Visits, perhaps more than once, the parts on a shape's way, up to the first that it meets.
    /// `visit` gives the fraction of the motion at which it meets that part.
    #[inline]
    pub fn pieces_along(
        &self,
        shape: &Placed,
        motion: DVec2,
        mut visit: impl FnMut(u64, &Self) -> Option<f64>,
    ) {
        let Some(grid) = self.grid().filter(|_| motion != DVec2::ZERO) else {
            return self.pieces(shape.swept_bounds(motion), |number, it| _ = visit(number, it));
        };
        // The box round a long slanting move holds far more cells than the move passes.
        let (own, moving) = (self.bounds(), shape.bounds());
        let margin = f64::from(grid.cell_size());
        let low = (own.min.as_dvec2() - moving.max.as_dvec2() - margin) / motion;
        let high = (own.max.as_dvec2() - moving.min.as_dvec2() + margin) / motion;
        let (start, end) = (low.min(high).max_element().max(0.0), low.max(high).min_element());
        let length = (STRIDE * margin).max(moving.size().max_element().into());
        let stride = (length / motion.length()).min(1.0);
        let (mut from, mut first) = (start, end.min(1.0));
        while from <= first {
            let part = stride.min(1.0 - from);
            let area = shape.at(shape.position + motion * from).swept_bounds(motion * part);
            self.pieces(area, |number, it| {
                first = visit(number, it).map_or(first, |at| at.min(first))
            });
            from = (from + stride).max(from.next_up());
            if from >= 1.0 {
                break;
            }
        }
    }

    /// Whether a side of a piece lies against another cell, so that nothing can leave by it.
    pub fn is_covered(&self, number: u64, normal: DVec2) -> bool {
        let Some((grid, cell)) = self.grid().zip(PackedCell::of_piece(number).get()) else {
            return false;
        };
        let Some((origin, shape)) = grid.get(cell) else { return false };
        let (part, normal) = (&shape.parts[usize::from(number as u16)], self.turned_back(normal));
        let is_slanting = normal.abs().min_element() > 1e-6;
        let covers = |way: DVec2| {
            let Some((place, other)) = grid.get(cell.offset(way.x as i32, way.y as i32)) else {
                return false;
            };
            // The side, in the other cell's coordinates and just inside it.
            let (Aabb { min, max }, across) = (part.bounds, part.bounds.size() * way.as_vec2());
            let shift = (origin - place + way * 1e-3).as_vec2();
            let side = Aabb {
                min: min + across.max(Vec2::ZERO) + shift,
                max: max + across.min(Vec2::ZERO) + shift,
            };
            let holds = |it: &Convex| it.outline.is_none() && it.bounds.contains(side);
            (shape.is_one_way || !other.is_one_way) && other.parts.iter().any(holds)
        };
        let mut ways = DVec2::AXES.into_iter().filter(|axis| axis.dot(normal).abs() > 1e-6);
        !(is_slanting && part.outline.is_some())
            && ways.any(|axis| covers(axis * axis.dot(normal).signum()))
    }
}

/// A way out of an overlap, with the numbers of the pieces: the other's and then the mover's.
pub(crate) type Overlap = (Surface, [u64; 2]);

impl Obstacle {
    /// Visits the obstacle that each convex part of `other` is to each of `mover`, on a move, as
    /// far as the first fraction that `visit` gives. Each comes with its two parts and their numbers.
    pub fn each(
        mover: &Placed,
        other: &Placed,
        motion: DVec2,
        mut visit: impl FnMut([u64; 2], [&Placed; 2], Self) -> Option<f64>,
    ) {
        other.pieces_along(mover, motion, |theirs, piece| {
            let mut first: Option<f64> = None;
            mover.pieces_along(piece, -motion, |own, part| {
                let met = visit([theirs, own], [piece, part], Self::new(part, piece));
                first = met.into_iter().chain(first).reduce(f64::min);
                met
            });
            first
        });
    }

    /// The deepest overlap of any two parts, if any are near.
    pub fn deepest(mover: &Placed, other: &Placed) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        Self::each(mover, other, DVec2::ZERO, |parts, _, obstacle| {
            let way = obstacle.nearest();
            if deepest.is_none_or(|(most, old)| (-way.amount, parts) < (-most.amount, old)) {
                deepest = Some((way, parts));
            }
            None
        });
        deepest
    }

    /// The overlap to report as a contact. In a grid, a solid cell comes before a one-way one, and
    /// the way out is never through a join.
    pub fn contact(mover: &Placed, other: &Placed) -> Option<Overlap> {
        let mut best = None;
        Self::each(mover, other, DVec2::ZERO, |numbers, [piece, part], obstacle| {
            let nearest = Some(obstacle.nearest()).filter(|way| way.amount > 0.0)?;
            let is_open = |way: &Surface| !is_join(mover, other, numbers, way.normal);
            let shallowest = |a: Surface, b: Surface| if b.amount < a.amount { b } else { a };
            let (class, key, way) = match is_open(&nearest) {
                true => (0, -nearest.amount, nearest),
                false => match obstacle.exits().filter(is_open).reduce(shallowest) {
                    Some(exit) => (1, exit.amount, exit),
                    None => (2, -nearest.amount, nearest),
                },
            };
            let order = (piece.is_one_way || part.is_one_way, class, key, numbers);
            if best.as_ref().is_none_or(|(old, _)| order < *old) {
                best = Some((order, way));
            }
            None
        });
        best.map(|((.., numbers), way)| (way, numbers))
    }
}

/// Whether a normal out of the other's piece is of a side that is inside either body.
pub(crate) fn is_join(mover: &Placed, other: &Placed, numbers: [u64; 2], normal: DVec2) -> bool {
    other.is_covered(numbers[0], normal) || mover.is_covered(numbers[1], -normal)
}
