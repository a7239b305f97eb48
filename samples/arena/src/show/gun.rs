use super::art::depth;
use super::{Effects, figures};
use crate::sound;
use crate::world::{Seat, Ship, Weapon, pilot_of, ship_of};
use bluetick::prelude::*;

/// The weapon that a seat's ship holds. It stays, unseen, where a ship is destroyed, so it is also
/// what the seat's camera follows.
#[derive(Clone)]
pub struct Gun {
    /// Whose it is.
    pub seat: Seat,
    ship: Option<Handle<Ship>>,
    weapon: Weapon,
    pub(super) recoil: f32,
}

impl Gun {
    pub(super) fn new(seat: Seat) -> Self {
        Self { seat, ship: None, weapon: Weapon::Blaster, recoil: 0.0 }
    }

    /// Puts the gun on its ship, wherever the tick has left that.
    pub(crate) fn hold(&mut self, me: &mut Me<Self>) {
        let held = ship_of(me, self.seat).map(|(at, ship)| (at, ship.aim));
        let pilot = pilot_of(me, self.seat).map(|(_, pilot)| (pilot.ship, pilot.weapon));
        me.set_visible(held.is_some());
        let Some(((at, aim), (ship, weapon))) = held.zip(pilot) else { return };
        me.set_rotation(aim);
        if ship == self.ship {
            me.set_position(at)
        } else {
            me.teleport(at)
        }
        (self.ship, self.weapon, self.recoil) = (ship, weapon, self.recoil * 0.8);
    }
}

impl Object for Gun {
    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_depth(depth::GUNS);
        me.attach(me.id(), Exhaust { seat: self.seat, was_dashing: false });
    }

    fn draw(&self, canvas: &mut Draw) {
        figures::gun(canvas, self.seat.color(), self.weapon, self.recoil);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.seat, self.ship, self.weapon));
    }
}

/// Leaves a trail behind a seat's ship, and makes the sound of its dash.
#[derive(Clone)]
struct Exhaust {
    seat: Seat,
    was_dashing: bool,
}

impl Behaviour for Exhaust {
    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        let Some((at, ship)) = ship_of(me, self.seat) else { return };
        let (velocity, dashing) = (ship.velocity, ship.is_dashing());
        if dashing && !self.was_dashing {
            let views: Vec<View> = me.views().collect();
            sound::play_at(me, &views, sound::WHOOSH.into(), at);
        }
        self.was_dashing = dashing;
        if let Some(effects) = Effects::of(me) {
            effects.trail(at, velocity, self.seat.color(), dashing);
        }
    }
}
