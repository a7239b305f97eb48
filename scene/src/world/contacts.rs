//! Dispatches contacts to objects and behaviours.

use super::table::{flag, hook};
use super::{Address, World};
use crate::erased::clone_reusing_memory;
use crate::solving::Pair;
use crate::{Contact, ObjectId, Step};
use std::borrow::Cow;

/// What the last search found. Those dispatched close up at the front, over those skipped.
#[derive(Default)]
pub(crate) struct Contacts {
    found: Vec<bluetick_collision::Contact>,
    dispatched: usize,
    /// Whether there has been a search in this tick or, between ticks, in the last.
    is_searched: bool,
    /// Those with `flag::PUSHED`.
    pushed: Vec<Address>,
    /// The pairs that met in the last search, of those that may want to hear of the end. Each has
    /// the lesser id first, and they are sorted.
    lasting: Vec<[ObjectId; 2]>,
    /// The same of the search that is being dispatched, as yet unsorted.
    met: Vec<[ObjectId; 2]>,
}
clone_reusing_memory!(Contacts { found, dispatched, is_searched, pushed, lasting, met });

/// What one side of a pair is told.
pub(crate) enum ContactChange {
    Begin(Contact),
    End(ObjectId),
}

impl Contacts {
    pub fn dispatched(&self) -> impl ExactSizeIterator<Item = Contact> {
        self.found[..self.dispatched].iter().copied().map(Contact)
    }

    pub fn forget(&mut self) {
        (self.dispatched, self.is_searched) = (0, false);
    }

    /// Says whether the pair has only now met.
    fn note_pair(&mut self, contact: &Contact) -> bool {
        let pair = pair_of(contact);
        self.met.push(pair);
        self.lasting.binary_search(&pair).is_err()
    }
}

fn pair_of(contact: &Contact) -> Pair {
    let (a, b) = (contact.object(), contact.other());
    [a.min(b), a.max(b)]
}

impl World {
    /// The contacts of the last search, or none of them.
    pub(crate) fn list_contacts(&self, is_wanted: bool) -> impl ExactSizeIterator<Item = Contact> {
        let told = &self.contacts.found[..self.contacts.dispatched];
        let list = match self.solver.get() {
            _ if !(is_wanted && self.contacts.is_searched) => Cow::Borrowed(&[][..]),
            Some(solver) => Cow::Owned(self.with_solved_contacts(solver, told)),
            None => Cow::Borrowed(told),
        };
        (0..list.len()).map(move |index| Contact(list[index]))
    }

    pub(crate) fn resolve(&mut self, step: &mut Step) {
        self.begin_tick();
        self.contacts.forget();
        self.contacts.is_searched = true;
        self.step_solver(step);
        let mut found = std::mem::take(&mut self.contacts.found);
        self.space.find_contacts(&mut found);
        self.add_solved_contacts(&mut found);
        self.contacts.found = found;
        self.report_non_finite();
        if self.to_remove.is_empty() && !self.has_contact_hooks() {
            self.contacts.dispatched = self.contacts.found.len();
            self.contacts.lasting.clear();
            return;
        }

        self.resolving = true;
        for index in 0..self.contacts.found.len() {
            self.dispatch_contact(step, Contact(self.contacts.found[index]));
        }
        self.dispatch_ends(step);
        self.resolving = false;
        while let Some(at) = self.contacts.pushed.pop() {
            self.set(at, flag::PUSHED, false);
        }
    }

    /// Whether a contact could run any of the game's code.
    fn has_contact_hooks(&self) -> bool {
        let mut colliding = self.tables.iter().filter(|table| table.collides);
        let hooks = hook::ON_CONTACT | hook::CONTACT_CHANGES;
        !self.behaviours.is_empty() || colliding.any(|table| !table.skips & hooks != 0)
    }

