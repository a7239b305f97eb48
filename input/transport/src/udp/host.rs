//! The host's end of the transport.
//!
//! renetcode 2.0.0 numbers its handshake packets and its later ones both from 0, under one key, and
//! the number is the nonce. It also keeps a handshake until its token expires, and ours never do. So
//! each client gets a netcode server of its own. Its handshake's numbers are then known and can be
//! passed over, and an abandoned handshake can be dropped whole.

use super::socket::Socket;
use super::{NOMINAL_ADDRESS, PROTOCOL_ID, TIMEOUT};
use crate::{Closure, MAX_CONNECTIONS, Traffic};
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};
use std::collections::{BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

/// How many past tokens are remembered.
const REMEMBERED: usize = 65_536;
/// The most handshakes at once. Each holds about 140 KiB, and a new one pushes out the oldest.
const MAX_HANDSHAKES: usize = 128;
/// How many requests one handshake answers. An honest client sends 40 at most.
const MAX_ANSWERS: u32 = 256;
/// How long netcode waits after one packet before it sends a keep-alive.
const KEEP_ALIVE: Duration = Duration::from_millis(250);
const REQUEST_BYTES: usize = 1078;

/// The tag that ends a connection request's token, which no other valid token has.
type Token = [u8; 16];

pub(super) struct Host {
    private_key: [u8; 32],
    /// Oldest first.
    handshakes: VecDeque<Handshake>,
    connections: Vec<Connection>,
    /// Tries each new request, and is given up only to one that is genuine.
    spare: NetcodeServer,
    /// A token is good for one handshake, or its key would meet the same nonces again.
    used: BTreeSet<Token>,
    used_in_order: VecDeque<Token>,
}

struct Handshake {
    netcode: NetcodeServer,
    address: SocketAddr,
    token: Token,
    /// How many packets it has sent, which have the numbers below this.
    answers: u32,
    age: Duration,
}

struct Connection {
    netcode: NetcodeServer,
    address: SocketAddr,
    client: u64,
}

fn netcode_server(private_key: [u8; 32]) -> NetcodeServer {
    NetcodeServer::new(ServerConfig {
        current_time: Duration::ZERO,
        max_clients: 1,
        protocol_id: PROTOCOL_ID,
        public_addresses: vec![NOMINAL_ADDRESS],
        authentication: ServerAuthentication::Secure { private_key },
    })
}

impl Host {
    pub fn new(private_key: [u8; 32]) -> Self {
        let (handshakes, connections, used, used_in_order) = Default::default();
        let spare = netcode_server(private_key);
        Self { private_key, handshakes, connections, spare, used, used_in_order }
    }

    pub fn receive(&mut self, socket: &Socket, elapsed: Duration) -> Vec<Traffic> {
        self.handshakes.retain_mut(|handshake| {
            handshake.age += elapsed;
            handshake.age <= TIMEOUT
        });
        self.connections.iter_mut().for_each(|connection| connection.netcode.update(elapsed));

        let mut traffic = Vec::new();
        socket.receive(|datagram, from| traffic.extend(self.take(datagram, from, socket)));
        for Connection { netcode, client, .. } in &mut self.connections {
            let result = netcode.update_client(*client);
            traffic.extend(handle_result(result, socket, Closure::TimedOut));
        }
        self.connections.retain(|connection| connection.netcode.connected_clients() > 0);
        traffic
    }

    fn take(&mut self, datagram: &mut [u8], from: SocketAddr, socket: &Socket) -> Option<Traffic> {
        let token = token_of(datagram);
        if let Some(connection) = self.connections.iter_mut().find(|it| it.address == from) {
            // If this client has just left, netcode would take a request as the start of another.
            let result = token.is_none().then(|| connection.netcode.process_packet(from, datagram));
            return handle_result(result?, socket, Closure::Ended);
        }
        let index = self.handshakes.iter().position(|handshake| handshake.address == from);
        match (index, token) {
            (Some(index), _) if token.is_none_or(|it| it == self.handshakes[index].token) => {
                self.continue_handshake(index, datagram, socket);
            }
            (_, Some(token)) if !self.used.contains(&token) => {
                self.start_handshake(token, datagram, from, socket);
            }
            _ => {}
        }
        None
    }

    fn start_handshake(
        &mut self,
        token: Token,
        request: &mut [u8],
        from: SocketAddr,
        socket: &Socket,
    ) {
        // With room for none, netcode tells the client that the host is full.
        self.spare.set_max_clients(usize::from(self.connections.len() < MAX_CONNECTIONS));
        let ServerResult::PacketToSend { payload, .. } = self.spare.process_packet(from, request)
        else {
            return;
        };
        socket.send(payload, from);
        let netcode = std::mem::replace(&mut self.spare, netcode_server(self.private_key));
        self.handshakes.retain(|handshake| handshake.address != from);
        if self.handshakes.len() == MAX_HANDSHAKES {
            self.handshakes.pop_front();
        }
        let age = Duration::ZERO;
        self.handshakes.push_back(Handshake { netcode, address: from, token, answers: 1, age });

        self.used.insert(token);
        self.used_in_order.push_back(token);
        if self.used.len() > REMEMBERED {
            self.used_in_order.pop_front().inspect(|oldest| _ = self.used.remove(oldest));
        }
    }

    fn continue_handshake(&mut self, index: usize, datagram: &mut [u8], socket: &Socket) {
        let Handshake { netcode, address, answers, .. } = &mut self.handshakes[index];
        let client = match netcode.process_packet(*address, datagram) {
            ServerResult::PacketToSend { payload, .. } if *answers < MAX_ANSWERS => {
                *answers += 1;
                return socket.send(payload, *address);
            }
            // Its packet is number 0 again, so it is not sent.
            ServerResult::ClientConnected { client_id, .. } => client_id,
            _ => return,
        };
        let is_taken = self.connections.iter().any(|connection| connection.client == client);
        let has_room = self.connections.len() < MAX_CONNECTIONS && !is_taken;
        let handshake = self.handshakes.remove(index).filter(|_| has_room);
        let Some(Handshake { mut netcode, address, answers, .. }) = handshake else { return };
        for _ in 1..answers {
            _ = netcode.generate_payload_packet(client, &[]);
        }
        // The client waits for a keep-alive, and this makes one due.
        netcode.update(KEEP_ALIVE);
        self.connections.push(Connection { netcode, address, client });
    }

    pub fn send(&mut self, socket: &Socket, traffic: &Traffic) {
        let (Traffic::Packet(client, _) | Traffic::Closed(client, _)) = *traffic;
        let Some(index) = self.connections.iter().position(|it| it.client == client) else {
            return;
        };
        match traffic {
            Traffic::Packet(_, packet) => {
                let netcode = &mut self.connections[index].netcode;
                if let Ok((to, datagram)) = netcode.generate_payload_packet(client, packet) {
                    socket.send(datagram, to);
                }
            }
            Traffic::Closed(..) => self.connections.remove(index).close(socket),
        }
    }

    pub fn close(&mut self, socket: &Socket) {
        self.connections.drain(..).for_each(|connection| connection.close(socket));
    }
}

impl Connection {
    fn close(mut self, socket: &Socket) {
        handle_result(self.netcode.disconnect(self.client), socket, Closure::Ended);
    }
}

/// `None` unless the datagram is a connection request. netcode ignores what follows one.
fn token_of(datagram: &[u8]) -> Option<Token> {
    let tag = datagram.get(..REQUEST_BYTES).and_then(<[u8]>::last_chunk).copied();
    (datagram.first()? & 0xF == 0).then(|| tag.unwrap_or_default())
}

fn handle_result(result: ServerResult, socket: &Socket, if_closed: Closure) -> Option<Traffic> {
    match result {
        ServerResult::Payload { client_id, payload } => {
            return Some(Traffic::Packet(client_id, payload.into()));
        }
        ServerResult::ClientDisconnected { client_id, addr, payload } => {
            payload.into_iter().for_each(|disconnect_packet| socket.send(disconnect_packet, addr));
            return Some(Traffic::Closed(client_id, if_closed));
        }
        ServerResult::PacketToSend { addr, payload } => socket.send(payload, addr),
        ServerResult::ClientConnected { .. } | ServerResult::None => {}
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::client::Client;
    use super::*;

    const KEY: [u8; 32] = [7; 32];

    fn socket() -> Socket {
        Socket::bind(NOMINAL_ADDRESS).unwrap()
    }

    #[track_caller]
    fn until(mut done: impl FnMut() -> bool) {
        let sleep = || std::thread::sleep(Duration::from_millis(1));
        assert!((0..20_000).any(|_| done() || (sleep(), false).1), "it never happened");
    }

    #[test]
    fn abandoned_handshakes_are_bounded_and_expire_and_keep_nobody_out() {
        let (mut host, at) = (Host::new(KEY), socket());
        let sockets: Vec<_> = (0..MAX_HANDSHAKES + 9).map(|_| socket()).collect();
        for (count, socket) in (1..).zip(&sockets) {
            Client::new(at.address, KEY).receive(socket, Duration::ZERO);
            until(|| host.receive(&at, Duration::ZERO).is_empty() && host.used.len() == count);
        }
        assert_eq!(host.handshakes.len(), MAX_HANDSHAKES);

        // From the address of a handshake that was abandoned, as after a crash behind a NAT.
        let (mut client, from) = (Client::new(at.address, KEY), sockets.last().unwrap());
        until(|| {
            client.receive(from, Duration::from_micros(100));
            host.receive(&at, Duration::ZERO);
            host.connections.len() == 1
        });
        host.receive(&at, TIMEOUT / 2);
        assert_eq!(host.handshakes.len(), MAX_HANDSHAKES - 1);
        host.receive(&at, TIMEOUT);
        assert!(host.handshakes.is_empty());
    }
}
