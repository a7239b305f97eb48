use glam::{Mat2, Vec2};

use super::Appearance;
use crate::list::{Primitive, RoundedBox};
use crate::{Canvas, Drawable, ItemKind, Rect};

macro_rules! outline {
    () => {
        /// Draws only a border of this width, inside the edge.
        #[inline]
        pub const fn outline(self, width: f32) -> Self {
            Self { outline: Some(width), ..self }
        }
    };
}

/// The turn by an angle, unless there is none to make.
#[inline]
pub(super) fn turn(rotation: f32) -> Option<Mat2> {
    (rotation != 0.0).then(|| Mat2::from_angle(rotation))
}

/// A rectangle to draw.
///
/// ```
/// use bluetick_render::{Color, DrawList, Paint, Rect, Rectangle};
///
/// let button = Rectangle::new(Rect::new(10.0, 10.0, 120.0, 40.0)).rounded(8.0);
/// DrawList::new().draw(button.outline(2.0).color(Color::GOLD));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Rectangle {
    rect: Rect,
    radius: f32,
    rotation: f32,
    outline: Option<f32>,
    appearance: Appearance,
}

impl Rectangle {
    /// Filled, with square corners.
    #[inline]
    pub const fn new(rect: Rect) -> Self {
        Self { rect, radius: 0.0, rotation: 0.0, outline: None, appearance: Appearance::WHITE }
    }

    /// Rounds the corners, by at most half of the shorter side.
    #[inline]
    pub const fn rounded(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Turns it clockwise about its middle, in radians.
    #[inline]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    outline!();
    layering!(color);
}

impl Drawable for Rectangle {
    #[inline(always)]
    fn draw_on(self, canvas: &mut Canvas) {
        let Self { rect, radius, rotation, outline, appearance } = self;
        let rounded_box =
            RoundedBox { kind: ItemKind::Rectangle, size: rect.size(), radius, outline };
        canvas.push(Primitive::RoundedBox(rounded_box), rect.center(), turn(rotation), appearance);
    }
}

/// A circle to draw.
///
/// ```
/// use bluetick_render::{Blend, Circle, Color, DrawList, Paint, glam::vec2};
///
/// let halo = Circle::new(vec2(80.0, 60.0), 24.0).outline(4.0);
/// DrawList::new().draw(halo.color(Color::GOLD).blend(Blend::Additive));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Circle {
    center: Vec2,
    radius: f32,
    outline: Option<f32>,
    appearance: Appearance,
}

impl Circle {
    /// Filled. A negative radius draws nothing.
    #[inline]
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius, outline: None, appearance: Appearance::WHITE }
    }

    outline!();
    layering!(color);
}

impl Drawable for Circle {
    #[inline(always)]
    fn draw_on(self, canvas: &mut Canvas) {
        let Self { center, radius, outline, appearance } = self;
        let rounded_box =
            RoundedBox { kind: ItemKind::Circle, size: Vec2::splat(radius * 2.0), radius, outline };
        canvas.push(Primitive::RoundedBox(rounded_box), center, None, appearance);
    }
}

/// A straight line to draw.
///
/// ```
/// use bluetick_render::{Color, DrawList, Line, Paint, glam::vec2};
///
/// let beam = Line::new(vec2(10.0, 10.0), vec2(200.0, 80.0)).width(6.0).round_ends();
/// DrawList::new().draw(beam.color(Color::CYAN));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Line {
    from: Vec2,
    to: Vec2,
    width: f32,
    round: bool,
    outline: Option<f32>,
    appearance: Appearance,
}

impl Line {
    /// One unit wide, cut square at its two points.
    #[inline]
    pub const fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to, width: 1.0, round: false, outline: None, appearance: Appearance::WHITE }
    }

    /// Its thickness.
    #[inline]
    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Adds a half circle to each end, which makes a capsule.
    #[inline]
    pub const fn round_ends(self) -> Self {
        Self { round: true, ..self }
    }

    outline!();
    layering!(color);
}

impl Drawable for Line {
    #[inline]
    fn draw_on(self, canvas: &mut Canvas) {
        let Self { from, to, width, round, outline, appearance } = self;
        let along = (to - from).normalize_or(Vec2::X);
        let radius = if round { width * 0.5 } else { 0.0 };
        let size = Vec2::new(from.distance(to) + radius * 2.0, width);
        let rounded_box = RoundedBox { kind: ItemKind::Line, size, radius, outline };
        let linear = Mat2::from_cols(along, along.perp());
        canvas.push(
            Primitive::RoundedBox(rounded_box),
            from.midpoint(to),
            Some(linear),
            appearance,
        );
    }
}

/// A polygon to draw. It may be concave, and one that crosses itself is filled wherever it winds.
///
/// ```
/// use bluetick_render::{DrawList, Paint, Polygon, glam::vec2};
///
/// let dart = [vec2(16.0, 0.0), vec2(-8.0, 8.0), vec2(-8.0, -8.0)];
/// DrawList::new().draw(Polygon::new(&dart).at(vec2(80.0, 60.0)).rotation(1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Polygon<'a> {
    corners: &'a [Vec2],
    position: Vec2,
    rotation: f32,
    outline: Option<f32>,
    appearance: Appearance,
}

impl<'a> Polygon<'a> {
    /// Filled, with its corners in order either way round. Fewer than three draw nothing.
    pub const fn new(corners: &'a [Vec2]) -> Self {
        Self {
            corners,
            position: Vec2::ZERO,
            rotation: 0.0,
            outline: None,
            appearance: Appearance::WHITE,
        }
    }

    /// Where the corners' (0, 0) goes.
    pub const fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Turns it clockwise about the corners' (0, 0), in radians.
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    outline!();
    layering!(color);
}

impl Drawable for Polygon<'_> {
    fn draw_on(self, canvas: &mut Canvas) {
        let primitive =
            Primitive::Polygon { corners: canvas.keep_points(self.corners), outline: self.outline };
        canvas.push(primitive, self.position, turn(self.rotation), self.appearance);
    }
}
