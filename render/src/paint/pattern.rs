//! A sprite that is repeated: over a rectangle, or behind the whole view.

use glam::{Affine2, BVec2, Mat2, Vec2};

use crate::list::Primitive;
use crate::{Canvas, Drawable, Rect, Sprite};

/// A sprite that is repeated over an area, for the same cost however many copies there are. One copy is
/// where the sprite is, so moving that scrolls them all. The sprite's rotation plays no part.
///
/// ```
/// use bluetick_render::{DrawList, Paint, Pattern, Rect, Sprite, Texture, glam::vec2};
///
/// let (bricks, hills) = (Texture::named("bricks.png"), Texture::named("hills.png"));
/// let mut list = DrawList::new();
/// list.draw(Pattern::parallax(Sprite::new(hills).at(vec2(0.0, 200.0)), vec2(0.3, 1.0)).across());
/// list.draw(Pattern::new(Sprite::new(bricks), Rect::new(0.0, 300.0, 900.0, 60.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Pattern {
    sprite: Sprite,
    /// With none, it fills the view.
    area: Option<Rect>,
    parallax: Vec2,
    repeats: BVec2,
}

impl Pattern {
    /// Fills a rectangle.
    pub const fn new(sprite: Sprite, area: Rect) -> Self {
        Self { sprite, area: Some(area), parallax: Vec2::ONE, repeats: BVec2::TRUE }
    }

    /// Fills the view, as a background. With a factor of 1 it moves as the world does, and with 0 it
    /// stays with the camera. It is where its sprite is when the camera is at (0, 0).
    pub const fn parallax(sprite: Sprite, factor: Vec2) -> Self {
        Self { sprite, area: None, parallax: factor, repeats: BVec2::TRUE }
    }

    /// Repeats only to the left and right, as hills do.
    pub const fn across(self) -> Self {
        Self { repeats: BVec2::new(true, false), ..self }
    }

    /// Repeats only up and down.
    pub const fn down(self) -> Self {
        Self { repeats: BVec2::new(false, true), ..self }
    }

    shading!();
}

impl Drawable for Pattern {
    fn draw_on(self, canvas: &mut Canvas) {
        let Sprite { region, position, scale, appearance, .. } = self.sprite;
        let view = canvas.visible_area().transformed(canvas.transform().inverse());
        let position = position + view.center() * (1.0 - self.parallax);
        let place = Affine2::from_mat2_translation(Mat2::from_diagonal(scale), position);
        let area = self.area.unwrap_or(view.grown(view.size().max_element() / 64.0));
        canvas.extras.patterns.push((region, area.transformed(place.inverse()), self.repeats));
        let pattern = Primitive::Pattern(canvas.extras.patterns.len() - 1);
        canvas.push(pattern, position, Some(place.matrix2), appearance);
    }
}
