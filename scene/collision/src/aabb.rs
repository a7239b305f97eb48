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
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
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

    /// A little larger if it can be, as rounding may find an overlap between bodies that only just miss.
    #[inline]
    pub fn padded(self) -> Self {
        let padded = self.grown((-self.min).max(self.max).max_element() * 2e-6);
        if padded.is_finite() { padded } else { self }
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the endless line through `point` comes within rounding error of the box.
    #[inline]
    pub fn is_on_line(self, point: DVec2, direction: DVec2) -> bool {
        let (min, max) = (self.min.as_dvec2(), self.max.as_dvec2());
        let (center, across) = ((min + max) * 0.5, direction.perp());
        let half = max - center;
        let half = half + (half + center.abs()) * f64::from(f32::EPSILON);
        (center - point).dot(across).abs() <= half.dot(across.abs())
    }
}
