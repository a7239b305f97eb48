//! Geometry for every pair of shapes.
//!
//! Each shape is a convex hull with a radius, and so is the set of moves of one shape that make it
//! overlap another (their Minkowski difference). An overlap is then a point in that one shape, and
//! a sweep is a ray. It is all in `f64`, so that huge and distant bodies lose nothing to rounding.

use crate::Body;
use crate::aabb::Aabb;
use crate::outline::Outline;
use crate::parts::Parts;
use crate::record::Kind;
use glam::{DVec2, Vec2};

/// A shape at a place.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub position: DVec2,
    /// The cosine and sine of the rotation.
    pub turn: DVec2,
    pub offset: DVec2,
    pub half: DVec2,
    pub radius: f64,
    pub outline: Option<&'a Outline>,
    /// With these, `outline` only bounds the shape.
    pub parts: Option<&'a Parts>,
    /// Whether it is a piece of a one-way cell.
    pub is_one_way: bool,
}

impl<'a> Placed<'a> {
    pub fn new(
        kind: Kind,
        half: Vec2,
        radius: f32,
        outline: Option<&'a Outline>,
        offset: Vec2,
        rotation: f32,
    ) -> Self {
        let upright = kind == Kind::Rect || (kind == Kind::Circle && offset == Vec2::ZERO);
        let (sin, cos) = match upright || rotation == 0.0 {
            true => (0.0, 1.0),
            false => libm::sincosf(rotation),
        };
        Self {
            position: DVec2::ZERO,
            turn: Vec2::new(cos, sin).as_dvec2(),
            offset: offset.as_dvec2(),
            half: half.as_dvec2(),
            radius: radius.into(),
            outline,
            parts: None,
            is_one_way: false,
        }
    }

    pub fn of(body: &'a Body, position: Vec2, rotation: f32) -> Self {
        Self::new(body.kind, body.half, body.radius, body.outline.as_ref(), body.offset, rotation)
            .made_of(body.parts.as_ref())
            .at(position.as_dvec2())
    }

    pub fn made_of(self, parts: Option<&'a Parts>) -> Self {
        Self { parts, ..self }
    }

    /// The centre and half size of the hull, if that is an upright box or a point.
    #[inline]
    pub fn upright_box(&self) -> Option<(DVec2, DVec2)> {
        (self.outline.is_none() && self.turn == DVec2::X)
            .then(|| (self.position + self.offset, self.half))
    }

    pub fn point(at: DVec2) -> Self {
        Self::new(Kind::Circle, Vec2::ZERO, 0.0, None, Vec2::ZERO, 0.0).at(at)
    }

    pub fn at(self, position: DVec2) -> Self {
        Self { position, ..self }
    }

    /// Visits the hull's corners in order, relative to the position.
    #[inline]
    pub fn corners(&self, mut visit: impl FnMut(DVec2)) {
        let mut visit = |point: DVec2| visit(self.turn.rotate(point + self.offset));
        let DVec2 { x, y } = self.half;
        match self.outline {
            Some(outline) => outline.points().iter().for_each(|point| visit(point.as_dvec2())),
            None if self.half == DVec2::ZERO => visit(DVec2::ZERO),
            None => [(-x, -y), (x, -y), (x, y), (-x, y)].into_iter().for_each(|p| visit(p.into())),
        }
    }

    pub fn bounds(&self) -> Aabb {
        self.swept_bounds(DVec2::ZERO)
    }

    /// The bounds of the shape all along a move; not finite if anything about it is not.
    pub fn swept_bounds(&self, motion: DVec2) -> Aabb {
        if !(self.position + self.turn + motion).is_finite() {
            return Aabb::EMPTY;
        }
        let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        self.corners(|corner| (min, max) = (min.min(corner), max.max(corner)));
        Aabb {
            min: (self.position + (min - self.radius + motion.min(DVec2::ZERO))).as_vec2(),
            max: (self.position + (max + self.radius + motion.max(DVec2::ZERO))).as_vec2(),
        }
    }

    /// The distinct corners times `sign`, starting from the one with the least y, then x.
    fn ring(&self, sign: f64, points: &mut [DVec2; Body::MAX_POINTS]) -> usize {
        let mut len = 0;
        self.corners(|corner| {
            let corner = corner * sign;
            if len == 0 || (corner != points[len - 1] && corner != points[0]) {
                points[len] = corner;
                len += 1;
            }
        });
        let key = |i: usize| (points[i].y, points[i].x);
        let first = (1..len).fold(0, |least, i| if key(i) < key(least) { i } else { least });
        points[..len].rotate_left(first);
        len
    }
}

/// The moves of one shape that leave it overlapping another.
pub(crate) struct Obstacle {
    points: [DVec2; 2 * Body::MAX_POINTS],
    len: usize,
    pub radius: f64,
}

/// A way out of an obstacle, or the surface that a move met.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    /// Points out of the obstacle.
    pub normal: DVec2,
    /// The depth of an overlap, or the fraction of a move.
    pub amount: f64,
}

