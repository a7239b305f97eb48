use crate::ObjectId;
use crate::erased::clone_reusing_memory;
use std::ops::Range;

/// One value for each row of a table. It is only as long as the last row that was set, so a column
/// that a type never touches stays empty and costs nothing.
pub(crate) struct Column<T> {
    values: Vec<T>,
    unset: T,
}
clone_reusing_memory!(Column<T> { values, unset });

impl<T: Copy> Column<T> {
    pub fn new(unset: T) -> Self {
        Self { values: Vec::new(), unset }
    }

    #[inline]
    pub fn is_used(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    #[inline]
    pub fn lend(&mut self) -> Vec<T> {
        std::mem::take(&mut self.values)
    }

    #[inline]
    pub fn take_back(&mut self, values: Vec<T>) {
        self.values = values;
    }

    /// For a column that has a value for every row.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.values.push(value);
    }

    #[inline]
    pub fn get(&self, row: usize) -> T {
        self.values.get(row).copied().unwrap_or(self.unset)
    }

    #[inline]
    pub fn get_mut(&mut self, row: usize) -> &mut T {
        if row >= self.values.len() {
            self.reach(row);
        }
        &mut self.values[row]
    }

    #[inline(never)]
    fn reach(&mut self, row: usize) {
        self.values.resize(row + 1, self.unset);
    }

    /// Leaves the column as short as it is if `value` is what it would give anyway.
    #[inline]
    pub fn set(&mut self, row: usize, value: T)
    where
        T: PartialEq,
    {
        if row < self.values.len() || value != self.unset {
            *self.get_mut(row) = value;
        }
    }

    /// Drops the rows that have no id.
    pub fn close_gaps(&mut self, ids: &[Option<ObjectId>]) {
        // Every row is copied, so that there is no branch to guess wrongly.
        let mut kept = 0;
        for (row, id) in ids.iter().enumerate().take(self.values.len()) {
            self.values[kept] = self.values[row];
            kept += usize::from(id.is_some());
        }
        self.values.truncate(kept);
    }
}

/// A column that is drawn between two ticks.
///
/// It takes three copies for a move to be smooth wherever in a step it is made: before the scene's
/// `update`, in it, or after `end_tick`.
pub(crate) struct Track<T> {
    pub current: Column<T>,
    /// As the last `end_tick` left it.
    pub settled: Column<T>,
    /// As the `end_tick` before that left it.
    pub previous: Column<T>,
    /// How many rows of `previous`, which a tick has no use for, already hold what `settle` would
    /// copy. A write to `current` must set it to zero.
    pub staged: usize,
}
clone_reusing_memory!(Track<T> { current, settled, previous, staged });

impl<T: Copy> Track<T> {
    pub fn new(unset: T) -> Self {
        let column = || Column::new(unset);
        Self { current: column(), settled: column(), previous: column(), staged: 0 }
    }

    /// Copies more of `current` ahead of `settle`, while those rows are still in the cache.
    #[inline(never)]
    pub fn stage(&mut self, current: &[T], rows: Range<usize>) {
        if let (Some(to), Some(from)) =
            (self.previous.values.get_mut(rows.clone()), current.get(rows.clone()))
            && self.staged == rows.start
        {
            to.copy_from_slice(from);
            self.staged = rows.end;
        }
    }

    /// Ends a tick. Rows from `first_new` on have no past, and start where they are.
    #[inline(always)]
    pub fn settle(&mut self, first_new: usize) {
        match self.current.is_used() {
            true => self.shift(first_new),
            // A jump can have written here alone.
            false => self.previous.values.clear(),
        }
    }

    fn shift(&mut self, first_new: usize) {
        let Self { current, settled, previous, staged } = self;
        std::mem::swap(&mut previous.values, &mut settled.values);
        settled.values.truncate(*staged);
        settled.values.extend_from_slice(&current.values[std::mem::take(staged)..]);
        if let Some(new @ [_, ..]) = current.values.get(first_new..) {
            previous.values.resize(first_new, current.unset);
            previous.values.extend_from_slice(new);
        }
    }

    pub fn close_gaps(&mut self, ids: &[Option<ObjectId>]) {
        for column in [&mut self.current, &mut self.settled, &mut self.previous] {
            column.close_gaps(ids);
        }
    }
}
