//! The order in which bodies were inserted.

use crate::cow::PagedVec;
use crate::record::{NONE, Records};
use std::ops::Range;

/// How many ranks each insertion passes over while gaps are being closed.
const PACE: usize = 16;

#[derive(Default)]
pub(crate) struct Ranks {
    /// The slot of each rank, or `NONE` where the body has gone.
    pub slots: PagedVec<u32>,
    /// The gaps that have been gathered so far, on their way to the end.
    closing: Option<Range<usize>>,
}

impl Ranks {
    /// Gives a body the last rank. Once half of them are gaps, it also closes a few.
    #[inline]
    pub fn push(&mut self, records: &mut Records, slot: u32) {
        records[slot].rank = self.slots.len() as u32;
        self.slots.push(slot);
        if self.closing.is_some() || self.slots.len() >= 2 * records.slots.len() + 16 {
            self.close_gaps(records);
        }
    }

    fn close_gaps(&mut self, records: &mut Records) {
        let Range { start: mut to, end: first } = self.closing.take().unwrap_or_default();
        for from in first..first + PACE {
            match self.slots.get(from) {
                None => return self.slots.truncate(to),
                Some(&NONE) => continue,
                Some(&slot) if to < from => {
                    (self.slots[to], self.slots[from]) = (slot, NONE);
                    records[slot].rank = to as u32;
                }
                Some(_) => {}
            }
            to += 1;
        }
        self.closing = Some(to..first + PACE);
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.slots.clone_from(&source.slots);
        self.closing.clone_from(&source.closing);
    }
}
