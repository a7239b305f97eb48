//! A long thin body on a slant fills little of its box, so a search follows the strip that it lies in.

use crate::aabb::Aabb;
use crate::hull::Placed;
use crate::record::{PLAIN, Record, Records};
use glam::DVec2;

/// A body of more pieces than this counts as the box round them.
const MOST_PIECES: usize = 8;

/// The points whose dot product with `normal` is between two bounds.
pub(super) struct Strip {
    pub normal: DVec2,
    pub bounds: [f64; 2],
}

impl Strip {
    /// Along a body that is not being swept, and is not nearly level.
    pub fn of(records: &Records, body: &Record) -> Option<Self> {
        if body.has(PLAIN) || is_swept(records, body) {
            return None;
        }
        let (mut first, mut along) = (None, DVec2::ZERO);
        corners(&records.placed(body), |corner, _| {
            let way = corner - *first.get_or_insert(corner);
            along = if way.length_squared() > along.length_squared() { way } else { along };
        });
        let normal = along.try_normalize()?.perp();
        (normal.x.abs() > 0.01).then(|| Self::round(records, body, normal))
    }

    /// Holds all that any finite body can meet in this tick.
    pub fn round(records: &Records, body: &Record, normal: DVec2) -> Self {
        let mut bounds = [f64::INFINITY, f64::NEG_INFINITY];
        let mut hold = |point: DVec2, radius: f64| {
            // A little over, as plain bodies are measured in `f32`.
            let reach = radius + (point.abs().max_element() + radius) * 1e-6;
            let across = point.dot(normal);
            bounds = [bounds[0].min(across - reach), bounds[1].max(across + reach)];
        };
        if is_swept(records, body) {
            let Aabb { min, max } = records.swept_bounds(body);
            for corner in [min, max, min.with_x(max.x), max.with_x(min.x)] {
                hold(corner.as_dvec2(), 0.0);
            }
        } else {
            corners(&records.placed(body), hold);
        }
        Self { normal, bounds }
    }

    /// The least and greatest x that it has between two heights.
    pub fn across(&self, heights: [f64; 2]) -> [f64; 2] {
        let x = |y: f64| self.bounds.map(|bound| (bound - y * self.normal.y) / self.normal.x);
        let xs = heights.into_iter().flat_map(x);
        xs.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], x| [least.min(x), most.max(x)])
    }

    pub fn meets(&self, area: Aabb) -> bool {
        let [least, most] = self.across([area.min.y, area.max.y].map(f64::from));
        least <= area.max.x.into() && most >= area.min.x.into()
    }
}

fn is_swept(records: &Records, body: &Record) -> bool {
    records.sweep(body) != DVec2::ZERO || records.bent_path(body).is_some()
}

/// Visits corners in the world, each with the radius round it.
fn corners(placed: &Placed, mut visit: impl FnMut(DVec2, f64)) {
    let mut visit = |it: Placed| it.corners(|corner| visit(it.position + corner, it.radius));
    match placed.parts.map_or(0, |parts| parts.outlines().len()) {
        count @ 1..=MOST_PIECES => (0..count as u64).for_each(|number| visit(placed.piece(number))),
        _ => visit(*placed),
    }
}
