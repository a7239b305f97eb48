use crate::MAX_PADS;

/// Which device has which slot. A slot remembers its last device, so a pad that comes back gets
/// its own player again.
#[derive(Debug)]
pub(super) struct Slots<Id>([Option<Slot<Id>>; MAX_PADS]);

#[derive(Clone, Copy, Debug)]
struct Slot<Id> {
    device: Id,
    connected: bool,
}

impl<Id: Copy + PartialEq> Slots<Id> {
    pub fn new() -> Self {
        Self([None; MAX_PADS])
    }

    /// A new device takes the first free slot, since it most likely replaces a pad whose battery
    /// ran out. `None` if every slot is taken.
    pub fn connect(&mut self, device: Id) -> Option<usize> {
        let own = self.0.iter().position(|slot| slot.is_some_and(|slot| slot.device == device));
        let slot = own.or_else(|| (0..MAX_PADS).find(|&slot| self.device(slot).is_none()))?;
        self.0[slot] = Some(Slot { device, connected: true });
        Some(slot)
    }

    pub fn disconnect(&mut self, device: Id) -> Option<usize> {
        let slot = self.slot(device)?;
        self.0[slot] = Some(Slot { device, connected: false });
        Some(slot)
    }

    pub fn slot(&self, device: Id) -> Option<usize> {
        (0..MAX_PADS).find(|&slot| self.device(slot) == Some(device))
    }

    pub fn device(&self, slot: usize) -> Option<Id> {
        self.0.get(slot)?.filter(|slot| slot.connected).map(|slot| slot.device)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_that_comes_back_takes_one_slot_and_the_other_player_keeps_theirs() {
        let mut slots = Slots::new();
        assert_eq!([slots.connect('a'), slots.connect('b')], [Some(0), Some(1)]);
        assert_eq!(slots.disconnect('a'), Some(0));
        assert_eq!([slots.slot('a'), slots.slot('b')], [None, Some(1)]);
        assert_eq!([slots.connect('a'), slots.connect('a')], [Some(0), Some(0)]);
        assert_eq!([0, 1, 2].map(|slot| slots.device(slot)), [Some('a'), Some('b'), None]);
    }

    #[test]
    fn pads_keep_their_slots_whichever_comes_back_first() {
        let mut slots = Slots::new();
        _ = ['a', 'b'].map(|pad| slots.connect(pad));
        _ = ['a', 'b'].map(|pad| slots.disconnect(pad));
        assert_eq!(['b', 'a'].map(|pad| slots.connect(pad)), [Some(1), Some(0)]);
    }

    #[test]
    fn a_new_pad_replaces_one_that_left() {
        let mut slots = Slots::new();
        _ = ['a', 'b'].map(|pad| slots.connect(pad));
        slots.disconnect('a');
        assert_eq!(['c', 'a'].map(|pad| slots.connect(pad)), [Some(0), Some(2)]);
    }

    #[test]
    fn a_ninth_pad_gets_no_slot() {
        let mut slots = Slots::new();
        (0..MAX_PADS).for_each(|pad| assert_eq!(slots.connect(pad), Some(pad)));
        assert_eq!([slots.connect(MAX_PADS), slots.disconnect(MAX_PADS)], [None, None]);
    }
}
