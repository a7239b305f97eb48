//! A network in one process, on a clock that its owner turns.

use crate::{Closure, MAX_PACKET_BYTES, Traffic, Transport};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const HOST: u64 = 0;

/// How bad the way is between a host and each client.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Link {
    round_trip: Duration,
    jitter: Duration,
    loss: f32,
}

impl Link {
    /// A perfect one.
    pub fn new() -> Self {
        Self::default()
    }

    /// The mean time there and back.
    pub fn round_trip(self, round_trip: Duration) -> Self {
        Self { round_trip, ..self }
    }

    /// Each packet comes up to half of this early or late, so some overtake others.
    pub fn jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// The share of packets that is lost, each way.
    pub fn loss(self, loss: f32) -> Self {
        Self { loss, ..self }
    }
}

/// One host and its clients. Clones are the same network, and the same calls always lose the same
/// packets.
#[derive(Clone, Debug)]
pub struct Network(Arc<Mutex<State>>);

#[derive(Debug)]
struct State {
    link: Link,
    now: Duration,
    rng: fastrand::Rng,
    /// For each end, what is on its way, by when it arrives and then by when it was sent.
    arriving: BTreeMap<u64, BTreeMap<(Duration, u64), Traffic>>,
    sent: u64,
    clients: u64,
}

impl Network {
    /// A network with nobody on it.
    pub fn new(link: Link) -> Self {
        let (now, rng) = (Duration::ZERO, fastrand::Rng::with_seed(1));
        let state = State { link, now, rng, arriving: BTreeMap::new(), sent: 0, clients: 0 };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Changes the link for the packets that are sent from now on.
    pub fn set_link(&self, link: Link) {
        self.state().link = link;
    }

    /// Lets time pass.
    pub fn advance(&self, time: Duration) {
        self.state().now += time;
    }

    /// The host's end.
    pub fn host(&self) -> NetworkEnd {
        self.end(HOST)
    }

    /// A new client's end.
    pub fn join(&self) -> NetworkEnd {
        let mut state = self.state();
        state.clients += 1;
        let number = state.clients;
        drop(state);
        self.end(number)
    }

    fn end(&self, number: u64) -> NetworkEnd {
        self.state().arriving.insert(number, BTreeMap::new());
        NetworkEnd { network: self.clone(), number }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One machine on a [`Network`].
#[derive(Debug)]
pub struct NetworkEnd {
    network: Network,
    number: u64,
}

impl Transport for NetworkEnd {
    fn receive(&mut self) -> Vec<Traffic> {
        let state = &mut *self.network.state();
        let Some(arriving) = state.arriving.get_mut(&self.number) else { return Vec::new() };
        let later = arriving.split_off(&(state.now, u64::MAX));
        std::mem::replace(arriving, later).into_values().collect()
    }

    fn send(&mut self, traffic: &[Traffic]) {
        let State { link, now, rng, arriving, sent, .. } = &mut *self.network.state();
        for traffic in traffic {
            let (to, lateness, arrival) = match traffic {
                Traffic::Packet(_, packet) if packet.len() > MAX_PACKET_BYTES => continue,
                Traffic::Packet(..) if rng.f32() < link.loss => continue,
                Traffic::Packet(to, packet) => {
                    (to, rng.f32(), Traffic::Packet(self.number, packet.clone()))
                }
                Traffic::Closed(to, _) => (to, 1.0, Traffic::Closed(self.number, Closure::Ended)),
            };
            let delay = (link.round_trip / 2 + link.jitter.mul_f32(lateness))
                .saturating_sub(link.jitter / 2);
            *sent += 1;
            if let Some(arriving) = arriving.get_mut(if self.number == HOST { to } else { &HOST }) {
                arriving.insert((*now + delay, *sent), arrival);
            }
        }
    }

    fn now(&self) -> Duration {
        self.network.state().now
    }
}

impl Drop for NetworkEnd {
    fn drop(&mut self) {
        let mut state = self.network.state();
        state.arriving.remove(&self.number);
        let others =
            state.arriving.keys().filter(|&&other| (other == HOST) != (self.number == HOST));
        let goodbyes = Vec::from_iter(others.map(|&other| Traffic::Closed(other, Closure::Ended)));
        drop(state);
        self.send(&goodbyes);
    }
}
