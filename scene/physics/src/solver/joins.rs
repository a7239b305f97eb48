//! Where two pieces of ground meet, each has a side and corners that are not on the surface. A body
//! that sinks in by a hair would catch on them. So a contact with one is moved to a side of the
//! piece that is in the open, or else left out.

use bluetick_collision::solver::Piece;
use bluetick_collision::{BodyId, Space};
use glam::Vec2;

/// The cosine of a degree. A normal that is nearer to a side's is that side's.
const ALONG_SIDE: f32 = 0.999_85;

// These are in units.
/// Pieces this near touch.
const TOUCH: f32 = 0.01;
/// How much of a side must be covered, each way from a contact.
const COVER: f32 = 0.04;
/// A side that is covered only in part catches bodies this near its ends.
const END: f32 = 0.1;
/// A contact is not moved to a side that it is further behind than this.
const DEEPEST: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Side {
    pub from: Vec2,
    direction: Vec2,
    length: f32,
    /// Out of the piece.
    pub normal: Vec2,
}

/// The sides of a convex hull.
pub fn sides(corners: &[Vec2]) -> impl Iterator<Item = Side> {
    corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(|(&from, &to)| {
        let (direction, length) = (to - from).normalize_and_length();
        (length > 0.0).then_some(Side { from, direction, length, normal: -direction.perp() })
    })
}

impl Side {
    fn along(self, point: Vec2) -> f32 {
        (point - self.from).dot(self.direction)
    }

    fn height(self, point: Vec2) -> f32 {
        (point - self.from).dot(self.normal)
    }

    fn at(self, along: f32) -> Vec2 {
        self.from + self.direction * along
    }
}

/// A piece of ground, as a body meets it.
pub struct Ground<'a> {
    pub space: &'a Space,
    /// The ground's and the mover's.
    pub bodies: (BodyId, BodyId),
    pub piece: &'a Piece,
    /// The piece's, in the world.
    pub corners: &'a [Vec2],
    pub unit: f32,
}

impl Ground<'_> {
    pub fn side_facing(&self, normal: Vec2) -> Option<Side> {
        sides(self.corners)
            .find(|it| self.piece.radius == 0.0 && it.normal.dot(normal) > ALONG_SIDE)
    }

    /// Whether a contact at a point of the piece is with what lies inside the ground as a whole.
    pub fn is_join(&self, point: Vec2, normal: Vec2) -> bool {
        if let Some(side) = self.side_facing(normal) {
            return self.is_covered(side, point);
        }
        let corners = self.corners.iter().filter(|_| self.piece.radius == 0.0);
        let corner = corners.max_by(|a, b| (**a - **b).dot(normal).total_cmp(&0.0));
        corner.is_some_and(|&corner| self.is_behind_another(corner, normal))
    }

    /// The shallowest way out for some points of a body, which has its middle on the outside.
    pub fn open_side(&self, points: &[Vec2], middle: Vec2) -> Option<Side> {
        let ways =
            sides(self.corners).filter(|side| side.height(middle) > 0.0).filter_map(|side| {
                let distances =
                    points.iter().filter_map(|&it| Some((self.distance(side, it)?, it)));
                let (distance, point) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
                (distance > -DEEPEST * self.unit && !self.is_covered(side, point))
                    .then_some((distance, side))
            });
        ways.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
    }

    /// How far a point is above a side, unless it is past an end.
    pub fn distance(&self, side: Side, point: Vec2) -> Option<f32> {
        let touch = TOUCH * self.unit;
        (-touch..=side.length + touch).contains(&side.along(point)).then(|| side.height(point))
    }

    /// In a room's corner the floor may run on under the wall, and must still hold what is pressed
    /// into it. So one covered point is not enough.
    fn is_covered(&self, side: Side, point: Vec2) -> bool {
        let [touch, cover, end] = [TOUCH, COVER, END].map(|it| it * self.unit);
        let (length, at) = (side.length, side.along(point));
        let inset = touch.min(length / 2.0);
        let is_covered = |at: f32| {
            let probe = side.at(at.clamp(inset, length - inset)) + side.normal * (touch / 2.0);
            self.any_beside(probe, |corners| holds(corners, probe, 0.0))
        };
        [at - cover, at + cover].into_iter().all(is_covered)
            && (at.min(length - at) < end || [0.0, length].into_iter().all(is_covered))
    }

    /// Whether ground that touches a corner goes on further in a direction.
    fn is_behind_another(&self, corner: Vec2, normal: Vec2) -> bool {
        let touch = TOUCH * self.unit;
        let is_ahead =
            |end: Vec2| (end - corner).dot(normal) > touch.max(0.02 * end.distance(corner));
        self.any_beside(corner, |corners| {
            holds(corners, corner, touch)
                || sides(corners).any(|side| {
                    corner.distance(side.at(side.along(corner).clamp(0.0, side.length))) <= touch
                        && (is_ahead(side.from) || is_ahead(side.at(side.length)))
                })
        })
    }

    fn any_beside(&self, point: Vec2, test: impl Fn(&[Vec2]) -> bool) -> bool {
        let ((ground, mover), mut any) = (self.bodies, false);
        let near = (point, TOUCH * self.unit);
        self.space.pieces_beside((ground, self.piece.number), mover, near, &mut |other| {
            let is_as_solid = other.one_way.is_none() || other.one_way == self.piece.one_way;
            any = any || (is_as_solid && other.radius == 0.0 && test(other.corners()));
        });
        any
    }
}

/// Whether a point is more than a depth inside a polygon.
fn holds(corners: &[Vec2], point: Vec2, depth: f32) -> bool {
    corners.len() > 2 && sides(corners).all(|side| side.height(point) < -depth)
}
