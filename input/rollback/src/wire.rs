//! What is sent, in postcard's encoding.

use crate::{MAX_PLAYERS, Start};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Raised when anything here changes. A packet's first fields and `Hello` never do, so that a
/// machine of another version can be told why it is refused.
pub(crate) const VERSION: u32 = 1;
/// The stream of a client's checksums. The players' have their seats' numbers.
pub(crate) const CHECKSUMS: usize = MAX_PLAYERS;

#[derive(Serialize, Deserialize)]
pub(crate) struct Packet<'a> {
    /// The sender's milliseconds.
    pub stamp: u16,
    /// The last stamp that it heard, and the time since.
    pub echo: Option<u16>,
    /// How many fragments of mail it has had.
    pub mail_heard: u32,
    #[serde(borrow)]
    pub mail: Option<Fragment<'a>>,
    /// Its next tick, once it is in the match.
    pub tick: Option<u32>,
    /// The length of each stream that it gets on this connection.
    pub heard: Vec<u32>,
    pub runs: Vec<Run<'a>>,
}

/// A part of a [`Message`].
#[derive(Serialize, Deserialize)]
pub(crate) struct Fragment<'a> {
    pub number: u32,
    pub is_last: bool,
    pub bytes: &'a [u8],
}

/// Some ticks of a stream.
#[derive(Serialize, Deserialize)]
pub(crate) struct Run<'a> {
    pub stream: u8,
    pub from: u32,
    pub bytes: &'a [u8],
}

/// Sent reliably, and in order.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    Hello {
        protocol: u32,
        game: String,
        version: String,
        step_nanos: u64,
        players: u8,
    },
    Refused(String),
    /// How many players are in the lobby.
    Roster(u8),
    Start(Start),
    Left {
        seats: Range<u8>,
        tick: u32,
    },
    /// The name and hash of one that a confirmed tick read.
    Asset(String, u32),
    /// Asks for the details of a tick.
    Describe(u32),
    Details(Vec<u8>),
    Desync(String),
}

/// Another machine's text, made safe to show and to keep.
pub(crate) fn tame(text: &str, most: usize) -> String {
    text.chars().take(most).map(|it| if it.is_control() { ' ' } else { it }).collect()
}
