//! The things that can be drawn, and the calls that draw them.

macro_rules! shading {
    () => {
        /// Draws it with a material. Call this last.
        pub const fn material(self, material: $crate::Material) -> $crate::WithMaterial<Self> {
            $crate::WithMaterial { thing: self, material }
        }
    };
}

/// The builder methods that every drawable has.
macro_rules! layering {
    () => {
        shading!();

        /// Adds to the canvas's depth. Higher is on top; at equal depth, later is on top.
        #[inline]
        pub const fn depth(mut self, depth: f32) -> Self {
            self.appearance.depth = depth;
            self
        }

        /// How it mixes with what is under it.
        #[inline]
        pub const fn blend(mut self, blend: $crate::Blend) -> Self {
            self.appearance.blend = blend;
            self
        }
    };
    (color) => {
        layering!();

        /// Its colour, which starts as white.
        #[inline]
        pub const fn color(mut self, color: $crate::Color) -> Self {
            self.appearance.color = color;
            self
        }
    };
}

mod animation;
mod batch;
mod mesh;
mod nine_slice;
mod particles;
mod pattern;
mod polyline;
mod rich;
mod shapes;
mod sheet;
mod sprite;
mod text;

use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

pub use self::animation::Animation;
pub(crate) use self::animation::Repeat;
pub(crate) use self::batch::SharedSet;
pub use self::batch::{SetSprite, SpriteSet};
pub use self::mesh::{Mesh, Vertex};
pub use self::nine_slice::NineSlice;
pub use self::particles::{Emission, Particles};
#[cfg(feature = "gpu")]
pub(crate) use self::particles::{GROUP, Look};
pub use self::pattern::Pattern;
pub use self::polyline::Polyline;
pub use self::rich::RichText;
pub use self::shapes::{Circle, Line, Polygon, Rectangle};
pub use self::sheet::SpriteSheet;
pub use self::sprite::{Filter, Sprite};
pub use self::text::{Align, Text};
use crate::{Canvas, Color, Material, Rect, Texture};

/// How something mixes with what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as its alpha allows.
    #[default]
    Normal,
    /// Adds light to it: for glows, sparks and fire.
    Additive,
    /// Darkens it by its own colour: for shadows and stains. It shares no draw with the other two.
    Multiply,
}

/// What every drawable has, whatever its primitive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Appearance {
    pub color: Color,
    pub depth: f32,
    pub blend: Blend,
}

impl Appearance {
    const WHITE: Self = Self { color: Color::WHITE, depth: 0.0, blend: Blend::Normal };
}

/// Something that [`Paint::draw`] takes. A game can implement it for a figure of its own.
pub trait Drawable {
    /// Records this on the canvas.
    fn draw_on(self, canvas: &mut Canvas);
}

/// Something to draw, and its [`Material`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct WithMaterial<T> {
    thing: T,
    material: Material,
}

impl<T: Drawable> Drawable for WithMaterial<T> {
    fn draw_on(self, canvas: &mut Canvas) {
        canvas.with_material(self.material, |canvas| self.thing.draw_on(canvas));
    }
}

/// The drawing calls, for anything that leads to a [`Canvas`].
///
/// The short calls cover the common cases, and [`draw`](Self::draw) takes a builder for the rest.
/// Anything at NaN or infinity draws nothing.
///
/// ```
/// use bluetick_render::{Circle, Color, Paint, glam::vec2};
///
/// fn target(canvas: &mut impl Paint) {
///     canvas.circle(vec2(50.0, 50.0), 10.0, Color::RED);
///     canvas.draw(Circle::new(vec2(50.0, 50.0), 20.0).outline(3.0).color(Color::RED));
///     canvas.text("Aim here", vec2(80.0, 40.0), 16.0, Color::WHITE);
/// }
/// # target(&mut bluetick_render::DrawList::new());
/// ```
pub trait Paint {
    /// The canvas that the other methods draw on.
    fn canvas(&mut self) -> &mut Canvas;

    /// Draws a [`Sprite`], [`Text`], [`Rectangle`], [`Circle`] or any other [`Drawable`].
    #[inline(always)]
    fn draw(&mut self, thing: impl Drawable) {
        thing.draw_on(self.canvas());
    }

    /// A whole texture at its own size.
    #[inline]
    fn sprite(&mut self, texture: Texture, center: Vec2) {
        self.draw(Sprite::new(texture).at(center));
    }

    /// A filled circle.
    #[inline]
    fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.draw(Circle::new(center, radius).color(color));
    }

    /// A filled rectangle.
    #[inline]
    fn rect(&mut self, rect: Rect, color: Color) {
        self.draw(Rectangle::new(rect).color(color));
    }

    /// A straight line with square ends.
    #[inline]
    fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.draw(Line::new(from, to).width(width).color(color));
    }

    /// A filled polygon, with its corners in order either way round.
    fn polygon(&mut self, corners: &[Vec2], color: Color) {
        self.draw(Polygon::new(corners).color(color));
    }

    /// Text in the default font, with its top left at `at`.
    fn text(&mut self, text: &str, at: Vec2, size: f32, color: Color) {
        self.draw(Text::new(text).at(at).size(size).color(color));
    }

    /// Sets the depth of what is drawn next, to which a builder's own `depth` is added. Higher is
    /// on top; at equal depth, later is on top.
    #[inline]
    fn set_depth(&mut self, depth: f32) {
        self.canvas().depth = depth;
    }

    /// Moves, turns and scales all that `draw` draws, on top of any transform already in force.
    ///
    /// ```
    /// use bluetick_render::{Assets, Color, DrawList, Paint, glam::{Affine2, vec2}};
    ///
    /// let mut list = DrawList::new();
    /// let place = Affine2::from_scale_angle_translation(vec2(2.0, 2.0), 0.0, vec2(100.0, 50.0));
    /// list.transformed(place, |list| list.circle(vec2(5.0, 0.0), 4.0, Color::RED));
    /// assert_eq!(list.items(&Assets::new())[0].position(), vec2(110.0, 50.0));
    /// ```
    fn transformed(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self)) {
        let outer = self.canvas().transform();
        self.canvas().set_transform(outer * transform);
        draw(self);
        self.canvas().set_transform(outer);
    }

    /// Shows only what `draw` draws inside a rectangle, and inside any clip already in force. If
    /// the rectangle is turned on the screen, the upright one round it counts.
    fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let area = area.transformed(self.canvas().transform());
        let within = |outer: Rect| outer.intersection(area).unwrap_or_default();
        self.canvas().enter(|scope| scope.clip = Some(scope.clip.map_or(area, within)));
        draw(self);
        self.canvas().leave();
    }

    /// Gives all that `draw` draws a material, unless it has its own.
    fn with_material(&mut self, material: Material, draw: impl FnOnce(&mut Self)) {
        self.canvas().enter(|scope| scope.material = Some(material));
        draw(self);
        self.canvas().leave();
    }

    /// The shapes that `draw` draws are not smoothed, so those that adjoin leave no seam.
    fn with_hard_edges(&mut self, draw: impl FnOnce(&mut Self)) {
        self.canvas().enter(|scope| scope.has_hard_edges = true);
        draw(self);
        self.canvas().leave();
    }
}
