//! A table's positions, borrowed by the loop that runs its objects.
//!
//! Out of the world, they can stay in registers: the compiler cannot otherwise tell that writing
//! one leaves the way to the next unchanged. They go back whenever anything else could need them.
//!
//! A tick's first loop also spares copying them for interpolation. The old list becomes the past as
//! it is, and the loop fills in a new one, a row at a time.

use super::table::Table;
use super::{Address, World};
use glam::Vec2;
use std::hint::cold_path;
use std::mem::{ManuallyDrop, take};

/// A hook that panics leaks the lists: code to drop them would keep them out of registers.
pub(crate) struct BorrowedPositions {
    /// Empty once the borrow has ended.
    positions: ManuallyDrop<Vec<Vec2>>,
    /// What the last tick ended with. Its rows that the loop has not reached are stale in
    /// `positions`. Empty if none is.
    past: ManuallyDrop<Vec<Vec2>>,
    /// Whether the table's moves need more than writing.
    has_dependents: bool,
}

impl BorrowedPositions {
    /// For a table that has rows. `past` is from `Track::swap_buffers`, or else is empty and the rows
    /// to be written have been saved.
    #[inline]
    pub fn take(table: &mut Table, past: Vec<Vec2>) -> Self {
        let positions = ManuallyDrop::new(table.position.current.take_values());
        Self { positions, past: ManuallyDrop::new(past), has_dependents: table.has_dependents }
    }

    /// How many rows it holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    pub fn has_ended(&self) -> bool {
        self.positions.is_empty()
    }

    /// To be called as the loop comes to each object.
    #[inline]
    pub fn reach(&mut self, row: usize) {
        match self.past.get(row) {
            Some(&position) => self.positions[row] = position,
            None => cold_path(),
        }
    }

    /// Where an object is while the loop is at the row `running`.
    #[inline]
    pub fn get(&self, row: usize, running: usize) -> Option<Vec2> {
        self.past(row).filter(|_| row > running).or_else(|| self.positions.get(row).copied())
    }

    #[inline]
    pub fn past(&self, row: usize) -> Option<Vec2> {
        self.past.get(row).copied()
    }

    /// Moves the running object, and says whether that is done. If not, the world must make the move.
    #[inline]
    pub fn place(&mut self, world: &mut World, at: Address, position: Vec2) -> bool {
        let Some(own) = self.positions.get_mut(at.row) else { return false };
        *own = position;
        if self.has_dependents {
            // Not rare, but a jump is nothing beside this call, and other tables then take none.
            cold_path();
            return world.propagate_if_unlinked(at, position);
        }
        true
    }

    /// `last` is the last row that the loop has come to.
    #[inline(always)]
    pub fn end(&mut self, world: &mut World, last: Address) {
        if !self.has_ended() {
            let track = &mut world.tables[last.table].position;
            track.take_back(take(&mut *self.positions), take(&mut *self.past), last.row + 1);
        }
    }
}
