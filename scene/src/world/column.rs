use super::gaps::Moves;
use crate::erased::clone_reusing_memory;

/// One value for each row of a table. It is only as long as the last row that was set, so a column
/// that a type never touches stays empty and costs nothing.
pub(crate) struct Column<T> {
    values: Vec<T>,
    unset: T,
    /// Whether a value may have been written since `take_changed`. New rows do not count.
    changed: bool,
}
clone_reusing_memory!(Column<T> { values, unset, changed });

impl<T: Copy> Column<T> {
    pub fn new(unset: T) -> Self {
        Self { values: Vec::new(), unset, changed: false }
    }

    pub fn has_changed(&self) -> bool {
        self.changed
    }

    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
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
    pub fn take_values(&mut self) -> Vec<T> {
        self.changed = true;
        std::mem::take(&mut self.values)
    }

    #[inline]
    pub fn take_back(&mut self, values: Vec<T>) {
        self.values = values;
    }

    /// Gives away the first `count` values, and puts whatever `stale` holds in their place.
    #[inline]
    pub fn replace_first(&mut self, count: usize, mut stale: Vec<T>) -> Vec<T> {
        stale.resize(count, self.unset);
        if let Some(rest @ [_, ..]) = self.values.get(count..) {
            stale.extend_from_slice(rest);
        }
        self.values.truncate(count);
        std::mem::replace(&mut self.values, stale)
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
        self.changed = true;
        &mut self.values[row]
    }

    /// At least so many rows, to change.
    #[inline]
    pub fn first_mut(&mut self, count: usize) -> &mut [T] {
        if count > self.values.len() {
            self.reach(count - 1);
        }
        self.changed = true;
        &mut self.values
    }

    #[inline(never)]
    fn reach(&mut self, row: usize) {
        self.values.resize(row + 1, self.unset);
    }

    /// Whether a value must be stored, or is what the column would give anyway.
    #[inline]
    pub fn needs(&self, row: usize, value: T) -> bool
    where
        T: PartialEq,
    {
        row < self.values.len() || value != self.unset
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: T)
    where
        T: PartialEq,
    {
        if self.needs(row, value) {
            *self.get_mut(row) = value;
        }
    }

    /// Adds the next rows to a copy of the first ones, until it has at least `count`.
    #[inline]
    pub fn lengthen(&self, copy: &mut Vec<T>, count: usize) {
        if let Some(next) = self.values.get(copy.len()..count.min(self.values.len())) {
            copy.extend_from_slice(next);
        }
        if copy.len() < count {
            copy.resize(count, self.unset);
        }
    }

    pub fn close_gaps(&mut self, moves: &Moves) {
        moves.apply(&mut self.values, self.unset, |_| self.unset);
    }
}
