use glam::Vec2;

use crate::list::Pass;
use crate::material::built_in;
use crate::{Color, DrawList, Material, Sprite, View};

/// How one picture gives way to another, and over how many ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    material: Material,
    ticks: u32,
}

impl Transition {
    /// Out to a colour, and back in.
    pub fn fade(ticks: u32, color: Color) -> Self {
        Self::material(ticks, standard().with("color", color.with_alpha(1.0)))
    }

    /// Straight from one to the other.
    pub fn cross_fade(ticks: u32) -> Self {
        Self::material(ticks, standard())
    }

    /// An edge that crosses the screen in a direction, with the new picture behind it.
    pub fn wipe(ticks: u32, direction: Vec2) -> Self {
        Self::material(ticks, standard().with("direction", direction.normalize_or(Vec2::X)))
    }

    /// A material of your own, over the new picture. It must have the parameters `progress: f32`,
    /// which goes from 0 to 1, and `before: Texture`.
    pub const fn material(ticks: u32, material: Material) -> Self {
        Self { material, ticks }
    }

    /// How many ticks it lasts.
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Draws one moment of it over the whole screen, from 0 to 1. A test's items are those of the
    /// new picture.
    pub fn draw(
        &self,
        list: &mut DrawList,
        progress: f32,
        before: impl FnOnce(&mut DrawList),
        after: impl FnOnce(&mut DrawList),
    ) {
        let screen = list.screen();
        let before = list.nested(None, Pass::opaque(screen).scratch(), before);
        let after = Sprite::new(list.nested(None, Pass::opaque(screen), after));
        let material =
            self.material.with("progress", progress.clamp(0.0, 1.0)).with("before", before);
        let area = screen.content();
        list.stretch(after.source(area), area, Some(material));
        list.world(View::default());
    }
}

fn standard() -> Material {
    built_in!("transition.wgsl", Straight, progress: Floats(1), before: Texture, color: Floats(4), direction: Floats(2))
}
