use bluetick_scene::prelude::*;
use serde::{Deserialize, Serialize};

/// Keeps an object's depth at the y of its feet, so that it goes behind and in front of the tiles
/// of a [sorted layer](crate::LayerStyle::sorts_by_y), and of others like it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SortByY {
    feet: f32,
}

impl SortByY {
    /// For an object whose feet are this far below its position.
    pub const fn new(feet: f32) -> Self {
        Self { feet }
    }
}

impl Behaviour for SortByY {
    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        let depth = me.position().y + self.feet;
        if me.depth() != depth {
            me.set_depth(depth);
        }
    }
}
