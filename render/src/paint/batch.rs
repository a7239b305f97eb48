//! Many sprites out of one set, for far less than a call each: the tiles of a map.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use glam::{Mat2, Vec2};

use super::Appearance;
use crate::list::{Primitive, TextureRegion};
use crate::{Canvas, Color, Rect, Texture};

/// Numbered sprites. A renderer asks for each about once a frame, however often it is shown.
#[doc(hidden)]
pub trait SpriteSet: Debug + RefUnwindSafe + Send + Sync {
    /// `None` draws nothing.
    fn get(&self, number: u32) -> Option<SetSprite>;
}

/// One sprite of a [`SpriteSet`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SetSprite {
    pub texture: Texture,
    pub source: Rect,
    /// From the sprite's place to the source's top left.
    pub corner: Vec2,
    /// Where the source's top and left sides lead.
    pub sides: Mat2,
    pub tint: Color,
}

impl SetSprite {
    /// One unit square, from its top left.
    pub(crate) fn region(&self) -> TextureRegion {
        TextureRegion {
            texture: self.texture,
            source: Some(self.source),
            size: Some(Vec2::ONE),
            origin: Vec2::ZERO,
            filter: None,
            flip: [false; 2],
        }
    }

    pub(crate) fn color(&self, tint: Color) -> Color {
        self.tint.times(tint)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SharedSet(pub Arc<dyn SpriteSet>);

impl PartialEq for SharedSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Canvas {
    /// Draws the sprites that `fill` lists, each a place and a number, in that order. None is left
    /// out for being out of view.
    #[doc(hidden)]
    pub fn sprite_batch(
        &mut self,
        set: Arc<dyn SpriteSet>,
        tint: Color,
        depth: f32,
        fill: impl FnOnce(&mut Vec<(Vec2, u32)>),
    ) {
        let (set, start) = (SharedSet(set), self.batched.len());
        fill(&mut self.batched);
        if self.batched.len() > start {
            if self.sets.last() != Some(&set) {
                self.sets.push(set);
            }
            let (set, sprites) = (self.sets.len() - 1, start..self.batched.len());
            let appearance = Appearance { color: tint, depth, ..Appearance::WHITE };
            self.push(Primitive::Batch { set, sprites }, Vec2::ZERO, None, appearance);
        }
    }
}
