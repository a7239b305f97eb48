//! Replication: makes a client's scene agree with the world that it has received.
//!
//! Every step compares the two afresh. That also undoes whatever the client's own code has done to
//! objects that are not its own, and fills a scene that is new.

use super::received_world::{Entry, ReceivedWorld};
use crate::record::{self, Record};
use crate::wire::{differ, put};
use crate::{Protocol, SyncError};
use bluetick_scene::prelude::*;
use bluetick_scene::sharing;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Replicator<'a> {
    pub scene: &'a mut Scene,
    pub step: &'a mut Step,
    pub world: &'a ReceivedWorld,
    pub protocol: &'a Protocol,
    pub player: usize,
}

impl Replicator<'_> {
    /// Hooks come last, so that each sees the whole of the new world.
    pub fn run(mut self) -> Result<(), SyncError> {
        self.remove();
        let new = self.insert();
        for (id, entry) in self.world.iter() {
            self.place(id, entry);
        }
        self.attach(&new)?;
        sharing::admit(self.scene, self.step)?;
        sharing::take_teleported(self.scene);
        self.sync_data(&new)
    }

    fn is_mine(&self, record: &Record) -> bool {
        record.owner() == Some(self.player)
    }

    fn remove(&mut self) {
        let is =
            |id, entry: &Entry| (self.protocol.objects[entry.record.kind].code.is)(self.scene, id);
        let mark = self.world.scene.into();
        let same_scene = sharing::mark(self.scene).is_none_or(|old| old == mark);
        let lives = |&id: &_| same_scene && self.world.get(id).is_some_and(|entry| is(id, entry));
        for id in sharing::received(self.scene).filter(|id| !lives(id)).collect::<Vec<_>>() {
            sharing::remove(self.scene, self.step, id);
        }
        sharing::set_mark(self.scene, mark);
    }

    /// Also frees those whose parent has changed, so that no order of linking makes a cycle.
    fn insert(&mut self) -> BTreeSet<ObjectId> {
        let mut new = BTreeSet::new();
        for (id, Entry { record, shown, .. }) in self.world.iter() {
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

    fn place(&mut self, id: ObjectId, Entry { record, shown, dirty }: &Entry) {
        let Some(now) = sharing::placement(self.scene, id) else { return };
        let details = record.details;
        let parent = details.parent.filter(|&parent| self.world.get(parent).is_some());
        let adopted = parent.is_some_and(|parent| {
            now.parent != Some(parent) && self.scene.set_parent(id, parent).is_ok()
        });
        if now.owner != record.owner() {
            sharing::set_owner(self.scene, id, record.owner());
        }
        let follows = !self.is_mine(record) || dirty.restarted || now.owner != record.owner();

        let Some(mut node) = self.scene.node_mut(id) else { return };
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
    }

    fn attach(&mut self, new: &BTreeSet<ObjectId>) -> Result<(), SyncError> {
        let (types, mut attached) = (&self.protocol.behaviours, BTreeMap::<_, Vec<u8>>::new());
        for (kind, registered) in types.iter().enumerate() {
            (registered.code.each)(self.scene, &mut |id, data| {
                put(attached.entry(id).or_default(), &(kind, data));
            })?;
        }
        for (id, Entry { record, dirty, .. }) in self.world.iter() {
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

    fn sync_data(&mut self, new: &BTreeSet<ObjectId>) -> Result<(), SyncError> {
        let mut stale = Vec::new();
        for registered in &self.protocol.objects {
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
