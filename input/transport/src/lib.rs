//! Carries packets between a host and its clients. They may be lost or come out of order.
//!
//! ```
//! use bluetick_transport::{Link, Network, Traffic, Transport};
//!
//! let network = Network::new(Link::new());
//! let (mut host, mut client) = (network.host(), network.join());
//! client.send(&[Traffic::Packet(0, b"hello".into())]);
//! assert_eq!(host.receive(), [Traffic::Packet(1, b"hello".into())]);
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `udp` (default) | real sockets, with a key and encryption |
//! | `webrtc` | rooms, in which pages and desktops meet |

mod combined;
#[cfg(any(feature = "udp", feature = "webrtc"))]
mod key;
#[cfg(feature = "webrtc")]
mod room;
mod simulated;
#[cfg(feature = "udp")]
mod udp;

pub use combined::Combined;
#[cfg(feature = "webrtc")]
pub use room::{IceServers, Role, Room};
pub use simulated::{Link, Network, NetworkEnd};
#[cfg(feature = "udp")]
pub use udp::Udp;

use std::time::Duration;

/// The most bytes in a packet.
pub const MAX_PACKET_BYTES: usize = 1200;
/// The most clients that a host has at once.
pub const MAX_CONNECTIONS: usize = 64;

/// One machine's end of a network. It never waits, and says goodbye when it is dropped.
pub trait Transport {
    /// What has arrived since the last call. This also keeps the connections alive.
    fn receive(&mut self) -> Vec<Traffic>;

    /// Sends packets, and closes connections.
    fn send(&mut self, traffic: &[Traffic]);

    /// The time on the clock that packets travel by.
    fn now(&self) -> Duration;

    /// What has become of this end as a whole. Ask after each [`receive`](Self::receive).
    fn take_news(&mut self) -> Option<News> {
        None
    }

    /// Play has begun, so there is to be no [`News::NewHost`].
    fn keep_host(&mut self) {}
}

/// What can become of an end in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// Another machine hosts than before, and every connection so far is void.
    NewHost {
        /// Otherwise this one is now its client.
        is_this_machine: bool,
    },
    /// Nobody can reach this end through the room, for this reason.
    Failed(String),
}

/// Whether an address is that of a room: it begins with `ws://` or `wss://`.
pub fn is_room(address: &str) -> bool {
    let scheme = address.trim().split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("ws" | "wss"))
}

/// What passes on a connection. A host numbers each of its own, and a client's one is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Traffic {
    /// A packet of at most [`MAX_PACKET_BYTES`].
    Packet(u64, Vec<u8>),
    /// The connection has closed, or is to be closed.
    Closed(u64, Closure),
}

/// Why a connection closed. It displays as a sentence for a client's player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Closure {
    /// The other end closed it.
    #[error("the host ended the game")]
    Ended,
    /// The other end fell silent.
    #[error("the connection to the host timed out")]
    TimedOut,
    /// Nothing answered. A host never answers a client that lacks its key.
    #[error("no host answered: check the address, and that the key is the host's")]
    NoAnswer,
    /// The host has [`MAX_CONNECTIONS`].
    #[error("the host has too many connections")]
    Full,
    /// It could not be opened or used.
    #[error("the connection to the host failed: {0}")]
    Fault(String),
}

/// Why an end could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum TransportError {
    /// An address cannot be read, found or bound.
    #[error("cannot use the address {address:?}: {cause}")]
    Address {
        /// The address, as it was given.
        address: String,
        /// Why not.
        cause: String,
    },
    /// The key has nothing in it.
    #[error("the key is empty: give a long random one, or none")]
    EmptyKey,
}
