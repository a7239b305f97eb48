//! The rules. These objects hold plain data and handles, and make no sound or effect themselves:
//! they broadcast a [`Cue`]. Durations are in ticks, at 60 a second.

mod cue;
pub mod map;
mod pickup;
mod pilot;
mod referee;
mod seat;
mod ship;
mod shot;
mod weapon;

pub use cue::Cue;
pub use pickup::{Gift, Pickup};
pub use pilot::{Pilot, Shield};
pub use referee::Referee;
pub use seat::Seat;
pub use ship::Ship;
pub use shot::{Fuse, Shot};
pub use weapon::{Stats, Weapon};

use bluetick::prelude::*;

/// Collision layers. Each ship has one of its own, so that a shot can pass through its shooter.
pub(crate) mod layer {
    pub const WALLS: u32 = 1 << 0;
    pub const FENCE: u32 = 1 << 1;
    pub const SENSORS: u32 = 1 << 2;
    pub const SHIPS: u32 = 0b1111 << 3;

    pub fn ship(seat: super::Seat) -> u32 {
        1 << (3 + seat.index())
    }
}

/// Adds the parts of the arena that never change.
pub(crate) fn build(scene: &mut Scene) {
    scene.set_bounds(map::AREA.grown(240.0));
    for area in map::walls() {
        scene.add(map::Wall(area.size()), area.center());
    }
    for area in map::fences() {
        scene.add(map::Fence(area.size()), area.center());
    }
}

/// Adds what a match is played with. Bots have the seats that are not `taken`. On a client this
/// does nothing, and the host's objects arrive.
pub(crate) fn open(scene: &mut Scene, taken: &[Seat]) {
    for (gift, at) in map::pickups() {
        scene.add(Pickup::new(gift), at);
    }
    for seat in Seat::ALL {
        scene.add(Pilot::new(seat, taken.contains(&seat).then_some(seat.index())), Vec2::ZERO);
    }
    scene.add(Referee::default(), Vec2::ZERO);
}

/// The pilot in a seat.
pub fn pilot_of(scene: &impl Objects, seat: Seat) -> Option<(Handle<Pilot>, &Pilot)> {
    scene.iter::<Pilot>().find(|(_, pilot)| pilot.seat == seat)
}

/// A seat's ship and where it is, unless it has been destroyed.
pub fn ship_of(scene: &impl Objects, seat: Seat) -> Option<(Vec2, &Ship)> {
    let ship = pilot_of(scene, seat)?.1.ship?;
    scene.position_of(ship).zip(scene.get(ship))
}

/// The pilot who flies an object, if it is a ship.
fn flyer_of(scene: &impl Objects, object: ObjectId) -> Option<Handle<Pilot>> {
    let flies = |pilot: &Pilot| pilot.ship.is_some_and(|ship| ship == object);
    scene.iter::<Pilot>().find(|(_, pilot)| flies(pilot)).map(|(handle, _)| handle)
}

/// Who has won the match, if it is over.
pub fn winner(scene: &impl Objects) -> Option<Seat> {
    scene.iter::<Referee>().find_map(|(_, referee)| referee.winner)
}
