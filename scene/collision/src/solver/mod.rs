//! What a rigid-body solver needs of a space. None of it is API.
//!
//! The solver keeps its own copy of the bodies that take part, so the space logs what the game does
//! to them. Pairs with a dynamic body are the solver's to report, and the space finds the rest.

mod pieces;

pub use pieces::Piece;

use crate::aabb::Aabb;
use crate::grid::PackedCell;
use crate::index::Index;
use crate::record::{FIXED, INDEXED, NONE, Record, SENSOR, SWEPT};
use crate::slide::Pose;
use crate::sparse::SparseSet;
use crate::{BodyId, Cell, Contact, Slide, Space};
use glam::Vec2;

/// What a body is to the solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Nothing: dynamic bodies pass through it.
    #[default]
    None,
    /// It stops dynamic bodies, and the game moves it.
    Obstacle,
    /// The same, and it stops characters too.
    Solid,
    /// The solver moves it. It stops characters.
    Dynamic,
}

/// What the game has done to a body since the solver last asked.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The body's tag.
    pub tag: u64,
    /// It is new, or has another shape or other rules.
    pub is_reshaped: bool,
    /// It got to where it is with no travel.
    pub is_teleported: bool,
}

/// A move of a character.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// The body's tag.
    pub tag: u64,
    /// What was asked for.
    pub motion: Vec2,
    /// The unit direction away from the ground.
    pub up: Vec2,
    /// What came of it.
    pub slide: Slide,
}

#[derive(Default)]
pub(crate) struct Log {
    pub is_on: bool,
    /// Until a body slides, nothing asks how dynamic bodies have moved.
    pub has_characters: bool,
    changes: SparseSet<Change>,
    removed: Vec<u64>,
    attempts: SparseSet<Attempt>,
    /// The bodies whose pairs with dynamic ones are the space's to find.
    pub outsiders: SparseSet<()>,
}

impl Log {
    pub fn note_move(&mut self, slot: u32, tag: u64, is_teleport: bool) {
        let new = Change { tag, is_reshaped: false, is_teleported: false };
        let old = self.changes.get(slot).copied().unwrap_or(new);
        self.changes
            .insert(slot, Change { is_teleported: old.is_teleported || is_teleport, ..old });
    }

    pub fn note_shape(&mut self, slot: u32, record: &Record) {
        let is_teleported = self.changes.get(slot).is_some_and(|it| it.is_teleported);
        self.changes.insert(slot, Change { tag: record.tag, is_reshaped: true, is_teleported });
        self.classify(slot, record);
    }

    pub fn note_removal(&mut self, slot: u32, record: &Record) {
        self.changes.remove(slot);
        self.attempts.remove(slot);
        self.outsiders.remove(slot);
        if record.role != Role::None {
            self.removed.push(record.tag);
        }
    }

    pub fn note_slide(&mut self, slot: u32, attempt: Attempt) {
        self.has_characters = true;
        self.attempts.insert(slot, attempt);
    }

    fn classify(&mut self, slot: u32, record: &Record) {
        match record.is_solved() {
            true => self.outsiders.remove(slot),
            false => self.outsiders.insert(slot, ()),
        }
    }

    pub fn share(&mut self) {
        self.changes.share();
        self.attempts.share();
        self.outsiders.share();
    }

    pub fn copy_from(&mut self, source: &Self) {
        (self.is_on, self.has_characters) = (source.is_on, source.has_characters);
        self.changes.copy_from(&source.changes);
        self.removed.clone_from(&source.removed);
        self.attempts.copy_from(&source.attempts);
        self.outsiders.copy_from(&source.outsiders);
    }
}

impl Record {
    fn is_solved(&self) -> bool {
        self.role != Role::None && !self.has(SENSOR)
    }

    /// Whether the contact of the two is the solver's to report.
    #[inline]
    pub fn is_solved_with(&self, other: &Self) -> bool {
        self.role.max(other.role) == Role::Dynamic && self.is_solved() && other.is_solved()
    }

    /// Whether it is kept out of the search for pairs, and so costs nothing there.
    #[inline]
    pub fn is_set_apart(&self) -> bool {
        self.role == Role::Dynamic && !self.has(FIXED | SENSOR | SWEPT)
    }
}

