use crate::{News, Traffic, Transport};
use std::collections::BTreeMap;
use std::time::Duration;

/// One host on several transports, such as UDP and a room. Their connections are numbered anew.
pub struct Combined {
    ends: Vec<Box<dyn Transport + Send>>,
    /// The end and its own number, for each of ours.
    connections: BTreeMap<u64, (usize, u64)>,
    last_number: u64,
}

impl Combined {
    /// Joins two hosts' ends. The clock is the first's.
    pub fn new(
        first: impl Transport + Send + 'static,
        second: impl Transport + Send + 'static,
    ) -> Self {
        Self {
            ends: vec![Box::new(first), Box::new(second)],
            connections: BTreeMap::new(),
            last_number: 0,
        }
    }

    fn number_of(&mut self, connection: (usize, u64)) -> u64 {
        if let Some((&number, _)) = self.connections.iter().find(|(_, it)| **it == connection) {
            return number;
        }
        self.last_number += 1;
        self.connections.insert(self.last_number, connection);
        self.last_number
    }
}

impl Transport for Combined {
    fn receive(&mut self) -> Vec<Traffic> {
        let mut all = Vec::new();
        for end in 0..self.ends.len() {
            for mut traffic in self.ends[end].receive() {
                let (Traffic::Packet(from, _) | Traffic::Closed(from, _)) = &mut traffic;
                *from = self.number_of((end, *from));
                if let Traffic::Closed(from, _) = &traffic {
                    self.connections.remove(from);
                }
                all.push(traffic);
            }
        }
        all
    }

    fn send(&mut self, traffic: &[Traffic]) {
        for mut traffic in traffic.iter().cloned() {
            let (Traffic::Packet(to, _) | Traffic::Closed(to, _)) = &mut traffic;
            let Some(&(end, theirs)) = self.connections.get(to) else { continue };
            let ours = std::mem::replace(to, theirs);
            if matches!(traffic, Traffic::Closed(..)) {
                self.connections.remove(&ours);
            }
            self.ends[end].send(&[traffic]);
        }
    }

    fn now(&self) -> Duration {
        self.ends[0].now()
    }

    fn take_news(&mut self) -> Option<News> {
        self.ends.iter_mut().find_map(|end| end.take_news())
    }
}

impl std::fmt::Debug for Combined {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Combined").field("connections", &self.connections).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Closure, Link, Network};

    #[test]
    fn clients_with_the_same_number_on_two_networks_stay_apart() {
        let networks = [(); 2].map(|()| Network::new(Link::new()));
        let mut host = Combined::new(networks[0].host(), networks[1].host());
        let [mut first, mut second] = networks.map(|network| network.join());
        first.send(&[Traffic::Packet(0, vec![10])]);
        second.send(&[Traffic::Packet(0, vec![20])]);
        assert_eq!(host.receive(), [Traffic::Packet(1, vec![10]), Traffic::Packet(2, vec![20])]);

        host.send(&[Traffic::Packet(2, vec![21]), Traffic::Closed(1, Closure::Ended)]);
        assert_eq!(first.receive(), [Traffic::Closed(0, Closure::Ended)]);
        assert_eq!(second.receive(), [Traffic::Packet(0, vec![21])]);
        drop(second);
        assert_eq!(host.receive(), [Traffic::Closed(2, Closure::Ended)]);
        assert!(host.connections.is_empty());
    }
}
