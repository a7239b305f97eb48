use super::column::Column;
use super::gaps::Moves;
use crate::erased::clone_reusing_memory;
use std::ops::Range;

/// A column that is drawn between two ticks.
///
/// A move is smooth wherever in a step it is made: before the scene's `update`, in it, or after
/// `end_tick`. That takes the values that the last two ticks ended with, beside the current ones.
/// A row is copied only before it is written, so a table at rest costs nothing.
pub(crate) struct Track<T> {
    /// Write to it only in a row that is saved or has no past.
    pub current: Column<T>,
    /// The first rows as the last `end_tick` left them. The rest have not changed since.
    settled: Vec<T>,
    /// The first rows as the `end_tick` before that left them. The rest did not change in that
    /// tick, or were new.
    previous: Vec<T>,
}
clone_reusing_memory!(Track<T> { current, settled, previous });

impl<T: Copy + PartialEq> Track<T> {
    pub fn new(unset: T) -> Self {
        Self { current: Column::new(unset), settled: Vec::new(), previous: Vec::new() }
    }

    /// `None` if it is the same as the current value.
    #[inline]
    pub fn saved(&self, row: usize) -> Option<T> {
        self.settled.get(row).copied()
    }

    /// `None` if it is the same as the current value.
    #[inline]
    pub fn saved_before(&self, row: usize) -> Option<T> {
        self.previous.get(row).copied().or_else(|| self.saved(row))
    }

    /// The first rows as the last `end_tick` left them, and as the one before did.
    #[inline]
    pub fn saved_rows(&self) -> (&[T], &[T]) {
        (&self.settled, &self.previous)
    }

    #[inline]
    pub fn settled(&self, row: usize) -> T {
        self.saved(row).unwrap_or_else(|| self.current.get(row))
    }

    #[inline]
    pub fn previous(&self, row: usize) -> T {
        self.saved_before(row).unwrap_or_else(|| self.current.get(row))
    }

    /// Writes a row. The first `with_past` rows are those that the last `end_tick` left.
    #[inline]
    pub fn set(&mut self, row: usize, value: T, with_past: usize) {
        if self.current.needs(row, value) {
            if row >= self.settled.len() && row < with_past {
                self.save(self.current.values().len().clamp(row + 1, with_past));
            }
            *self.current.get_mut(row) = value;
        }
    }

    /// Readies some rows to be written.
    #[inline]
    pub fn save_for(&mut self, rows: &Range<usize>, with_past: usize) {
        if rows.start < with_past {
            self.save(rows.end.min(with_past));
        }
    }

    #[inline(never)]
    fn save(&mut self, count: usize) {
        self.current.lengthen(&mut self.settled, count);
    }

    /// Readies some rows to be written by a loop in a tick. If it is to pass every row that has a
    /// past and none is saved yet, their values are given away, and left stale in `current`.
    #[inline]
    pub fn swap_buffers(&mut self, rows: &Range<usize>, with_past: usize) -> Vec<T> {
        if rows.start > 0 || rows.end < with_past || with_past == 0 || !self.settled.is_empty() {
            self.save_for(rows, with_past);
            return Vec::new();
        }
        // A tick has no use for the previous values, and their memory is likely to be in the cache.
        self.current.replace_first(with_past, std::mem::take(&mut self.previous))
    }

    /// Takes the current values back from a loop that has filled in the first `filled` rows.
    #[inline(never)]
    pub fn take_back(&mut self, mut current: Vec<T>, past: Vec<T>, filled: usize) {
        if let Some(rest @ [_, ..]) = past.get(filled..) {
            current[filled..past.len()].copy_from_slice(rest);
        }
        self.current.take_back(current);
        if !past.is_empty() {
            self.previous = std::mem::replace(&mut self.settled, past);
        }
    }

    /// Ends a tick.
    #[inline]
    pub fn settle(&mut self) {
        self.previous.clear();
        if !self.settled.is_empty() {
            std::mem::swap(&mut self.previous, &mut self.settled);
        }
    }

    /// Rewrites where a row is drawn from, straight after `settle`.
    pub fn set_previous(&mut self, row: usize, value: T) {
        if self.previous(row) != value {
            self.current.lengthen(&mut self.previous, row + 1);
            self.previous[row] = value;
        }
    }

    /// Straight after `settle`.
    pub fn close_gaps(&mut self, moves: &Moves) {
        let Self { current, previous, .. } = self;
        moves.apply(previous, current.get(0), |row| current.get(row));
        current.close_gaps(moves);
    }
}
