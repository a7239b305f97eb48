//! Lights. They are added up in a texture, by which their layer is then multiplied.

mod map;
mod occluders;

use std::f32::consts::TAU;

use glam::Vec2;

pub use self::occluders::{Occluder, Occluders};
use crate::{Canvas, Color, Drawable};

/// A light to draw. It shows only on a layer that has [`Lighting`].
///
/// ```
/// use bluetick_render::{Color, DrawList, Light, Lighting, Paint, glam::vec2};
///
/// let mut list = DrawList::new();
/// list.draw(Light::point(vec2(200.0, 120.0), 160.0).color(Color::ORANGE));
/// list.light(Lighting::new(Color::hex(0x202040)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Light {
    position: Vec2,
    radius: f32,
    direction: Vec2,
    spread: f32,
    color: Color,
    intensity: f32,
    softness: f32,
    has_shadows: bool,
}

impl Light {
    /// Shines every way, and fades to nothing at `radius`.
    pub const fn point(position: Vec2, radius: f32) -> Self {
        Self::cone(position, radius, Vec2::X, TAU)
    }

    /// Shines in a direction, in a beam that is `spread` radians from edge to edge.
    pub const fn cone(position: Vec2, radius: f32, direction: Vec2, spread: f32) -> Self {
        let color = Color::WHITE;
        Self {
            position,
            radius,
            direction,
            spread,
            color,
            intensity: 1.0,
            softness: 4.0,
            has_shadows: true,
        }
    }

    /// Its colour, which starts as white.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Multiplies its colour. Lights together can make a thing twice as bright as it is drawn.
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// The radius of the lamp itself, which starts as 4. A larger one casts softer shadows.
    pub const fn softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Whether things cast shadows in it, as they do at first.
    pub const fn shadows(self, has_shadows: bool) -> Self {
        Self { has_shadows, ..self }
    }
}

impl Drawable for Light {
    fn draw_on(self, canvas: &mut Canvas) {
        let place = canvas.transform();
        let (position, scale) =
            (place.transform_point2(self.position), place.matrix2.determinant().abs().sqrt());
        let (radius, softness) = (self.radius * scale, (self.softness * scale).max(0.01));
        let direction = place.transform_vector2(self.direction).normalize_or(Vec2::X);
        let reach = crate::Rect::centered(position, Vec2::splat(2.0 * radius));
        if radius > 0.0 && reach.is_finite() && reach.overlaps(canvas.visible_area()) {
            canvas.extras.lights.push(Self {
                position,
                radius,
                softness: softness.min(radius),
                direction,
                ..self
            });
        }
    }
}

/// How a layer is lit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Lighting {
    ambient: Color,
    below: f32,
    penetration: f32,
    mask: u32,
}

impl Lighting {
    /// With this much light everywhere. Under white, things look as they do unlit.
    pub const fn new(ambient: Color) -> Self {
        Self { ambient, below: f32::MAX, penetration: 8.0, mask: u32::MAX }
    }

    /// Leaves unlit whatever has a greater depth than this, such as flames and labels.
    pub const fn up_to_depth(self, depth: f32) -> Self {
        Self { below: depth, ..self }
    }

    /// How far light gets into a wall, so that its face is lit. It starts as 8, and some light gets
    /// through a wall that is thinner.
    pub const fn penetration(self, penetration: f32) -> Self {
        Self { penetration, ..self }
    }

    /// In a scene, only bodies on these collision layers cast shadows. It starts as all.
    pub const fn shadow_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    #[doc(hidden)]
    pub const fn mask(&self) -> u32 {
        self.mask
    }
}
