use serde::{Deserialize, Serialize};

/// News of who is in the game. It arrives as an event, at the start of a step.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # use bluetick_sync::NetEvent;
/// fn on_event(event: Event) {
///     if let Some(NetEvent::Joined(player)) = event.get() {
///         println!("welcome, player {player}");
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetEvent {
    /// A client is in the game as this player. Every machine is told, and a newcomer is told of
    /// all the clients, itself last.
    Joined(usize),
    /// That client has gone, and its objects are the server's again.
    Left(usize),
    /// On a client: the whole world has arrived, and this machine is this player.
    Connected(usize),
    /// On a client: the game is offline again, or never got online.
    Disconnected(DisconnectReason),
}

/// Why a client is not connected. It displays as a sentence for the player.
// Recordings store a variant's number, so a new one goes last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum DisconnectReason {
    /// The host turned this client away, and said why.
    #[error("the host refused this player: {0}")]
    Refused(String),
    /// Nothing answered. A host never answers a client that lacks its key.
    #[error("no host answered: check the address, and that the key is the host's")]
    NoAnswer,
    /// The other end fell silent.
    #[error("the connection to the host timed out")]
    TimedOut,
    /// The other end closed the connection.
    #[error("the host ended the game")]
    Ended,
    /// The other end sent something that cannot be used.
    #[error("the connection to the host failed: {0}")]
    Fault(String),
}

/// The event for a message that was [sent to the server](crate::Online::send_to_server).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FromPlayer<M> {
    /// Who sent it.
    pub player: usize,
    /// What they sent. A changed client can send any value, so check it.
    pub message: M,
}
