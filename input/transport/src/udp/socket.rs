//! A socket that never waits, and lets in only what netcode can safely read.

use crate::TransportError;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

const MAX_DATAGRAM_BYTES: usize = 1300;
/// The most datagrams that one step reads, so that a flood cannot hold up the game for ever.
const MAX_DATAGRAMS: usize = 4096;

pub(super) struct Socket {
    socket: UdpSocket,
    pub address: SocketAddr,
}

/// Reads `host:port`, or a port alone for loopback. A name stands for its IPv4 address if it has
/// one, so that both ends agree.
pub(super) fn resolve(text: &str) -> Result<SocketAddr, TransportError> {
    let text = text.trim();
    if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let hint = |why: &dyn std::fmt::Display| bad(text, format!("{why}; give a port, or host:port"));
    let found = text.to_socket_addrs().map_err(|why| hint(&why))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| hint(&"it names no machine"))
}

pub(super) fn bad(address: impl ToString, cause: impl ToString) -> TransportError {
    TransportError::Address { address: address.to_string(), cause: cause.to_string() }
}

impl Socket {
    pub fn bind(address: SocketAddr) -> Result<Self, TransportError> {
        let open = || -> io::Result<Self> {
            let socket = UdpSocket::bind(address)?;
            socket.set_nonblocking(true)?;
            Ok(Self { address: socket.local_addr()?, socket })
        };
        open().map_err(|why| bad(address, why))
    }

    /// A socket from which to reach `server`. For a server on loopback, it is on loopback too.
    pub fn towards(server: SocketAddr) -> Result<Self, TransportError> {
        Self::bind(match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => (Ipv4Addr::LOCALHOST, 0).into(),
            (true, false) => (Ipv4Addr::UNSPECIFIED, 0).into(),
            (false, true) => (Ipv6Addr::LOCALHOST, 0).into(),
            (false, false) => (Ipv6Addr::UNSPECIFIED, 0).into(),
        })
    }

    /// A datagram that cannot be sent counts as lost.
    pub fn send(&self, datagram: &[u8], to: SocketAddr) {
        if let Err(why) = self.socket.send_to(datagram, to) {
            log::debug!("a datagram for {to} was not sent: {why}");
        }
    }

    pub fn receive(&self, mut take: impl FnMut(&mut [u8], SocketAddr)) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES + 1];
        for _ in 0..MAX_DATAGRAMS {
            match self.socket.recv_from(&mut buffer) {
                Ok((size, from)) if is_safe(&buffer[..size]) => take(&mut buffer[..size], from),
                Err(why) if why.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here that some earlier datagram was too long or was refused.
                Ok(_) | Err(_) => {}
            }
        }
    }
}

/// netcode reads a datagram's sequence number before it checks who wrote it. It panics if that is
/// over 8 bytes long, is near overflow, or leaves no room for the 16-byte tag.
fn is_safe(datagram: &[u8]) -> bool {
    let Some(&prefix) = datagram.first() else { return false };
    let sequence_bytes = usize::from(prefix >> 4);
    sequence_bytes < 8 && (1 + sequence_bytes + 16..=MAX_DATAGRAM_BYTES).contains(&datagram.len())
}
