use super::{Gift, Seat, Weapon};
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

/// Something that has just happened, for the players to see and hear. `seat` is whom it happened
/// to, `by` is who did it, and `at` is where.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are told above")]
pub enum Cue {
    /// A match began.
    Began,
    /// A ship came into the arena.
    Arrived { seat: Seat, at: Vec2 },
    /// A gun went off, pointing along `aim`.
    Fired { by: Seat, weapon: Weapon, at: Vec2, aim: Vec2 },
    /// A shot that left the muzzle at `from` met a wall or a ship.
    Struck { by: Seat, weapon: Weapon, from: Vec2, at: Vec2 },
    /// A ship took damage.
    Hurt { seat: Seat, at: Vec2 },
    /// A ship was destroyed.
    Destroyed { seat: Seat, by: Seat, at: Vec2 },
    /// A ship took a pickup.
    Collected { seat: Seat, gift: Gift, at: Vec2 },
    /// The match was won.
    Won { by: Seat },
}
