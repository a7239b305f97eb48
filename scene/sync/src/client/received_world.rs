//! A client's copy of the world as it was sent: the snapshot that its updates add up to.

use crate::Protocol;
use crate::record::{self, Record};
use crate::update::{Patch, Update, field};
use crate::wire::Sequence;
use bluetick_scene::sharing::split_id;
use bluetick_scene::{ObjectId, Transform, math};

#[derive(Default)]
pub(super) struct ReceivedWorld {
    /// By slot, and boxed so that the slots of the server's local objects cost little.
    entries: Vec<Option<Box<Entry>>>,
    pub precision: f32,
    /// Which of the server's scenes this is.
    pub scene: u32,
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

    /// In slot order.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Entry)> {
        let slots = self.entries.iter().enumerate();
        slots.filter_map(|(slot, it)| it.as_deref().map(|it| (it.record.id(slot as u32), it)))
    }

    pub fn clear_dirty(&mut self) {
        self.entries.iter_mut().flatten().for_each(|entry| entry.dirty = DirtyFlags::default());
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
        record::hash(sequence, self.iter().map(|(id, entry)| (split_id(id).0, &entry.record)))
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

pub(super) fn unreadable(name: &str) -> String {
    format!("its {name} cannot be read here: check that both ends are the same build")
}
