//! A world's share of the two checksums.

use super::World;
use super::table::{Table, When, flag};
use crate::checksum::details::{ObjectDetails, Owner};
use crate::checksum::state::{Parts, combine, hash, hash_all, hash_debug, hash_with};
use crate::{Checksum, ObjectId, Transform};
use bluetick_collision::Space;

/// A part that every object has. Its hash is 0 while it has its default.
#[derive(Clone, Copy)]
enum Part {
    Parent,
    Body,
    Depth,
    Visibility,
    Transform,
    Fields,
    Settings,
}

/// In the order of their names in `OBJECT_PARTS`.
const PARTS: [Part; 7] = {
    use Part::*;
    [Parent, Body, Depth, Visibility, Transform, Fields, Settings]
};

/// A table's hashes as they were last worked out. Each stands until its columns are written.
#[derive(Clone, Copy, Default)]
pub(crate) struct CachedHashes {
    ids: u64,
    parts: [u64; PARTS.len()],
}

impl World {
    /// The run checksum, which is frozen.
    pub(crate) fn checksum(&self, sum: &mut Checksum) {
        for table in self.tables.iter().filter(|table| table.count() > 0) {
            sum.add(&table.count());
            (table.vtable.checksum)(table, sum);
        }
        self.behaviours.checksum(sum);
    }

    /// The state checksum, of a world whose tick has just ended.
    pub(crate) fn add_parts(&mut self, rng: u64, parts: &mut Parts) {
        let scene = parts.details.as_ref().map_or(0, |details| details.scenes);
        if let Some(details) = &mut parts.details {
            details.scenes += 1;
            details.objects.extend(self.object_details(scene));
        }
        if self.tables.iter().any(|table| table.ids_changed) {
            self.free_ids_hash = self.slots.hash_free();
        }
        if let Some(sum) = &mut parts.sum {
            for table in &mut self.tables {
                if table.has_stale_hashes() {
                    table.refresh_hashes(&self.space);
                }
                sum.add(&(table.hashes.ids, table.hashes.parts));
            }
        }
        self.behaviours.add_parts(parts);

        let owner = Owner::Scene(scene);
        let contacts = self.contacts.dispatched();
        let contacts = contacts.map(|it| (it.object(), it.other(), it.normal(), it.depth()));
        parts.add("generator", owner, rng);
        parts.add("bounds", owner, hash(&self.bounds.map(|area| (area.min(), area.max()))));
        parts.add("next handles", owner, self.free_ids_hash);
        parts.add("contacts", owner, hash_all(contacts));
        let riders = self.space.riders().map(|(rider, ground)| (rider.tag(), ground.tag()));
        parts.add("riders", owner, hash_all(riders));
        if let Some(solver) = self.solver.get() {
            parts.add("physics", owner, hash_with(|sum| solver.checksum(sum)));
        }
        parts.add("owners", owner, hash(&(&self.replication.owners, &self.replication.private)));
        parts.add_local("cameras", owner, || hash_debug(&self.views.list));
    }

    /// Never from the cache, since a `checksum` hook that reads a static is what a check looks for.
    fn object_details(&self, scene: usize) -> impl Iterator<Item = ObjectDetails> {
        self.tables.iter().flat_map(move |table| {
            table.living().map(move |(row, id)| {
                let mut parts = PARTS.map(|part| table.hash_of(part, row, id, &self.space));
                // A teleport differs from a move only in where the object is drawn from.
                parts[Part::Settings as usize] ^= hash(&table.transform(row, When::Previous));
                ObjectDetails { scene, id, type_name: (table.vtable.name)(), parts }
            })
        })
    }
}

impl Table {
    fn living(&self) -> impl Iterator<Item = (usize, ObjectId)> {
        self.ids.iter().enumerate().filter_map(|(row, &id)| Some((row, id?)))
    }

    fn has_stale_hashes(&self) -> bool {
        let (position, scale) = (&self.position.current, &self.scale.current);
        (self.ids_changed | self.objects_changed | position.has_changed() | scale.has_changed())
            || (self.links.has_changed() | self.bodies.has_changed() | self.depth.has_changed())
            || (self.flags.has_changed() | self.rotation.current.has_changed())
    }

    fn refresh_hashes(&mut self, space: &Space) {
        let all = std::mem::take(&mut self.ids_changed);
        if all {
            self.hashes.ids = hash_all(self.ids.iter().flatten());
        }
        let flags = self.flags.take_changed();
        let tracks = [&mut self.position.current, &mut self.scale.current];
        let moved = tracks.map(|column| column.take_changed()).contains(&true);
        let changed = [
            self.links.take_changed(),
            self.bodies.take_changed(),
            self.depth.take_changed(),
            flags,
            self.rotation.current.take_changed() || moved,
            std::mem::take(&mut self.objects_changed),
            flags,
        ];
        for (part, changed) in PARTS.into_iter().zip(changed) {
            if changed || all {
                self.hashes.parts[part as usize] = self.hash_rows(part, space);
            }
        }
    }

    /// A sum over the objects, so that gaps and the columns' lengths make no difference to it.
    fn hash_rows(&self, part: Part, space: &Space) -> u64 {
        let rows = match part {
            Part::Parent => self.links.values().len(),
            Part::Body => self.bodies.values().len(),
            Part::Depth => self.depth.values().len(),
            Part::Visibility | Part::Settings => self.flags.values().len(),
            // Most types are never turned or scaled, and this loop is much the quicker.
            Part::Transform if !self.is_shaped() => {
                let rows = self.ids.iter().zip(self.position.current.values());
                let placed = rows.filter_map(|(&id, &position)| Some((id?, position.into())));
                return combine(placed.map(|it: (ObjectId, Transform)| hash(&it)));
            }
            Part::Transform => self.ids.len(),
            Part::Fields => return (self.vtable.hash_fields)(self, 0..self.ids.len()),
        };
        let living = self.living().take_while(|&(row, _)| row < rows);
        combine(living.map(|(row, id)| self.hash_of(part, row, id, space)))
    }

    #[inline]
    fn hash_of(&self, part: Part, row: usize, id: ObjectId, space: &Space) -> u64 {
        let flags = |mask: u8| Some(self.flags.get(row) & mask).filter(|&flags| flags != 0);
        let hashed = match part {
            Part::Parent => self.links.get(row).on_parent().map(|link| hash(&(id, link))),
            Part::Body => (self.bodies.get(row).and_then(|body| space.body(body)))
                .map(|body| hash(&(id, hash_all(body.to_bits())))),
            Part::Depth => {
                Some(self.depth.get(row)).filter(|&it| it != 0.0).map(|it| hash(&(id, it)))
            }
            Part::Visibility => flags(flag::HIDDEN).map(|_| hash(&id)),
            Part::Transform => Some(hash(&(id, self.transform(row, When::Current)))),
            Part::Fields => Some((self.vtable.hash_fields)(self, row..row + 1)),
            Part::Settings => {
                flags(flag::UNBOUNDED | flag::NOT_INTERPOLATED).map(|flags| hash(&(id, flags)))
            }
        };
        hashed.unwrap_or(0)
    }
}
