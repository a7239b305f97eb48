use super::App;
use crate::{Error, Result};
use bluetick_rollback::{MAX_DELAY, MAX_PLAYERS, MAX_PREDICTION};
use std::any::Any;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The settings of a game's online matches, for [`App::rollback`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Rollback {
    pub(crate) players: RangeInclusive<usize>,
    pub(crate) delay: Option<u32>,
    pub(crate) prediction: u32,
    /// Makes the entry of a match's first state.
    pub(crate) first: Option<fn() -> Box<dyn Any>>,
}

impl Rollback {
    /// For matches of so many players, from two to eight.
    pub fn players(players: RangeInclusive<usize>) -> Self {
        Self { players, delay: None, prediction: 12, first: None }
    }

    /// The ticks between a press and its effect, up to 30. Otherwise the host chooses from 1 to 6, by
    /// the round trips. More delay makes fewer and smaller corrections.
    pub fn input_delay(self, ticks: u32) -> Self {
        Self { delay: Some(ticks), ..self }
    }

    /// How many ticks of another's input may be guessed before the game waits, from 1 to 60: 12
    /// otherwise. One frame may have to run them all again.
    pub fn max_prediction(self, ticks: u32) -> Self {
        Self { prediction: ticks, ..self }
    }

    pub(crate) fn check(&self) -> Result {
        let Self { players, delay, prediction, .. } = self;
        let fault = if players.is_empty() || *players.start() < 2 || *players.end() > MAX_PLAYERS {
            format!("have {players:?} players: use 2 to {MAX_PLAYERS}")
        } else if let Some(delay) = delay.filter(|&delay| delay > MAX_DELAY) {
            format!("have an input delay of {delay}: use up to {MAX_DELAY}")
        } else if !(1..=MAX_PREDICTION).contains(prediction) {
            format!("predict {prediction} ticks: use 1 to {MAX_PREDICTION}")
        } else {
            return Ok(());
        };
        Err(Error::new(format!("a match cannot {fault}")))
    }
}

impl App {
    /// The flags that belong to one machine, and so are no part of a match.
    pub(crate) const MATCH_FLAGS: [&str; 5] =
        ["host", "join", "key-file", "players", "local-players"];

    /// Lets a game for several players at one machine be played online, with rollback. Its states
    /// must implement [`State::save`](crate::State::save), and read only `input().player(n)`.
    ///
    /// This declares the flags `--host ADDR`, `--join ADDR`, `--key-file FILE`, `--players N` and
    /// `--local-players N`. A menu calls [`host_match`](crate::Context::host_match) or
    /// [`join_match`](crate::Context::join_match).
    pub fn rollback(self, rollback: Rollback) -> Self {
        Self { rollback: Some(rollback), ..self }
            .flag::<String>("host", "ADDR", "host a match at HOST:PORT, or at a PORT on loopback")
            .flag::<String>("join", "ADDR", "join the match at that address")
            .flag::<PathBuf>("key-file", "FILE", "a text file with the key that the host requires")
            .flag::<usize>("players", "N", "with --host or --room, start when this many are there")
            .flag::<usize>("local-players", "N", "how many play at this machine")
    }
}
