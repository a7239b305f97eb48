//! Makes a host and its clients of a room, in which every machine is connected to every other.
//!
//! A packet's first byte says whether it is data or a beacon. A beacon keeps the connection alive,
//! and says whether its sender hosts, how early it came, and whether it has closed the connection.

use super::Role;
use crate::{Closure, MAX_CONNECTIONS, MAX_PACKET_BYTES, News, Traffic};
use std::collections::BTreeMap;
use std::time::Duration;

pub(super) type PeerId = u128;

/// Those past the host's limit are still told so.
pub(super) const MAX_MEMBERS: usize = 2 * MAX_CONNECTIONS;

const BEACON_EVERY: Duration = Duration::from_millis(250);
const TIMEOUT: Duration = Duration::from_secs(10);
const NO_HOST_AFTER: Duration = Duration::from_secs(30);

const DATA: u8 = 0;
const BEACON: u8 = 1;

pub(super) enum Heard {
    OwnId(PeerId),
    Arrived(PeerId),
    Left(PeerId),
    Packet(PeerId, Vec<u8>),
    Failed(String),
}

pub(super) struct Members {
    role: Role,
    /// The lowest hosts: 0 for a named host, and otherwise when it came, by its own clock.
    rank: u64,
    own_id: PeerId,
    peers: BTreeMap<PeerId, Peer>,
    /// The machine that this one is a client of.
    host: Option<PeerId>,
    is_host_kept: bool,
    is_over: bool,
    last_number: u64,
    news: Option<News>,
    outgoing: Vec<(PeerId, Vec<u8>)>,
}

#[derive(Default)]
struct Peer {
    heard_at: Duration,
    beacon_due: Duration,
    /// Its rank, while it says that it hosts.
    hosts_with: Option<u64>,
    /// Its connection's number, once it is this machine's client.
    number: Option<u64>,
    is_closed: bool,
}

impl Members {
    pub fn new(role: Role, entered: Duration) -> Self {
        let rank = if role == Role::Host { 0 } else { entered.as_micros() as u64 | 1 };
        let (peers, outgoing) = Default::default();
        let is_host_kept = role == Role::Host;
        let (own_id, host, is_over, last_number, news) = (0, None, false, 0, None);
        Self { role, rank, own_id, peers, host, is_host_kept, is_over, last_number, news, outgoing }
    }

    fn is_host(&self) -> bool {
        self.role != Role::Client && self.host.is_none()
    }

    pub fn receive(&mut self, now: Duration, heard: Vec<Heard>) -> Vec<Traffic> {
        let mut traffic = Vec::new();
        for heard in heard {
            match heard {
                _ if self.is_over => {}
                Heard::OwnId(id) => self.own_id = id,
                Heard::Arrived(id) if self.peers.len() < MAX_MEMBERS => {
                    self.peers.insert(id, Peer { heard_at: now, ..Peer::default() });
                }
                Heard::Arrived(_) => {}
                Heard::Left(id) => {
                    traffic.extend(self.close(id, Closure::Ended));
                    self.peers.remove(&id);
                }
                Heard::Packet(from, packet) => traffic.extend(self.take(now, from, &packet)),
                Heard::Failed(why) => {
                    let ids = Vec::from_iter(self.peers.keys().copied());
                    traffic.extend(ids.into_iter().flat_map(|id| self.close(id, Closure::Ended)));
                    if !self.is_over {
                        let closed = Traffic::Closed(0, Closure::Fault(why.clone()));
                        traffic.extend((!self.is_host()).then_some(closed));
                        (self.news, self.is_over) = (Some(News::Failed(why)), true);
                    }
                }
            }
        }
        let silent = self.peers.iter().filter(|(_, peer)| now > peer.heard_at + TIMEOUT);
        for id in Vec::from_iter(silent.map(|(&id, _)| id)) {
            traffic.extend(self.close(id, Closure::TimedOut));
            self.peers.remove(&id);
        }
        if self.elect() {
            traffic.clear();
        }
        if !self.is_over && !self.is_host() && self.host.is_none() && now > NO_HOST_AFTER {
            self.is_over = true;
            traffic.push(Traffic::Closed(0, Closure::NoAnswer));
        }
        self.send_beacons(now);
        traffic
    }