impl Obstacle {
    pub fn new(mover: &Placed, other: &Placed) -> Self {
        let mut rings = [[DVec2::ZERO; Body::MAX_POINTS]; 2];
        let [a, b] = &mut rings;
        let (a_len, b_len) = (other.ring(1.0, a), mover.ring(-1.0, b));
        let (a, b) = (&a[..a_len], &b[..b_len]);
        let at = |ring: &[DVec2], i: usize| ring[if i < ring.len() { i } else { 0 }];
        let edges = |ring: &[DVec2]| if ring.len() == 1 { 0 } else { ring.len() };
        let second_half = |edge: DVec2| (edge.y, edge.x) < (0.0, 0.0);

        let points = [DVec2::ZERO; 2 * Body::MAX_POINTS];
        let mut sum = Self { points, len: 0, radius: mover.radius + other.radius };
        let (shift, mut i, mut j) = (other.position - mover.position, 0, 0);
        // Both rings' edges, merged in order of angle.
        loop {
            sum.points[sum.len] = at(a, i) + at(b, j) + shift;
            sum.len += 1;
            let (u, v) = (at(a, i + 1) - at(a, i), at(b, j + 1) - at(b, j));
            let lead = match (i < edges(a), j < edges(b)) {
                (true, true) if second_half(u) == second_half(v) => u.perp_dot(v),
                (true, true) if second_half(v) => 1.0,
                (true, false) => 1.0,
                _ => -1.0,
            };
            i += usize::from(lead >= 0.0);
            j += usize::from(lead <= 0.0 || lead.is_nan());
            if i >= edges(a) && j >= edges(b) {
                return sum;
            }
        }
    }

    pub fn first_corner(&self) -> DVec2 {
        self.points[0]
    }

    /// Each side's two ends and outward normal.
    pub fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2, DVec2)> {
        let points = &self.points[..self.len];
        points.iter().zip(points[1..].iter().chain(points)).filter_map(|(&from, &to)| {
            let length = from.distance(to);
            (length > 0.0).then(|| (from, to, (from - to).perp() / length))
        })
    }

    /// The way out through each side.
    pub fn exits(&self) -> impl Iterator<Item = Surface> {
        self.sides()
            .map(|(from, _, normal)| Surface { normal, amount: from.dot(normal) + self.radius })
    }

    /// The shortest way out. Its depth is not positive if the shapes do not overlap.
    pub fn nearest(&self) -> Surface {
        let (mut side, mut inside) = (Surface { normal: DVec2::NEG_X, amount: f64::MAX }, true);
        let mut corner = self.points[0];
        for (from, to, normal) in self.sides() {
            let depth = from.dot(normal);
            let beside = from.dot(to - from) <= 0.0 && to.dot(to - from) >= 0.0;
            if beside && (depth < 0.0 || (depth == 0.0 && self.len == 2)) {
                return Surface { normal, amount: depth + self.radius };
            }
            inside &= depth >= 0.0;
            if depth < side.amount {
                side = Surface { normal, amount: depth };
            }
            if from.length_squared() < corner.length_squared() {
                corner = from;
            }
        }
        if inside && self.len > 2 && side.amount < f64::MAX {
            return Surface { amount: side.amount + self.radius, ..side };
        }
        let distance = corner.length();
        let normal = if distance > 0.0 { -corner / distance } else { side.normal };
        Surface { normal, amount: self.radius - distance }
    }

    /// Where a move that starts outside first goes more than `slop` deep.
    pub fn cast(&self, motion: DVec2, slop: f64) -> Option<Surface> {
        self.meet(motion, slop, false)
    }

    /// Where a ray first reaches the surface. Running along a side counts, or it could pass down
    /// the join between two tiles.
    pub fn cast_ray(&self, motion: DVec2) -> Option<Surface> {
        self.meet(motion, 0.0, true)
    }

    fn meet(&self, motion: DVec2, slop: f64, touching: bool) -> Option<Surface> {
        let radius = self.radius - slop;
        if radius <= 0.0 && self.len > 2 {
            return self.meet_sharp(motion, radius, touching);
        }
        let radius = radius.max(0.0);
        let sides = self.sides().filter_map(|(from, to, normal)| {
            let (speed, gap) = (-motion.dot(normal), -from.dot(normal) - radius);
            let along = (motion * (gap / speed) - from).dot(to - from);
            let met = speed > 0.0 && (0.0..=from.distance_squared(to)).contains(&along);
            met.then_some(Surface { normal, amount: gap / speed })
        });
        let corners = self.points[..self.len].iter().filter_map(|&corner| {
            let length = motion.length();
            let direction = motion / length;
            let aside = direction.perp_dot(corner);
            let half_chord = (radius * radius - aside * aside).sqrt();
            let normal = -(direction * half_chord + direction.perp() * aside) / radius;
            let amount = (direction.dot(corner) - half_chord) / length;
            (half_chord > 0.0).then_some(Surface { normal, amount })
        });
        // A move that starts on the surface may find it a rounding error behind.
        let within = |hit: &Surface| hit.amount * motion.length() >= -1e-9 * radius;
        let hits = sides.chain(corners).filter(within);
        let first =
            hits.reduce(|first, hit| if hit.amount < first.amount { hit } else { first })?;
        let amount = if first.amount > 0.0 { first.amount } else { 0.0 };
        (amount < 1.0 || (touching && amount == 1.0)).then_some(Surface { amount, ..first })
    }

    fn meet_sharp(&self, motion: DVec2, grown: f64, touching: bool) -> Option<Surface> {
        let (mut enter, mut leave) = (Surface { normal: DVec2::ZERO, amount: f64::MIN }, 1.0_f64);
        for (from, _, normal) in self.sides() {
            let (speed, gap) = (-motion.dot(normal), -from.dot(normal) - grown);
            if speed > 0.0 && gap / speed > enter.amount {
                enter = Surface { normal, amount: gap / speed };
            } else if speed < 0.0 {
                leave = leave.min(gap / speed);
            } else if speed == 0.0 && (gap > 0.0 || (gap == 0.0 && !touching)) {
                return None;
            }
        }
        let met = (0.0..leave).contains(&enter.amount)
            || (touching && enter.amount == leave && leave > 0.0);
        met.then_some(enter)
    }
}

/// Whether a surface stops things, on a body that may be one-way.
pub(crate) fn blocks(one_way: Option<DVec2>, normal: DVec2) -> bool {
    one_way.is_none_or(|facing| facing.dot(normal) > 0.5)
}
