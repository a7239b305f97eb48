use crate::{SyncError, Traffic, Unsent, carrier};
use bluetick_transport::{self as transport, TransportError};
use std::net::SocketAddr;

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
pub struct Udp(transport::Udp);

impl Udp {
    /// Binds exactly this address. Port 0 takes any that is free.
    pub fn host(address: &str, key: Option<&str>) -> Result<Self, SyncError> {
        opened(transport::Udp::host(address, key))
    }

    /// Starts to connect to a host, or to a relay that leads to one. It waits for a name to be
    /// looked up.
    pub fn join(address: &str, key: Option<&str>) -> Result<Self, SyncError> {
        opened(transport::Udp::join(address, key))
    }

    /// [`join`](Self::join), with the name looked up on a thread. If that fails, the connection is
    /// closed with the cause. Until it is done, the [`address`](Self::address) is `0.0.0.0:0`.
    pub fn join_in_background(address: &str, key: Option<&str>) -> Result<Self, SyncError> {
        opened(transport::Udp::join_in_background(address, key))
    }

    /// The address that this machine has bound.
    pub fn address(&self) -> SocketAddr {
        self.0.address()
    }

    /// What has arrived since the last call. This also keeps the connections alive.
    pub fn receive(&mut self) -> Vec<Traffic> {
        carrier::receive(&mut self.0)
    }

    /// Sends packets, and closes connections.
    pub fn send(&mut self, traffic: &[Traffic]) {
        carrier::send(&mut self.0, traffic);
    }

    /// Says goodbye once a client's last messages have been acknowledged. It waits up to 2 s.
    pub fn close_after(mut self, unsent: Unsent) {
        carrier::linger(&mut self.0, unsent);
    }
}

fn opened(udp: Result<transport::Udp, TransportError>) -> Result<Udp, SyncError> {
    udp.map(Udp).map_err(|error| match error {
        TransportError::Address { address, cause } => SyncError::Address { address, cause },
        TransportError::EmptyKey => SyncError::EmptyKey,
    })
}

impl std::fmt::Debug for Udp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
