use crate::ObjectId;
use crate::erased::clone_reusing_memory;
use std::num::NonZeroU32;

/// Where an object is stored. It holds until the end of the tick, when rows may close up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub(crate) table: usize,
    pub(crate) row: usize,
}

/// Leads from ids to addresses. The slot freed last is used first.
#[derive(Default)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    free: Vec<u32>,
}
clone_reusing_memory!(Slots { slots, free });

#[derive(Clone, Copy)]
struct Slot {
    generation: NonZeroU32,
    table: u32,
    row: u32,
}

/// The table of a slot that holds no object.
const EMPTY: u32 = u32::MAX;

impl Slots {
    #[inline]
    pub fn take(&mut self, at: Address) -> ObjectId {
        let index = self.free.pop().unwrap_or_else(|| {
            let index = u32::try_from(self.slots.len()).expect("a scene holds under 2^32 objects");
            self.slots.push(Slot { generation: NonZeroU32::MIN, table: EMPTY, row: 0 });
            index
        });
        let slot = &mut self.slots[index as usize];
        (slot.table, slot.row) = (at.table as u32, at.row as u32);
        ObjectId { slot: index, generation: slot.generation }
    }

    #[inline]
    pub fn release(&mut self, id: ObjectId) {
        let slot = &mut self.slots[id.slot as usize];
        slot.table = EMPTY;
        // A slot that has run out of generations is never used again.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            self.free.push(id.slot);
        }
    }

    #[inline]
    pub fn find(&self, id: ObjectId) -> Option<Address> {
        let slot = self.slots.get(id.slot as usize)?;
        (slot.generation == id.generation && slot.table != EMPTY).then(|| self.address(id.slot))
    }

    /// For a slot that is known to be in use.
    #[inline]
    pub fn address(&self, slot: u32) -> Address {
        let Slot { table, row, .. } = self.slots[slot as usize];
        Address { table: table as usize, row: row as usize }
    }

    #[inline]
    pub fn set_row(&mut self, id: ObjectId, row: usize) {
        self.slots[id.slot as usize].row = row as u32;
    }
}
