//! The end of a tick: the one moment when a scene changes shape.

use super::table::{flag, hook};
use super::{Address, World};
use crate::{ObjectId, SceneError, Step};
use bluetick_collision::cow::Cow;

/// The most times in one `end_tick` that hooks may add more objects.
const MAX_ROUNDS: usize = 10_000;
/// The most objects that hooks may add in one `end_tick`.
const MAX_CHAINED_ADDS: usize = 4_000_000;

impl World {
    #[inline]
    pub(crate) fn set_for_deletion(&mut self, at: Address, delete: bool) {
        let table = &mut *self.tables[at.table];
        if !delete {
            return table.set(at.row, flag::DELETE, false);
        }
        // All at once, where each of a tick's removals could otherwise lengthen it.
        let flags = &mut table.flags.first_mut(table.ids.len())[at.row];
        if *flags & flag::DELETE == 0 {
            *flags |= flag::DELETE;
            self.to_remove.push((self.id(at), at));
        }
    }

    /// The tick is ended whole even if it fails.
    pub(crate) fn end_tick(&mut self, step: &mut Step) -> Result<(), SceneError> {
        if self.in_tick {
            self.carry_riders();
            self.run_behaviours(step, |vtable| vtable.post_tick);
        }
        self.flag_outside_bounds();
        let mut outcome = self.admit_all(step);
        if self.rereads_bodies {
            outcome = outcome.and(self.reread_bodies());
        }
        self.carry_riders();
        if !(self.corrections.smoothed.is_empty() && self.corrections.offsets.is_empty()) {
            self.settle_corrections(step);
        }
        self.settle_views(step);
        self.settle();
        if !self.space.is_empty() {
            self.space.settle();
            if self.lighting.is_some() {
                self.space.prepare_queries();
            }
        }
        if self.emitters.are_in_use() {
            self.settle_particles(step.state.tick.dt());
        }
        if !self.sounds.playing.is_empty() {
            self.settle_sounds(step);
        }
        if self.slots.was_copied.get() {
            self.share();
        }
        self.in_tick = false;
        outcome
    }

    #[inline]
    pub(crate) fn admit_all(&mut self, step: &mut Step) -> Result<(), SceneError> {
        let outcome = self.apply_adds_and_removals(step);
        self.behaviours.end_tick(&self.slots);
        self.forget_removed_ids();
        outcome
    }

    /// Removes, then adds, and again for as long as the hooks of either ask for more.
    fn apply_adds_and_removals(&mut self, step: &mut Step) -> Result<(), SceneError> {
        let mut outcome = Ok(());
        let (mut round, mut chained) = (0, 0);
        while self.waiting || !self.to_remove.is_empty() || !self.body_changes.is_empty() {
            if self.replication.is_client() {
                self.reject_server_types();
            }
            self.remove_flagged(step);
            if self.replication.is_client() {
                // Once more, for what `on_remove` has added.
                self.reject_server_types();
                self.remove_flagged(step);
            }
            let joined = self.admit();
            outcome = outcome.and(self.apply_bodies(step));
            chained += if round > 0 { joined } else { 0 };
            round += 1;
            if round > MAX_ROUNDS || chained > MAX_CHAINED_ADDS {
                return Err(self.stop_adding());
            }
            self.call_on_add(step);
        }
        outcome
    }

    fn remove_flagged(&mut self, step: &mut Step) {
        // By index, since hooks and children lengthen the list.
        let mut next = 0;
        while let Some(&(id, at)) = self.to_remove.get(next) {
            next += 1;
            if self.has(at, flag::DELETE) {
                if self.replication.is_servers(id) {
                    self.set(at, flag::DELETE, false);
                } else {
                    self.remove_object(step, id, at);
                }
            }
        }
        self.to_remove.clear();
    }

    pub(crate) fn remove_now(&mut self, step: &mut Step, id: ObjectId) {
        if let Some(at) = self.slots.find(id) {
            self.remove_object(step, id, at);
        }
    }

    #[inline(always)]
    fn remove_object(&mut self, step: &mut Step, id: ObjectId, at: Address) {
        let table = &*self.tables[at.table];
        if table.skips & hook::ON_REMOVE == 0 && at.row < table.rows.initialised {
            (table.vtable.call_on_remove)(self, step, at);
        }
        self.destroy(id, at);
    }

    #[inline(always)]
    fn destroy(&mut self, id: ObjectId, at: Address) {
        if self.tables[at.table].has_dependents {
            self.unlink(at);
        }
        if self.has(at, flag::SCRIPTED) {
            self.behaviours.note_removed_owner(id);
        }
        self.slots.release(id);
        let table = &mut *self.tables[at.table];
        table.ids[at.row] = None;
        table.ids_changed = true;
        table.set(at.row, flag::DELETE, false);
        table.rows.gaps += usize::from(at.row < table.rows.joined);
        (table.vtable.discard)(table, at.row);
    }

    fn unlink(&mut self, at: Address) {
        self.clear_parent(at);
        while let Some(child) = self.first_child(at) {
            self.clear_parent(child);
            self.set_for_deletion(child, true);
        }
        self.remove_body(at);
    }

    /// Lets in every row that waits, and gives their number.
    fn admit(&mut self) -> usize {
        self.waiting = false;
        let mut joined = 0;
        for table in self.tables.iter_mut().filter_map(Cow::unless_shared) {
            let new = &table.ids[table.rows.joined..];
            joined += new.len();
            table.rows.gaps += new.iter().filter(|id| id.is_none()).count();
            table.rows.joined = table.ids.len();
        }
        joined
    }

    fn call_on_add(&mut self, step: &mut Step) {
        for index in 0..self.tables.len() {
            let table = &*self.tables[index];
            let rows = table.rows.initialised..table.rows.joined;
            if !rows.is_empty() {
                let table = &mut *self.tables[index];
                table.rows.initialised = rows.end;
                (table.vtable.call_on_add)(self, step, index, rows);
            }
        }
    }

    /// The last objects to join get no `on_add`, which breaks the chain.
    fn stop_adding(&mut self) -> SceneError {
        let busiest = self.tables.iter().max_by_key(|table| table.rows.joined - table.rows.settled);
        let error = SceneError::EndlessAdds(busiest.map_or("", |table| (table.vtable.name)()));
        self.tables.iter_mut().for_each(|table| table.rows.initialised = table.rows.joined);
        error
    }
}
