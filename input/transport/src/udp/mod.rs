//! The netcode protocol over a socket.
//!
//! This drives renetcode itself, in place of renet_netcode's loop round it, which gives no chance
//! to drop the datagrams that renetcode panics on.

mod client;
mod host;
mod lookup;
mod socket;

use crate::{Closure, Traffic, Transport, TransportError};
use client::Client;
use host::Host;
use lookup::Lookup;
use socket::Socket;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

/// One for every game, so that a client of another game gets far enough to be told so.
const PROTOCOL_ID: u64 = u64::from_le_bytes(*b"Bluetick");
/// A token must name the server. Behind a relay or NAT the two ends know it by different addresses,
/// so both use this one, to which nothing is ever sent.
const NOMINAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// How long either end may be silent, and a handshake may take.
const TIMEOUT: Duration = Duration::from_secs(10);

/// Encrypted UDP. A connection that is silent for 10 s is closed.
///
/// An address is `host:port`, or a port alone for loopback. With a key, only clients that have it
/// can join, and traffic is authenticated and encrypted. A key can be guessed at leisure from one
/// captured packet, so use a long random one. Space round it does not count.
pub struct Udp {
    end: End,
    opened: Instant,
    last_receive: Option<Instant>,
}

enum End {
    Host(Socket, Box<Host>),
    Client(Socket, Box<Client>),
    /// With the key.
    LookingUp(Lookup, [u8; 32]),
    Failed,
}

impl End {
    fn client(server: SocketAddr, key: [u8; 32]) -> Result<Self, TransportError> {
        Ok(Self::Client(Socket::towards(server)?, Box::new(Client::new(server, key))))
    }
}

impl Udp {
    /// Binds exactly this address. Port 0 takes any that is free.
    pub fn host(address: &str, key: Option<&str>) -> Result<Self, TransportError> {
        let host = Box::new(Host::new(digest(key)?));
        Ok(Self::new(End::Host(Socket::bind(socket::resolve(address)?)?, host)))
    }

    /// Starts to connect to a host, or to a relay that leads to one. It waits for a name to be
    /// looked up.
    pub fn join(address: &str, key: Option<&str>) -> Result<Self, TransportError> {
        End::client(find_server(address)?, digest(key)?).map(Self::new)
    }

    /// [`join`](Self::join), with the name looked up on a thread. If that fails, the connection is
    /// closed with the cause. Until it is done, the [`address`](Self::address) is `0.0.0.0:0`.
    pub fn join_in_background(address: &str, key: Option<&str>) -> Result<Self, TransportError> {
        let (address, key) = (address.to_owned(), digest(key)?);
        Ok(Self::new(End::LookingUp(Lookup::start(move || find_server(&address)), key)))
    }

    fn new(end: End) -> Self {
        Self { end, opened: Instant::now(), last_receive: None }
    }

    /// The address that this machine has bound.
    pub fn address(&self) -> SocketAddr {
        match &self.end {
            End::Host(socket, _) | End::Client(socket, _) => socket.address,
            End::LookingUp(..) | End::Failed => (Ipv4Addr::UNSPECIFIED, 0).into(),
        }
    }
}

impl Transport for Udp {
    fn receive(&mut self) -> Vec<Traffic> {
        let now = Instant::now();
        let elapsed = self.last_receive.replace(now).map_or(Duration::ZERO, |last| now - last);
        match &mut self.end {
            End::Host(socket, host) => host.receive(socket, elapsed),
            End::Client(socket, client) => client.receive(socket, elapsed),
            End::LookingUp(lookup, key) => {
                let Some(found) = lookup.answer() else { return Vec::new() };
                let end = found.and_then(|at| End::client(at, *key).map_err(|why| why.to_string()));
                let failure = end.as_ref().err().cloned().map(Closure::Fault);
                self.end = end.unwrap_or(End::Failed);
                failure.map(|reason| Traffic::Closed(0, reason)).into_iter().collect()
            }
            End::Failed => Vec::new(),
        }
    }

    fn send(&mut self, traffic: &[Traffic]) {
        for traffic in traffic {
            match &mut self.end {
                End::Host(socket, host) => host.send(socket, traffic),
                End::Client(socket, client) => client.send(socket, traffic),
                End::LookingUp(..) | End::Failed => {}
            }
        }
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }
}

fn find_server(address: &str) -> Result<SocketAddr, TransportError> {
    let server = socket::resolve(address)?;
    if server.port() == 0 || server.ip().is_unspecified() {
        return Err(socket::bad(address, "give the host's own address and port"));
    }
    Ok(server)
}

impl Drop for Udp {
    fn drop(&mut self) {
        match &mut self.end {
            End::Host(socket, host) => host.close(socket),
            End::Client(socket, client) => client.close(socket),
            End::LookingUp(..) | End::Failed => {}
        }
    }
}

impl std::fmt::Debug for Udp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Udp").field(&self.address()).finish()
    }
}

fn digest(key: Option<&str>) -> Result<[u8; 32], TransportError> {
    crate::key::digest("key", key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_go_on_while_a_name_server_is_slow_and_then_the_client_connects() {
        let mut host = Udp::host("0", None).unwrap();
        let (answer, name_server) = std::sync::mpsc::channel();
        let lookup = Lookup::start(move || Ok(name_server.recv().unwrap()));
        let mut client = Udp::new(End::LookingUp(lookup, digest(None).unwrap()));
        let mut step = |host: &mut Udp| {
            assert_eq!(client.receive(), []);
            client.send(&[Traffic::Packet(0, vec![1])]);
            std::thread::sleep(Duration::from_millis(1));
            !host.receive().is_empty()
        };
        assert!(!(0..20).any(|_| step(&mut host)));
        answer.send(host.address()).unwrap();
        assert!((0..9000).any(|_| step(&mut host)));
    }
}
