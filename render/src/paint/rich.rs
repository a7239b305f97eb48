use std::ops::Range;

use crate::text::ICON;
use crate::{Color, Sprite};

/// A string with colours and icons, for [`Text::rich`](crate::Text::rich). It is built, not marked
/// up, so a player's name can never be taken for a tag.
///
/// ```
/// use bluetick_render::{Color, DrawList, Paint, RichText, Sprite, Text, Texture};
///
/// let button = Sprite::new(Texture::named("south.png"));
/// let hint = RichText::new().text("Press ").icon(button).text(" to ").colored("jump", Color::GOLD);
/// DrawList::new().draw(Text::rich(&hint).size(24.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct RichText {
    pub(super) string: String,
    pub(super) spans: Vec<(Range<usize>, Color)>,
    pub(super) icons: Vec<(usize, Sprite)>,
}

impl RichText {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds words in the text's own colour.
    pub fn text(mut self, words: &str) -> Self {
        self.string.push_str(words);
        self
    }

    /// Adds words in another colour. The text's own alpha still fades them.
    pub fn colored(mut self, words: &str, color: Color) -> Self {
        self.spans.push((self.string.len()..self.string.len() + words.len(), color));
        self.text(words)
    }

    /// Adds a picture, which is fitted into a square of the font's size and counts as one letter.
    pub fn icon(mut self, sprite: Sprite) -> Self {
        self.icons.push((self.string.len(), sprite));
        self.string.push(ICON);
        self
    }

    /// Its words, with U+FFFC for each icon.
    pub fn as_str(&self) -> &str {
        &self.string
    }
}
