use super::{Cue, Pilot, Seat, Weapon, flyer_of, layer, pilot_of};
use crate::show::figures;
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

/// One bolt or pellet. It flies straight until it meets something or leaves the scene's bounds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shot {
    /// Who fired it.
    pub by: Seat,
    /// From what.
    pub weapon: Weapon,
    /// From where.
    pub from: Vec2,
}

impl Shot {
    /// How far from the middle of its ship a shot starts.
    pub const MUZZLE: f32 = 30.0;

    /// Adds the shots of one round.
    pub(super) fn fire(me: &mut Me<Pilot>, by: Seat, weapon: Weapon, from: Vec2, aim: Vec2) {
        let stats = weapon.stats();
        for index in 0..stats.shots {
            // Each strays within its own slice of the fan, so that there are no wide gaps.
            let across = (index as f32 + me.random(0.0..1.0)) / stats.shots as f32;
            let angle = aim.to_angle() + stats.spread * (2.0 * across - 1.0);
            let shot = me.add(Self { by, weapon, from }, Transform::at(from).with_rotation(angle));
            if let Some(ticks) = stats.fuse {
                me.attach(shot, Fuse(Timer::after(ticks - me.random(0..6))));
            }
        }
    }
}

impl Object for Shot {
    fn body(&self) -> Option<Body> {
        let targets = layer::WALLS | layer::SHIPS & !layer::ship(self.by);
        Some(Body::circle(4.0).swept().sensor().layers(layer::SENSORS).mask(targets))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(me.forward() * self.weapon.stats().speed * me.dt());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        let Self { by, weapon, from } = *self;
        let at = me.position_at(contact).unwrap_or(from);
        me.broadcast(Cue::Struck { by, weapon, from, at });
        me.set_for_deletion(true);

        let Some(victim) = flyer_of(me, contact.other()) else { return };
        let damage = weapon.stats().damage;
        if me.call(victim, |victim, me| victim.suffer(me, damage, by)) == Some(true)
            && let Some((shooter, _)) = pilot_of(me, by)
            && let Some(shooter) = me.get_mut(shooter)
        {
            shooter.score += 1;
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        let flown = canvas.transform().position.distance(self.from);
        figures::shot(canvas, self.by.color(), self.weapon, flown);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}

/// Removes its object when it runs out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fuse(Timer);

impl Behaviour for Fuse {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        if self.0.tick() {
            me.set_for_deletion(true);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}
