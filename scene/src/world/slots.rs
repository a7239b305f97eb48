use crate::ObjectId;
use crate::checksum::state::hash_list;
use bluetick_collision::cow::{PagedVec, TOO_MANY_TO_COPY, WasCopied};
use std::num::NonZeroU32;

/// Where an object is stored. It holds until the end of the tick, when rows may close up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub(crate) table: usize,
    pub(crate) row: usize,
}

/// Set in the slot number of every object that a client adds itself.
const LOCAL: u32 = 1 << 31;

pub(crate) fn is_local(id: ObjectId) -> bool {
    id.slot & LOCAL != 0
}

/// Leads from ids to addresses. The slot freed last is used first.
///
/// On a client the server assigns the ordinary slots, and new objects take local ones.
#[derive(Default)]
pub(crate) struct Slots {
    slots: PagedVec<Slot>,
    local: PagedVec<Slot>,
    /// The ids to give out next, whole so that taking one need not wait to read its slot.
    free: PagedVec<ObjectId>,
    is_client: bool,
    /// It stands for the whole world.
    pub was_copied: WasCopied,
}

impl Clone for Slots {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        self.was_copied.set();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { slots, local, free, is_client, was_copied } = source;
        if slots.len() >= TOO_MANY_TO_COPY {
            was_copied.set();
        }
        self.slots.clone_from(slots);
        self.local.clone_from(local);
        self.free.clone_from(free);
        self.is_client = *is_client;
        self.was_copied.clone_from(was_copied);
    }
}

#[derive(Clone, Copy)]
struct Slot {
    generation: NonZeroU32,
    table: u32,
    row: u32,
}

/// The table of a slot that holds no object.
const EMPTY: u32 = u32::MAX;
const UNUSED: Slot = Slot { generation: NonZeroU32::MIN, table: EMPTY, row: 0 };

impl Slots {
    #[inline]
    pub fn take(&mut self, at: Address) -> ObjectId {
        let id = self.free.pop().unwrap_or_else(|| {
            let (slots, mark) =
                if self.is_client { (&mut self.local, LOCAL) } else { (&mut self.slots, 0) };
            assert!(slots.len() < LOCAL as usize - 1, "a scene holds under 2^31 objects");
            slots.push(UNUSED);
            ObjectId { slot: (slots.len() - 1) as u32 | mark, generation: UNUSED.generation }
        });
        let slot = self.slot_mut(id.slot);
        (slot.table, slot.row) = (at.table as u32, at.row as u32);
        id
    }

    #[inline]
    pub fn release(&mut self, id: ObjectId) {
        let ours = !self.is_client || is_local(id);
        let slot = self.slot_mut(id.slot);
        slot.table = EMPTY;
        // A slot that has run out of generations is never used again.
        if let Some(next) = id.generation.checked_add(1).filter(|_| ours) {
            slot.generation = next;
            self.free.push(ObjectId { generation: next, ..id });
        }
    }

    #[inline]
    pub fn find(&self, id: ObjectId) -> Option<Address> {
        let slot = self.slot(id.slot)?;
        (slot.generation == id.generation && slot.table != EMPTY).then(|| slot.address())
    }

    /// For a slot that is known to be in use.
    #[inline]
    pub fn address(&self, slot: u32) -> Address {
        self.slot(slot).expect("a slot in use exists").address()
    }

    #[inline]
    pub fn set_row(&mut self, id: ObjectId, row: usize) {
        self.slot_mut(id.slot).row = row as u32;
    }

    #[inline]
    fn slot(&self, number: u32) -> Option<&Slot> {
        self.slots.get(number as usize).or_else(|| self.local.get((number ^ LOCAL) as usize))
    }

    #[inline]
    fn slot_mut(&mut self, number: u32) -> &mut Slot {
        match self.slots.get_mut(number as usize) {
            Some(slot) => slot,
            None => &mut self.local[(number ^ LOCAL) as usize],
        }
    }

    /// Of the ids to give out next.
    pub fn hash_free(&self) -> u64 {
        hash_list(self.free.iter())
    }

    pub fn share(&mut self) {
        self.slots.share();
        self.local.share();
        self.free.share();
    }

    pub fn is_client(&self) -> bool {
        self.is_client
    }

    /// Leaves the ordinary slots to the server, for good.
    pub fn become_client(&mut self) {
        self.is_client = true;
        self.free.retain(|&id| is_local(id));
    }

    /// Whether the server may put an object here.
    pub fn is_vacant(&self, id: ObjectId) -> bool {
        self.is_client && !is_local(id) && self.slot(id.slot).is_none_or(|slot| slot.table == EMPTY)
    }

    /// Takes a vacant slot for one of the server's objects.
    pub fn put(&mut self, id: ObjectId, at: Address) -> ObjectId {
        self.slots.lengthen(id.slot as usize + 1, UNUSED);
        let (table, row) = (at.table as u32, at.row as u32);
        self.slots[id.slot as usize] = Slot { generation: id.generation, table, row };
        id
    }

    /// How many ordinary slots there are.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// The object in an ordinary slot.
    pub fn occupant(&self, number: u32) -> Option<ObjectId> {
        let slot = self.slots.get(number as usize).filter(|slot| slot.table != EMPTY)?;
        Some(ObjectId { slot: number, generation: slot.generation })
    }
}

impl Slot {
    #[inline]
    fn address(&self) -> Address {
        Address { table: self.table as usize, row: self.row as usize }
    }
}
