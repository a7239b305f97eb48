//! A body among the solids near it: what it touches, and how far it can go in a straight line.

use crate::aabb::Aabb;
use crate::hull::{Placed, Surface, blocks};
use crate::record::Record;
use crate::region::{self, Region, Side, Tolerance, Touch};
use crate::{Found, SlideOptions, Space};
use glam::{DVec2, Vec2};
use std::ops::Range;

/// A convex part of a solid, and the part of the mover that meets it. The order is by age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub rank: u32,
    pub slot: u32,
    pub piece: u64,
    pub own_piece: u64,
}

pub(super) struct Solid {
    pub part: Part,
    pub one_way: Option<DVec2>,
    sides: Range<usize>,
    radius: f64,
    bounds: (DVec2, DVec2),
    /// Whether it is passed through from where the mover is, or touched there.
    is_settled: bool,
}

/// A solid that the mover is against.
#[derive(Clone, Copy)]
pub(super) struct Touching {
    pub part: Part,
    pub one_way: Option<DVec2>,
    pub touch: Touch,
}

impl Touching {
    /// The sides that can stop the mover.
    pub fn sides(&self) -> impl Iterator<Item = Surface> {
        self.touch.sides().iter().copied().filter(|side| blocks(self.one_way, side.normal))
    }
}

/// Working memory, which is no part of a space's state.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) solids: Vec<Solid>,
    sides: Vec<Side>,
    pub(super) touching: Vec<Touching>,
    /// Solids that are passed through for now.
    pub(super) open: Vec<Part>,
    /// The places that the mover has passed through.
    pub(super) corners: Vec<DVec2>,
}

/// Its places are all relative to where the body began.
pub(crate) struct Mover<'a> {
    pub(super) space: &'a Space,
    pub(super) record: &'a Record,
    pub(super) shape: Placed<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub at: DVec2,
    pub tolerance: Tolerance,
    /// Zero in a game seen from above.
    pub(super) up: DVec2,
    /// The cosine and sine of the steepest ground.
    pub(super) slope: DVec2,
    /// Whether bodies that are solid though not fixed count.
    pub meets_moving_solids: bool,
    /// Whether one-way bodies are passed through.
    pub(super) is_dropping: bool,
    /// Whether other characters are passed through.
    pub(super) is_forced: bool,
    /// The only way out of what is crushing it.
    pub(super) squeeze: Option<DVec2>,
    bounds: Aabb,
    /// The places for which `scratch` has every solid.
    covered: (DVec2, DVec2),
}

impl<'a> Mover<'a> {
    pub fn new(
        space: &'a Space,
        slot: u32,
        options: &SlideOptions,
        scratch: &'a mut Scratch,
    ) -> Self {
        let record = &space.records[slot];
        let shape = space.records.placed(record);
        scratch.open.clear();
        scratch.corners.clear();
        if scratch.solids.capacity() == 0 {
            // Enough for most levels, so that no later tick allocates.
            scratch.solids.reserve(64);
            scratch.sides.reserve(512);
            scratch.touching.reserve(32);
            scratch.open.reserve(32);
            scratch.corners.reserve(64);
        }
        let (sin, cos) = libm::sincos(f64::from(options.max_slope).clamp(0.0, 1.5) + 1e-4);
        Self {
            space,
            record,
            shape,
            scratch,
            at: DVec2::ZERO,
            tolerance: Tolerance::of(&shape),
            up: options.up.as_dvec2().normalize_or_zero(),
            slope: DVec2::new(cos, sin),
            meets_moving_solids: space.solids > 0,
            is_dropping: false,
            is_forced: false,
            squeeze: None,
            bounds: shape.at(DVec2::ZERO).bounds(),
            covered: (DVec2::INFINITY, DVec2::NEG_INFINITY),
        }
    }

    pub(super) fn position(&self) -> Vec2 {
        (self.shape.position + self.at).as_vec2()
    }

    pub(super) fn found(&self, part: Part) -> Found {
        Found::new(&self.space.records[part.slot], part.slot).at(part.piece)
    }

    /// Whether a solid moves itself by sliding, and so gets out of the way in its own turn.
    pub(super) fn is_character(&self, part: Part) -> bool {
        self.space.records[part.slot].is_solid
            && self.space.history.characters.get(part.slot).is_some()
    }

    /// Finds the solids for all places between two corners, unless it has them already.
    #[inline]
    pub(super) fn cover(&mut self, min: DVec2, max: DVec2) {
        if !(self.covered.0.cmple(min) & max.cmple(self.covered.1)).all() {
            self.gather(min, max);
            self.find_touches();
        }
    }

