//! Contacts along the way that a swept body slid, and with bodies of several pieces.

use crate::aabb::Aabb;
use crate::contact::NOT_SWEPT;
use crate::hull::{Obstacle, Surface, blocks};
use crate::parts::{Overlap, is_join};
use crate::record::{Record, Records};
use crate::{BodyId, Space};
use glam::{DVec2, Vec2};

/// The most corners that are kept of one tick's slides. Later ones are cut across.
const CORNERS: usize = 16;

/// The places that a body has passed through in this tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Path {
    corners: [Vec2; CORNERS],
    len: usize,
}

impl Path {
    pub fn push(&mut self, corner: Vec2) {
        if self.corners[..self.len].last() != Some(&corner) {
            self.len = CORNERS.min(self.len + 1);
            self.corners[self.len - 1] = corner;
        }
    }
}

/// A body's whole way in this tick, which it is taken to travel at an even speed.
pub(crate) struct Route<'a> {
    start: DVec2,
    corners: &'a [Vec2],
    end: DVec2,
}

impl Route<'_> {
    fn points(&self) -> impl Iterator<Item = DVec2> + Clone {
        [self.start]
            .into_iter()
            .chain(self.corners.iter().map(|it| it.as_dvec2()))
            .chain([self.end])
    }

    fn legs(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.points().zip(self.points().skip(1))
    }

    fn length(&self) -> f64 {
        self.legs().map(|(from, to)| from.distance(to)).sum()
    }

    /// The place at a fraction of the way, and the fraction at which the leg that follows it ends.
    fn at(&self, fraction: f64) -> (DVec2, f64) {
        let (length, mut done) = (self.length(), 0.0);
        for (from, to) in self.legs() {
            let began = done / length;
            done += from.distance(to);
            let ended = done / length;
            if fraction < ended {
                return (from.lerp(to, (fraction - began) / (ended - began)), ended.min(1.0));
            }
        }
        (self.end, 1.0)
    }
}

impl Records {
    /// The way of a swept body that slid, unless that is straight.
    #[inline]
    pub fn bent_path(&self, record: &Record) -> Option<Route<'_>> {
        let path = self.paths.get(Self::path_key(record)?)?;
        let route = Route { corners: &path.corners[..path.len], ..self.straight_path(record) };
        (route.length() > route.start.distance(route.end) * (1.0 + 1e-7)).then_some(route)
    }

    fn straight_path(&self, record: &Record) -> Route<'static> {
        let end = record.position.as_dvec2();
        Route { start: end - self.sweep(record), corners: &[], end }
    }

    /// Bounds all that a body can meet in this tick.
    pub fn swept_bounds(&self, record: &Record) -> Aabb {
        let shape = self.placed(record);
        let straight = shape.swept_bounds(-self.sweep(record));
        let Some(route) = self.bent_path(record).filter(|_| straight.is_finite()) else {
            return straight;
        };
        route.points().map(|point| shape.at(point).bounds()).fold(straight, Aabb::union)
    }
}

impl Space {
    /// Where a body was at a [fraction](crate::Contact::fraction) of its latest move. One that is
    /// not swept is where it is now.
    pub fn position_at(&self, id: BodyId, fraction: f32) -> Option<Vec2> {
        let record = self.record(id)?;
        Some(match self.records.bent_path(record) {
            Some(route) => route.at(fraction.into()).0.as_vec2(),
            None => (self.sweep_start(id))
                .map_or(record.position, |start| start.lerp(record.position, fraction)),
        })
    }
}

/// The first meeting of two bodies as the first sees it, and the fraction of their ways.
pub(crate) fn meet(records: &Records, a: &Record, b: &Record) -> Option<(Overlap, f32)> {
    let reach = [a, b].map(|record| records.swept_bounds(record));
    if !(reach[0].meets(reach[1]) && reach[0].is_finite() && reach[1].is_finite()) {
        return None;
    }
    let (shape_a, shape_b) = (records.placed(a), records.placed(b));
    let overlap = |fraction| Some((Obstacle::contact(&shape_a, &shape_b)?, fraction));
    let routes = [a, b].map(|it| records.bent_path(it).unwrap_or(records.straight_path(it)));
    if routes.iter().all(|route| route.length() == 0.0) {
        return overlap(NOT_SWEPT);
    }
    // A slide grazes what it slides along, and that is no meeting.
    let slid = routes.iter().zip([&shape_a, &shape_b]).filter(|(it, _)| !it.corners.is_empty());
    let slop =
        slid.map(|(_, shape)| 2.0 * crate::region::Tolerance::of(shape).lip).fold(0.0, f64::max);

    let mut fraction = 0.0;
    while fraction < 1.0 {
        let [(from_a, end_a), (from_b, end_b)] = routes.each_ref().map(|route| route.at(fraction));
        let end = end_a.min(end_b);
        let motion = (routes[0].at(end).0 - from_a) - (routes[1].at(end).0 - from_b);
        let mut first: Option<(Surface, f64, [u64; 2])> = None;
        let (mover, other) = (shape_a.at(from_a), shape_b.at(from_b));
        Obstacle::each(&mover, &other, motion, |parts, [piece, part], obstacle| {
            let start = obstacle.nearest();
            let (hit, depth) = match start.amount > slop {
                true => (Surface { amount: 0.0, ..start }, start.amount),
                false => (obstacle.cast(motion, slop)?, slop),
            };
            // At a corner where cells join, it is the other side that is met.
            let beside = obstacle.exits().filter(|side| {
                let depth = side.amount - (motion * hit.amount).dot(side.normal);
                depth.abs() <= slop + 1e-6 && motion.dot(side.normal) < 0.0
            });
            let mut normals = [hit].into_iter().chain(beside).map(|side| side.normal);
            let normal = normals.find(|&normal| !is_join(&mover, &other, parts, normal))?;
            let hit = Surface { normal, ..hit };
            let is_met = motion.dot(hit.normal) < 0.0
                && blocks(piece.one_way(records.one_way(b)), hit.normal)
                && blocks(part.one_way(records.one_way(a)), -hit.normal);
            if is_met && first.is_none_or(|(old, _, at)| (hit.amount, parts) < (old.amount, at)) {
                first = Some((hit, depth, parts));
            }
            is_met.then_some(hit.amount)
        });
        if let Some((hit, depth, parts)) = first {
            let whole = (routes[0].end - from_a) - (routes[1].end - from_b);
            let beyond = |way: DVec2| (motion * hit.amount - way).dot(hit.normal);
            let amount = depth + beyond(whole).max(beyond(motion));
            let met = fraction + (end - fraction) * hit.amount;
            return Some(((Surface { amount, ..hit }, parts), met as f32));
        }
        fraction = end;
    }
    overlap(1.0)
}
