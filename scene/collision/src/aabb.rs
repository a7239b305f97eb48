use glam::{DVec2, Vec2};

/// An upright bounding box. Its tests count touching, so that rounding never loses a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Meets no finite box, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    #[inline]
    pub fn around(center: Vec2, half: Vec2) -> Self {
        Self { min: center - half, max: center + half }
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        // Either NaN or infinity makes the product NaN.
        let zero = self.min * 0.0 + self.max * 0.0;
        zero.x == zero.y
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The fraction of `motion` at which a ray comes within rounding error of the box.
    #[inline]
    pub fn entered_by(self, from: DVec2, motion: DVec2) -> Option<f64> {
        let rounding = self.min.abs().max(self.max.abs()).as_dvec2() * f64::from(f32::EPSILON);
        let low = self.min.as_dvec2() - rounding - from;
        let high = self.max.as_dvec2() + rounding - from;
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            if motion[axis] != 0.0 {
                let (a, b) = (low[axis] / motion[axis], high[axis] / motion[axis]);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return None;
            }
        }
        (enter <= leave && self.min.x <= self.max.x).then_some(enter)
    }
}
