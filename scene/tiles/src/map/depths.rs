//! The depths of a level's layers.

use super::Contents;

/// Keeps other layers clear of one whose depths are heights in the world.
const BEYOND_ANY_HEIGHT: f32 = 1e6;

/// One of a level's layers, of any kind.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    /// Its number in the map.
    pub layer: Option<usize>,
    /// One that the file gives.
    pub depth: Option<f32>,
    pub sorts_by_y: bool,
    pub has_objects: bool,
}

/// Gives each slot's depth too. Zero, which a game's objects start with, is that of the layers that
/// sort by y, else of the first layer of objects, else just above them all.
pub(crate) fn set_depths(contents: &mut Contents, slots: &[Slot]) -> Vec<f32> {
    let sorted = slots.iter().position(|slot| slot.sorts_by_y);
    let zero = sorted.or(slots.iter().position(|slot| slot.has_objects)).unwrap_or(slots.len());
    let step = if sorted.is_some() { BEYOND_ANY_HEIGHT } else { 1.0 };
    let depth = |(index, slot): (usize, &Slot)| {
        let by_order = if slot.sorts_by_y { 0.0 } else { (index as f32 - zero as f32) * step };
        let depth = slot.depth.unwrap_or(by_order);
        slot.layer.into_iter().for_each(|layer| contents.layers[layer].style.depth = depth);
        depth
    };
    slots.iter().enumerate().map(depth).collect()
}
