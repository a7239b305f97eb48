//! What a canvas stores.
//!
//! Things drawn one after another often differ only in place and colour. Those go in a twelve-byte
//! [`Instance`] each, and all the rest in one [`Style`] that the whole run shares. Sorting,
//! asset lookups and bounds are then paid for once a run.

use std::ops::Range;

use glam::{Mat2, Vec2};

use crate::text::TextFormat;
use crate::{Blend, Color, Filter, ItemKind, Rect, Texture};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Instance {
    pub position: Vec2,
    pub color: Color,
}

/// The instances from `start` up to the start of the next run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub style: Style,
    pub start: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Style {
    pub primitive: Primitive,
    /// From the primitive's own units to the world's, about the instance's position.
    pub linear: Mat2,
    pub depth: f32,
    /// The number of its scope, above two bits for its blend. As one word, both are compared at once.
    pub mode: u32,
}

impl Style {
    #[inline(always)]
    pub fn mode(scope: u32, blend: Blend) -> u32 {
        scope << 2 | blend as u32
    }

    #[inline]
    pub fn scope(&self) -> u32 {
        self.mode >> 2
    }

    #[inline]
    pub fn blend(&self) -> Blend {
        [Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Normal][self.mode as usize & 3]
    }

    #[inline(always)]
    pub fn is_same(&self, new: &Self) -> bool {
        self.primitive.is_same(&new.primitive)
            && bits(self.linear.x_axis) == bits(new.linear.x_axis)
            && bits(self.linear.y_axis) == bits(new.linear.y_axis)
            && self.depth.to_bits() == new.depth.to_bits()
            && self.mode == new.mode
    }
}

impl Primitive {
    /// Equality, spelt out so that it inlines and the caller's constants fold.
    #[inline(always)]
    pub fn is_same(&self, new: &Self) -> bool {
        match (self, new) {
            (Self::Sprite(old), Self::Sprite(new)) => {
                let TextureRegion { texture, source, size, origin, filter, flip } = *new;
                (old.texture == texture && old.source == source && old.size == size)
                    && (bits(old.origin) == bits(origin)
                        && old.filter == filter
                        && old.flip == flip)
            }
            (Self::RoundedBox(old), Self::RoundedBox(new)) => old == new,
            // Each has its own points or string.
            _ => false,
        }
    }
}

/// One comparison of integers takes a quarter of the instructions of two of floats.
#[inline(always)]
fn bits(vector: Vec2) -> u64 {
    u64::from(vector.x.to_bits()) | u64::from(vector.y.to_bits()) << 32
}

/// The ranges are into the canvas's own lists.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Primitive {
    Sprite(TextureRegion),
    RoundedBox(RoundedBox),
    Polygon { corners: Range<usize>, outline: Option<f32> },
    Text { string: Range<usize>, format: TextFormat, origin: Vec2, decoration: u32 },
    Batch { set: usize, sprites: Range<usize> },
    Polyline { points: Range<usize>, width: f32 },
    Mesh { vertices: Range<usize>, texture: Option<Texture>, filter: Option<Filter> },
    Pattern(usize),
    Particles { particles: usize, emissions: Range<usize> },
}

/// The part of a texture that a sprite shows, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextureRegion {
    pub texture: Texture,
    pub source: Option<Rect>,
    pub size: Option<Vec2>,
    pub origin: Vec2,
    pub filter: Option<Filter>,
    pub flip: [bool; 2],
}

/// A box with rounded corners about (0, 0), which is what rectangles, circles and lines all are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RoundedBox {
    pub kind: ItemKind,
    pub size: Vec2,
    pub radius: f32,
    pub outline: Option<f32>,
}
