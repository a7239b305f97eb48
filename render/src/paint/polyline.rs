use glam::Vec2;

use super::Appearance;
use crate::list::Primitive;
use crate::{Canvas, Drawable};

/// A line through some points, with round joins and ends. Where it is translucent, it is no darker
/// for crossing itself.
///
/// ```
/// use bluetick_render::{Color, DrawList, Paint, Polyline, glam::vec2};
///
/// let bolt = [vec2(40.0, 0.0), vec2(20.0, 30.0), vec2(45.0, 35.0), vec2(15.0, 80.0)];
/// DrawList::new().draw(Polyline::new(&bolt).width(4.0).color(Color::CYAN));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Polyline<'a> {
    points: &'a [Vec2],
    width: f32,
    is_closed: bool,
    appearance: Appearance,
}

impl<'a> Polyline<'a> {
    /// One unit wide. Fewer than two points draw nothing.
    pub const fn new(points: &'a [Vec2]) -> Self {
        Self { points, width: 1.0, is_closed: false, appearance: Appearance::WHITE }
    }

    /// Its thickness.
    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Joins the last point to the first.
    pub const fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    layering!(color);
}

impl Drawable for Polyline<'_> {
    fn draw_on(self, canvas: &mut Canvas) {
        let mut points = canvas.keep_points(self.points);
        if self.is_closed && points.len() > 2 {
            points.end = canvas.keep_points(&self.points[..1]).end;
        }
        canvas.push(
            Primitive::Polyline { points, width: self.width },
            Vec2::ZERO,
            None,
            self.appearance,
        );
    }
}
