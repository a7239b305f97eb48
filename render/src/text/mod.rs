//! Strings to placed glyphs. Everything here is in ems, so it holds at any size and on any screen.

mod accent;
mod bitmap;
mod cache;
mod face;
mod fallback;
mod layout;
mod line;
mod shape;
mod wrap;

pub(crate) use self::bitmap::BitmapFont;
pub(crate) use self::cache::LayoutCache;
#[cfg(feature = "gpu")]
pub(crate) use self::face::Outlines;
pub(crate) use self::face::{Face, Glyphs};
pub(crate) use self::fallback::Piece;
pub(crate) use self::layout::Layout;
pub(crate) use self::line::visual_runs;
#[cfg(feature = "gpu")]
pub(crate) use self::shape::Glyph;
pub(crate) use self::shape::Shaper;
use crate::{Align, Font};

/// Stands for an icon in a string.
pub(crate) const ICON: char = '\u{fffc}';

/// All that decides where a string's glyphs go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextFormat {
    pub font: Font,
    pub size: f32,
    pub wrap: f32,
    pub line_spacing: f32,
    pub align: Align,
    pub weight: u16,
    pub has_icons: bool,
}
