//! WebRTC between the machines in a room of matchbox's signalling server.

mod address;
mod members;
mod socket;

pub use address::IceServers;

use crate::{News, Traffic, Transport, TransportError};
use members::Members;
use socket::Socket;
use std::time::Duration;
use web_time::{Instant, SystemTime, UNIX_EPOCH};

/// What a machine is to be in a [`Room`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The host.
    Host,
    /// A client. It gives up if it has met no host in 30 s.
    Client,
    /// Whoever came first hosts. It starts as a host, and [`News::NewHost`] tells of each change.
    Either,
}

/// WebRTC, which is encrypted, and works in a page and on a desktop alike. A connection that is
/// silent for 10 s is closed.
///
/// An address is `ws://SERVER:PORT/ROOM`, or `wss://` through TLS. A key is hashed into the room's
/// name, so those who lack it meet nobody.
pub struct Room {
    socket: Socket,
    members: Members,
    opened: Instant,
}

impl Room {
    /// Starts to connect to the signalling server. A failure to reach it comes as [`News::Failed`].
    pub fn enter(
        address: &str,
        key: Option<&str>,
        role: Role,
        servers: &IceServers,
    ) -> Result<Self, TransportError> {
        let socket = Socket::open(address, address::url(address, key)?, servers.checked()?)?;
        let entered = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Ok(Self { socket, members: Members::new(role, entered), opened: Instant::now() })
    }
}

impl Transport for Room {
    fn receive(&mut self) -> Vec<Traffic> {
        let (now, heard) = (self.now(), self.socket.receive());
        let traffic = self.members.receive(now, heard);
        self.socket.send(self.members.take_outgoing());
        traffic
    }

    fn send(&mut self, traffic: &[Traffic]) {
        traffic.iter().for_each(|traffic| self.members.send(traffic));
        self.socket.send(self.members.take_outgoing());
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn take_news(&mut self) -> Option<News> {
        self.members.take_news()
    }

    fn keep_host(&mut self) {
        self.members.keep_host();
    }
}

impl std::fmt::Debug for Room {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Room").finish_non_exhaustive()
    }
}
