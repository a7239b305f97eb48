//! Bodies as polygons, for casting shadows and for a debugger.

use crate::aabb::Aabb;
use crate::hull::Placed;
use crate::record::{Kind, SENSOR};
use crate::{Found, QueryFilter, Space};
use glam::Vec2;

/// The sides of the polygon that stands for a round body.
const SIDES: usize = 16;

impl Space {
    /// Visits the convex pieces in an area that are not one-way. `adjust` gives how far each body
    /// is to be moved and turned first, or `None` to leave it out.
    #[doc(hidden)]
    pub fn silhouettes(
        &self,
        [min, max]: [Vec2; 2],
        filter: QueryFilter,
        adjust: &dyn Fn(Found) -> Option<(Vec2, f32)>,
        visit: &mut dyn FnMut(&[Vec2]),
    ) {
        let (records, area) = (&self.records, Aabb { min, max });
        for index in self.indexes() {
            index.near(records, area, |slot| {
                let record = &records[slot];
                if filter.admits(record, slot)
                    && records.one_way(record).is_none()
                    && let Some((shift, turn)) = adjust(Found::new(record, slot))
                {
                    let mut body = records.placed(record);
                    body.position += shift.as_dvec2();
                    if turn != 0.0 && record.kind != Kind::Rect {
                        body.turn = body.turn.rotate(Vec2::from_angle(turn).as_dvec2());
                    }
                    body.pieces(area, |_, piece| {
                        if !piece.is_one_way {
                            trace(piece, visit);
                        }
                    });
                }
            });
        }
    }

    /// Each piece of each body in an area, with whether it is a sensor.
    #[doc(hidden)]
    pub fn outlines(&self, [min, max]: [Vec2; 2], visit: &mut dyn FnMut(&[Vec2], bool)) {
        let (records, area) = (&self.records, Aabb { min, max });
        for index in self.indexes() {
            index.near(records, area, |slot| {
                let is_sensor = records[slot].has(SENSOR);
                let body = records.placed(&records[slot]);
                body.pieces(area, |_, piece| trace(piece, &mut |it| visit(it, is_sensor)));
            });
        }
    }
}

impl crate::Body {
    /// Each of its pieces, in this place.
    #[doc(hidden)]
    pub fn outlines(&self, position: Vec2, rotation: f32, visit: &mut dyn FnMut(&[Vec2])) {
        let body = Placed::of(self, position, rotation);
        body.pieces(body.bounds(), |_, piece| trace(piece, visit));
    }
}

fn trace(piece: &Placed, visit: &mut dyn FnMut(&[Vec2])) {
    let (mut hull, mut count) = ([Vec2::ZERO; crate::Body::MAX_POINTS], 0);
    piece.corners(|corner| {
        hull[count] = (piece.position + corner).as_vec2();
        count += 1;
    });
    match piece.radius as f32 {
        0.0 => visit(&hull[..count]),
        radius => visit(&std::array::from_fn::<_, SIDES, _>(|side| {
            let way = Vec2::from_angle((side as f32 + 0.5) * std::f32::consts::TAU / SIDES as f32);
            let farthest = hull[..count].iter().max_by(|a, b| (**a - **b).dot(way).total_cmp(&0.0));
            farthest.copied().unwrap_or_default() + way * radius
        })),
    }
}
