//! What a canvas stores.
//!
//! Things drawn one after another often differ only in place and colour. Those go in a twelve-byte
//! [`Mark`] each, and all the rest in one [`Style`] that the whole run shares. Sorting, asset
//! lookups and bounds are then paid for once a run.

use std::ops::Range;

use glam::{Mat2, Vec2};

use crate::text::Setting;
use crate::{Blend, Color, Filter, ItemKind, Rect, Texture};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub position: Vec2,
    pub color: Color,
}

/// The marks from `start` up to the start of the next run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub style: Style,
    pub start: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Style {
    pub form: Form,
    /// From the form's own units to the world's, about the mark's position.
    pub linear: Mat2,
    pub depth: f32,
    pub blend: Blend,
}

/// The ranges are into the canvas's points and strings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Sprite(Cutout),
    Slab(Slab),
    Polygon { corners: Range<usize>, outline: Option<f32> },
    Text { string: Range<usize>, setting: Setting, origin: Vec2 },
}

/// The part of a texture that a sprite shows, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cutout {
    pub texture: Texture,
    pub source: Option<Rect>,
    pub size: Option<Vec2>,
    pub origin: Vec2,
    pub filter: Option<Filter>,
    pub flip: [bool; 2],
}

/// A box with rounded corners about (0, 0), which is what rectangles, circles and lines all are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slab {
    pub kind: ItemKind,
    pub size: Vec2,
    pub radius: f32,
    pub outline: Option<f32>,
}