    fn take(&mut self, now: Duration, from: PeerId, packet: &[u8]) -> Option<Traffic> {
        let clients = self.peers.values().filter(|peer| peer.number.is_some()).count();
        let is_host = self.is_host();
        let peer = self.peers.get_mut(&from)?;
        peer.heard_at = now;
        match packet {
            _ if peer.is_closed => None,
            [DATA, data @ ..] if self.host == Some(from) => Some(Traffic::Packet(0, data.into())),
            [DATA, data @ ..] if is_host => {
                if peer.number.is_none() && clients < MAX_CONNECTIONS {
                    self.last_number += 1;
                    peer.number = Some(self.last_number);
                }
                peer.is_closed = peer.number.is_none();
                Some(Traffic::Packet(peer.number?, data.into()))
            }
            [BEACON, _, 1, ..] => self.close(from, Closure::Ended),
            [BEACON, hosts, 0, rank @ ..] => {
                peer.hosts_with =
                    rank.try_into().ok().map(u64::from_le_bytes).filter(|_| *hosts == 1);
                None
            }
            _ => None,
        }
    }

    fn close(&mut self, id: PeerId, why: Closure) -> Option<Traffic> {
        let peer = self.peers.get_mut(&id).filter(|peer| !peer.is_closed)?;
        (peer.is_closed, peer.hosts_with, peer.beacon_due) = (true, None, Duration::ZERO);
        self.is_over |= self.host == Some(id);
        let number = peer.number.take().or((self.host == Some(id)).then_some(0));
        Some(Traffic::Closed(number?, why))
    }

    /// Follows the earliest machine that hosts. Says whether that makes the connections so far void.
    fn elect(&mut self) -> bool {
        if self.is_host_kept || self.is_over {
            return false;
        }
        let hosts = self.peers.iter().filter_map(|(&id, peer)| Some((peer.hosts_with?, id)));
        let is_earlier = |it: &_| self.role == Role::Client || *it < (self.rank, self.own_id);
        let host = hosts.min().filter(is_earlier).map(|(_, id)| id);
        if std::mem::replace(&mut self.host, host) == host {
            return false;
        } else if self.role == Role::Client {
            self.is_host_kept = true;
            return false;
        }
        for peer in self.peers.values_mut() {
            (peer.number, peer.beacon_due) = (None, Duration::ZERO);
        }
        self.news = Some(News::NewHost { is_this_machine: host.is_none() });
        true
    }

    fn send_beacons(&mut self, now: Duration) {
        let hosts = u8::from(self.is_host());
        for (&id, peer) in self.peers.iter_mut().filter(|(_, peer)| now >= peer.beacon_due) {
            peer.beacon_due = now + BEACON_EVERY;
            let head = [BEACON, hosts, u8::from(peer.is_closed)];
            self.outgoing.push((id, [&head[..], &self.rank.to_le_bytes()].concat()));
        }
    }

    pub fn send(&mut self, traffic: &Traffic) {
        let (Traffic::Packet(to, _) | Traffic::Closed(to, _)) = traffic;
        let client = || self.peers.iter().find(|(_, peer)| peer.number == Some(*to));
        let Some(id) = self.host.or_else(|| client().map(|(&id, _)| id)) else { return };
        match traffic {
            Traffic::Packet(_, data) if data.len() <= MAX_PACKET_BYTES && !self.is_over => {
                self.outgoing.push((id, [&[DATA], &data[..]].concat()));
            }
            Traffic::Packet(..) => {}
            Traffic::Closed(..) => _ = self.close(id, Closure::Ended),
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<(PeerId, Vec<u8>)> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn take_news(&mut self) -> Option<News> {
        self.news.take()
    }

    pub fn keep_host(&mut self) {
        self.is_host_kept = true;
    }
}

#[cfg(test)]
mod tests;
