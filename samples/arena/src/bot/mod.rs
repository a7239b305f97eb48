mod route;

use crate::Act;
use crate::world::{Gift, Pickup, Pilot, Seat, Shot, Weapon, layer, pilot_of, ship_of};
use bluetick::prelude::*;
use serde::Serialize;

/// About as far as a player can see.
const SIGHT: f32 = 520.0;
/// Ticks from seeing a foe to firing.
const REACTION: u32 = 24;
/// The most that its aim turns in a tick, in radians.
const TURN: f32 = 0.11;

/// Plays a seat. It only looks at the scene, and answers with the actions that a person has.
#[derive(Clone, Debug, Serialize)]
pub struct Bot {
    seat: Seat,
    rng: Rng,
    /// For how many ticks it has had a foe in sight.
    alert: u32,
    /// Runs until it changes the two below.
    whim: Timer,
    /// Which way it circles a foe: 1 or -1.
    orbit: f32,
    /// How far off its aim is, in radians.
    error: f32,
}

#[derive(Clone, Copy)]
struct Foe {
    at: Vec2,
    velocity: Vec2,
    in_sight: bool,
}

impl Bot {
    /// A bot whose whims come from `rng`.
    pub fn new(seat: Seat, rng: Rng) -> Self {
        Self { seat, rng, alert: 0, whim: Timer::after(1), orbit: 1.0, error: 0.0 }
    }

    /// The seat that it plays.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What it does in this step.
    pub fn decide(&mut self, scene: &mut Scene) -> Actions {
        let (Some((_, pilot)), Some((at, ship))) =
            (pilot_of(scene, self.seat), ship_of(scene, self.seat))
        else {
            return Actions::default();
        };
        let (errand, weapon, aim) = (errand(scene, pilot, at), pilot.weapon, ship.aim);
        if self.whim.tick() {
            self.whim = Timer::after(self.rng.range(20..60));
            self.orbit = if self.rng.chance(0.4) { -self.orbit } else { self.orbit };
            self.error = self.rng.range(-0.16..0.16);
        }
        let foe = self.choose_foe(scene, at);
        let seen = foe.filter(|foe| foe.in_sight);
        self.alert = if seen.is_some() { self.alert + 1 } else { 0 };
        // It flies on for a moment after it first sees a foe, which takes it clear of the corner.
        let engaged = seen.filter(|_| self.alert > REACTION / 2);

        let steer = match (errand, engaged) {
            (Some(place), _) => route::heading(at, place),
            (None, Some(foe)) => self.circle(scene, at, foe.at, weapon),
            (None, None) => route::heading(at, foe.map_or(Vec2::ZERO, |foe| foe.at)),
        };
        let wanted = seen.map_or(steer.to_angle(), |foe| {
            let flight = foe.at.distance(at) / weapon.stats().speed;
            (foe.at + foe.velocity * flight * 0.7 - at).to_angle() + self.error
        });
        let off = math::turn(aim, wanted);

        Actions::default()
            .with_axis2(Act::Move, steer * 0.9)
            .with_axis2(Act::Aim, Vec2::from_angle(aim + off.clamp(-TURN, TURN)))
            .with_held(Act::Fire, self.alert > REACTION && off.abs() < 0.2)
            .with_held(Act::Dash, self.is_under_fire(scene, at) && self.rng.chance(0.03))
    }

    /// The nearest foe in sight or, with none, the nearest.
    fn choose_foe(&self, scene: &mut Scene, from: Vec2) -> Option<Foe> {
        let others = Seat::ALL.into_iter().filter(|&seat| seat != self.seat);
        let foes = others.filter_map(|seat| {
            let (at, velocity) = ship_of(scene, seat).map(|(at, ship)| (at, ship.velocity))?;
            let in_sight = at.distance(from) < SIGHT && is_clear(scene, from, at, layer::WALLS);
            Some(Foe { at, velocity, in_sight })
        });
        foes.min_by_key(|foe| (!foe.in_sight, foe.at.distance(from) as u32))
    }

    /// Flies round a foe at the distance that suits the weapon, turning back at a wall.
    fn circle(&mut self, scene: &mut Scene, at: Vec2, foe: Vec2, weapon: Weapon) -> Vec2 {
        let best = match weapon {
            Weapon::Scatter => 120.0,
            Weapon::Blaster | Weapon::Ripper => 250.0,
            Weapon::Lance => 400.0,
        };
        let toward = (foe - at).normalize_or_zero();
        let side = toward.perp() * self.orbit;
        if !is_clear(scene, at, at + side * 45.0, layer::WALLS | layer::FENCE) {
            self.orbit = -self.orbit;
        }
        let closing = ((at.distance(foe) - best) / 80.0).clamp(-1.0, 1.5);
        (toward * closing + side * 0.8).clamp_length_max(1.0)
    }

    fn is_under_fire(&self, scene: &Scene, at: Vec2) -> bool {
        let hostile = scene.iter::<Shot>().filter(|(_, shot)| shot.by != self.seat);
        hostile.filter_map(|(shot, _)| scene.node(shot)).any(|shot| {
            let gap = at - shot.position();
            gap.length() < 220.0 && gap.normalize_or_zero().dot(shot.forward()) > 0.95
        })
    }
}

fn is_clear(scene: &mut Scene, from: Vec2, to: Vec2, of: u32) -> bool {
    scene.cast_ray(from, to, QueryFilter::new().mask(of)).is_none()
}

/// The nearest pickup that is worth the trip.
fn errand(scene: &Scene, pilot: &Pilot, from: Vec2) -> Option<Vec2> {
    let worth_it = scene.iter::<Pickup>().filter_map(|(handle, pickup)| {
        let reach = match pickup.gift {
            Gift::Repair if pilot.health <= 40 => 450.0,
            Gift::Weapon(_) if pilot.weapon == Weapon::Blaster => 320.0,
            _ => return None,
        };
        let at = scene.position_of(handle)?;
        (pickup.restock.is_finished() && at.distance(from) < reach).then_some(at)
    });
    worth_it.min_by_key(|at| at.distance(from) as u32)
}
