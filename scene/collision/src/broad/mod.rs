//! The search for contacts.

use crate::record::REPORTED;
use crate::{Contact, Space, narrow};

/// Working memory, which holds nothing from one search to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pairs: Vec<(u32, u32)>,
    slots: Vec<u32>,
}

impl Space {
    /// Replaces `contacts` with every pair of bodies that overlap, or met during a sweep.
    ///
    /// Touching is not overlapping. Each pair is listed once, with the body inserted earlier first.
    /// Contacts with a [`fraction`](Contact::fraction) come first, the least first; then the order
    /// is by when the first body was inserted, then the second. This order will never change.
    pub fn find_contacts(&mut self, contacts: &mut Vec<Contact>) {
        self.prepare_queries();
        let Self { records, moving, fixed, non_finite, ranked, scratch } = self;
        let Scratch { pairs, slots } = scratch;
        pairs.clear();
        slots.clear();
        non_finite.clear();
        slots.extend(moving.slots());
        for &slot in slots.iter().chain(fixed.strays()) {
            if !records.bounds(&records[slot]).is_finite() && !records[slot].has(REPORTED) {
                records[slot].flags |= REPORTED;
                non_finite.push(records[slot].tag);
            }
        }
        for &slot in slots.iter() {
            let (a, reach) = (&records[slot], records.reach(&records[slot]));
            for index in [&*moving, &*fixed] {
                index.near(records, reach, |other| {
                    let b = &records[other];
                    if other != slot && a.agrees_with(b) && reach.meets(records.reach(b)) {
                        pairs.push((a.rank.min(b.rank), a.rank.max(b.rank)));
                    }
                });
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        contacts.clear();
        contacts.extend(pairs.iter().filter_map(|&(a, b)| {
            narrow::contact(records, ranked[a as usize], ranked[b as usize])
        }));
        contacts.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
    }

    /// The tags of the bodies that the last [`find_contacts`](Self::find_contacts) was the first
    /// to find at NaN or infinity. Such a body meets nothing, and is listed once in its life.
    pub fn newly_non_finite(&self) -> &[u64] {
        &self.non_finite
    }
}
