//! Ray casts.

use crate::aabb::Aabb;
use crate::hull::{Obstacle, Placed, Surface, blocks};
use crate::record::{Record, Records};
use crate::tree::Visitor;
use crate::{BodyId, Cell, Found, QueryFilter, Space, format1};
use glam::{DVec2, Vec2};

/// Where a ray met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    found: Found,
    point: Vec2,
    normal: Vec2,
    distance: f32,
    fraction: f32,
}

impl RayHit {
    /// The body.
    pub fn body(&self) -> BodyId {
        self.found.body()
    }

    /// The body's tag.
    pub fn tag(&self) -> u64 {
        self.found.tag()
    }

    /// If the body is a tile map, the cell.
    pub fn cell(&self) -> Option<Cell> {
        self.found.cell()
    }

    /// The place in the world.
    pub fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit direction out of the body there.
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// How far the point is from the ray's start.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// How far along the ray the point is, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }
}

impl Space {
    /// The first body on the line between two points; of two as near, the one inserted earlier.
    ///
    /// A ray that starts inside a body hits it at once, unless the body is one-way. A ray that is
    /// not finite hits nothing.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, filter: QueryFilter) -> Option<RayHit> {
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let area = Aabb::between(from, to);
        let (from, motion) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
        let mut ray = Ray { records: &self.records, filter, from, motion, area, first: None };
        self.fixed.search(&self.records, &mut ray);
        self.moving.search(&self.records, &mut ray);
        self.dynamic.search(&self.records, &mut ray);
        let (Surface { normal, amount }, slot, piece) = ray.first?;
        let (normal, piece) = match format1::applies() || amount == 0.0 {
            true => (normal, piece),
            false => (self.exposed_side(slot, from + motion * amount, motion, normal, filter))
                .unwrap_or((normal, piece)),
        };
        Some(RayHit {
            found: Found::new(&self.records[slot], slot).at(piece),
            point: (from + motion * amount).as_vec2(),
            normal: normal.as_vec2(),
            distance: (motion.length() * amount) as f32,
            fraction: amount as f32,
        })
    }

    /// At a corner, a ray can meet a side that lies against another body, as where tiles join.
    /// This gives the corner's other side then, and its piece.
    fn exposed_side(
        &self,
        slot: u32,
        point: DVec2,
        motion: DVec2,
        met: DVec2,
        filter: QueryFilter,
    ) -> Option<(DVec2, u64)> {
        let (records, record) = (&self.records, &self.records[slot]);
        let bounds = records.bounds(record);
        let scale = match records.placed(record).grid() {
            Some(grid) => point.abs().max_element() as f32 + grid.cell_size(),
            None => bounds.min.abs().max(bounds.max.abs()).max_element(),
        };
        let near = f64::from(scale * 4.0 * f32::EPSILON);
        let around = Placed::point(point).bounds().grown(near as f32);
        let mut other: Option<(u64, DVec2)> = None;
        records.placed(record).pieces(around, |number, piece| {
            for side in Obstacle::new(&Placed::point(point), piece).exits() {
                if side.amount.abs() <= near
                    && side.normal.dot(met) < 0.999
                    && side.normal.dot(motion) < 0.0
                    && blocks(piece.one_way(records.one_way(record)), side.normal)
                    && other.is_none_or(|(old, _)| number < old)
                {
                    other = Some((number, side.normal));
                }
            }
        });
        let is_covered = |side: DVec2, beside: DVec2| {
            let inwards = (side * side.dot(beside) - beside).normalize_or_zero();
            let probe = Placed::point(point + (side * 4.0 + inwards * 16.0) * near);
            let mut is_covered = false;
            for index in [&*self.fixed, &self.moving, &self.dynamic] {
                index.near(records, probe.bounds(), |slot| {
                    is_covered |= filter.admits(&records[slot], slot)
                        && Obstacle::deepest(&probe, &records.placed(&records[slot]))
                            .is_some_and(|(way, _)| way.amount > 0.0);
                });
            }
            is_covered
        };
        let (piece, other) = other?;
        (is_covered(met, other) && !is_covered(other, met)).then_some((other, piece))
    }
}

struct Ray<'a> {
    records: &'a Records,
    filter: QueryFilter,
    from: DVec2,
    motion: DVec2,
    /// Bounds the part of the ray that is still of interest.
    area: Aabb,
    /// With its body's slot, and its piece.
    first: Option<(Surface, u32, u64)>,
}

impl Ray<'_> {
    fn hit(&self, record: &Record) -> Option<(Surface, u64)> {
        let (one_way, point) = (self.records.one_way(record), Placed::point(self.from));
        let mut first: Option<(Surface, u64)> = None;
        self.records.placed(record).pieces_along(&point, self.motion, |number, piece| {
            let (obstacle, one_way) = (Obstacle::new(&point, piece), piece.one_way(one_way));
            let hit = match obstacle.nearest() {
                start if start.amount > 0.0 => {
                    one_way.is_none().then_some(Surface { amount: 0.0, ..start })
                }
                _ => obstacle.cast_ray(self.motion).filter(|hit| blocks(one_way, hit.normal)),
            };
            if let Some(hit) = hit
                && first.is_none_or(|(old, earlier)| (hit.amount, number) < (old.amount, earlier))
            {
                first = Some((hit, number));
            }
            hit.map(|hit| hit.amount)
        });
        first
    }
}

impl Visitor for Ray<'_> {
    #[inline]
    fn wants(&self, bounds: Aabb) -> bool {
        self.area.meets(bounds) && bounds.is_on_line(self.from, self.motion)
    }

    fn visit(&mut self, slot: u32) {
        let key = |(hit, slot, _): (Surface, u32, u64)| (hit.amount, self.records[slot].rank);
        if self.filter.admits(&self.records[slot], slot)
            && let Some((hit, piece)) = self.hit(&self.records[slot])
            && self.first.is_none_or(|first| key((hit, slot, piece)) < key(first))
        {
            self.first = Some((hit, slot, piece));
            // A little further, so that a body just as near is still tried.
            let end = self.from + self.motion * (hit.amount * 1.000_001);
            self.area = Aabb::between(self.from.as_vec2(), end.as_vec2());
        }
    }

    fn backwards(&self, first: Aabb, last: Aabb) -> bool {
        (last.min - first.min).as_dvec2().dot(self.motion) < 0.0
    }
}