    #[inline]
    fn dispatch_contact(&mut self, step: &mut Step, mut contact: Contact) {
        let [a, b] = [contact.object(), contact.other()].map(|id| self.slots.address(id.slot));
        let [flags_a, flags_b] = [a, b].map(|at| self.tables[at.table].flags.get(at.row));
        let is_solved = contact.0.is_solved();
        if (flags_a | flags_b) & flag::DELETE != 0 {
            if is_solved && let Some(solver) = &mut self.solver.boxed {
                solver.retract(pair_of(&contact));
            }
            return;
        }
        if (flags_a | flags_b) & flag::PUSHED != 0 && !is_solved {
            let (body_a, body_b) = contact.0.bodies();
            let Some(measured) = self.space.measure(body_a, body_b) else { return };
            contact = Contact(measured);
        }
        self.contacts.found[self.contacts.dispatched] = contact.0;
        self.contacts.dispatched += 1;
        let skips = self.tables[a.table].skips & self.tables[b.table].skips;
        let is_new = (!skips & hook::CONTACT_CHANGES != 0
            || ((flags_a | flags_b) & flag::SCRIPTED != 0
                && self.behaviours.want_contact_changes()))
            && match self.solver.get().filter(|_| is_solved) {
                Some(solver) => solver.begun().binary_search(&pair_of(&contact)).is_ok(),
                None => self.contacts.note_pair(&contact),
            };
        if is_new {
            self.dispatch_change(step, a, &ContactChange::Begin(contact));
        }
        self.dispatch_to_side(step, a, flags_a, || contact);
        if is_new {
            self.dispatch_change(step, b, &ContactChange::Begin(contact.flipped()));
        }
        self.dispatch_to_side(step, b, flags_b, || contact.flipped());
    }

    fn dispatch_ends(&mut self, step: &mut Step) {
        self.contacts.met.sort_unstable();
        for index in 0..self.contacts.lasting.len() {
            let pair = self.contacts.lasting[index];
            if self.contacts.met.binary_search(&pair).is_err() {
                self.dispatch_end(step, pair);
            }
        }
        std::mem::swap(&mut self.contacts.lasting, &mut self.contacts.met);
        self.contacts.met.clear();
        let mut next = 0;
        while let Some(&pair) = self.solver.get().and_then(|solver| solver.ended().get(next)) {
            self.dispatch_end(step, pair);
            next += 1;
        }
    }

    fn dispatch_end(&mut self, step: &mut Step, [a, b]: Pair) {
        for (id, other) in [(a, b), (b, a)] {
            if let Some(at) = self.slots.find(id).filter(|&at| !self.has(at, flag::DELETE)) {
                self.dispatch_change(step, at, &ContactChange::End(other));
            }
        }
    }

    #[inline(never)]
    fn dispatch_change(&mut self, step: &mut Step, at: Address, change: &ContactChange) {
        let (id, table) = (self.id(at), &self.tables[at.table]);
        let hook = match change {
            ContactChange::Begin(_) => hook::ON_CONTACT_BEGIN,
            ContactChange::End(_) => hook::ON_CONTACT_END,
        };
        if table.skips & hook == 0 && !self.replication.is_remote(id) {
            (table.vtable.contact_change)(self, step, at, change);
        }
        if self.has(at, flag::SCRIPTED) {
            self.dispatch_change_to_behaviours(step, id, change);
        }
    }

    #[inline(always)]
    fn dispatch_to_side(
        &mut self,
        step: &mut Step,
        at: Address,
        flags: u8,
        seen: impl Fn() -> Contact,
    ) {
        let table = &self.tables[at.table];
        if table.skips & hook::ON_CONTACT == 0 && !self.replication.is_remote(seen().object()) {
            (table.vtable.contact)(self, step, at, &seen());
        }
        if flags & flag::SCRIPTED != 0 {
            self.dispatch_to_behaviours(step, &seen());
        }
    }

    pub(super) fn note_push(&mut self, at: Address) {
        if !self.has(at, flag::PUSHED) {
            self.set(at, flag::PUSHED, true);
            self.contacts.pushed.push(at);
        }
    }

    fn report_non_finite(&self) {
        for &tag in self.space.newly_non_finite() {
            let id = ObjectId::from_tag(tag);
            let at = self.slots.address(id.slot);
            let (name, place) = ((self.tables[at.table].vtable.name)(), self.transform(at));
            log::warn!(
                "the {name} {id:?} is at {} and turned by {}, so it collides with nothing",
                place.position,
                place.rotation
            );
        }
    }
}
