use super::{Actions, BindingTable};
use crate::devices::Devices;
use crate::units::Tilt;
use crate::{MAX_PADS, MAX_PLAYERS};

/// Every player's actions in one step, and the bindings that they come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Players {
    table: BindingTable,
    actions: [Actions; MAX_PLAYERS],
    /// The actions held in the last step, which rebinding leaves alone.
    last: [u64; MAX_PLAYERS],
    replaced: [bool; MAX_PLAYERS],
    pads: [PadAssignment; MAX_PLAYERS],
}

/// Which pad a player has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum PadAssignment {
    /// The one in the slot of their own number or, if they play alone, any.
    #[default]
    Automatic,
    Slot(u8),
    Nothing,
}

impl Players {
    pub fn get(&self, player: usize) -> Actions {
        self.actions.get(player).copied().unwrap_or_default()
    }

    pub fn table(&self) -> &BindingTable {
        &self.table
    }

    pub fn step(&mut self, devices: &Devices, devices_changed: bool) {
        for (last, actions) in self.last.iter_mut().zip(&self.actions) {
            *last = actions.held;
        }
        if std::mem::take(&mut self.replaced).contains(&true) || devices_changed {
            self.actions = self.read(&self.table, devices);
        }
        for (actions, &last) in self.actions.iter_mut().zip(&self.last) {
            actions.before = last;
        }
    }

    pub fn replace(&mut self, player: usize, mut actions: Actions) {
        check(player);
        actions.before = self.last[player];
        (self.actions[player], self.replaced[player]) = (actions, true);
    }

    pub fn rebind(&mut self, table: BindingTable, devices: &Devices) {
        let same_actions = table.names() == self.table.names();
        for (player, mut new) in self.read(&table, devices).into_iter().enumerate() {
            let old = self.actions[player];
            // Under another enum the old bits mean nothing, so no press or release carries over.
            new.before = if same_actions { old.before | new.held & !old.held } else { new.held };
            if !self.replaced[player] {
                self.actions[player] = new;
            }
        }
        self.table = table;
    }

    /// For devices that have just forgotten their buttons. This step's releases stay.
    pub fn forget_held(&mut self, devices: &Devices) {
        for (player, mut new) in self.read(&self.table, devices).into_iter().enumerate() {
            if !self.replaced[player] {
                let old = self.actions[player];
                new.before = old.before & !old.held;
                self.actions[player] = new;
            }
        }
    }

    /// But for players whose actions came from elsewhere.
    pub fn release_since(&mut self, earlier: &Self) {
        // Under another enum the old bits mean nothing.
        let same_actions = self.table.names() == earlier.table.names();
        for player in (0..MAX_PLAYERS).filter(|&player| same_actions && !earlier.replaced[player]) {
            self.actions[player].before |=
                earlier.actions[player].held & !self.actions[player].held;
        }
    }

    pub fn assign_pad(&mut self, player: usize, slot: Option<usize>, devices: &Devices) {
        check(player);
        let slot = slot.filter(|&slot| slot < MAX_PADS);
        let assignment =
            slot.map_or(PadAssignment::Nothing, |slot| PadAssignment::Slot(slot as u8));
        if std::mem::replace(&mut self.pads[player], assignment) != assignment {
            self.rebind(self.table.clone(), devices);
        }
    }

    /// The slot that a player's bindings read, which is past the last if there is none. `None`
    /// means all of them.
    pub fn slot(&self, table: &BindingTable, player: usize) -> Option<usize> {
        match self.pads.get(player) {
            Some(PadAssignment::Automatic) => (player > 0 || table.players() > 1).then_some(player),
            Some(&PadAssignment::Slot(slot)) => Some(slot.into()),
            Some(PadAssignment::Nothing) | None => Some(MAX_PADS),
        }
    }

    fn read(&self, table: &BindingTable, devices: &Devices) -> [Actions; MAX_PLAYERS] {
        let mut all = [Actions::default(); MAX_PLAYERS];
        for rows in table.rows().chunk_by(|a, b| (a.player, a.action) == (b.player, b.action)) {
            let (player, action) = (usize::from(rows[0].player), rows[0].action);
            let own = devices.for_player(self.slot(table, player));
            let actions = &mut all[player];
            if rows.iter().flat_map(|row| row.binding.buttons()).any(|&button| own.held(button)) {
                actions.held |= 1 << action;
            }
            if rows.iter().any(|row| row.binding.is_axis()) {
                let tilt = Tilt::new(own.tilt(rows.iter().map(|row| row.binding)));
                *actions =
                    actions.with_tilt(action, tilt).expect("the table limits a player's axes");
            }
        }
        all[0] = all[0].union(devices.touchscreen.actions);
        all
    }
}

fn check(player: usize) {
    assert!(player < MAX_PLAYERS, "players are numbered from 0 to {}", MAX_PLAYERS - 1);
}
