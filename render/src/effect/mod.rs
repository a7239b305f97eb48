//! Effects over all that has been drawn, built from targets and materials.

mod blur;
mod grading;
mod transition;

use glam::Vec2;

pub use self::blur::{Bloom, Blur};
pub use self::grading::{Grading, Vignette};
pub use self::transition::Transition;
use crate::{DrawList, Material, Rect, Sprite, View, Viewport};

/// What [`DrawList::effect`] takes: a [`Bloom`], [`Blur`], [`Vignette`] or [`Grading`], or a
/// [`Material`] of your own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "it is made and used at once")]
enum Kind {
    Material(Material),
    Blur(Blur),
    Bloom(Bloom),
}

impl From<Material> for Effect {
    fn from(material: Material) -> Self {
        Self(Kind::Material(material))
    }
}

impl DrawList {
    /// Puts an effect over all that has been drawn so far in a viewport. What is drawn next goes on
    /// top, as an overlay.
    ///
    /// ```
    /// use bluetick_render::{Bloom, Color, DrawList, Paint, Viewport, glam::vec2};
    ///
    /// let mut list = DrawList::new();
    /// list.circle(vec2(100.0, 100.0), 10.0, Color::WHITE);
    /// list.effect(Viewport::FULL, Bloom::new());
    /// list.text("Not blurred", vec2(8.0, 8.0), 16.0, Color::WHITE);
    /// ```
    pub fn effect(&mut self, viewport: Viewport, effect: impl Into<Effect>) {
        let (screen, Effect(kind)) = (self.screen(), effect.into());
        if let Some(area) = viewport.pixels(screen).intersection(screen.content()) {
            let drawn = Sprite::new(self.capture());
            self.copy_around(drawn, area, screen.content());
            let drawn = drawn.source(area);
            match kind {
                Kind::Material(material) => self.stretch(drawn, area, Some(material)),
                Kind::Blur(blur) => blur.apply(self, drawn, area),
                Kind::Bloom(bloom) => bloom.apply(self, drawn, area),
            }
        }
        self.world(View::default());
    }

    fn copy_around(&mut self, drawn: Sprite, hole: Rect, all: Rect) {
        let (top, bottom) = (hole.min().y, hole.max().y);
        let parts: [[Vec2; 2]; 4] = [
            [all.min(), all.max().with_y(top)],
            [all.min().with_y(bottom), all.max()],
            [all.min().with_y(top), hole.min().with_y(bottom)],
            [hole.max().with_y(top), all.max().with_y(bottom)],
        ];
        for [min, max] in parts.into_iter().filter(|[min, max]| min.cmplt(*max).all()) {
            let part = Rect::from_corners(min, max);
            self.stretch(drawn.source(part), part, None);
        }
    }
}
