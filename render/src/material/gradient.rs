use glam::{Vec2, Vec4};

use super::{Material, built_in};
use crate::Color;

/// Materials that multiply any shape, sprite or text by a blend of two colours. Their points go
/// from (0, 0) at its top left to (1, 1) at its bottom right.
///
/// ```
/// use bluetick_render::{Color, DrawList, Gradient, Paint, Rect, Rectangle};
///
/// let sky = Rectangle::new(Rect::new(0.0, 0.0, 640.0, 360.0));
/// DrawList::new().draw(sky.material(Gradient::vertical(Color::BLUE, Color::ORANGE)));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Gradient;

impl Gradient {
    /// From the top down.
    pub fn vertical(top: Color, bottom: Color) -> Material {
        Self::linear(Vec2::ZERO, top, Vec2::Y, bottom)
    }

    /// From left to right.
    pub fn horizontal(left: Color, right: Color) -> Material {
        Self::linear(Vec2::ZERO, left, Vec2::X, right)
    }

    /// From one point to another, and flat beyond them.
    pub fn linear(from: Vec2, first: Color, to: Vec2, last: Color) -> Material {
        gradient(from, to, 0.0).with("first", first).with("last", last)
    }

    /// From the middle out to the edge.
    pub fn radial(middle: Color, edge: Color) -> Material {
        gradient(Vec2::splat(0.5), Vec2::new(1.0, 0.5), 1.0)
            .with("first", middle)
            .with("last", edge)
    }
}

fn gradient(from: Vec2, to: Vec2, is_radial: f32) -> Material {
    built_in!("gradient.wgsl", Straight, ends: Floats(4), is_radial: Floats(1), first: Floats(4), last: Floats(4))
        .with("ends", Vec4::from((from, to)))
        .with("is_radial", is_radial)
}
