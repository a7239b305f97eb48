//! What a scene does differently online: which objects run here, and who may change what.

use super::roles::{Move, Role, Types};
use super::{Address, World, slots};
use crate::{ObjectId, Step, Transform};
use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
pub(crate) struct Replication {
    pub role: Role,
    pub types: Types,
    /// Set by the session, to tell this scene and its copies from any other.
    pub mark: Option<u64>,
    /// Set by a client, to tell the scene that it last filled from an older copy.
    pub stamp: u64,
    pub owners: BTreeMap<ObjectId, usize>,
    /// Objects that the game has taken out of the shared world.
    pub private: BTreeSet<ObjectId>,
    pub teleported: BTreeSet<ObjectId>,
    /// Made at the end of the next `update`.
    pub moves: Vec<Move>,
    /// Those that `on_owner_move` left somewhere other than where their owners said.
    pub overruled: Vec<ObjectId>,
}

impl Replication {
    #[inline]
    pub fn is_client(&self) -> bool {
        matches!(self.role, Role::Client(_))
    }

    /// Whether this is a client, and the object came from the server.
    #[inline]
    pub fn is_servers(&self, id: ObjectId) -> bool {
        self.is_client() && !slots::is_local(id)
    }

    pub fn set_role(&mut self, role: Role) {
        if role == Role::Offline {
            self.owners.clear();
        }
        (self.role, self.mark) = (role, None);
        self.moves.clear();
    }

    pub fn is_mine(&self, id: ObjectId) -> bool {
        let owner = self.owners.get(&id).copied();
        match self.role {
            Role::Offline => true,
            Role::Server => owner.is_none(),
            Role::Client(player) => slots::is_local(id) || (owner.is_some() && owner == player),
        }
    }

    /// Whether another machine runs the object in place of this one.
    #[inline]
    pub fn is_remote(&self, id: ObjectId) -> bool {
        self.is_client() && !self.is_mine(id)
    }

    /// Whether this is a client, and behaviours of this type come from the server.
    #[inline]
    pub fn receives<B: 'static>(&self) -> bool {
        self.is_client() && self.types.behaviours.contains(&TypeId::of::<B>())
    }
}

impl World {
    pub(crate) fn set_owner(&mut self, id: ObjectId, owner: Option<usize>) {
        match owner {
            Some(player) => self.replication.owners.insert(id, player),
            None => self.replication.owners.remove(&id),
        };
    }

    /// The place among the shared types of a table's type.
    fn shared_type(&self, table: usize) -> Option<usize> {
        let is_table = |id| self.table_of_type.get(id) == Some(&table);
        self.replication.types.objects.iter().position(|kind| is_table(&kind.id))
    }

    pub(crate) fn is_shared(&self, at: Address) -> bool {
        at.row < self.tables[at.table].rows.joined
            && self.shared_type(at.table).is_some()
            && !self.replication.private.contains(&self.id(at))
    }

    /// The parent that other machines know of, and the transform on it or else in the world.
    #[inline]
    pub(crate) fn shared_place(&self, at: Address) -> (Option<ObjectId>, Transform) {
        match self.parent(at).filter(|&parent| self.is_shared(parent)) {
            Some(parent) => (Some(self.id(parent)), self.link(at).local),
            None => (None, self.transform(at)),
        }
    }

    /// Stands in for a table's `update` on a client.
    #[cold]
    pub(super) fn update_own(&mut self, step: &mut Step, table: usize) {
        let Some(index) = self.shared_type(table) else {
            return (self.tables[table].vtable.update)(self, step, table);
        };
        let update = self.replication.types.objects[index].update;
        for row in 0..self.tables[table].rows.joined {
            if self.tables[table].ids[row].is_some_and(|id| self.replication.is_mine(id)) {
                update(self, step, Address { table, row });
            }
        }
    }

    /// Puts objects where their owners have them, whatever this tick's `update` did.
    #[cold]
    pub(super) fn make_owners_moves(&mut self, step: &mut Step) {
        for Move { id, to, from_owner, teleport } in std::mem::take(&mut self.replication.moves) {
            let found = self.slots.find(id).filter(|_| !self.replication.teleported.contains(&id));
            let Some(at) = found else { continue };
            let Some(index) = self.shared_type(at.table) else { continue };
            let unknown_parent = self.parent(at).filter(|&parent| !self.is_shared(parent));
            let to = unknown_parent.map_or(to, |parent| self.transform(parent).localise(&to));
            if !from_owner {
                self.set_local_transform(at, to);
                continue;
            }
            (self.replication.types.objects[index].owner_move)(self, step, at, to);
            if self.local_transform(at) != to {
                self.replication.overruled.push(id);
            } else if teleport {
                self.teleport(at, self.position(at));
            }
        }
    }

    /// The tables of the types that only a server may add.
    pub(crate) fn servers_tables(&self) -> Vec<usize> {
        let Types { objects, server_only, .. } = &self.replication.types;
        let ids = objects.iter().map(|kind| &kind.id).chain(server_only);
        ids.filter_map(|id| self.table_of_type.get(id).copied()).collect()
    }

    /// On a client, stops what the server will send anyway from joining a second time.
    #[cold]
    pub(super) fn reject_server_types(&mut self) {
        for table in self.servers_tables() {
            for row in self.tables[table].rows.joined..self.tables[table].ids.len() {
                let unwanted = |id| slots::is_local(id) && !self.replication.private.contains(&id);
                if self.tables[table].ids[row].is_some_and(unwanted) {
                    self.set_for_deletion(Address { table, row }, true);
                }
            }
        }
    }

    #[inline]
    pub(super) fn forget_removed_ids(&mut self) {
        let (Replication { owners, private, teleported, .. }, slots) =
            (&mut self.replication, &self.slots);
        if !(owners.is_empty() && private.is_empty() && teleported.is_empty()) {
            owners.retain(|&id, _| slots.find(id).is_some());
            private.retain(|&id| slots.find(id).is_some());
            teleported.retain(|&id| slots.find(id).is_some());
        }
    }
}
