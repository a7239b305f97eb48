//! The server's snapshot of the world as it was last sent, with when each field changed.

use crate::blocks::Ages;
use crate::record::{self, Details, Pose, Record};
use crate::update::{Writer, differences, field, write_values};
use crate::wire::{Sequence, differ, put};
use crate::{MAX_OBJECTS, Protocol, SyncError};
use bluetick_input::MAX_PLAYERS;
use bluetick_scene::sharing::{self, Placement, split_id};
use bluetick_scene::{ObjectId, Scene, Transform};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(super) struct SentWorld {
    pub sequence: Sequence,
    /// How many times the scene has been exchanged for another.
    scene_number: u32,
    /// What the scene was marked with when it was first captured.
    scene_mark: Option<u64>,
    /// By slot, where earlier scenes left their counts of grants. A move that an owner made of an
    /// object there is still on its way, and must not be taken for one of its successor.
    last_epochs: BTreeMap<usize, u8>,
    /// By slot.
    entries: Vec<Option<Entry>>,
    /// When each slot last changed in any way. It is apart so that an update reads little else.
    touched: Vec<Sequence>,
    /// The objects that clients own.
    pub owned: Vec<(ObjectId, usize)>,
    pub sends_blocks: bool,
    warned: bool,
    /// How many entries there are, and how many of them this tick has come across.
    living: usize,
    seen: usize,
}

struct Entry {
    record: Record,
    /// What the record's pose was rounded from.
    exact: Transform,
    seen: Sequence,
    /// By the number of each field's bit.
    changed: [Sequence; 8],
    /// Once its struct has been large.
    ages: Option<Box<Ages>>,
    /// This tick's, while they are being listed.
    behaviours: Vec<u8>,
}

impl Entry {
    /// The fields that have changed since a world, and the first later world with another answer.
    fn changed_since(&self, baseline: Sequence) -> (u8, Sequence) {
        let (mut fields, mut until) = (0, Sequence::MAX);
        for (bit, &changed) in self.changed.iter().enumerate() {
            if changed > baseline {
                (fields, until) = (fields | 1 << bit, until.min(changed));
            }
        }
        (fields, until)
    }

    fn mark(&mut self, fields: u8, sequence: Sequence, touched: &mut Sequence) {
        for (bit, changed) in self.changed.iter_mut().enumerate() {
            if fields >> bit & 1 != 0 {
                (*changed, *touched) = (sequence, sequence);
            }
        }
    }
}

impl SentWorld {
    pub fn get(&self, id: ObjectId) -> Option<&Record> {
        let (slot, generation) = split_id(id);
        let record = &self.entries.get(slot as usize)?.as_ref()?.record;
        (record.generation == generation).then_some(record)
    }

    fn entry_mut(&mut self, id: ObjectId) -> Option<(&mut Entry, &mut Sequence)> {
        self.get(id)?;
        let slot = split_id(id).0 as usize;
        Some((self.entries[slot].as_mut()?, &mut self.touched[slot]))
    }

    /// Whether this is the scene that was last captured, or a copy of it.
    pub fn is_of(&self, scene: &Scene) -> bool {
        self.scene_mark.is_some() && sharing::mark(scene) == self.scene_mark
    }

    /// Forgets every object, since another scene gives the same handles to others.
    pub fn switch_to(&mut self, scene: &mut Scene, sequence: Sequence) {
        self.scene_number += u32::from(self.scene_mark.is_some());
        self.scene_mark = Some(sequence);
        sharing::set_mark(scene, sequence);
        for (slot, place) in self.entries.iter_mut().enumerate() {
            let Some(entry) = place.take() else { continue };
            self.touched[slot] = sequence;
            if entry.record.details.epoch != 0 {
                self.last_epochs.insert(slot, entry.record.details.epoch);
            }
        }
        self.living = 0;
    }

    /// Notes how the scene differs from the last tick's. No scene is an empty one.
    pub fn capture(
        &mut self,
        scene: Option<&Scene>,
        sequence: Sequence,
        protocol: &Protocol,
    ) -> Result<(), SyncError> {
        self.sequence = sequence;
        self.owned.clear();
        self.seen = 0;
        if let Some(scene) = scene {
            let mut fits = true;
            for (kind, registered) in protocol.objects.iter().enumerate() {
                (registered.code.each)(scene, &mut |id, data, placement| {
                    fits &= self.capture_object(id, kind, data, placement, protocol);
                })?;
            }
            if !fits {
                return Err(SyncError::TooManyObjects);
            }
            for (kind, registered) in protocol.behaviours.iter().enumerate() {
                (registered.code.each)(scene, &mut |id, data| {
                    if let Some((entry, _)) = self.entry_mut(id) {
                        put(&mut entry.behaviours, &(kind, data));
                    }
                })?;
            }
        }
        if self.seen < self.living || !protocol.behaviours.is_empty() {
            self.close_tick();
        }
        self.living = self.seen;
        Ok(())
    }

