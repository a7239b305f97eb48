use super::socket::Socket;
use super::{NOMINAL_ADDRESS, PROTOCOL_ID};
use crate::server::MAX_CONNECTIONS;
use crate::{DisconnectReason, Traffic};
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};
use std::collections::VecDeque;
use std::time::Duration;

/// How many past connections are remembered.
const REMEMBERED: usize = 65_536;

pub(super) struct Host {
    netcode: NetcodeServer,
    /// netcode would accept a whole connection that was captured and sent again.
    past: VecDeque<u64>,
}

impl Host {
    pub fn new(private_key: [u8; 32]) -> Self {
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: MAX_CONNECTIONS,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![NOMINAL_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key },
        });
        Self { netcode, past: VecDeque::new() }
    }

    pub fn receive(&mut self, socket: &Socket, elapsed: Duration) -> Vec<Traffic> {
        let mut traffic = Vec::new();
        self.netcode.update(elapsed);
        socket.receive(|datagram, from| match self.netcode.process_packet(from, datagram) {
            ServerResult::ClientConnected { client_id, .. } if self.past.contains(&client_id) => {
                self.netcode.disconnect(client_id);
            }
            ServerResult::ClientConnected { client_id, addr, payload, .. } => {
                socket.send(payload, addr);
                self.past.truncate(REMEMBERED - 1);
                self.past.push_front(client_id);
            }
            result => traffic.extend(handle_result(result, socket, DisconnectReason::Ended)),
        });
        for client in self.netcode.clients_id() {
            traffic.extend(handle_result(
                self.netcode.update_client(client),
                socket,
                DisconnectReason::TimedOut,
            ));
        }
        traffic
    }

    pub fn send(&mut self, socket: &Socket, traffic: &Traffic) {
        match traffic {
            Traffic::Packet(client, packet) => {
                if let Ok((to, datagram)) = self.netcode.generate_payload_packet(*client, packet) {
                    socket.send(datagram, to);
                }
            }
            Traffic::Closed(client, reason) => {
                handle_result(self.netcode.disconnect(*client), socket, reason.clone());
            }
        }
    }

    pub fn close(&mut self, socket: &Socket) {
        for client in self.netcode.clients_id() {
            self.send(socket, &Traffic::Closed(client, DisconnectReason::Ended));
        }
    }
}

fn handle_result(
    result: ServerResult,
    socket: &Socket,
    if_closed: DisconnectReason,
) -> Option<Traffic> {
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
