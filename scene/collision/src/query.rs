//! Point, area and ray queries.

use crate::aabb::Aabb;
use crate::hull::{Obstacle, Placed, Surface, blocks};
use crate::record::{Record, Records, SENSOR};
use crate::tree::Visitor;
use crate::{Body, BodyId, CollisionError, Space};
use glam::{DVec2, Vec2};

/// Which bodies a query may find. The default is those on any layer, sensors included.
///
/// ```
/// use bluetick_collision::{Body, QueryFilter, Space, Vec2};
///
/// let mut space = Space::new();
/// let guard = space.insert(Body::circle(8.0), Vec2::ZERO, 0.0, 1)?;
/// space.insert(Body::circle(8.0), Vec2::new(50.0, 0.0), 0.0, 2)?;
/// let seen = space.cast_ray(Vec2::ZERO, Vec2::new(100.0, 0.0), QueryFilter::new().except(guard));
/// assert_eq!(seen.map(|hit| (hit.tag(), hit.distance())), Some((2, 42.0)));
/// # Ok::<(), bluetick_collision::CollisionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct QueryFilter {
    mask: u32,
    except: Option<BodyId>,
    sensors: bool,
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

impl QueryFilter {
    /// Lets through every body that is on a layer.
    pub const fn new() -> Self {
        Self { mask: u32::MAX, except: None, sensors: true }
    }

    /// Lets through only bodies on one of these layers. Their own masks do not matter.
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Leaves out one body, such as the one that is asking.
    pub const fn except(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }

    /// Whether to let sensors through.
    pub const fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    fn admits(&self, record: &Record, slot: u32) -> bool {
        record.layers & self.mask != 0
            && self.except != Some(record.id(slot))
            && (self.sensors || !record.has(SENSOR))
    }
}

/// A body that a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    body: BodyId,
    tag: u64,
}

impl Found {
    pub(crate) fn new(record: &Record, slot: u32) -> Self {
        Self { body: record.id(slot), tag: record.tag }
    }

    /// The body.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The body's tag.
    pub fn tag(&self) -> u64 {
        self.tag
    }
}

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
        self.found.body
    }

    /// The body's tag.
    pub fn tag(&self) -> u64 {
        self.found.tag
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
    /// Makes queries fast. They are right without it, but check one by one the bodies that have
    /// been inserted or have moved far since. It is cheap enough to call before every query.
    #[inline]
    pub fn prepare_queries(&mut self) {
        self.moving.prepare(&mut self.records);
        self.fixed.prepare(&mut self.records);
    }

    /// Replaces `found` with the bodies that a point is in or on the edge of, in order of
    /// insertion.
    pub fn find_at_point(&self, point: Vec2, filter: QueryFilter, found: &mut Vec<Found>) {
        self.find(Placed::point(point.as_dvec2()), filter, found, |depth| depth >= 0.0);
    }

    /// Replaces `found` with the bodies that overlap the shape of `area` at a place, in order of
    /// insertion. Fails, leaving `found` empty, if [`Body::check`] does.
    pub fn find_in_area(
        &self,
        area: &Body,
        position: Vec2,
        rotation: f32,
        filter: QueryFilter,
        found: &mut Vec<Found>,
    ) -> Result<(), CollisionError> {
        found.clear();
        area.check()?;
        let outline = area.outline.as_ref();
        let shape = Placed::new(area.kind, area.half, area.radius, outline, area.offset, rotation);
        self.find(shape.at(position.as_dvec2()), filter, found, |depth| depth > 0.0);
        Ok(())
    }

    fn find(
        &self,
        area: Placed,
        filter: QueryFilter,
        found: &mut Vec<Found>,
        deep: fn(f64) -> bool,
    ) {
        found.clear();
        let records = &self.records;
        for index in [&self.moving, &self.fixed] {
            index.near(records, area.bounds(), |slot| {
                let record = &records[slot];
                if filter.admits(record, slot)
                    && deep(Obstacle::new(&area, &records.placed(record)).nearest().amount)
                {
                    found.push(Found::new(record, slot));
                }
            });
        }
        found.sort_unstable_by_key(|found| records[found.body.slot].rank);
    }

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
        let (Surface { normal, amount }, slot) = ray.first?;
        Some(RayHit {
            found: Found::new(&self.records[slot], slot),
            point: (from + motion * amount).as_vec2(),
            normal: normal.as_vec2(),
            distance: (motion.length() * amount) as f32,
            fraction: amount as f32,
        })
    }
}

struct Ray<'a> {
    records: &'a Records,
    filter: QueryFilter,
    from: DVec2,
    motion: DVec2,
    /// Bounds the part of the ray that is still of interest.
    area: Aabb,
    first: Option<(Surface, u32)>,
}

impl Ray<'_> {
    fn hit(&self, record: &Record) -> Option<Surface> {
        let obstacle = Obstacle::new(&Placed::point(self.from), &self.records.placed(record));
        let (one_way, start) = (self.records.one_way(record), obstacle.nearest());
        if start.amount > 0.0 {
            return one_way.is_none().then_some(Surface { amount: 0.0, ..start });
        }
        obstacle.cast_ray(self.motion).filter(|hit| blocks(one_way, hit.normal))
    }
}

impl Visitor for Ray<'_> {
    #[inline]
    fn wants(&self, bounds: Aabb) -> bool {
        self.area.meets(bounds) && bounds.is_on_line(self.from, self.motion)
    }

    fn visit(&mut self, slot: u32) {
        let key = |(hit, slot): (Surface, u32)| (hit.amount, self.records[slot].rank);
        if self.filter.admits(&self.records[slot], slot)
            && let Some(hit) = self.hit(&self.records[slot])
            && self.first.is_none_or(|first| key((hit, slot)) < key(first))
        {
            self.first = Some((hit, slot));
            // A little further, so that a body just as near is still tried.
            let end = self.from + self.motion * (hit.amount * 1.000_001);
            self.area = Aabb::between(self.from.as_vec2(), end.as_vec2());
        }
    }

    fn backwards(&self, first: Aabb, last: Aabb) -> bool {
        (last.min - first.min).as_dvec2().dot(self.motion) < 0.0
    }
}
