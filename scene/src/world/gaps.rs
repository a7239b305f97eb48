//! Closes the gaps that removed objects leave in a table, once they are a quarter of its rows.
//!
//! A large table takes several ticks over it, so that no tick costs much more than its removals do.
//! Meanwhile the gaps that have been passed lie together, between the rows that have moved and the rest.

use super::slots::Slots;
use super::table::{Rows, Table};
use std::ops::Range;

/// A tick passes over this many rows for each object that it removed, and at least the next number.
const PACE: usize = 16;
const LEAST: usize = 2048;
/// How many rows are moved at a time.
const BATCH: usize = 512;

/// How far a table has got.
#[derive(Clone, Default)]
pub(crate) struct Closing {
    /// The gaps that have been passed. It ends at 0 until it has begun.
    gathered: Range<usize>,
    /// How many gaps the last tick left.
    gaps: usize,
}

/// Some rows that move up.
pub(crate) struct Moves<'a> {
    from: &'a [u32],
    /// Where the first of them goes.
    to: usize,
    /// The rows that they leave, and the gaps among those.
    vacated: Range<usize>,
    /// Whether they are the last, so that the table now ends with them.
    are_last: bool,
}

impl Moves<'_> {
    /// For a list that may lack the last rows, whose values `beyond` gives.
    #[inline]
    pub fn apply<T: Copy>(&self, values: &mut Vec<T>, gap: T, beyond: impl Fn(usize) -> T) {
        let len = values.len();
        for (to, &from) in (self.to..len).zip(self.from) {
            values[to] =
                values.get(from as usize).copied().unwrap_or_else(|| beyond(from as usize));
        }
        values[self.vacated.start.min(len)..self.vacated.end.min(len)].fill(gap);
        self.finish(values);
    }

    /// For a list that has every row, with `None` in each gap.
    #[inline]
    pub fn swap<T>(&self, values: &mut Vec<Option<T>>) {
        (self.to..).zip(self.from).for_each(|(to, &from)| values.swap(to, from as usize));
        self.finish(values);
    }

    fn finish<T>(&self, values: &mut Vec<T>) {
        if self.are_last {
            values.truncate(self.to + self.from.len());
        }
    }
}

impl Table {
    /// For a settled table, in which every row has joined.
    #[inline]
    pub fn close_gaps_if_many(&mut self, slots: &mut Slots) {
        if self.rows.gaps * 4 > self.ids.len() || self.closing.gathered.end > 0 {
            let removed = self.rows.gaps - self.closing.gaps;
            for _ in 0..(removed * PACE).max(LEAST) / BATCH {
                self.close_batch(slots);
                if self.closing.gathered.end == 0 {
                    break;
                }
            }
        }
        self.closing.gaps = self.rows.gaps;
    }

    fn close_batch(&mut self, slots: &mut Slots) {
        let Range { start: to, end: first } = self.closing.gathered;
        let end = self.ids.len().min(first + BATCH);
        // Every row is written down, so that there is no branch to guess wrongly.
        let (mut from, mut count) = ([0; BATCH], 0);
        for (row, id) in (first as u32..).zip(&self.ids[first..end]) {
            from[count % BATCH] = row;
            count += usize::from(id.is_some());
        }
        let (from, kept, are_last) = (&from[..count], to + count, end == self.ids.len());
        let moves = &Moves { from, to, vacated: kept.max(first)..end, are_last };

        (self.vtable.close_gaps)(self.objects_to_move(), moves);
        self.position.close_gaps(moves);
        self.rotation.close_gaps(moves);
        self.scale.close_gaps(moves);
        self.flags.close_gaps(moves);
        self.depth.close_gaps(moves);
        self.bodies.close_gaps(moves);
        self.links.close_gaps(moves);
        moves.apply(&mut self.ids, None, |_| None);
        for (row, &id) in (to..).zip(self.ids[to..kept].iter().flatten()) {
            slots.set_row(id, row);
        }

        let Rows { ticked, gaps, .. } = &mut self.rows;
        if (to..=end).contains(ticked) {
            *ticked = to + from.partition_point(|&row| (row as usize) < *ticked);
        }
        self.closing.gathered = if are_last { 0..0 } else { kept..end };
        if are_last {
            let (ticked, gaps) = (*ticked, *gaps - (end - kept));
            self.rows =
                Rows { ticked, settled: kept, initialised: kept, joined: kept, borrowed: 0, gaps };
        }
    }
}
