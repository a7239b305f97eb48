//! Shape casts.

use crate::hull::{Placed, blocks};
use crate::region::{Region, Sides, Tolerance, Touch};
use crate::{Body, BodyId, Cell, CollisionError, Found, QueryFilter, Space};
use glam::{DVec2, Vec2};

/// Where a moving shape met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeHit {
    found: Found,
    position: Vec2,
    normal: Vec2,
    distance: f32,
    fraction: f32,
}

impl ShapeHit {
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

    /// Where the shape is as it touches the body.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The unit direction out of the body there.
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// How far the shape went.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// How much of its way the shape went, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }
}

#[derive(Clone, Copy)]
struct Hit {
    fraction: f64,
    normal: DVec2,
    /// Whether it is on a corner, whose side may lie against another body.
    is_corner: bool,
    order: [u64; 3],
    slot: u32,
}

impl Space {
    /// The first body that the shape of `shape` meets as it moves between two places; of two as
    /// near, the one inserted earlier. Fails if [`Body::check`] does.
    ///
    /// A shape that only slides along a body does not hit it, even where tiles join. One that
    /// starts inside a body hits it at once, unless the body is one-way. A move that is not finite
    /// hits nothing.
    ///
    /// ```
    /// use bluetick_collision::{Body, QueryFilter, Space, Vec2};
    ///
    /// let mut space = Space::new();
    /// space.insert(Body::rect(Vec2::new(100.0, 10.0)).fixed(), Vec2::new(0.0, 50.0), 0.0, 0)?;
    /// let (ball, below) = (Body::circle(5.0), Vec2::new(0.0, 100.0));
    /// let hit = space.cast_shape(&ball, Vec2::ZERO, 0.0, below, QueryFilter::new())?;
    /// assert_eq!(hit.map(|hit| hit.position()), Some(Vec2::new(0.0, 40.0)));
    /// # Ok::<(), bluetick_collision::CollisionError>(())
    /// ```
    pub fn cast_shape(
        &self,
        shape: &Body,
        from: Vec2,
        rotation: f32,
        to: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<ShapeHit>, CollisionError> {
        shape.check()?;
        let (shape, motion) = (Placed::of(shape, from, rotation), to.as_dvec2() - from.as_dvec2());
        let (records, tolerance) = (&self.records, Tolerance::of(&shape));
        let (area, mut sides) = (shape.swept_bounds(motion), Sides::default());
        let mut first = [None::<Hit>; 2];
        let mut visit = |slot: u32| {
            let record = &records[slot];
            if !filter.admits(record, slot) {
                return;
            }
            records.placed(record).pieces_along(&shape, motion, |theirs, piece| {
                let (one_way, mut met) = (piece.one_way(records.one_way(record)), None::<f64>);
                shape.pieces(piece.swept_bounds(-motion), |own, part| {
                    let region = Region::new(part, piece, tolerance.lip, &mut sides);
                    let Some((fraction, touch, normal)) = meet(region, motion, &tolerance, one_way)
                    else {
                        return;
                    };
                    let (is_corner, order) =
                        (touch.sides().len() > 1, [record.rank.into(), theirs, own]);
                    let best = &mut first[usize::from(is_corner)];
                    if best.is_none_or(|old| (fraction, order) < (old.fraction, old.order)) {
                        *best = Some(Hit { fraction, normal, is_corner, order, slot });
                    }
                    met = Some(met.map_or(fraction, |it| it.min(fraction)));
                });
                // A side that is met just after a corner comes before it.
                met.map(|fraction| fraction + tolerance.lip / motion.length())
            });
        };
        self.fixed.near(records, area, &mut visit);
        self.moving.near(records, area, &mut visit);
        self.dynamic.near(records, area, &mut visit);

        let length = motion.length();
        let late = |hit: &Hit| hit.fraction * length + f64::from(hit.is_corner) * tolerance.lip;
        let first = first.into_iter().flatten().min_by(|a, b| late(a).total_cmp(&late(b)));
        Ok(first.map(|hit| ShapeHit {
            found: Found::new(&records[hit.slot], hit.slot).at(hit.order[1]),
            position: (shape.position + motion * hit.fraction).as_vec2(),
            normal: hit.normal.as_vec2(),
            distance: (length * hit.fraction) as f32,
            fraction: hit.fraction as f32,
        }))
    }
}

fn meet(
    region: Region,
    motion: DVec2,
    tolerance: &Tolerance,
    one_way: Option<DVec2>,
) -> Option<(f64, Touch, DVec2)> {
    let (fraction, touch) = match region.touch(DVec2::ZERO, tolerance) {
        Some(touch) if touch.depth() > tolerance.buried() => {
            one_way.is_none().then_some((0.0, touch))
        }
        Some(touch) => (!touch.allows(motion)).then_some((0.0, touch)),
        None => region.hit(DVec2::ZERO, motion, tolerance),
    }?;
    let side = touch.sides().iter().find(|side| blocks(one_way, side.normal))?;
    Some((fraction, touch, side.normal))
}
