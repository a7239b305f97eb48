//! A table's positions, borrowed by the loop that runs its objects.
//!
//! Out of the world, they can stay in registers: the compiler cannot otherwise tell that writing
//! one leaves the way to the next unchanged. They go back whenever anything else could need them.

use super::World;
use glam::Vec2;
use std::ops::Range;

pub(crate) struct Loan {
    /// Empty if the table's moves need more than writing, and once the loan has ended.
    positions: Vec<Vec2>,
    ended: bool,
}

impl Loan {
    #[inline]
    pub fn take(world: &mut World, table: usize) -> Self {
        let table = &mut world.tables[table];
        let positions = if table.involved { Vec::new() } else { table.position.current.lend() };
        Self { positions, ended: false }
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<Vec2> {
        self.positions.get(row).copied()
    }

    /// Says whether the row is here to write.
    #[inline]
    pub fn set(&mut self, row: usize, position: Vec2) -> bool {
        let Some(own) = self.positions.get_mut(row) else { return false };
        *own = position;
        true
    }

    #[inline]
    pub fn end(&mut self, world: &mut World, table: usize) {
        if !self.positions.is_empty() {
            world.tables[table].position.current.take_back(std::mem::take(&mut self.positions));
            self.ended = true;
        }
    }

    /// Notes that the loop has finished with some rows.
    #[inline]
    pub fn stage(&self, world: &mut World, table: usize, rows: Range<usize>) {
        let table = &mut world.tables[table];
        if world.in_tick && !table.is_at_rest() {
            table.position.stage(&self.positions, rows);
        }
    }

    /// Takes the positions again if the last object ended the loan.
    #[inline]
    pub fn renew(&mut self, world: &mut World, table: usize) {
        if self.ended {
            *self = Self::take(world, table);
        }
    }
}
