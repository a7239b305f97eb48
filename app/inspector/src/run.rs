//! What the panels are told, and what they ask for.

use bluetick_scene::Tunable;
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

/// A run as it stands. A tick here is a count of steps taken.
#[derive(Debug)]
pub struct Run {
    pub tick: u64,
    /// Those that can be gone to.
    pub ticks: RangeInclusive<u64>,
    pub playing: Playing,
    /// Whether the next step is the player's own, and not a recorded one.
    pub is_live: bool,
    /// Other machines would not wait.
    pub can_rewind: bool,
    /// From the bottom up, each with what it shows of its fields.
    pub states: Vec<(&'static str, Option<String>)>,
    pub tunables: Vec<(Tunable, f32)>,
    /// What else is graphed, by name.
    pub figures: Vec<(&'static str, f32)>,
}

impl Default for Run {
    fn default() -> Self {
        let (playing, states, tunables, figures) = Default::default();
        let (is_live, can_rewind) = (false, false);
        Self { tick: 0, ticks: 0..=0, playing, is_live, can_rewind, states, tunables, figures }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playing {
    pub motion: Motion,
    pub speed: f64,
    /// Play goes back to its start on reaching its end.
    pub looped: Option<Range<u64>>,
}

impl Default for Playing {
    fn default() -> Self {
        Self { motion: Motion::Forwards, speed: 1.0, looped: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    Forwards,
    Paused,
    Backwards,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Goes there, and pauses.
    Seek(u64),
    /// One step on or back, and pauses.
    Step {
        is_forwards: bool,
    },
    Move(Motion),
    SetSpeed(f64),
    Loop(Option<Range<u64>>),
    /// Forgets what comes after this tick, and goes live.
    TakeOver,
    Tune(Tunable, f32),
    Export(Export),
    /// For the chosen object.
    RunBack(Search),
    /// Another object has been chosen, whose trail is wanted.
    Trace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Recording,
    Script,
    Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    LastChange,
    Appearance,
}