    #[inline(never)]
    fn gather(&mut self, min: DVec2, max: DVec2) {
        let (lip, records, shape) = (self.tolerance.lip, &self.space.records, &self.shape);
        self.covered = (min - 4.0 * lip, max + 4.0 * lip);
        let (min, max) = (shape.position + min - 8.0 * lip, shape.position + max + 8.0 * lip);
        let area = Aabb {
            min: (min + self.bounds.min.as_dvec2()).as_vec2(),
            max: (max + self.bounds.max.as_dvec2()).as_vec2(),
        };
        let whole = if shape.has_pieces() { shape.bounds() } else { Aabb::EMPTY };
        let Scratch { solids, sides, .. } = self.scratch;
        solids.clear();
        sides.clear();
        let mut visit = |slot: u32| {
            let solid = &records[slot];
            if !solid.stops_characters()
                || solid.rank == self.record.rank
                || !solid.agrees_with(self.record)
            {
                return;
            }
            let one_way = records.one_way(solid);
            records.placed(solid).pieces(area, |piece, placed| {
                shape.pieces(whole, |own_piece, own| {
                    let first = sides.len();
                    let radius = region::build(own, placed, lip, |side| sides.push(side));
                    solids.push(Solid {
                        part: Part { rank: solid.rank, slot, piece, own_piece },
                        one_way: placed.one_way(one_way),
                        sides: first..sides.len(),
                        radius,
                        bounds: Region { sides: &sides[first..], radius }.bounds(),
                        is_settled: false,
                    });
                });
            });
        };
        self.space.fixed.near(records, area, &mut visit);
        if self.meets_moving_solids {
            self.space.moving.near(records, area, &mut visit);
            self.space.dynamic.near(records, area, &mut visit);
        }
    }

    #[inline]
    pub(super) fn region(&self, solid: &Solid) -> Region<'_> {
        Region { sides: &self.scratch.sides[solid.sides.clone()], radius: solid.radius }
    }

    /// Puts the mover somewhere, whatever is on the way.
    #[inline]
    pub fn place(&mut self, at: DVec2) {
        self.at = at;
        if !(self.covered.0.cmple(at) & at.cmple(self.covered.1)).all() {
            self.gather(at, at);
        }
        self.find_touches();
    }

    /// Call it after a change to which solids are passed through.
    pub(super) fn find_touches(&mut self) {
        let (at, tolerance) = (self.at, self.tolerance);
        self.scratch.touching.clear();
        for index in 0..self.scratch.solids.len() {
            let solid @ &Solid { part, one_way, bounds: (min, max), .. } =
                &self.scratch.solids[index];
            let is_open = (self.is_dropping && one_way.is_some())
                || (self.is_forced && self.is_character(part))
                || self.scratch.open.contains(&part);
            let is_near = !is_open && (at - max).max(min - at).max_element() <= tolerance.touch;
            let touch = if is_near { self.region(solid).touch(at, &tolerance) } else { None };
            self.scratch.solids[index].is_settled = is_open || touch.is_some();
            let Some(mut touch) = touch else { continue };
            if touch.depth() > tolerance.buried() {
                if one_way.is_some() {
                    continue;
                } else if let Some(normal) = self.squeeze {
                    touch = Touch::single(Surface { normal, amount: touch.depth() });
                }
            }
            let touching = Touching { part, one_way, touch };
            if touching.sides().next().is_some() {
                self.scratch.touching.push(touching);
            }
        }
        self.scratch.touching.sort_unstable_by_key(|touching| touching.part);
    }

    /// Whether nothing that the mover touches is in the way of a motion.
    #[inline]
    pub(super) fn is_free(&self, motion: DVec2) -> bool {
        self.scratch.touching.iter().all(|it| it.touch.allows(motion))
    }

    /// The fraction of a straight move that can be made.
    pub(super) fn sweep(&mut self, motion: DVec2) -> f64 {
        let (at, end) = (self.at, self.at + motion);
        let (min, max) = (at.min(end), at.max(end));
        if !self.is_free(motion) {
            return 0.0;
        }
        self.cover(min, max);
        self.first_hit(motion)
    }

    /// The fraction of a move at which it meets a solid that has been found, and is not yet touched.
    #[inline]
    pub(super) fn first_hit(&self, motion: DVec2) -> f64 {
        let (at, end) = (self.at, self.at + motion);
        let (min, max) = (at.min(end), at.max(end));
        let mut first = 1.0;
        for solid in &self.scratch.solids {
            if !solid.is_settled
                && (solid.bounds.0.cmple(max) & min.cmple(solid.bounds.1)).all()
                && let Some((fraction, touch)) = self.region(solid).hit(at, motion, &self.tolerance)
                && touch.sides().iter().any(|side| blocks(solid.one_way, side.normal))
            {
                first = f64::min(first, fraction);
            }
        }
        first
    }

    /// Goes as far as it can in a straight line, and gives the fraction.
    pub(super) fn travel(&mut self, motion: DVec2) -> f64 {
        let fraction = self.sweep(motion);
        if fraction > 0.0 && motion != DVec2::ZERO {
            self.place(self.at + motion * fraction);
        }
        fraction
    }

    /// Notes that the way goes through the mover's place.
    pub(super) fn mark_corner(&mut self) {
        self.scratch.corners.push(self.at);
    }
}