impl Space {
    /// Starts the log, with every body that there is.
    #[doc(hidden)]
    pub fn start_solver_log(&mut self) {
        self.log.is_on = true;
        for &slot in self.ranks.slots.iter().filter(|&&slot| slot != NONE) {
            self.log.note_shape(slot, &self.records[slot]);
        }
    }

    /// Empties the log into these: the tags of removed bodies that had a role, the changes, and
    /// each character's last move.
    #[doc(hidden)]
    pub fn take_solver_log(
        &mut self,
        removed: &mut Vec<u64>,
        changes: &mut Vec<Change>,
        attempts: &mut Vec<Attempt>,
    ) {
        removed.append(&mut self.log.removed);
        changes.extend(self.log.changes.items().iter().map(|&(_, change)| change));
        attempts.extend(self.log.attempts.items().iter().map(|&(_, attempt)| attempt));
        self.log.changes.retain(|_, _| false);
        self.log.attempts.retain(|_, _| false);
        self.fixed.prepare(&mut self.records);
    }

    #[doc(hidden)]
    pub fn role(&self, id: BodyId) -> Role {
        self.record(id).map_or(Role::None, |record| record.role)
    }

    #[doc(hidden)]
    pub fn set_role(&mut self, id: BodyId, role: Role) {
        let Some(&old) = self.record(id).filter(|record| record.role != role) else { return };
        let mut new = old;
        new.role = role;
        if new.is_set_apart() == old.is_set_apart() {
            self.records[id.slot].role = role;
        } else {
            self.with_index(id.slot, Index::remove);
            self.records[id.slot].role = role;
            self.with_index(id.slot, Index::add);
        }
        self.solids = self.solids + new.count_as_solid() - old.count_as_solid();
        self.log.classify(id.slot, &new);
    }

    /// The solver's own move of a body, which is not logged.
    #[doc(hidden)]
    #[inline]
    pub fn place_simulated(&mut self, id: BodyId, position: Vec2, rotation: f32) {
        let Some(from) = self.record(id).map(Pose::of) else { return };
        let record = &mut self.records[id.slot];
        (record.position, record.rotation) = (position, rotation);
        self.records.remember_start(id.slot, from.position);
        if self.log.has_characters && self.records[id.slot].stops_characters() {
            self.history.note_move(id.slot, from, &self.records);
        }
        if self.records[id.slot].has(INDEXED) {
            self.with_index(id.slot, Index::moved);
        }
    }

    /// Visits the pairs of a body that is set apart and one that the solver knows nothing of.
    pub(crate) fn outsiders_pairs(&self, mut visit: impl FnMut(u32, u32)) {
        for &(slot, ()) in self.log.outsiders.items() {
            let record = &self.records[slot];
            let area: Aabb = self.records.swept_bounds(record);
            self.dynamic.near(&self.records, area, |other| {
                if record.agrees_with(&self.records[other]) {
                    visit(record.rank, self.records[other].rank);
                }
            });
        }
    }

    /// Puts the solver's contacts, added to the end of those found, where they belong in the order.
    #[doc(hidden)]
    pub fn order_contacts(&self, contacts: &mut [Contact]) {
        let ranks = |contact: &Contact| {
            let (a, b) = contact.bodies;
            [a, b].map(|id| self.record(id).map_or(u32::MAX, |record| record.rank))
        };
        for contact in contacts.iter_mut().filter(|contact| contact.is_solved()) {
            if let [a, b] = ranks(contact)
                && a > b
            {
                *contact = contact.flipped();
            }
        }
        contacts.sort_by_cached_key(|it| it.fraction().is_none().then(|| ranks(it)));
    }
}

impl Contact {
    /// A contact that a solver reports.
    #[doc(hidden)]
    pub fn solved(
        [a, b]: [(BodyId, u64); 2],
        normal: Vec2,
        depth: f32,
        impulse: f32,
        cell: Option<Cell>,
    ) -> Self {
        Self {
            bodies: (a.0, b.0),
            tags: (a.1, b.1),
            normal,
            depth: depth.abs(),
            fraction: -impulse.abs(),
            cell: cell.map_or(PackedCell::NONE, |cell| PackedCell::of_piece(cell.first_piece())),
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.fraction.is_sign_negative()
    }

    #[doc(hidden)]
    #[inline]
    pub fn impulse(&self) -> f32 {
        if self.is_solved() { -self.fraction } else { 0.0 }
    }
}
