//! Point and area queries.

use crate::grid::PackedCell;
use crate::hull::{Obstacle, Placed};
use crate::record::{Record, SENSOR};
use crate::{Body, BodyId, Cell, CollisionError, Space};
use glam::Vec2;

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

    pub(crate) fn admits(&self, record: &Record, slot: u32) -> bool {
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
    cell: PackedCell,
}

impl Found {
    pub(crate) fn new(record: &Record, slot: u32) -> Self {
        Self { body: record.id(slot), tag: record.tag, cell: PackedCell::NONE }
    }

    pub(crate) fn at(self, piece: u64) -> Self {
        Self { cell: PackedCell::of_piece(piece), ..self }
    }

    /// If the body is a tile map, the cell that was met. Of several, it is the deepest.
    pub fn cell(&self) -> Option<Cell> {
        self.cell.get()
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

impl Space {
    /// Makes queries fast. They are right without it, but check one by one the bodies that have
    /// been inserted or have moved far since. It is cheap enough to call before every query.
    #[inline]
    pub fn prepare_queries(&mut self) {
        self.moving.prepare(&mut self.records);
        self.dynamic.prepare(&mut self.records);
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
        self.find(Placed::of(area, position, rotation), filter, found, |depth| depth > 0.0);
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
        for index in self.indexes() {
            index.near(records, area.bounds(), |slot| {
                let record = &records[slot];
                if filter.admits(record, slot)
                    && let Some((way, [piece, _])) =
                        Obstacle::deepest(&area, &records.placed(record))
                    && deep(way.amount)
                {
                    found.push(Found::new(record, slot).at(piece));
                }
            });
        }
        found.sort_unstable_by_key(|found| records[found.body.slot].rank);
    }
}
