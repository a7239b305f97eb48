use crate::aabb::Aabb;
use crate::{Body, CollisionError};
use glam::{Affine2, Vec2};

/// The corners of a polygon, turning from x towards y, or the two ends of a capsule.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    points: [Vec2; Body::MAX_POINTS],
    len: usize,
}

/// A corner that turns by less than this many radians is a point on a straight side.
const STRAIGHT: f64 = 1e-5;

impl Outline {
    pub fn points(&self) -> &[Vec2] {
        &self.points[..self.len]
    }

    fn push(&mut self, point: Vec2) {
        self.points[self.len] = point;
        self.len += 1;
    }

    /// The corners must be convex already, and in order.
    pub fn from_corners(corners: &[Vec2]) -> Self {
        let mut outline = Self::default();
        corners.iter().for_each(|&corner| outline.push(corner));
        outline
    }

    pub fn from_box(Aabb { min, max }: Aabb) -> Self {
        Self::from_corners(&[min, max.with_y(min.y), max, min.with_y(max.y)])
    }

    pub fn bounds(&self) -> Aabb {
        self.points().iter().fold(Aabb::EMPTY, |all, &point| all.union(Aabb::between(point, point)))
    }

    pub fn transformed(mut self, transform: Affine2) -> Self {
        let points = &mut self.points[..self.len];
        points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
        if transform.matrix2.determinant() < 0.0 {
            points.reverse();
        }
        self
    }

    pub fn polygon(points: &[Vec2]) -> Result<Self, CollisionError> {
        let points = match points {
            [first, .., last] if first == last => &points[..points.len() - 1],
            _ => points,
        };
        if points.len() > Body::MAX_POINTS {
            return Err(CollisionError::TooManyPoints(points.len()));
        }
        if !points.iter().all(|point| point.is_finite()) {
            return Err(CollisionError::NotFinite("polygon"));
        }
        let mut distinct = Self::default();
        for (i, &point) in points.iter().enumerate() {
            if point != points[(i + 1) % points.len()] {
                distinct.push(point);
            }
        }
        if distinct.turns().all(|(_, sine, _)| sine.abs() <= STRAIGHT) {
            return Err(CollisionError::EmptyPolygon);
        }
        let winding: f64 = distinct.turns().map(|(_, sin, cos)| libm::atan2(sin, cos)).sum();
        if winding < 0.0 {
            distinct.points[..distinct.len].reverse();
        }
        distinct.corners()
    }

    /// Each point, with the sine and cosine of the turn made there.
    fn turns(&self) -> impl Iterator<Item = (Vec2, f64, f64)> {
        let at = |i: usize| self.points[i % self.len].as_dvec2();
        (0..self.len).map(move |i| {
            let arriving = (at(i) - at(i + self.len - 1)).normalize();
            let leaving = (at(i + 1) - at(i)).normalize();
            (self.points[i], arriving.perp_dot(leaving), arriving.dot(leaving))
        })
    }

    fn corners(&self) -> Result<Self, CollisionError> {
        let (mut corners, mut turned) = (Self::default(), 0.0);
        for (point, sine, cosine) in self.turns() {
            turned += libm::atan2(sine, cosine).abs();
            // A star turns the same way at every point, but goes round more than once.
            if sine < -STRAIGHT || turned > std::f64::consts::TAU + 0.01 {
                return Err(CollisionError::ConcavePolygon(point));
            }
            if sine > STRAIGHT || cosine < 0.0 {
                corners.push(point);
            }
        }
        Ok(corners)
    }
}
