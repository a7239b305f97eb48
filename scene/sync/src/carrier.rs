//! A session's traffic over `bluetick-transport`.

use crate::{DisconnectReason, Traffic, Unsent};
use bluetick_transport::{self as transport, Closure, News, Transport};
use std::time::Duration;

/// How long a client that is leaving waits for its last messages to be acknowledged.
const LINGER: Duration = Duration::from_secs(2);

/// Carries a [`Session`](crate::Session)'s traffic over any transport, such as a WebRTC room.
pub struct Carrier(Box<dyn Transport + Send>);

impl Carrier {
    /// Takes the transport over.
    pub fn new(transport: Box<dyn Transport + Send>) -> Self {
        Self(transport)
    }

    /// What has arrived since the last call. This also keeps the connections alive.
    pub fn receive(&mut self) -> Vec<Traffic> {
        receive(&mut *self.0)
    }

    /// Sends packets, and closes connections.
    pub fn send(&mut self, traffic: &[Traffic]) {
        send(&mut *self.0, traffic);
    }

    /// Says goodbye once a client's last messages have been acknowledged. It waits up to 2 s.
    pub fn close_after(mut self, unsent: Unsent) {
        linger(&mut *self.0, unsent);
    }
}

impl std::fmt::Debug for Carrier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Carrier").finish_non_exhaustive()
    }
}

pub(crate) fn receive(transport: &mut dyn Transport) -> Vec<Traffic> {
    let ours = |traffic| match traffic {
        transport::Traffic::Packet(from, packet) => Traffic::Packet(from, packet),
        transport::Traffic::Closed(from, closure) => Traffic::Closed(from, reason(closure)),
    };
    let traffic = transport.receive().into_iter().map(ours).collect();
    if let Some(News::Failed(why)) = transport.take_news() {
        log::warn!("{why}");
    }
    traffic
}

pub(crate) fn send(transport: &mut dyn Transport, traffic: &[Traffic]) {
    for traffic in traffic {
        transport.send(&[match *traffic {
            Traffic::Packet(to, ref packet) => transport::Traffic::Packet(to, packet.clone()),
            Traffic::Closed(to, _) => transport::Traffic::Closed(to, Closure::Ended),
        }]);
    }
}

pub(crate) fn linger(transport: &mut dyn Transport, mut unsent: Unsent) {
    let deadline = transport.now() + LINGER;
    while transport.now() < deadline
        && let Some(traffic) = unsent.step(&receive(transport))
    {
        send(transport, &traffic);
        std::thread::sleep(unsent.step_length().min(LINGER / 20));
    }
}

fn reason(closure: Closure) -> DisconnectReason {
    match closure {
        Closure::TimedOut => DisconnectReason::TimedOut,
        Closure::NoAnswer => DisconnectReason::NoAnswer,
        Closure::Full => DisconnectReason::Refused("it has too many connections".into()),
        Closure::Fault(why) => DisconnectReason::Fault(why),
        _ => DisconnectReason::Ended,
    }
}
