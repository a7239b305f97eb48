//! A client's copy of the world as it was sent: the snapshot that its updates add up to.

use crate::Protocol;
use crate::record::{self, Record};
use crate::update::{Patch, Update, field};
use crate::wire::Sequence;
use bluetick_scene::sharing::split_id;
use bluetick_scene::{ObjectId, Transform, math};
use fixedbitset::FixedBitSet;

#[derive(Default)]
pub(super) struct ReceivedWorld {
    /// By slot, and boxed so that the slots of the server's local objects cost little.
    entries: Vec<Option<Box<Entry>>>,
    pub precision: f32,
    /// Which of the server's scenes this is.
    pub scene: u32,
    /// The slots that have changed since `clear_dirty`.
    pub touched: FixedBitSet,
    /// The slots of the objects that have an owner, and of those that have behaviours.
    pub owned: FixedBitSet,
    pub scripted: FixedBitSet,
}

pub(super) struct Entry {
    pub record: Record,
    /// Where it is shown: the record's pose, or on the way from there to the next.
    pub shown: Transform,
    pub dirty: DirtyFlags,
}

/// What the scene has yet to be told.
#[derive(Clone, Copy, Default)]
pub(super) struct DirtyFlags {
    pub teleported: bool,
    /// It was granted or corrected.
    pub restarted: bool,
    pub data: bool,
    pub behaviours: bool,
}

impl ReceivedWorld {
    #[inline]
    fn entry(&self, slot: u32) -> Option<&Entry> {
        self.entries.get(slot as usize)?.as_deref()
    }

    pub fn slot_count(&self) -> usize {
        self.entries.len()
    }

    /// The objects in some slots, in the order of those.
    pub fn among(&self, slots: &FixedBitSet) -> impl Iterator<Item = (ObjectId, &Entry)> {
        let slots = slots.ones().map(|slot| slot as u32);
        slots.filter_map(|slot| self.entry(slot).map(|it| (it.record.id(slot), it)))
    }

    /// Those in `unfinished` count as touched again.
    pub fn clear_dirty(&mut self, unfinished: FixedBitSet) {
        for slot in std::mem::replace(&mut self.touched, unfinished).ones() {
            if let Some(Some(entry)) = self.entries.get_mut(slot) {
                entry.dirty = DirtyFlags::default();
            }
        }
    }

    #[inline]
    pub fn get(&self, id: ObjectId) -> Option<&Entry> {
        let (slot, generation) = split_id(id);
        self.entry(slot).filter(|entry| entry.record.generation == generation)
    }

    /// Applies the whole of an update or, with the reason, none of it.
    pub fn apply(
        &mut self,
        mut update: Update,
        jump: bool,
        protocol: &Protocol,
    ) -> Result<(), String> {
        let is_new = update.scene != self.scene;
        update.patches.iter_mut().try_for_each(|patch| self.check(patch, is_new, protocol))?;
        if is_new {
            self.entries.clear();
            self.scene = update.scene;
        }
        for patch in update.patches {
            let slot = patch.slot as usize;
            self.entries.resize_with(self.entries.len().max(slot + 1), || None);
            match &mut self.entries[slot] {
                Some(entry) if patch.continues(&entry.record) => {
                    entry.apply(patch, jump, self.precision)
                }
                place if patch.fields == 0 => *place = None,
                place => {
                    let shown = patch.values.pose.transform(self.precision);
                    *place = Some(Box::new(Entry {
                        record: patch.values,
                        shown,
                        dirty: DirtyFlags::default(),
                    }));
                }
            }
            let record = self.entries[slot].as_ref().map(|entry| &entry.record);
            self.touched.grow_and_insert(slot);
            set(&mut self.owned, slot, record.is_some_and(|it| it.owner().is_some()));
            set(&mut self.scripted, slot, record.is_some_and(|it| !it.behaviours.is_empty()));
        }
        Ok(())
    }

    fn check(&self, patch: &mut Patch, is_new: bool, protocol: &Protocol) -> Result<(), String> {
        if patch.fields == 0 {
            return Ok(());
        }
        let old = self.entry(patch.slot).filter(|_| !is_new).map(|entry| &entry.record);
        patch.complete(old).ok_or("it sent parts of an object that do not fit")?;
        let old = old.map(|record| record.kind);
        let kind = if patch.has(field::SPAWN) { Some(patch.values.kind) } else { old };
        let object = kind.and_then(|kind| protocol.objects.get(kind));
        let object = object.ok_or("it sent an object of no known type")?;
        if patch.has(field::SPAWN | field::DATA) && !(object.code.can_read)(&patch.values.data) {
            return Err(unreadable(&object.name));
        }
        let unknown = "it sent a behaviour of no known type";
        for (kind, bytes) in record::behaviours(&patch.values.behaviours).ok_or(unknown)? {
            let behaviour = protocol.behaviours.get(kind).ok_or(unknown)?;
            if !(behaviour.code.can_read)(bytes) {
                return Err(unreadable(&behaviour.name));
            }
        }
        Ok(())
    }

    /// Moves what is shown part of the way to where an update will put it.
    pub fn approach(&mut self, update: &Update, part: f32) {
        for patch in update.patches.iter().filter(|_| update.scene == self.scene) {
            let Some(Some(entry)) = self.entries.get_mut(patch.slot as usize) else { continue };
            let Entry { record, shown, .. } = &mut **entry;
            let (old, new) = (record.details, patch.details(record));
            if patch.continues(record) && (new.teleports, new.parent) == (old.teleports, old.parent)
            {
                self.touched.grow_and_insert(patch.slot as usize);
                let to = patch.pose(record).transform(self.precision);
                shown.position += (to.position - shown.position) * part;
                shown.rotation += math::turn(shown.rotation, to.rotation) * part;
                if to.scale.signum() == shown.scale.signum() {
                    shown.scale += (to.scale - shown.scale) * part;
                }
            }
        }
    }

    pub fn hash(&self, sequence: Sequence) -> (u64, u64) {
        let entries = (0..).zip(&self.entries);
        record::hash(sequence, entries.filter_map(|(slot, it)| Some((slot, &it.as_ref()?.record))))
    }
}

impl Entry {
    fn apply(&mut self, patch: Patch, jump: bool, precision: f32) {
        let Self { record, shown, dirty } = self;
        let (old_pose, old) = (record.pose, record.details);
        // An update repeats whatever has not been acknowledged, which makes nothing dirty.
        dirty.data |= patch.has(field::DATA) && patch.values.data != record.data;
        dirty.behaviours |= patch.has(field::BEHAVIOURS | field::SPAWN)
            && patch.values.behaviours != record.behaviours;
        patch.apply(record);
        let new = record.details;
        dirty.teleported |= new.teleports != old.teleports || (jump && record.pose != old_pose);
        dirty.restarted |= (new.epoch, new.owner) != (old.epoch, old.owner);
        *shown = record.pose.transform(precision);
    }
}

fn set(slots: &mut FixedBitSet, slot: usize, is_member: bool) {
    slots.grow(slot + 1);
    slots.set(slot, is_member);
}

pub(super) fn unreadable(name: &str) -> String {
    format!("its {name} cannot be read here: check that both ends are the same build")
}
