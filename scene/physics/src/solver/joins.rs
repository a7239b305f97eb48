//! Where two pieces of ground meet, each has a side and corners that are not on the surface. A body
//! that sinks in by a hair would catch on them, so contacts with them are left out.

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

/// Each side of a convex hull: its first corner, the way to its second, and its outward normal.
pub fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2, Vec2)> {
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .filter_map(|(&from, &to)| Some((from, to - from, -(to - from).try_normalize()?.perp())))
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
    /// Whether a contact at a point of the piece is with what lies inside the ground as a whole.
    pub fn is_join(&self, point: Vec2, normal: Vec2) -> bool {
        if self.piece.radius > 0.0 {
            return false;
        }
        match sides(self.corners).find(|side| side.2.dot(normal) > ALONG_SIDE) {
            Some(side) => self.is_covered(side, point),
            None => {
                let corners = self.corners.iter();
                let corner = corners.max_by(|a, b| (**a - **b).dot(normal).total_cmp(&0.0));
                corner.is_some_and(|&corner| self.is_behind_another(corner, normal))
            }
        }
    }

    /// In a room's corner the floor may run on under the wall, and must still hold what is pressed
    /// into it. So one covered point is not enough.
    fn is_covered(&self, (from, along, normal): (Vec2, Vec2, Vec2), point: Vec2) -> bool {
        let (direction, length) = along.normalize_and_length();
        let [touch, cover, end] = [TOUCH, COVER, END].map(|it| it * self.unit);
        let (inset, at) = (touch.min(length / 2.0), (point - from).dot(direction));
        let is_covered = |at: f32| {
            let probe = from + direction * at.clamp(inset, length - inset) + normal * (touch / 2.0);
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
                || sides(corners).any(|(from, along, _)| {
                    let part =
                        ((corner - from).dot(along) / along.length_squared()).clamp(0.0, 1.0);
                    corner.distance(from + along * part) <= touch
                        && (is_ahead(from) || is_ahead(from + along))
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
    corners.len() > 2 && sides(corners).all(|(from, _, normal)| (from - point).dot(normal) > depth)
}
