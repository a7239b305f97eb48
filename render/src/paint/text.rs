use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Appearance;
use super::shapes::turn;
use crate::list::Primitive;
use crate::text::TextFormat;
use crate::{Canvas, Drawable, Font};

/// Which side the lines of a [`Text`] line up on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Align {
    /// Lines start at the text's position.
    #[default]
    Left,
    /// Lines have their middles at the text's position.
    Center,
    /// Lines end at the text's position.
    Right,
}

impl Align {
    /// The share of a line that is left of the position.
    pub(crate) const fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// Text to draw or measure. It is shaped (kerning, ligatures, joined and right-to-left scripts),
/// and a newline starts a new line.
///
/// ```
/// use bluetick_render::{Assets, DrawList, Paint, Text, glam::vec2};
///
/// let story = Text::new("It was a dark and stormy night").size(20.0).wrap(150.0).centered();
/// assert!(Assets::new().measure(&story).x <= 150.0);
/// DrawList::new().draw(story.at(vec2(640.0, 360.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Text<'a> {
    pub(crate) string: &'a str,
    pub(crate) format: TextFormat,
    position: Vec2,
    origin: Option<Vec2>,
    rotation: f32,
    appearance: Appearance,
}

impl<'a> Text<'a> {
    /// White, in the default font at size 16, with its top left at (0, 0).
    pub const fn new(string: &'a str) -> Self {
        let format = TextFormat {
            font: Font::DEFAULT,
            size: 16.0,
            wrap: f32::INFINITY,
            line_spacing: 1.0,
            align: Align::Left,
        };
        Self {
            string,
            format,
            position: Vec2::ZERO,
            origin: None,
            rotation: 0.0,
            appearance: Appearance::WHITE,
        }
    }

    /// Where its [origin](Self::origin) goes.
    pub const fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// The font's size (its em). A line is a little taller than this.
    pub const fn size(mut self, size: f32) -> Self {
        self.format.size = size;
        self
    }

    /// The typeface.
    pub const fn font(mut self, font: Font) -> Self {
        self.format.font = font;
        self
    }

    /// Breaks lines to fit this width: between words, or inside one that is too long alone. A line
    /// is wider only if it is a single character, with its accents, that does not fit.
    pub const fn wrap(mut self, width: f32) -> Self {
        self.format.wrap = width;
        self
    }

    /// Multiplies the font's own distance from line to line.
    pub const fn line_spacing(mut self, factor: f32) -> Self {
        self.format.line_spacing = factor;
        self
    }

    /// Which side the lines line up on.
    pub const fn align(mut self, align: Align) -> Self {
        self.format.align = align;
        self
    }

    /// The point that it is placed by and turns about, from (0, 0) at its top left to (1, 1) at
    /// its bottom right. Unless set, it is on the top edge, at the side that the lines line up on.
    pub const fn origin(self, origin: Vec2) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Centers each line, and puts the middle of the whole text at its position.
    pub const fn centered(self) -> Self {
        self.align(Align::Center).origin(Vec2::splat(0.5))
    }

    /// Turns it clockwise, in radians.
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    layering!(color);
}

impl Drawable for Text<'_> {
    fn draw_on(self, canvas: &mut Canvas) {
        let Self { string, format, position, origin, rotation, appearance } = self;
        let origin = origin.unwrap_or(Vec2::new(format.align.fraction(), 0.0));
        let primitive = Primitive::Text { string: canvas.keep_string(string), format, origin };
        canvas.push(primitive, position, turn(rotation), appearance);
    }
}
