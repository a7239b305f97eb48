//! Dispatches contacts to objects and behaviours.

use super::table::{flag, hook};
use super::{Address, World};
use crate::erased::clone_reusing_memory;
use crate::{Contact, ObjectId, Step};

/// What the last search found. Those dispatched close up at the front, over those skipped.
#[derive(Default)]
pub(crate) struct Contacts {
    found: Vec<bluetick_collision::Contact>,
    dispatched: usize,
    /// Those with `flag::PUSHED`.
    pushed: Vec<Address>,
    /// The pairs that met in the last search, of those that may want to hear of the end. Each has
    /// the lesser id first, and they are sorted.
    lasting: Vec<[ObjectId; 2]>,
    /// The same of the search that is being dispatched, as yet unsorted.
    met: Vec<[ObjectId; 2]>,
}
clone_reusing_memory!(Contacts { found, dispatched, pushed, lasting, met });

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
        self.dispatched = 0;
    }

    /// Says whether the pair has only now met.
    fn note_pair(&mut self, contact: &Contact) -> bool {
        let (a, b) = (contact.object(), contact.other());
        let pair = [a.min(b), a.max(b)];
        self.met.push(pair);
        self.lasting.binary_search(&pair).is_err()
    }
}

impl World {
    pub(crate) fn resolve(&mut self, step: &mut Step) {
        self.begin_tick();
        self.contacts.forget();
        self.space.find_contacts(&mut self.contacts.found);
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
        if (flags_a | flags_b) & flag::DELETE != 0 {
            return;
        }
        if (flags_a | flags_b) & flag::PUSHED != 0 {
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
            && self.contacts.note_pair(&contact);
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
            let pair @ [a, b] = self.contacts.lasting[index];
            if self.contacts.met.binary_search(&pair).is_err() {
                for (id, other) in [(a, b), (b, a)] {
                    if let Some(at) = self.slots.find(id).filter(|&at| !self.has(at, flag::DELETE))
                    {
                        self.dispatch_change(step, at, &ContactChange::End(other));
                    }
                }
            }
        }
        std::mem::swap(&mut self.contacts.lasting, &mut self.contacts.met);
        self.contacts.met.clear();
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
