use glam::Vec2;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::Appearance;
use super::shapes::turn;
use crate::list::{Decoration, Primitive, keep};
use crate::text::TextFormat;
use crate::{Canvas, Color, Drawable, Font, RichText};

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
    rich: Option<&'a RichText>,
    outline: Option<(f32, Color)>,
    shadow: Option<(Vec2, Color)>,
    revealed: Option<usize>,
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
            weight: 400,
            has_icons: false,
        };
        Self {
            string,
            format,
            position: Vec2::ZERO,
            origin: None,
            rotation: 0.0,
            rich: None,
            outline: None,
            shadow: None,
            revealed: None,
            appearance: Appearance::WHITE,
        }
    }

    /// The same, with colours and icons.
    pub fn rich(rich: &'a RichText) -> Self {
        let mut text = Self { rich: Some(rich), ..Self::new(&rich.string) };
        text.format.has_icons = !rich.icons.is_empty();
        text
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

    /// The weight of a variable font, from 1 to 1,000: it starts as 400, and 700 is bold. Any other
    /// font has only its own.
    pub const fn weight(mut self, weight: u16) -> Self {
        self.format.weight = if weight == 0 {
            1
        } else if weight > 1000 {
            1000
        } else {
            weight
        };
        self
    }

    /// Draws a border this wide round the letters, at most half of their size. It takes no room.
    pub const fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// Draws a copy behind it, so far away. It takes no room.
    pub const fn shadow(self, offset: Vec2, color: Color) -> Self {
        Self { shadow: Some((offset, color)), ..self }
    }

    /// Shows only so many [letters](Self::letter_count), each where it is in the whole text.
    pub const fn reveal(self, letters: usize) -> Self {
        Self { revealed: Some(letters), ..self }
    }

    /// How many letters it has, with its spaces and icons. A letter and its accents are one.
    pub fn letter_count(&self) -> usize {
        self.string.graphemes(true).count()
    }

    /// Whether it starts in a script that is written from right to left.
    #[doc(hidden)]
    pub fn is_right_to_left(&self) -> bool {
        unicode_bidi::get_base_direction(self.string) == unicode_bidi::Direction::Rtl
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
        let Self {
            string,
            format,
            position,
            origin,
            rotation,
            rich,
            outline,
            shadow,
            revealed,
            appearance,
        } = self;
        let (extras, mut decoration) = (&mut canvas.extras, u32::MAX);
        if rich.is_some() || outline.is_some() || shadow.is_some() || revealed.is_some() {
            let hidden = revealed.and_then(|letters| string.grapheme_indices(true).nth(letters));
            decoration = extras.decorations.len() as u32;
            extras.decorations.push(Decoration {
                outline: outline
                    .filter(|it| it.0 > 0.0)
                    .map(|(width, color)| (width.min(format.size * 0.5), color)),
                shadow: shadow.filter(|(offset, _)| offset.is_finite()),
                revealed: hidden.map_or(string.len(), |(at, _)| at),
                spans: keep(&mut extras.spans, rich.iter().flat_map(|it| &it.spans).cloned()),
                icons: keep(&mut extras.icons, rich.iter().flat_map(|it| &it.icons).copied()),
            });
        }
        let origin = origin.unwrap_or(Vec2::new(format.align.fraction(), 0.0));
        let primitive =
            Primitive::Text { string: canvas.keep_string(string), format, origin, decoration };
        canvas.push(primitive, position, turn(rotation), appearance);
    }
}
