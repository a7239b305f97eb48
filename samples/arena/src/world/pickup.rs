use super::{Cue, Weapon, flyer_of, layer};
use crate::show::figures;
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

/// What a pickup gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gift {
    /// Health.
    Repair,
    /// A weapon, fully loaded.
    Weapon(Weapon),
}

/// A pad on the deck that holds a gift, and makes another some time after it is taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pickup {
    /// What it gives.
    pub gift: Gift,
    /// Runs while it is empty.
    pub restock: Timer,
}

impl Pickup {
    /// Ticks until an empty pad is full again.
    pub const RESTOCK: u32 = 720;

    pub(super) fn new(gift: Gift) -> Self {
        Self { gift, restock: Timer::default() }
    }
}

impl Object for Pickup {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(20.0).fixed().sensor().layers(layer::SENSORS).mask(layer::SHIPS))
    }

    fn update(&mut self, _: &mut Me<Self>) {
        self.restock.tick();
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        if self.restock.is_finished()
            && let Some(pilot) = flyer_of(me, contact.other())
            && let Some(pilot) = me.get_mut(pilot)
            && pilot.accept(self.gift)
        {
            let seat = pilot.seat;
            me.broadcast(Cue::Collected { seat, gift: self.gift, at: me.position() });
            self.restock = Timer::after(Self::RESTOCK);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        figures::pickup(canvas, self.gift, self.restock.progress());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}
