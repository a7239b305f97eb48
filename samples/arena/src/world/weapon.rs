use serde::{Deserialize, Serialize};

/// What a gun fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    /// What every ship starts with. It never runs out.
    Blaster,
    /// A fast, loose stream.
    Ripper,
    /// A fan of pellets that do not go far.
    Scatter,
    /// A heavy bolt that flies farther in a tick than a wall is thick.
    Lance,
}

/// How a weapon behaves.
pub struct Stats {
    /// What the screen calls it.
    pub name: &'static str,
    /// Ticks from one round to the next.
    pub reload: u32,
    /// Rounds in a pickup, or 0 for no limit.
    pub rounds: u32,
    /// Shots in a round.
    pub shots: u32,
    /// Health that each takes.
    pub damage: u32,
    /// Units a second.
    pub speed: f32,
    /// The most that a shot strays, in radians.
    pub spread: f32,
    /// Ticks until a shot burns out, if it does.
    pub fuse: Option<u32>,
}

impl Weapon {
    /// How it behaves.
    pub fn stats(self) -> Stats {
        let (name, reload, rounds, shots, damage, speed, spread, fuse) = match self {
            Self::Blaster => ("Blaster", 13, 0, 1, 20, 950.0, 0.02, None),
            Self::Ripper => ("Ripper", 5, 45, 1, 13, 1100.0, 0.08, None),
            Self::Scatter => ("Scatter", 36, 8, 7, 15, 1000.0, 0.22, Some(24)),
            Self::Lance => ("Lance", 52, 5, 1, 80, 4800.0, 0.0, None),
        };
        Stats { name, reload, rounds, shots, damage, speed, spread, fuse }
    }
}
