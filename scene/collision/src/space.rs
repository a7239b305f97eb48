use crate::broad::Scratch;
use crate::cow::{Cow, TOO_MANY_TO_COPY, WORTH_SHARING, WasCopied};
use crate::index::Index;
use crate::ranks::Ranks;
use crate::record::{FIXED, INDEXED, NONE, REPORTED, Record, Records, SETTLED, SWEPT};
use crate::slide::{self, History, Pose};
use crate::solver::{Log, Role};
use crate::{Body, CollisionError};
use glam::Vec2;
use std::fmt;

/// Names a body in a [`Space`]. Once the body is removed, it finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

/// A set of bodies, each with a position and a rotation in radians. It has no bounds.
///
/// A tick moves bodies, calls [`find_contacts`](Self::find_contacts), responds, and ends with
/// [`settle`](Self::settle). Given the id of a removed body, a getter gives `None` and a setter
/// does nothing.
///
/// ```
/// use bluetick_collision::{Body, Space, Vec2};
///
/// let mut space = Space::new();
/// let shot = space.insert(Body::rect(Vec2::splat(2.0)).swept(), Vec2::ZERO, 0.0, 0)?;
/// space.insert(Body::rect(Vec2::new(4.0, 99.0)).fixed(), Vec2::new(52.0, 0.0), 0.0, 0)?;
///
/// let mut contacts = Vec::new();
/// space.set_position(shot, Vec2::new(100.0, 0.0));
/// space.find_contacts(&mut contacts);
/// space.settle();
/// assert_eq!(contacts[0].fraction(), Some(0.49));
/// # Ok::<(), bluetick_collision::CollisionError>(())
/// ```
#[derive(Default)]
pub struct Space {
    pub(crate) records: Records,
    pub(crate) ranks: Ranks,
    pub(crate) moving: Index,
    pub(crate) fixed: Cow<Index>,
    /// Those that are set apart for a solver.
    pub(crate) dynamic: Index,
    pub(crate) log: Log,
    pub(crate) non_finite: Vec<u64>,
    pub(crate) scratch: Scratch,
    pub(crate) history: History,
    pub(crate) slide_scratch: slide::Scratch,
    /// How many bodies were given [`Body::solid`], or a role that makes them so.
    pub(crate) solids: usize,
    was_copied: WasCopied,
}

