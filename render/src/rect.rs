use glam::{Affine2, Mat2, Vec2};
use serde::{Deserialize, Serialize};

/// A rectangle whose sides lie along the axes.
///
/// ```
/// use bluetick_render::{Rect, glam::vec2};
///
/// let room = Rect::new(0.0, 0.0, 200.0, 100.0);
/// assert_eq!(room, Rect::centered(vec2(100.0, 50.0), vec2(200.0, 100.0)));
/// assert!(room.contains(vec2(10.0, 10.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    min: Vec2,
    max: Vec2,
}

impl Rect {
    /// From its top left corner and its size. A negative size reaches left or up.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::from_corners(Vec2::new(x, y), Vec2::new(x + width, y + height))
    }

    /// From its center and its size.
    #[inline]
    pub const fn centered(center: Vec2, size: Vec2) -> Self {
        let (x, y) = (size.x * 0.5, size.y * 0.5);
        let min = Vec2::new(center.x - x, center.y - y);
        Self::from_corners(min, Vec2::new(center.x + x, center.y + y))
    }

    /// From any two opposite corners.
    #[inline]
    pub const fn from_corners(a: Vec2, b: Vec2) -> Self {
        // Unlike `min` and `max`, this keeps a NaN, so that the rectangle contains nothing.
        let (left, right) = if a.x <= b.x { (a.x, b.x) } else { (b.x, a.x) };
        let (top, bottom) = if a.y <= b.y { (a.y, b.y) } else { (b.y, a.y) };
        Self { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }

    /// The top left corner.
    #[inline]
    pub const fn min(self) -> Vec2 {
        self.min
    }

    /// The bottom right corner.
    #[inline]
    pub const fn max(self) -> Vec2 {
        self.max
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the point is inside. The top and left edges count; the bottom and right do not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
    }

    /// Whether the two share any area. Touching is not overlapping.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    /// The same rectangle, moved.
    #[inline]
    #[must_use]
    pub fn moved_by(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// With every side pushed out by `margin`. A negative one shrinks it, at most to its center.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        let margin = Vec2::splat(margin).max(self.size() * -0.5);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest rectangle that holds this one after a transform.
    #[inline]
    #[must_use]
    pub fn transformed(self, transform: Affine2) -> Self {
        let Affine2 { matrix2, .. } = transform;
        let reach = Mat2::from_cols(matrix2.x_axis.abs(), matrix2.y_axis.abs());
        let (center, half) = (transform.transform_point2(self.center()), reach * self.size() * 0.5);
        Self { min: center - half, max: center + half }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        (self.overlaps(other) && min.cmplt(max).all()).then_some(Self { min, max })
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }
}
