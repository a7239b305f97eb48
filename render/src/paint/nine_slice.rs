use glam::{Vec2, vec2};

use super::Appearance;
use crate::{Canvas, Color, Drawable, Filter, Rect, Sprite, Texture};

/// A panel of any size from one picture: its corners stay as they are, its edges stretch along, and
/// its middle stretches both ways.
///
/// ```
/// use bluetick_render::{DrawList, NineSlice, Paint, Rect, Texture};
///
/// const PANEL: NineSlice = NineSlice::new(
///     Texture::named("panel.png"),
///     Rect::new(0.0, 0.0, 24.0, 24.0),
///     Rect::new(8.0, 8.0, 8.0, 8.0),
/// );
/// DrawList::new().draw(PANEL.over(Rect::new(20.0, 20.0, 300.0, 120.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct NineSlice {
    sprite: Sprite,
    source: Rect,
    center: Rect,
    area: Rect,
    scale: f32,
    appearance: Appearance,
}

impl NineSlice {
    /// From the pixels of a texture that are the whole picture, and those that are its middle.
    pub const fn new(texture: Texture, source: Rect, center: Rect) -> Self {
        let sprite = Sprite::new(texture).origin(Vec2::ZERO);
        Self { sprite, source, center, area: source, scale: 1.0, appearance: Appearance::WHITE }
    }

    /// The area that it fills. In one too small for them, its borders shrink.
    pub const fn over(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// Multiplies the size of its borders.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its colours and its alpha.
    pub const fn tint(mut self, tint: Color) -> Self {
        self.appearance.color = tint;
        self
    }

    /// Overrides [`Assets::default_filter`](crate::Assets::default_filter).
    pub const fn filter(self, filter: Filter) -> Self {
        Self { sprite: self.sprite.filter(filter), ..self }
    }

    layering!();
}

impl Drawable for NineSlice {
    fn draw_on(self, canvas: &mut Canvas) {
        let Self { sprite, source, center, area, scale, appearance } = self;
        let inside = |point: Vec2| point.max(source.min()).min(source.max());
        let from = [source.min(), inside(center.min()), inside(center.max()), source.max()];
        let (before, after) = (from[1] - from[0], from[3] - from[2]);
        let scale = (area.size() / (before + after).max(Vec2::splat(1e-6)))
            .min(Vec2::splat(scale.max(0.0)));
        let to = [area.min(), area.min() + before * scale, area.max() - after * scale, area.max()];
        for (x, y) in (0..9).map(|index| (index % 3, index / 3)) {
            let part = |cuts: [Vec2; 4]| {
                Rect::from_corners(vec2(cuts[x].x, cuts[y].y), vec2(cuts[x + 1].x, cuts[y + 1].y))
            };
            let sprite = sprite.source(part(from)).at(part(to).min()).size(part(to).size());
            if part(from).size().min_element() > 0.0 {
                Sprite { appearance, ..sprite }.draw_on(canvas);
            }
        }
    }
}