impl Space {
    /// An empty space.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many bodies there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.records.slots.len()
    }

    /// Whether there are no bodies.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a body. The tag is any number of yours, and comes back in contacts and queries.
    /// Fails if [`Body::check`] does.
    pub fn insert(
        &mut self,
        body: Body,
        position: Vec2,
        rotation: f32,
        tag: u64,
    ) -> Result<BodyId, CollisionError> {
        body.check()?;
        let mut record = self.records.describe(&body, position, rotation);
        // An empty slot's generation is odd, so no id finds it: not even one from a later copy.
        let reused = self.records.slots.next_reused();
        record.generation = reused.map_or(0, |old| old.generation.wrapping_add(1));
        record.tag = tag;
        let slot = self.records.slots.add(record);
        self.ranks.push(&mut self.records, slot);
        self.solids += record.count_as_solid();
        self.with_index(slot, Index::add);
        if self.log.is_on {
            self.log.note_shape(slot, &record);
        }
        Ok(record.id(slot))
    }

    /// Removes a body, and says whether it was there.
    pub fn remove(&mut self, id: BodyId) -> bool {
        let Some(&Record { rank, .. }) = self.record(id) else { return false };
        self.solids -= self.records[id.slot].count_as_solid();
        if self.log.is_on {
            self.log.note_removal(id.slot, &self.records[id.slot]);
        }
        self.history.forget(id.slot);
        self.with_index(id.slot, Index::remove);
        self.records.release_extra(id.slot);
        self.records[id.slot].generation = id.generation.wrapping_add(1);
        // A grid may still name the slot.
        self.records[id.slot].flags &= !FIXED;
        self.records.slots.release(id.slot);
        self.ranks.slots[rank as usize] = NONE;
        true
    }

    /// A body's shape and rules.
    pub fn body(&self, id: BodyId) -> Option<Body> {
        Some(self.records.body(self.record(id)?))
    }

    /// Changes a body's shape and rules. It keeps its id, tag, place and turn in the order.
    /// Fails, changing nothing, if [`Body::check`] does or the body has been removed.
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<(), CollisionError> {
        body.check()?;
        let old = *self.record(id).ok_or(CollisionError::Removed)?;
        let start = self.records.start(&old);
        self.with_index(id.slot, Index::remove);
        self.records.release_extra(id.slot);
        let mut new = self.records.describe(&body, old.position, old.rotation);
        (new.tag, new.rank, new.generation) = (old.tag, old.rank, old.generation);
        new.flags |= old.flags & REPORTED;
        new.role = old.role;
        self.records[id.slot] = new;
        self.solids = self.solids + new.count_as_solid() - old.count_as_solid();
        if self.log.is_on {
            self.log.note_shape(id.slot, &new);
        }
        if let Some(start) = start {
            self.records.remember_start(id.slot, start);
        }
        self.with_index(id.slot, Index::add);
        Ok(())
    }

    /// The tag that a body was inserted with.
    #[inline]
    pub fn tag(&self, id: BodyId) -> Option<u64> {
        Some(self.record(id)?.tag)
    }

    /// Where a body is.
    #[inline]
    pub fn position(&self, id: BodyId) -> Option<Vec2> {
        Some(self.record(id)?.position)
    }

    /// Moves a body. A swept one meets whatever is on the way.
    #[inline]
    pub fn set_position(&mut self, id: BodyId, position: Vec2) {
        let Some(record) = self.record_mut(id) else { return };
        let old = std::mem::replace(&mut record.position, position);
        if (record.has(INDEXED | SETTLED | FIXED) | record.is_watched()) && old != position {
            let from = Pose { position: old, rotation: record.rotation };
            self.moved(id.slot, from);
        }
    }

    /// Moves a body with no sweep: its next one starts here. It leaves its riders behind, and
    /// pushes nothing on the way.
    pub fn teleport(&mut self, id: BodyId, position: Vec2) {
        if self.record(id).is_some() {
            self.set_position(id, position);
            self.records.forget_start(id.slot);
            let record = &self.records[id.slot];
            self.history.note_teleport(id, record.stops_characters());
            if record.role != Role::None {
                self.log.note_move(id.slot, record.tag, true);
            }
        }
    }

    /// Where a swept body's latest move began. `None` for any other body, and for one at rest.
    pub fn sweep_start(&self, id: BodyId) -> Option<Vec2> {
        self.records.start(self.record(id).filter(|record| record.has(SWEPT))?)
    }

    /// A body's rotation in radians, from x towards y.
    #[inline]
    pub fn rotation(&self, id: BodyId) -> Option<f32> {
        Some(self.record(id)?.rotation)
    }

    /// Turns a body about its position.
    #[inline]
    pub fn set_rotation(&mut self, id: BodyId, rotation: f32) {
        let Some(record) = self.record_mut(id) else { return };
        let old = std::mem::replace(&mut record.rotation, rotation);
        if (record.has(INDEXED | FIXED) | record.is_watched()) && old != rotation {
            let from = Pose { position: record.position, rotation: old };
            self.reindex(id.slot, from);
        }
    }

    /// The least and greatest corners of the upright box round a body. They are not finite if the
    /// body's place is not.
    #[inline]
    pub fn bounds(&self, id: BodyId) -> Option<(Vec2, Vec2)> {
        let bounds = self.records.bounds(self.record(id)?);
        Some((bounds.min, bounds.max))
    }

    /// Ends a tick: it [carries riders](Self::carry_riders), and the next sweeps start from where
    /// the bodies are then.
    pub fn settle(&mut self) {
        self.carry_riders(|_, _| {});
        self.history.settle();
        self.records.settle();
        if self.was_copied.get() {
            self.share();
        }
    }

    /// Lets later copies share whatever is large and at rest.
    fn share(&mut self) {
        self.records.share();
        self.ranks.slots.share();
        self.history.share();
        self.log.share();
        self.scratch.share();
        if self.fixed.len() >= WORTH_SHARING {
            self.fixed.share(|_| Index::default());
        }
    }

    /// Each body is in one of these.
    pub(crate) fn indexes(&self) -> [&Index; 3] {
        [&self.moving, &self.dynamic, &self.fixed]
    }

    #[inline]
    pub(crate) fn record(&self, id: BodyId) -> Option<&Record> {
        self.records.slots.get(id.slot).filter(|record| record.generation == id.generation)
    }

    #[inline]
    fn record_mut(&mut self, id: BodyId) -> Option<&mut Record> {
        self.records.slots.get_mut(id.slot).filter(|record| record.generation == id.generation)
    }

    #[inline]
    pub(crate) fn with_index(
        &mut self,
        slot: u32,
        change: impl FnOnce(&mut Index, &mut Records, u32),
    ) {
        let index = match &self.records[slot] {
            record if record.has(FIXED) => &mut *self.fixed,
            record if record.is_set_apart() => &mut self.dynamic,
            _ => &mut self.moving,
        };
        change(index, &mut self.records, slot);
    }

    #[inline(never)]
    fn moved(&mut self, slot: u32, from: Pose) {
        self.records.remember_start(slot, from.position);
        self.reindex(slot, from);
    }

    #[inline(never)]
    fn reindex(&mut self, slot: u32, from: Pose) {
        if self.records[slot].role != Role::None {
            self.log.note_move(slot, self.records[slot].tag, false);
        }
        if self.records[slot].stops_characters() {
            self.history.note_move(slot, from, &self.records);
        }
        if self.records[slot].has(INDEXED) {
            self.with_index(slot, Index::moved);
        }
    }
}

impl Clone for Space {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        self.was_copied.set();
        copy.clone_from(self);
        copy
    }

    /// Reuses this space's memory.
    fn clone_from(&mut self, source: &Self) {
        self.records.copy_from(&source.records);
        self.ranks.copy_from(&source.ranks);
        self.moving.clone_from(&source.moving);
        self.fixed.clone_from(&source.fixed);
        self.dynamic.clone_from(&source.dynamic);
        self.log.copy_from(&source.log);
        self.non_finite.clone_from(&source.non_finite);
        self.scratch.reset(&source.scratch);
        self.history.copy_from(&source.history);
        self.solids = source.solids;
        if source.len() >= TOO_MANY_TO_COPY {
            source.was_copied.set();
        }
        self.was_copied.clone_from(&source.was_copied);
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Space").field("len", &self.len()).finish_non_exhaustive()
    }
}
