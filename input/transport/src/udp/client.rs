use super::socket::Socket;
use super::{NOMINAL_ADDRESS, PROTOCOL_ID, TIMEOUT};
use crate::{Closure, Traffic};
use renetcode::{ClientAuthentication, ConnectToken, DisconnectReason as Cause, NetcodeClient};
use std::net::SocketAddr;
use std::time::Duration;

/// Neither end knows the other's clock, so a token is good for as long as any host runs.
const TOKEN_SECONDS: u64 = 1 << 32;
/// The most packets that wait for the handshake.
const MAX_EARLY: usize = 4;

pub(super) struct Client {
    netcode: NetcodeClient,
    server: SocketAddr,
    early: Vec<Traffic>,
}

impl Client {
    /// Anyone with the key may join, so a client writes its own token.
    pub fn new(server: SocketAddr, key: [u8; 32]) -> Self {
        let (id, now) = (u64::from_le_bytes(renetcode::generate_random_bytes()), Duration::ZERO);
        let (life, timeout, to) = (TOKEN_SECONDS, TIMEOUT.as_secs() as i32, vec![NOMINAL_ADDRESS]);
        let token = ConnectToken::generate(now, PROTOCOL_ID, life, id, timeout, to, None, &key);
        let connect_token = token.expect("a token holds one address");
        let netcode = NetcodeClient::new(now, ClientAuthentication::Secure { connect_token });
        Self { netcode: netcode.expect("a client takes any token"), server, early: Vec::new() }
    }

    pub fn receive(&mut self, socket: &Socket, elapsed: Duration) -> Vec<Traffic> {
        let mut traffic = Vec::new();
        if self.netcode.is_disconnected() {
            return traffic;
        }
        socket.receive(|datagram, _| {
            // From any address: a host with several may answer from another, and the tag is proof.
            let packet = self.netcode.process_packet(datagram);
            traffic.extend(packet.map(|packet| Traffic::Packet(0, packet.into())));
        });
        let ending = self.ending(elapsed);
        if ending.is_none()
            && let Some((datagram, _)) = self.netcode.update(elapsed)
        {
            socket.send(datagram, self.server);
        }
        if let Some(reason) = ending {
            self.close(socket);
            traffic.push(Traffic::Closed(0, reason));
        } else if self.netcode.is_connected() {
            std::mem::take(&mut self.early).iter().for_each(|packet| self.send(socket, packet));
        }
        traffic
    }

    /// Seen ahead of netcode, which would log an ordinary ending as an error.
    fn ending(&self, elapsed: Duration) -> Option<Closure> {
        let silence = self.netcode.time_since_last_received_packet() + elapsed;
        match self.netcode.disconnect_reason() {
            Some(Cause::ConnectionDenied) => Some(Closure::Full),
            Some(_) => Some(Closure::Ended),
            None if silence <= TIMEOUT => None,
            None if self.netcode.is_connected() => Some(Closure::TimedOut),
            None => Some(Closure::NoAnswer),
        }
    }

    pub fn send(&mut self, socket: &Socket, traffic: &Traffic) {
        let Traffic::Packet(_, packet) = traffic else { return self.close(socket) };
        match self.netcode.generate_payload_packet(packet) {
            Ok((_, datagram)) => socket.send(datagram, self.server),
            Err(_) if self.early.len() < MAX_EARLY => self.early.push(traffic.clone()),
            Err(_) => {}
        }
    }

    pub fn close(&mut self, socket: &Socket) {
        let was_connected = self.netcode.is_connected();
        if let (Ok((_, disconnect_packet)), true) = (self.netcode.disconnect(), was_connected) {
            socket.send(disconnect_packet, self.server);
        }
    }
}
