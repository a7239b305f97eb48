//! The protocol of rollback netcode, with no socket or clock.
//!
//! Each player's input is a stream with an entry for every tick. Clients send theirs to the host,
//! which passes them on, and says where the stream of a player who leaves ends. So all agree on every
//! input. A [`Timeline`] guesses at those that have yet to arrive, and says when a guess was wrong.
//!
//! In each step of your loop:
//!
//! 1. Give the [`Session`] what has arrived, and deal with its [`Event`]s.
//! 2. If the timeline [rewinds](Timeline::rewind), restore the game and run the ticks since.
//! 3. If it [can](Timeline::can_advance), add this machine's input and run one more tick.
//! 4. For each tick that it [confirms](Timeline::confirm), give the session its checksum.
//! 5. Send what the session has, and run at its [pace](Session::pace).
//!
//! `examples/tug_of_war.rs` does all that.

mod client;
mod connection;
mod host;
mod mail;
mod session;
mod stream;
mod timeline;
mod wire;

pub use session::{Ending, Event, Session, Start, Terms};
pub use timeline::{Inputs, Timeline};

/// The most players in a match.
pub const MAX_PLAYERS: usize = 8;
/// The most ticks of input delay.
pub const MAX_DELAY: u32 = 30;
/// The most ticks that may be guessed at.
pub const MAX_PREDICTION: u32 = 60;
/// The most bytes of a [`Start::setup`], or of the details of a desync.
pub const MAX_MESSAGE_BYTES: usize = 500_000;
/// The size of an [`Input`].
pub const INPUT_BYTES: usize = 38;

/// What one player does in one tick. All zeros is nothing. Only the bytes that change are sent, and
/// the first seven are the cheapest.
pub type Input = [u8; INPUT_BYTES];
