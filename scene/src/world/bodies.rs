//! Joins objects to their bodies in the collision space.

use super::table::flag;
use super::{Address, World};
use crate::{Contact, Matches, ObjectId, SceneError, Step};
use bluetick_collision::{Body, BodyId, Found, QueryFilter, Slide, SlideOptions, Space};
use bluetick_render::Rect;
use glam::Vec2;
use std::collections::BTreeSet;

/// Past this many new bodies, their whole types are checked against the bounds.
const MAX_UNCHECKED: usize = 256;

impl World {
    #[inline]
    pub(crate) fn body(&self, at: Address) -> Option<BodyId> {
        self.tables[at.table].bodies.get(at.row)
    }

    pub(crate) fn change_body(&mut self, at: Address, body: Option<Body>) {
        self.body_changes.push((self.id(at), body));
    }

    /// Gives new objects their bodies, in the order that they were added, then makes the changes
    /// that were asked for. A bad body does not hold up the others.
    pub(super) fn apply_bodies(&mut self, step: &Step) -> Result<(), SceneError> {
        let mut outcome = Ok(());
        for index in 0..self.awaiting_body.len() {
            if let Some(at) = self.slots.find(self.awaiting_body[index]) {
                let table = &*self.tables[at.table];
                outcome = outcome.and(self.put_body(at, (table.vtable.body)(table, at.row)));
            }
        }
        self.awaiting_body.clear();
        // Filling a level can list far more than any tick will.
        self.awaiting_body.shrink_to(1 << 16);

        let mut changes = std::mem::take(&mut self.body_changes);
        let late =
            if step.reads_bodies_on_joining() { self.late_bodies(&changes) } else { Vec::new() };
        for (id, body) in changes.drain(..).chain(late) {
            if let Some(at) = self.slots.find(id) {
                outcome = outcome.and(self.put_body(at, body));
            }
        }
        self.body_changes = changes;
        outcome
    }

    /// Of the objects that are joining, those that had no body as they were added and have one now.
    /// One that the game has set a body for keeps that.
    fn late_bodies(&self, changes: &[(ObjectId, Option<Body>)]) -> Vec<(ObjectId, Option<Body>)> {
        let mut late = Vec::new();
        for table in &self.tables {
            let mut rows = table.rows.initialised..table.rows.joined;
            while let Some(row) = rows.find(|&row| table.bodies.get(row).is_none())
                && let Some(row) = (table.vtable.find_body)(table, row..rows.end)
            {
                if let (Some(id), None) = (table.ids[row], table.bodies.get(row)) {
                    late.push((id, (table.vtable.body)(table, row)));
                }
                rows.start = row + 1;
            }
        }
        if !late.is_empty() {
            let set: BTreeSet<_> = changes.iter().map(|&(id, _)| id).collect();
            late.retain(|(id, _)| !set.contains(id));
        }
        late
    }

    pub(super) fn reread_bodies(&mut self) -> Result<(), SceneError> {
        let mut outcome = Ok(());
        for table in 0..self.tables.len() {
            let (vtable, rows) = (self.tables[table].vtable, self.tables[table].rows.joined);
            for row in (0..rows).take_while(|_| vtable.rereads_body) {
                let (at, body) = (Address { table, row }, (vtable.body)(&self.tables[table], row));
                if body != self.body(at).and_then(|id| self.space.body(id)) {
                    outcome = outcome.and(self.put_body(at, body));
                }
            }
        }
        outcome
    }

    fn put_body(&mut self, at: Address, body: Option<Body>) -> Result<(), SceneError> {
        let Some(body) = body else {
            self.remove_body(at);
            return Ok(());
        };
        let (place, tag) = (self.transform(at), self.id(at).to_tag());
        let table = &mut *self.tables[at.table];
        let id = match table.bodies.get(at.row) {
            Some(id) => self.space.set_body(id, body).map(|()| id),
            None => self.space.insert(body, place.position, place.rotation, tag),
        };
        let id = id.map_err(|cause| SceneError::Body { object: (table.vtable.name)(), cause })?;
        table.bodies.set(at.row, Some(id));
        table.collides = true;
        table.has_dependents = true;
        if self.bounds.is_some() && self.unchecked.len() < MAX_UNCHECKED {
            self.unchecked.push(ObjectId::from_tag(tag));
        } else {
            table.needs_bounds_check = true;
        }
        Ok(())
    }

