//! Blur, and the bloom that is made from it.

use glam::Vec2;

use super::{Effect, Kind};
use crate::list::Pass;
use crate::material::built_in;
use crate::{Blend, DrawList, Material, Rect, Sprite};

/// A wider blur is made on a picture of half the size. It is a standard deviation, in pixels.
const WIDEST: f32 = 3.0;

/// A Gaussian blur, as behind a pause menu. A wide one costs no more than a narrow one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `effect`"]
pub struct Blur {
    radius: f32,
}

impl Blur {
    /// Spreads each point over about this many logical pixels each way.
    pub const fn new(radius: f32) -> Self {
        Self { radius }
    }

    pub(super) fn apply(self, list: &mut DrawList, drawn: Sprite, area: Rect) {
        let (blurred, _) =
            blur(list, drawn, area.size(), self.radius * 0.5 * list.screen().scale());
        list.stretch(blurred, area, None);
    }
}

/// A glow round whatever is bright.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `effect`"]
pub struct Bloom {
    threshold: f32,
    strength: f32,
    radius: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self::new()
    }
}

impl Bloom {
    /// With a threshold of 0.7, a strength of 1 and a radius of 32.
    pub const fn new() -> Self {
        Self { threshold: 0.7, strength: 1.0, radius: 32.0 }
    }

    /// How bright a colour's brightest channel must be to glow, from 0 to 1.
    pub const fn threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    /// Multiplies the glow.
    pub const fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// How far the glow reaches, in logical pixels.
    pub const fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    pub(super) fn apply(self, list: &mut DrawList, drawn: Sprite, area: Rect) {
        let bright = built_in!("bright.wgsl", Premultiplied, threshold: Floats(1), gain: Floats(1));
        let (size, deviation) =
            ((area.size() * 0.5).ceil(), self.radius * 0.25 * list.screen().scale());
        let lights = redraw(
            list,
            drawn,
            size,
            Some(bright.with("threshold", self.threshold).with("gain", 1.0)),
        );
        // A tight glow and a wide one together fall off more as a lens's does.
        let (tight, smaller) = blur(list, lights, size, deviation * 0.25);
        let (wide, _) = blur(list, tight, smaller, deviation * smaller.x / size.x);
        list.stretch(drawn, area, None);
        for glow in [tight, wide] {
            list.stretch(
                glow.blend(Blend::Additive),
                area,
                Some(bright.with("gain", 0.6 * self.strength)),
            );
        }
    }
}

/// Gives the blurred picture, and its size.
fn blur(
    list: &mut DrawList,
    mut picture: Sprite,
    mut size: Vec2,
    mut deviation: f32,
) -> (Sprite, Vec2) {
    while deviation > WIDEST && size.max_element() > 1.0 {
        (size, deviation) = ((size * 0.5).ceil(), deviation * 0.5);
        picture = redraw(list, picture, size, None);
    }
    let gaussian = built_in!("blur.wgsl", Premultiplied, stride: Floats(2), deviation: Floats(1));
    for way in Vec2::AXES.into_iter().filter(|_| deviation > 0.1) {
        let material = gaussian.with("stride", way / size).with("deviation", deviation.min(WIDEST));
        picture = redraw(list, picture, size, Some(material));
    }
    (picture, size)
}

fn redraw(list: &mut DrawList, picture: Sprite, size: Vec2, material: Option<Material>) -> Sprite {
    let (pass, all) =
        (Pass::transparent(size.as_uvec2()).scratch(), Rect::from_corners(Vec2::ZERO, size));
    Sprite::new(list.nested(None, pass, |list| list.stretch(picture, all, material)))
}

impl From<Blur> for Effect {
    fn from(blur: Blur) -> Self {
        Self(Kind::Blur(blur))
    }
}

impl From<Bloom> for Effect {
    fn from(bloom: Bloom) -> Self {
        Self(Kind::Bloom(bloom))
    }
}
