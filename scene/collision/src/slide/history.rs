//! What a space remembers from one slide to the next: how solids have moved, and who rides them.

use crate::record::{Kind, Record, Records};
use crate::sparse::SparseSet;
use crate::{BodyId, SlideOptions};
use glam::{DVec2, Vec2};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec2,
    pub rotation: f32,
}

impl Pose {
    pub fn of(record: &Record) -> Self {
        Self { position: record.position, rotation: record.rotation }
    }

    /// The cosine and sine of how far a body has turned since it had this pose.
    pub fn turn_to(self, now: &Record) -> DVec2 {
        if now.kind == Kind::Rect || now.rotation == self.rotation {
            return DVec2::X;
        }
        let (sin, cos) = libm::sincos(f64::from(now.rotation) - f64::from(self.rotation));
        DVec2::new(cos, sin)
    }
}

/// The latest move of a solid. Changes with no slide between them are one move.
#[derive(Clone, Copy)]
struct Move {
    from: Pose,
    time: u64,
    /// No point of the solid went further.
    length: f32,
    is_from_last_tick: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Character {
    /// The moves from this time on have yet to push it.
    pub time: u64,
    pub options: SlideOptions,
    /// Where its last slide left it.
    pub position: Vec2,
    /// The ground that carries it, and the pose that it last followed.
    pub ride: Option<(BodyId, Pose)>,
    /// How far it has been carried since its last slide.
    pub carried: DVec2,
    /// While it is crushed, the way that it is being pushed.
    pub squeeze: Option<DVec2>,
    pub has_slid_in_this_tick: bool,
}

#[derive(Default)]
pub(crate) struct History {
    /// Counts slides and ticks, so that it says which of a move and a slide came first.
    pub(super) time: u64,
    moves: SparseSet<Move>,
    /// The time of the latest of `moves`, and the greatest length.
    latest: Option<(u64, f32)>,
    /// Only those that there is something to remember of.
    pub(super) characters: SparseSet<Character>,
}

impl History {
    pub fn note_move(&mut self, slot: u32, from: Pose, records: &Records) {
        let (record, time) = (&records[slot], self.time);
        let from = self.moves.get(slot).filter(|it| it.time == time).map_or(from, |it| it.from);
        let mut length = from.position.distance(record.position);
        if from.rotation != record.rotation {
            let bounds = records.bounds(record);
            let arm =
                (bounds.min - record.position).abs().max((bounds.max - record.position).abs());
            length += arm.length() * (record.rotation - from.rotation).abs().min(2.0);
        }
        self.moves.insert(slot, Move { from, time, length, is_from_last_tick: false });
        self.latest = Some((time, self.latest.map_or(length, |(_, most)| most.max(length))));
    }

    pub fn note_teleport(&mut self, id: BodyId, is_solid: bool) {
        self.moves.remove(id.slot);
        if let Some(&character) = self.characters.get(id.slot) {
            let character = Character { time: self.time, ride: None, squeeze: None, ..character };
            self.characters.insert(id.slot, character);
        }
        if is_solid {
            for character in self.characters.values_mut() {
                character.ride.take_if(|(ground, _)| *ground == id);
            }
        }
    }

    #[inline]
    pub fn forget(&mut self, slot: u32) {
        self.moves.remove(slot);
        self.characters.remove(slot);
    }

    /// A bound on the length of the moves from a time on, if there are any.
    #[inline]
    pub(super) fn longest_since(&self, time: u64) -> Option<f32> {
        self.latest.filter(|&(latest, _)| latest >= time).map(|(_, length)| length)
    }

    /// Where a solid was before its move, if that was made from a time on.
    pub(super) fn moved_from(&self, slot: u32, time: u64) -> Option<Pose> {
        self.moves.get(slot).filter(|it| it.time >= time).map(|it| it.from)
    }

    /// A move is kept through the next tick, since a character can have its turn before the solid.
    #[inline]
    pub fn settle(&mut self) {
        self.time += 1;
        self.characters.retain(|_, it| std::mem::take(&mut it.has_slid_in_this_tick));
        self.moves.retain(|_, it| !std::mem::replace(&mut it.is_from_last_tick, true));
        let moves = self.moves.items().iter().map(|(_, it)| (it.time, it.length));
        self.latest = moves.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
    }

    pub fn share(&mut self) {
        self.moves.share();
        self.characters.share();
    }

    pub fn copy_from(&mut self, source: &Self) {
        (self.time, self.latest) = (source.time, source.latest);
        self.moves.copy_from(&source.moves);
        self.characters.copy_from(&source.characters);
    }
}
