//! Where smoothed objects were last shown, which a restore leaves alone. So when a tick is run again,
//! the difference is the correction.

use super::Step;
use crate::{ObjectId, math};
use bluetick_clock::Tick;
use glam::Vec2;
use std::collections::BTreeMap;

/// The seconds in which about two thirds of a correction is made.
const TIME: f32 = 0.07;
/// An object that has sat out this many ticks is forgotten.
const IDLE: u64 = 256;

#[derive(Default)]
pub(crate) struct Smoothing {
    pub is_on: bool,
    /// How many scenes have ended a tick in this step.
    pub scenes: usize,
    shown: BTreeMap<(usize, ObjectId), Shown>,
}

struct Shown {
    tick: u64,
    position: Vec2,
    offset: Vec2,
}

impl Smoothing {
    pub fn begin(&mut self, tick: Tick) {
        self.scenes = 0;
        self.shown.retain(|_, shown| shown.tick + IDLE > tick.count());
    }

    /// Gives how far from its place the object is to be drawn as this tick begins, and as it ends.
    pub fn note(
        &mut self,
        id: ObjectId,
        tick: Tick,
        position: Vec2,
        has_jumped: bool,
    ) -> [Vec2; 2] {
        let new = Shown { tick: tick.count(), position, offset: Vec2::ZERO };
        let shown = self.shown.entry((self.scenes, id)).or_insert(new);
        if tick.count() == shown.tick {
            shown.offset += shown.position - position;
        }
        if has_jumped || !shown.offset.is_finite() {
            shown.offset = Vec2::ZERO;
        }
        let before = shown.offset;
        if tick.count() > shown.tick {
            shown.offset *= if before.length() < 0.05 { 0.0 } else { math::exp(-tick.dt() / TIME) };
        }
        if tick.count() >= shown.tick {
            (shown.tick, shown.position) = (tick.count(), position);
        }
        [before, shown.offset]
    }
}

/// For `bluetick` alone.
#[doc(hidden)]
impl Step {
    pub fn start_smoothing(&mut self) {
        self.smoothing.is_on = true;
    }
}
