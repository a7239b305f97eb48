//! Replication: makes a client's scene agree with the world that it has received.
//!
//! Every step compares the objects that the server has changed, and all of each type that the client
//! has written. That undoes whatever its own code has done to objects that are not its own. A scene
//! that is new, or an older copy, is compared whole.

use super::received_world::{Entry, ReceivedWorld};
use crate::record::{self, Record};
use crate::wire::{differ, put};
use crate::{Protocol, SyncError};
use bluetick_scene::prelude::*;
use bluetick_scene::sharing::{self, Placement, split_id};
use fixedbitset::FixedBitSet;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Replicator<'a> {
    pub scene: &'a mut Scene,
    pub step: &'a mut Step,
    pub world: &'a ReceivedWorld,
    pub protocol: &'a Protocol,
    pub player: usize,
}

impl Replicator<'_> {
    /// Hooks come last, so that each sees the whole of the new world. `stamp` is the count of earlier
    /// runs. It gives the slots of the objects that could not be put on their parents yet.
    pub fn run(mut self, stamp: u64) -> Result<FixedBitSet, SyncError> {
        let is_same_scene = sharing::mark(self.scene).map(|old| old == u64::from(self.world.scene));
        let is_current =
            is_same_scene == Some(true) && stamp > 0 && sharing::has_stamp(self.scene, stamp);
        let mut slots = self.world.touched.clone();
        slots.grow(self.world.slot_count().max(sharing::slot_count(self.scene)));
        if !is_current {
            slots.insert_range(..);
        }
        self.remove(&slots, is_same_scene != Some(false));
        let mut stale_types = self.written_types(!is_current);
        self.find_misplaced(&stale_types, &mut slots);

        let (new, mut orphans) = (self.insert(&slots), FixedBitSet::new());
        for (id, entry) in self.world.among(&slots) {
            stale_types[entry.record.kind] |= entry.dirty.data || new.contains(&id);
            if !self.place(id, entry) {
                orphans.grow_and_insert(split_id(id).0 as usize);
            }
        }
        sharing::mark_clean(self.scene, stamp + 1);
        self.attach(slots, &new)?;
        sharing::admit(self.scene, self.step)?;
        sharing::take_teleported(self.scene);
        self.sync_data(&stale_types, &new).map(|()| orphans)
    }

    /// For each shared type, whether the client may have changed an object of it.
    fn written_types(&self, are_all: bool) -> Vec<bool> {
        self.protocol.objects.iter().map(|it| are_all || !(it.code.is_clean)(self.scene)).collect()
    }

    fn find_misplaced(&self, types: &[bool], slots: &mut FixedBitSet) {
        for (registered, _) in self.protocol.objects.iter().zip(types).filter(|(_, it)| **it) {
            (registered.code.placements)(self.scene, &mut |id, now| {
                if self.world.get(id).is_some_and(|entry| !agrees(now, entry)) {
                    slots.insert(split_id(id).0 as usize);
                }
            });
        }
    }

    fn is_mine(&self, record: &Record) -> bool {
        record.owner() == Some(self.player)
    }

    fn remove(&mut self, slots: &FixedBitSet, is_same_scene: bool) {
        let is =
            |id, entry: &Entry| (self.protocol.objects[entry.record.kind].code.is)(self.scene, id);
        let lives = |&id: &_| is_same_scene && self.world.get(id).is_some_and(|it| is(id, it));
        let received = slots.ones().filter_map(|slot| sharing::received(self.scene, slot as u32));
        for id in received.filter(|id| !lives(id)).collect::<Vec<_>>() {
            sharing::remove(self.scene, self.step, id);
        }
        sharing::set_mark(self.scene, self.world.scene.into());
    }

    /// Also frees those whose parent has changed, so that no order of linking makes a cycle.
    fn insert(&mut self, slots: &FixedBitSet) -> BTreeSet<ObjectId> {
        let mut new = BTreeSet::new();
        for (id, Entry { record, shown, .. }) in self.world.among(slots) {
            match self.scene.node_mut(id) {
                Some(mut node) if node.parent() != record.details.parent => node.clear_parent(),
                Some(_) => {}
                None => {
                    let insert = self.protocol.objects[record.kind].code.insert;
                    insert(self.scene, id, &record.data, *shown);
                    new.insert(id);
                }
            }
        }
        new
    }

    /// Says whether it now has the parent that it should.
    fn place(&mut self, id: ObjectId, Entry { record, shown, dirty }: &Entry) -> bool {
        let Some(now) = sharing::placement(self.scene, id) else { return false };
        let details = record.details;
        let parent = details.parent.filter(|&parent| self.world.get(parent).is_some());
        let adopted = parent.is_some_and(|parent| {
            now.parent != Some(parent) && self.scene.set_parent(id, parent).is_ok()
        });
        if now.owner != record.owner() {
            sharing::set_owner(self.scene, id, record.owner());
        }
        let follows = !self.is_mine(record) || dirty.restarted || now.owner != record.owner();

        let Some(mut node) = self.scene.node_mut(id) else { return false };
        if now.depth.to_bits() != details.depth {
            node.set_depth(f32::from_bits(details.depth));
        }
        if now.visible == details.hidden {
            node.set_visible(!details.hidden);
        }
        if now.interpolated == details.not_interpolated {
            node.set_interpolated(!details.not_interpolated);
        }
        if follows && dirty.teleported {
            node.set_local_transform(*shown);
            node.teleport(node.position());
        }
        if follows && (adopted || node.local_transform() != *shown) {
            node.set_local_transform(*shown);
        }
        node.parent() == details.parent
    }

    fn attach(
        &mut self,
        mut slots: FixedBitSet,
        new: &BTreeSet<ObjectId>,
    ) -> Result<(), SyncError> {
        let (types, mut attached) = (&self.protocol.behaviours, BTreeMap::<_, Vec<u8>>::new());
        for (kind, registered) in types.iter().enumerate() {
            (registered.code.each)(self.scene, &mut |id, data| {
                put(attached.entry(id).or_default(), &(kind, data));
            })?;
        }
        slots.union_with(&self.world.scripted);
        let shared = attached.keys().filter(|&&id| self.world.get(id).is_some());
        slots.extend(shared.map(|&id| split_id(id).0 as usize));
        for (id, Entry { record, dirty, .. }) in self.world.among(&slots) {
            let differs = differ(attached.get(&id).map_or(&[], Vec::as_slice), &record.behaviours);
            if differs && (!self.is_mine(record) || dirty.behaviours || new.contains(&id)) {
                types.iter().for_each(|registered| (registered.code.detach)(self.scene, id));
                for (kind, bytes) in record::behaviours(&record.behaviours).unwrap_or_default() {
                    (types[kind].code.attach)(self.scene, id, bytes);
                }
            }
        }
        Ok(())
    }

    fn sync_data(&mut self, types: &[bool], new: &BTreeSet<ObjectId>) -> Result<(), SyncError> {
        let mut stale = Vec::new();
        for (registered, &is_stale) in self.protocol.objects.iter().zip(types) {
            if !is_stale && (registered.code.is_clean)(self.scene) {
                continue;
            }
            (registered.code.each)(self.scene, &mut |id, data, _| {
                if let Some(Entry { record, dirty, .. }) = self.world.get(id)
                    && differ(data, &record.data)
                    && (!self.is_mine(record) || dirty.data || new.contains(&id))
                {
                    stale.push((registered.code.sync, id, &record.data));
                }
            })?;
        }
        for (sync, id, data) in stale {
            sync(self.scene, self.step, id, data);
        }
        Ok(())
    }
}

/// Whether `insert` and `place` would leave an object that the server has not touched as it is.
fn agrees(now: &Placement, Entry { record, shown, .. }: &Entry) -> bool {
    let details = &record.details;
    (now.parent, now.has_parent) == (details.parent, details.parent.is_some())
        && (now.owner, now.depth.to_bits()) == (record.owner(), details.depth)
        && (now.visible, now.interpolated) == (!details.hidden, !details.not_interpolated)
        && now.transform == *shown
}
