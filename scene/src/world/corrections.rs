//! The objects that glide to their places after a rollback. Only drawing sees this.

use super::{Address, World};
use crate::{ObjectId, Step};
use glam::Vec2;
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub(crate) struct Corrections {
    pub smoothed: BTreeSet<ObjectId>,
    /// For those that are not yet in place, in order: the offsets as the last tick began and ended.
    pub offsets: Vec<(ObjectId, [Vec2; 2])>,
}

impl World {
    pub(super) fn settle_corrections(&mut self, step: &mut Step) {
        self.corrections.smoothed.retain(|&id| self.slots.find(id).is_some());
        self.corrections.offsets.clear();
        let is_on = step.smoothing.is_on;
        for &id in self.corrections.smoothed.iter().filter(|_| is_on) {
            let at = self.slots.address(id.slot);
            let offsets =
                step.smoothing.note(id, step.state.tick, self.position(at), self.has_jumped(at));
            if offsets != [Vec2::ZERO; 2] {
                self.corrections.offsets.push((id, offsets));
            }
        }
        step.smoothing.scenes += 1;
    }

    /// An object has its own, or else that of its nearest ancestor.
    #[inline]
    pub(crate) fn correction(&self, at: Address, alpha: f32) -> Vec2 {
        if self.corrections.offsets.is_empty() {
            Vec2::ZERO
        } else {
            self.find_correction(at, alpha)
        }
    }

    #[inline(never)]
    fn find_correction(&self, at: Address, alpha: f32) -> Vec2 {
        let offsets = &self.corrections.offsets;
        let mut ids = self.self_and_ancestors(at).map(|member| self.id(member));
        let place = ids.find_map(|id| offsets.binary_search_by_key(&id, |it| it.0).ok());
        place.map_or(Vec2::ZERO, |place| offsets[place].1[0].lerp(offsets[place].1[1], alpha))
    }
}
