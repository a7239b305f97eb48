//! The netcode protocol over a socket.
//!
//! This drives renetcode itself, in place of renet_netcode's loop round it, which gives no chance
//! to drop the datagrams that renetcode panics on.

mod client;
mod host;
mod socket;

use crate::{SyncError, Traffic};
use client::Client;
use host::Host;
use sha2::{Digest, Sha256};
use socket::Socket;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

/// One for every game, so that a client of another game gets far enough to be told so.
const PROTOCOL_ID: u64 = u64::from_le_bytes(*b"Bluetick");
/// A token must name the server. Behind a relay or NAT the two ends know it by different addresses,
/// so both use this one, to which nothing is ever sent.
const NOMINAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// Carries a [`Session`](crate::Session)'s traffic over UDP. It never waits, and says goodbye when
/// it is dropped. A connection that is silent for 10 s is closed.
///
/// An address is `host:port`, or a port alone for loopback. With a key, only clients that have it
/// can join, and traffic is authenticated and encrypted. A key can be guessed at leisure from one
/// captured packet, so use a long random one. Space round it does not count.
///
/// ```
/// # use bluetick_sync::Udp;
/// let mut host = Udp::host("0", Some("a long random key"))?;
/// let mut client = Udp::join(&host.address().to_string(), Some("a long random key"))?;
/// // In each step, `receive` gives the traffic for `Session::begin_step`...
/// assert_eq!((client.receive(), host.receive()), (vec![], vec![]));
/// // ...and `send` takes what `Session::end_step` gives.
/// host.send(&[]);
/// # Ok::<(), bluetick_sync::SyncError>(())
/// ```
pub struct Udp {
    socket: Socket,
    end: End,
    last_receive: Option<Instant>,
}

enum End {
    Host(Box<Host>),
    Client(Box<Client>),
}

impl Udp {
    /// Binds exactly this address. Port 0 takes any that is free.
    pub fn host(address: &str, key: Option<&str>) -> Result<Self, SyncError> {
        let end = End::Host(Box::new(Host::new(digest(key)?)));
        Ok(Self { socket: Socket::bind(socket::resolve(address)?)?, end, last_receive: None })
    }

    /// Starts to connect to a host, or to a relay that leads to one.
    pub fn join(address: &str, key: Option<&str>) -> Result<Self, SyncError> {
        let server = socket::resolve(address)?;
        if server.port() == 0 || server.ip().is_unspecified() {
            return Err(socket::bad(address, "give the host's own address and port"));
        }
        let end = End::Client(Box::new(Client::new(server, digest(key)?)));
        Ok(Self { socket: Socket::towards(server)?, end, last_receive: None })
    }

    /// The address that this machine has bound.
    pub fn address(&self) -> SocketAddr {
        self.socket.address
    }

    /// What has arrived since the last call. This also keeps the connections alive.
    pub fn receive(&mut self) -> Vec<Traffic> {
        let now = Instant::now();
        let elapsed = self.last_receive.replace(now).map_or(Duration::ZERO, |last| now - last);
        match &mut self.end {
            End::Host(host) => host.receive(&self.socket, elapsed),
            End::Client(client) => client.receive(&self.socket, elapsed),
        }
    }

    /// Sends packets, and closes connections.
    pub fn send(&mut self, traffic: &[Traffic]) {
        for traffic in traffic {
            match &mut self.end {
                End::Host(host) => host.send(&self.socket, traffic),
                End::Client(client) => client.send(&self.socket, traffic),
            }
        }
    }
}

impl Drop for Udp {
    fn drop(&mut self) {
        match &mut self.end {
            End::Host(host) => host.close(&self.socket),
            End::Client(client) => client.close(&self.socket),
        }
    }
}

impl std::fmt::Debug for Udp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Udp").field(&self.address()).finish()
    }
}

/// No key is a key that everyone knows.
fn digest(key: Option<&str>) -> Result<[u8; 32], SyncError> {
    // An editor may put a byte order mark before a key, and a line end after it.
    match key.map(|key| key.trim_start_matches('\u{feff}').trim()) {
        Some("") => Err(SyncError::EmptyKey),
        key => Ok(Sha256::digest(format!("Bluetick key:{}", key.unwrap_or_default())).into()),
    }
}
