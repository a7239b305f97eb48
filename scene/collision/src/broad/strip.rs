//! A long thin body on a slant fills little of its box, so a search follows the strip that it lies in.

use crate::record::{PLAIN, Record, Records};
use glam::DVec2;

/// The points whose dot product with `normal` is between two bounds.
pub(super) struct Strip {
    normal: DVec2,
    bounds: [f64; 2],
}

impl Strip {
    /// For a convex body that is not being swept, and is not nearly level.
    pub fn of(records: &Records, body: &Record) -> Option<Self> {
        let placed = Some(body).filter(|it| !it.has(PLAIN)).map(|it| records.placed(it))?;
        if placed.parts.is_some() || records.sweep(body) != DVec2::ZERO {
            return None;
        }
        let (mut first, mut along) = (None, DVec2::ZERO);
        placed.corners(|corner| {
            let way = corner - *first.get_or_insert(corner);
            along = if way.length_squared() > along.length_squared() { way } else { along };
        });
        let normal = along.try_normalize()?.perp();
        let mut bounds = [f64::INFINITY, f64::NEG_INFINITY];
        placed.corners(|corner| {
            let across = (placed.position + corner).dot(normal);
            bounds = [bounds[0].min(across - placed.radius), bounds[1].max(across + placed.radius)];
        });
        (normal.x.abs() > 0.01).then_some(Self { normal, bounds })
    }

    /// The least and greatest x that it has between two heights.
    pub fn across(&self, heights: [f64; 2]) -> [f64; 2] {
        let x = |y: f64| self.bounds.map(|bound| (bound - y * self.normal.y) / self.normal.x);
        let xs = heights.into_iter().flat_map(x);
        xs.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], x| [least.min(x), most.max(x)])
    }
}
