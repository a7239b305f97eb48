//! What a canvas stores for the things that few frames have.

use std::ops::Range;

use glam::{BVec2, Vec2};

use super::TextureRegion;
use crate::light::Light;
use crate::{Color, Emission, Material, Particles, Rect, Sprite, Vertex};

/// How the things drawn within one call such as `clipped` are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Scope {
    /// In the world.
    pub clip: Option<Rect>,
    pub material: Option<Material>,
    pub has_hard_edges: bool,
    /// The number of the one to go back to.
    pub outer: u32,
}

/// What a text has besides its glyphs. The ranges are into these lists.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decoration {
    pub outline: Option<(f32, Color)>,
    pub shadow: Option<(Vec2, Color)>,
    /// How many bytes of the string are shown.
    pub revealed: usize,
    pub spans: Range<usize>,
    pub icons: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Extras {
    /// Numbered from 1.
    pub scopes: Vec<Scope>,
    /// Numbers for the engine's own shaders.
    pub cells: Vec<[f32; 4]>,
    /// Three for each triangle.
    pub vertices: Vec<Vertex>,
    /// Each with the area to fill, and the axes along which it repeats.
    pub patterns: Vec<(TextureRegion, Rect, BVec2)>,
    pub decorations: Vec<Decoration>,
    pub spans: Vec<(Range<usize>, Color)>,
    pub icons: Vec<(usize, Sprite)>,
    pub particles: Vec<Particles>,
    pub emissions: Vec<Emission>,
    /// These two are in the world.
    pub lights: Vec<Light>,
    pub occluders: Vec<[Vec2; 2]>,
}

impl Extras {
    pub fn clear(&mut self) {
        macro_rules! clear {
            ($($list:ident),+) => {
                let Self { $($list),+ } = self;
                $($list.clear();)+
            };
        }
        clear!(
            scopes,
            cells,
            vertices,
            patterns,
            decorations,
            spans,
            icons,
            particles,
            emissions,
            lights,
            occluders
        );
    }

    #[inline]
    pub fn scope(&self, number: u32) -> Option<&Scope> {
        self.scopes.get((number as usize).checked_sub(1)?)
    }
}

/// Adds to a list, and gives the range of what was added.
pub(crate) fn keep<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<usize> {
    let start = list.len();
    list.extend(items);
    start..list.len()
}
