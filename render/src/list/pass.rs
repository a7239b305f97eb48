//! Drawing into textures. A frame is a number of passes, of which the last is on the window.

use glam::{UVec2, Vec2};

use super::DrawList;
use crate::{Color, Filter, Paint, Rect, Screen, Sprite, Texture, View};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pass {
    pub screen: Screen,
    pub clear: Color,
    pub is_opaque: bool,
    /// Whether it is a part of an effect, and no part of what a test is shown.
    pub is_scratch: bool,
}

impl Pass {
    pub fn opaque(screen: Screen) -> Self {
        Self { screen, clear: Color::BLACK, is_opaque: true, is_scratch: false }
    }

    pub fn transparent(size: UVec2) -> Self {
        let size = size.clamp(UVec2::ONE, UVec2::splat(crate::Assets::MAX_TEXTURE_SIZE));
        let screen = Screen::new(size.x, size.y);
        Self { screen, clear: Color::TRANSPARENT, is_opaque: false, is_scratch: false }
    }

    pub fn scratch(self) -> Self {
        Self { is_scratch: true, ..self }
    }
}

/// A finished pass, which later ones can draw with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub texture: Texture,
    pub pass: usize,
    /// Whether the game gave it its name.
    pub is_named: bool,
}

/// The pass being drawn, and the one that has its clear colour. An effect parts the two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Open {
    pub pass: usize,
    pub base: usize,
}

impl DrawList {
    /// Has `draw` draw into a texture of so many pixels, which starts transparent. For the rest of
    /// this frame the texture can be drawn, or given to a material, as any other. It needs no
    /// loading, and nothing of it is kept for the next frame.
    ///
    /// ```
    /// use bluetick_render::{Color, DrawList, Paint, Texture, glam::vec2};
    ///
    /// const MAP: Texture = Texture::named("map");
    ///
    /// let mut list = DrawList::new();
    /// list.render_to(MAP, 64, 64, |list| list.circle(vec2(32.0, 32.0), 30.0, Color::GREEN));
    /// list.sprite(MAP, vec2(100.0, 100.0));
    /// ```
    pub fn render_to(
        &mut self,
        texture: Texture,
        width: u32,
        height: u32,
        draw: impl FnOnce(&mut Self),
    ) {
        self.nested(Some(texture), Pass::transparent(UVec2::new(width, height)), draw);
    }

    /// Gives the texture. Drawing then goes on through the view that it had.
    pub(crate) fn nested(
        &mut self,
        name: Option<Texture>,
        pass: Pass,
        draw: impl FnOnce(&mut Self),
    ) -> Texture {
        let (outer, view) = (self.open, self.layers.last().map(|layer| layer.view));
        self.open = Open { pass: self.passes.len(), base: self.passes.len() };
        self.passes.push(Pass {
            is_scratch: pass.is_scratch || self.passes[outer.pass].is_scratch,
            ..pass
        });
        self.world(View::default());
        draw(self);
        let texture = self.close(name);
        self.open = outer;
        self.world(view.unwrap_or_default());
        texture
    }

    /// Turns what has been drawn so far into a texture, and starts again from nothing.
    pub(crate) fn capture(&mut self) -> Texture {
        let (texture, old) = (self.close(None), self.passes[self.open.pass].clone());
        self.open.pass = self.passes.len();
        let clear = if old.is_opaque { Color::BLACK } else { Color::TRANSPARENT };
        self.passes.push(Pass { clear, ..old });
        self.world(View::default());
        texture
    }

    fn close(&mut self, name: Option<Texture>) -> Texture {
        let texture = name.unwrap_or(Texture::of_pass(self.open.pass));
        self.targets.push(Target { texture, pass: self.open.pass, is_named: name.is_some() });
        texture
    }

    /// Draws a sprite's source over some physical pixels, as a layer of its own.
    pub(crate) fn stretch(
        &mut self,
        sprite: Sprite,
        area: Rect,
        material: Option<crate::Material>,
    ) {
        let size = self.screen().physical_size();
        self.push_layer_on(Screen::new(size.x, size.y), View::default(), 1);
        let sprite =
            sprite.origin(Vec2::ZERO).at(area.min()).size(area.size()).filter(Filter::Linear);
        match material {
            Some(material) => self.draw(sprite.material(material)),
            None => self.draw(sprite),
        }
    }

    /// The last target of that name to be finished before a pass was.
    pub(crate) fn target(&self, texture: Texture, reader: usize) -> Option<&Target> {
        let earlier = self.targets.iter().take_while(|target| target.pass != reader);
        earlier.filter(|target| target.texture == texture).last()
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn is_unnamed(&self, texture: Texture) -> bool {
        self.targets.iter().any(|target| target.texture == texture && !target.is_named)
    }

    /// Each pass in the order of drawing, and whether it is on the window.
    #[cfg(feature = "gpu")]
    pub(crate) fn passes(&self) -> impl Iterator<Item = (usize, &Pass, bool)> {
        let order = self.targets.iter().map(|target| target.pass).chain([self.open.pass]);
        order.map(|index| (index, &self.passes[index], index == self.open.pass))
    }
}
