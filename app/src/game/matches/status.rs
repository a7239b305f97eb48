use std::ops::Range;
use std::time::Duration;

/// How a rollback match is going on this machine. It is game-wide data for as long as the match
/// lasts, so objects and frames can ask for it with `try_data`.
///
/// Only [`players`](Self::players) is the same on every machine. Use the rest for what is drawn, for
/// cameras and in local states, and never to decide what happens.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchStatus {
    pub(crate) players: usize,
    pub(crate) local_players: Range<usize>,
    pub(crate) confirmed: u64,
    pub(crate) ping: Duration,
    pub(crate) rollback_depth: u32,
    pub(crate) input_delay: u32,
    pub(crate) is_waiting: bool,
}

impl MatchStatus {
    pub(crate) fn of_replay(players: usize) -> Self {
        Self {
            players,
            local_players: 0..0,
            confirmed: u64::MAX,
            ping: Duration::ZERO,
            rollback_depth: 0,
            input_delay: 0,
            is_waiting: false,
        }
    }

    /// How many began the match.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The numbers of those at this machine. A replay has none.
    pub fn local_players(&self) -> Range<usize> {
        self.local_players.clone()
    }

    /// Whether a tick can no longer be rolled back.
    pub fn is_confirmed(&self, tick: u64) -> bool {
        tick < self.confirmed
    }

    /// The round trip to the host or, on the host, the longest to a client.
    pub fn ping(&self) -> Duration {
        self.ping
    }

    /// How many ticks were run again before the last step.
    pub fn rollback_depth(&self) -> u32 {
        self.rollback_depth
    }

    /// The ticks between a press and its effect.
    pub fn input_delay(&self) -> u32 {
        self.input_delay
    }

    /// Whether the game is standing still until another machine's input comes.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }
}

/// The event of a player who has left a match. Every machine has it in the same tick, and from then
/// on that player does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerLeft {
    /// The player's number.
    pub player: usize,
}
