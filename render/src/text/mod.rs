//! Strings to placed glyphs. Everything here is in ems, so it holds at any size and on any screen.

mod cache;
mod face;
mod layout;
mod shape;

pub(crate) use self::cache::LayoutCache;
pub(crate) use self::face::Face;
pub(crate) use self::layout::Layout;
#[cfg(feature = "gpu")]
pub(crate) use self::shape::Glyph;
use crate::{Align, Font};

/// All that decides where a string's glyphs go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextFormat {
    pub font: Font,
    pub size: f32,
    pub wrap: f32,
    pub line_spacing: f32,
    pub align: Align,
}