    pub(super) fn remove_body(&mut self, at: Address) {
        if let Some(body) = self.body(at) {
            self.space.remove(body);
            self.tables[at.table].bodies.set(at.row, None);
        }
    }

    pub(crate) fn set_bounds(&mut self, bounds: Option<Rect>) {
        if std::mem::replace(&mut self.bounds, bounds) != bounds {
            self.tables.iter_mut().for_each(|table| table.needs_bounds_check = true);
        }
    }

    pub(super) fn flag_outside_bounds(&mut self) {
        let Some(bounds) = self.bounds else { return };
        // Objects are flagged, and so removed, in the order of their tables and rows.
        let mut unchecked = std::mem::take(&mut self.unchecked);
        unchecked.sort_unstable_by_key(|&id| self.slots.find(id).map(|at| (at.table, at.row)));
        let mut new = unchecked.iter().copied().peekable();
        for table in 0..self.tables.len() {
            let is_whole = self.tables[table].needs_bounds_check;
            if is_whole {
                self.tables[table].needs_bounds_check = false;
                let rows = 0..self.tables[table].bodies.values().len();
                rows.for_each(|row| self.flag_if_outside(Address { table, row }, bounds));
            }
            while let Some(id) =
                new.next_if(|&id| self.slots.find(id).is_none_or(|at| at.table == table))
            {
                if let Some(at) = self.slots.find(id).filter(|_| !is_whole) {
                    self.flag_if_outside(at, bounds);
                }
            }
        }
        unchecked.clear();
        self.unchecked = unchecked;
    }

    #[inline]
    fn flag_if_outside(&mut self, at: Address, bounds: Rect) {
        let Some((min, max)) = self.body(at).and_then(|body| self.space.bounds(body)) else {
            return;
        };
        let outside = max.cmplt(bounds.min()).any() || min.cmpgt(bounds.max()).any();
        if outside && !self.has(at, flag::UNBOUNDED) {
            self.set_for_deletion(at, true);
            // A hook may yet take that back.
            self.tables[at.table].needs_bounds_check = true;
        }
    }

    pub(crate) fn slide(&mut self, at: Address, motion: Vec2, options: SlideOptions) -> Slide {
        let Some(body) = self.body(at) else {
            self.set_position(at, self.position(at) + motion);
            return Slide::unblocked(self.position(at));
        };
        let slide = self.space.move_and_slide_with(body, motion, options);
        self.set_position(at, slide.position());
        slide
    }

    /// A rider that slid before its platform moved catches up, so that the order does not show.
    #[inline]
    pub(super) fn carry_riders(&mut self) {
        if !self.space.is_empty() {
            self.carry_riders_in_space();
        }
    }

    fn carry_riders_in_space(&mut self) {
        self.space.carry_riders(|rider, _| self.carried.0.push(rider));
        for index in 0..self.carried.0.len() {
            let rider = self.carried.0[index];
            let position = self.space.position(rider.body());
            if let Some((at, position)) = self.slots.find(rider.into()).zip(position) {
                self.set_position(at, position);
            }
        }
        self.carried.0.clear();
    }

    pub(crate) fn separate(&mut self, contact: &Contact) {
        let (a, b) = contact.0.bodies();
        // Measured afresh, so that it does no harm when both sides ask.
        let fresh = self.space.measure(a, b).filter(|_| !contact.0.is_solved());
        let Some(fresh) = fresh else { return };
        self.space.separate(&fresh);
        let moves = [(contact.object(), a), (contact.other(), b)]
            .map(|(id, body)| self.slots.find(id).zip(self.space.position(body)));
        for (at, position) in moves.into_iter().flatten() {
            if position != self.position(at) {
                self.set_position(at, position);
            }
        }
    }

    /// Readies the space for a query, and leaves the caller out of it.
    pub(crate) fn prepare_query(
        &mut self,
        filter: QueryFilter,
        caller: Option<Address>,
    ) -> QueryFilter {
        self.space.prepare_queries();
        caller.and_then(|at| self.body(at)).map_or(filter, |body| filter.except(body))
    }

    pub(crate) fn matches<R>(
        &mut self,
        find: impl FnOnce(&Space, &mut Vec<Found>) -> R,
    ) -> (R, Matches) {
        let found = &mut self.found.0;
        (find(&self.space, found), Matches::new(found.iter().map(|&found| found.into())))
    }
}
