//! The effects that change each pixel by itself.

use glam::Vec3;

use super::Effect;
use crate::material::built_in;
use crate::{Color, Texture};

/// Darkens the picture towards its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `effect`"]
pub struct Vignette {
    color: Color,
    strength: f32,
    start: f32,
}

impl Vignette {
    /// From 0, which does nothing, to 1, at which the corners are black.
    pub const fn new(strength: f32) -> Self {
        Self { color: Color::BLACK, strength, start: 0.35 }
    }

    /// The colour that it goes to, such as red for a wound.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The share of the way from the middle to a corner at which it begins. It starts as 0.35.
    pub const fn start(self, start: f32) -> Self {
        Self { start, ..self }
    }
}

impl From<Vignette> for Effect {
    fn from(Vignette { color, strength, start }: Vignette) -> Self {
        built_in!("vignette.wgsl", Straight, color: Floats(4), start: Floats(1))
            .with("color", color.faded(strength))
            .with("start", start.min(0.999))
            .into()
    }
}

/// Colour grading. Its parts apply in the order of their methods.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `effect`"]
pub struct Grading {
    brightness: f32,
    contrast: f32,
    saturation: f32,
    tint: Color,
    table: Option<Texture>,
}

impl Default for Grading {
    fn default() -> Self {
        Self::new()
    }
}

impl Grading {
    /// Changes nothing.
    pub const fn new() -> Self {
        Self { brightness: 1.0, contrast: 1.0, saturation: 1.0, tint: Color::WHITE, table: None }
    }

    /// Multiplies every channel.
    pub const fn brightness(self, brightness: f32) -> Self {
        Self { brightness, ..self }
    }

    /// Multiplies the distance from middle grey.
    pub const fn contrast(self, contrast: f32) -> Self {
        Self { contrast, ..self }
    }

    /// At 0 all is grey, and above 1 colours are stronger.
    pub const fn saturation(self, saturation: f32) -> Self {
        Self { saturation, ..self }
    }

    /// Multiplies by a colour.
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Looks each colour up in a strip of N squares of N pixels, such as 256 by 16. Red rises to the
    /// right in each square, green downwards, and blue from one square to the next.
    pub const fn lookup_table(self, table: Texture) -> Self {
        Self { table: Some(table), ..self }
    }
}

impl From<Grading> for Effect {
    fn from(Grading { brightness, contrast, saturation, tint, table }: Grading) -> Self {
        let material = built_in!("grading.wgsl", Straight, amounts: Floats(3), tint: Floats(3), strip: Texture)
            .with("amounts", Vec3::new(brightness, contrast, saturation))
            .with("tint", tint);
        table.map_or(material, |table| material.with("strip", table)).into()
    }
}