    /// Says whether the object's slot is within the limit.
    #[inline]
    fn capture_object(
        &mut self,
        id: ObjectId,
        kind: usize,
        data: &[u8],
        placement: &Placement,
        protocol: &Protocol,
    ) -> bool {
        let (slot, generation) = (split_id(id).0 as usize, split_id(id).1);
        if slot >= self.entries.len() {
            if slot >= MAX_OBJECTS {
                return false;
            }
            self.entries.resize_with(slot + 1, || None);
            self.touched.resize(slot + 1, 0);
        }
        let mut fields = 0;
        let entry = match &mut self.entries[slot] {
            Some(entry) if (entry.record.generation, entry.record.kind) == (generation, kind) => {
                entry
            }
            other => {
                fields = field::SPAWN;
                self.living += usize::from(other.is_none());
                let (mut record, exact) = (Record::new(generation, kind), Transform::default());
                if let Some(epoch) = self.last_epochs.remove(&slot) {
                    (record.details.epoch, fields) = (epoch, fields | field::DETAILS);
                }
                other.insert(Entry {
                    record,
                    exact,
                    seen: 0,
                    changed: [0; 8],
                    ages: None,
                    behaviours: Vec::new(),
                })
            }
        };
        let record = &mut entry.record;

        if entry.exact != placement.transform {
            entry.exact = placement.transform;
            match Pose::new(entry.exact, protocol.precision) {
                Some(pose) => {
                    fields |= differences(&std::mem::replace(&mut record.pose, pose), &pose)
                }
                None if std::mem::replace(&mut self.warned, true) => {}
                None => log::warn!(
                    "the {} {id:?} has a transform that is not finite, so clients keep its last one",
                    protocol.objects[kind].name
                ),
            }
        }
        let details = details(placement, record.details);
        if details != record.details {
            (record.details, fields) = (details, fields | field::DETAILS);
        }
        if differ(&record.data, data) {
            if self.sends_blocks && (entry.ages.is_some() || Ages::are_kept_for(data)) {
                entry.ages.get_or_insert_default().note(&record.data, data, self.sequence);
            }
            data.clone_into(&mut record.data);
            fields |= field::DATA;
        }

        if let Some(owner) = placement.owner {
            self.owned.push((id, owner));
        }
        entry.seen = self.sequence;
        self.seen += 1;
        if fields != 0 {
            entry.mark(fields, self.sequence, &mut self.touched[slot]);
        }
        true
    }

    /// Notes the objects that have gone, and the behaviours that have changed.
    fn close_tick(&mut self) {
        for (place, touched) in self.entries.iter_mut().zip(&mut self.touched) {
            let Some(entry) = place else { continue };
            if entry.seen != self.sequence {
                (*place, *touched) = (None, self.sequence);
            } else if !(entry.behaviours.is_empty() && entry.record.behaviours.is_empty()) {
                if entry.behaviours != entry.record.behaviours {
                    std::mem::swap(&mut entry.behaviours, &mut entry.record.behaviours);
                    entry.mark(field::BEHAVIOURS, self.sequence, touched);
                }
                entry.behaviours.clear();
            }
        }
    }

    /// Takes an object back from its owner, in this tick's record and in the scene.
    pub fn revoke_ownership(&mut self, scene: &mut Scene, id: ObjectId) {
        sharing::set_owner(scene, id, None);
        self.change_details(id, |details| details.owner = None);
        self.owned.retain(|&(owned, _)| owned != id);
    }

    /// Has clients draw this tick's move as a teleport.
    pub fn note_teleport(&mut self, id: ObjectId) {
        self.change_details(id, |details| details.teleports = details.teleports.wrapping_add(1));
    }

    /// Has the owner, if there is one, start again from where the server has the object.
    pub fn correct(&mut self, id: ObjectId) {
        if self.get(id).is_some_and(|record| record.details.owner.is_some()) {
            self.change_details(id, |details| details.epoch = details.epoch.wrapping_add(1));
        }
    }

    fn change_details(&mut self, id: ObjectId, change: impl FnOnce(&mut Details)) {
        let sequence = self.sequence;
        if let Some((entry, touched)) = self.entry_mut(id) {
            change(&mut entry.record.details);
            entry.mark(field::DETAILS, sequence, touched);
        }
    }

    /// The update from each of these worlds to this one.
    pub fn updates(&self, baselines: BTreeSet<Sequence>) -> BTreeMap<Sequence, Vec<u8>> {
        let Some(&oldest) = baselines.first() else { return BTreeMap::new() };
        let mut writers: Vec<_> = baselines
            .iter()
            .map(|&from| (from, Writer::new(self.sequence, from, self.scene_number)))
            .collect();
        // Clients mostly need the same fields of an object, which are then encoded once.
        let mut values = Vec::new();
        for (slot, &touched) in self.touched.iter().enumerate().filter(|(_, at)| **at > oldest) {
            let (mut fields, mut until) = (0, 0);
            values.clear();
            for (baseline, writer) in writers.iter_mut().take_while(|(from, _)| *from < touched) {
                match &self.entries[slot] {
                    Some(entry) if *baseline >= until => {
                        (fields, until) = entry.changed_since(*baseline);
                        let (record, ages) = (&entry.record, entry.ages.as_deref());
                        until =
                            until.min(write_values(&mut values, fields, record, ages, *baseline));
                    }
                    None if *baseline == 0 => continue,
                    _ => {}
                }
                writer.patch(slot as u32, fields, &values);
            }
        }
        writers.into_iter().map(|(baseline, writer)| (baseline, writer.bytes)).collect()
    }

    /// The size of what a new client would be sent.
    pub fn size(&self) -> usize {
        self.updates([0].into())[&0].len()
    }

    pub fn hash(&self) -> (u64, u64) {
        let records = (0..).zip(&self.entries);
        record::hash(
            self.sequence,
            records.filter_map(|(slot, it)| Some((slot, &it.as_ref()?.record))),
        )
    }
}

#[inline]
fn details(placement: &Placement, old: Details) -> Details {
    let owner = placement.owner.map(|player| player.min(MAX_PLAYERS) as u8);
    Details {
        parent: placement.parent,
        owner,
        epoch: old.epoch.wrapping_add(u8::from(owner != old.owner)),
        teleports: old.teleports,
        depth: if placement.depth.is_nan() { old.depth } else { placement.depth.to_bits() },
        hidden: !placement.visible,
        not_interpolated: !placement.interpolated,
    }
}
