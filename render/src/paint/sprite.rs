use glam::{Mat2, Vec2};
use serde::{Deserialize, Serialize};

use super::Appearance;
use crate::list::{Primitive, TextureRegion};
use crate::{Canvas, Color, Drawable, Rect, Texture};

/// How a texture is read between its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Filter {
    /// Takes the nearest pixel, which keeps pixel art blocky.
    Nearest,
    /// Blends the four nearest pixels. At half the size or less, it reads a mipmap.
    Linear,
}

/// A texture, or part of one, to draw.
///
/// ```
/// use bluetick_render::{Color, DrawList, Paint, Sprite, Texture, glam::vec2};
///
/// let ship = Sprite::new(Texture::named("ship.png"));
/// DrawList::new().draw(ship.at(vec2(80.0, 60.0)).rotation(0.5).tint(Color::RED));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Sprite {
    pub(crate) region: TextureRegion,
    pub(crate) position: Vec2,
    pub(crate) scale: Vec2,
    pub(crate) rotation: f32,
    pub(crate) appearance: Appearance,
}

impl Sprite {
    /// The whole texture, one unit to a pixel, with its middle at (0, 0).
    #[inline]
    pub const fn new(texture: Texture) -> Self {
        let origin = Vec2::splat(0.5);
        Self {
            region: TextureRegion {
                texture,
                source: None,
                size: None,
                origin,
                filter: None,
                flip: [false; 2],
            },
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            appearance: Appearance::WHITE,
        }
    }

    /// Where its [origin](Self::origin) goes.
    #[inline]
    pub const fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// The part of the texture to show, in pixels. Nothing outside it bleeds in.
    #[inline]
    pub const fn source(mut self, area: Rect) -> Self {
        self.region.source = Some(area);
        self
    }

    /// Stretches it to this size.
    #[inline]
    pub const fn size(mut self, size: Vec2) -> Self {
        self.region.size = Some(size);
        self
    }

    /// Multiplies its size.
    #[inline]
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale: Vec2::splat(scale), ..self }
    }

    /// Turns it clockwise, in radians.
    #[inline]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The point that it is placed by and turns about, from (0, 0) at its top left to (1, 1) at
    /// its bottom right.
    #[inline]
    pub const fn origin(mut self, origin: Vec2) -> Self {
        self.region.origin = origin;
        self
    }

    /// Mirrors the picture left to right, in the same place.
    #[inline]
    pub const fn flip_x(mut self, flip: bool) -> Self {
        self.region.flip[0] = flip;
        self
    }

    /// Mirrors the picture top to bottom, in the same place.
    #[inline]
    pub const fn flip_y(mut self, flip: bool) -> Self {
        self.region.flip[1] = flip;
        self
    }

    /// Multiplies its colours and its alpha.
    #[inline]
    pub const fn tint(mut self, tint: Color) -> Self {
        self.appearance.color = tint;
        self
    }

    /// Overrides [`Assets::default_filter`](crate::Assets::default_filter).
    #[inline]
    pub const fn filter(mut self, filter: Filter) -> Self {
        self.region.filter = Some(filter);
        self
    }

    /// Its size before any scale, if that is set or its texture is loaded.
    #[doc(hidden)]
    pub fn natural_size(&self, assets: &crate::Assets) -> Option<Vec2> {
        let TextureRegion { texture, source, size, .. } = self.region;
        size.or(source.map(Rect::size)).or_else(|| assets.texture_size(texture))
    }

    layering!();
}

impl Drawable for Sprite {
    #[inline(always)]
    fn draw_on(self, canvas: &mut Canvas) {
        let linear = if self.rotation != 0.0 {
            Some(Mat2::from_scale_angle(self.scale, self.rotation))
        } else {
            (self.scale != Vec2::ONE).then(|| Mat2::from_diagonal(self.scale))
        };
        canvas.push(Primitive::Sprite(self.region), self.position, linear, self.appearance);
    }
}
