//! One end of a connection: renet's channels, held to a byte budget.
//!
//! Long messages are cut up here and not by renet, which trusts the numbers in a slice's header
//! and panics on some. So a packet with a slice in it is never let through.

use crate::{MAX_MESSAGE_BYTES, MAX_PACKET_BYTES, MAX_WORLD_BYTES};
use bluetick_clock::Rate;
use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use std::collections::VecDeque;
use std::time::Duration;

/// The most bytes of a message in one packet.
pub(crate) const FRAGMENT_BYTES: usize = 1180;
/// A fragment and its header.
const LONGEST_FRAGMENT: usize = FRAGMENT_BYTES + 4;
/// The most fragments of an unreliable message.
const MAX_FRAGMENTS: usize = 64;
/// The most unreliable messages that wait for missing fragments.
const MAX_PARTIAL: usize = 16;
const RESEND_AFTER: Duration = Duration::from_millis(200);
/// The most bytes of messages that can wait to be sent, and to be read.
const BACKLOG_BYTES: usize = 1 << 20;

/// In the order that they draw on the budget.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Channel {
    /// Reliable.
    Messages,
    /// Unreliable: updates one way, and input packets the other.
    Unreliable,
    /// Reliable, from the server only: an update too large, or too often lost, for `Unreliable`.
    ReliableUpdates,
}

pub(crate) struct Link {
    connection: RenetClient,
    is_server: bool,
    step: Duration,
    bytes_per_step: f64,
    /// Below zero, nothing is sent.
    credit: f64,
    /// What has arrived of the next message on each channel.
    started: [Vec<u8>; 3],
    partial: VecDeque<Partial>,
    serial: u16,
    has_overflowed: bool,
}

struct Partial {
    serial: [u8; 2],
    fragments: Vec<Option<renet::Bytes>>,
}

fn channels(from_server: bool) -> Vec<ChannelConfig> {
    let reliable = SendType::ReliableOrdered { resend_time: RESEND_AFTER };
    let all = [
        (Channel::Messages, reliable.clone(), BACKLOG_BYTES),
        (Channel::Unreliable, SendType::Unreliable, BACKLOG_BYTES),
        (Channel::ReliableUpdates, reliable, MAX_WORLD_BYTES + BACKLOG_BYTES),
    ];
    let used =
        all.into_iter().filter(|(channel, ..)| from_server || *channel != Channel::ReliableUpdates);
    used.map(|(channel, send_type, max_memory_usage_bytes)| ChannelConfig {
        channel_id: channel as u8,
        max_memory_usage_bytes,
        send_type,
    })
    .collect()
}

impl Link {
    pub fn new(is_server: bool, rate: Rate, bytes_per_second: usize) -> Self {
        let bytes_per_step = bytes_per_second as f64 * rate.seconds_in(1);
        // A `RenetClient` serves for either end. It sends on the "client" channels.
        let mut connection = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: (bytes_per_step as u64).max(LONGEST_FRAGMENT as u64),
            client_channels_config: channels(is_server),
            server_channels_config: channels(!is_server),
        });
        connection.set_connected();
        let (step, (started, partial, serial)) = (rate.duration_of(1), Default::default());
        let credit = bytes_per_step;
        Self {
            connection,
            is_server,
            step,
            bytes_per_step,
            credit,
            started,
            partial,
            serial,
            has_overflowed: false,
        }
    }

    /// What has broken the connection, if anything has.
    pub fn fault(&self) -> Option<String> {
        if self.has_overflowed {
            return Some("over 1 MiB of messages was waiting to be sent".into());
        }
        self.connection.disconnect_reason().map(|reason| reason.to_string())
    }

    /// Whether a reliable message has yet to be acknowledged.
    pub fn has_unacknowledged(&self) -> bool {
        self.connection.channel_available_memory(Channel::Messages as u8) < BACKLOG_BYTES
    }

    pub fn step_length(&self) -> Duration {
        self.step
    }

    pub fn take_packet(&mut self, packet: &[u8]) {
        if is_safe(packet, channels_from(!self.is_server)) == Ok(true) {
            self.connection.process_packet(packet);
        }
    }

    /// Whether this step will send anything.
    pub fn has_credit(&self) -> bool {
        self.credit > 0.0
    }

    /// The longest message that `Unreliable` can carry in one step.
    pub fn max_unreliable_bytes(&self) -> usize {
        (self.bytes_per_step as usize / LONGEST_FRAGMENT).clamp(1, MAX_FRAGMENTS) * FRAGMENT_BYTES
    }

    /// For a message that is not empty.
    pub fn send(&mut self, channel: Channel, message: &[u8]) {
        let count = message.len().div_ceil(FRAGMENT_BYTES);
        self.serial = self.serial.wrapping_add(1);
        let [low, high] = self.serial.to_le_bytes();
        for (index, fragment) in message.chunks(FRAGMENT_BYTES).enumerate() {
            let head: &[u8] = match channel {
                Channel::Unreliable => &[low, high, index as u8, count as u8],
                _ => &[u8::from(index + 1 < count)],
            };
            let bytes = [head, fragment].concat();
            self.has_overflowed |= channel == Channel::Messages
                && !self.connection.can_send_message(channel as u8, bytes.len());
            self.connection.send_message(channel as u8, bytes);
        }
    }

    /// The next whole message.
    pub fn receive(&mut self, channel: Channel) -> Option<Vec<u8>> {
        loop {
            let fragment = self.connection.receive_message(channel as u8)?;
            let whole = match channel {
                Channel::Unreliable => self.reassemble(&fragment),
                Channel::Messages => self.append(channel, &fragment, MAX_MESSAGE_BYTES + 64),
                Channel::ReliableUpdates => self.append(channel, &fragment, MAX_WORLD_BYTES),
            };
            if whole.is_some() {
                return whole;
            }
        }
    }

    fn append(&mut self, channel: Channel, fragment: &[u8], limit: usize) -> Option<Vec<u8>> {
        let ((&more, fragment), message) =
            (fragment.split_first()?, &mut self.started[channel as usize]);
        if message.len() + fragment.len() > limit {
            self.connection.disconnect_due_to_transport();
            return None;
        }
        message.extend_from_slice(fragment);
        (more == 0).then(|| std::mem::take(message))
    }

    fn reassemble(&mut self, fragment: &renet::Bytes) -> Option<Vec<u8>> {
        let (&[low, high, index, count], body) = fragment.split_first_chunk()?;
        let (serial, count) = ([low, high], usize::from(count));
        if count == 1 {
            return Some(body.into());
        }
        // A client's input packets always fit one fragment.
        if self.is_server || count > MAX_FRAGMENTS {
            return None;
        }
        let known = self.partial.iter().position(|partial| partial.serial == serial);
        let at = known.unwrap_or_else(|| {
            self.partial.truncate(MAX_PARTIAL - 1);
            self.partial.push_front(Partial { serial, fragments: vec![None; count] });
            0
        });
        let fragments = &mut self.partial[at].fragments;
        *fragments.get_mut(usize::from(index))? = Some(fragment.slice_ref(body));
        let all: Vec<&[u8]> = fragments.iter().map(Option::as_deref).collect::<Option<_>>()?;
        let whole = all.concat();
        self.partial.remove(at);
        Some(whole)
    }

    /// Ends a step, and gives its packets.
    pub fn flush(&mut self) -> Vec<Vec<u8>> {
        let mut packets =
            if self.has_credit() { self.connection.get_packets_to_send() } else { Vec::new() };
        packets.retain(|packet| packet.len() <= MAX_PACKET_BYTES);
        let spent: usize = packets.iter().map(Vec::len).sum();
        self.credit = (self.credit - spent as f64 + self.bytes_per_step).min(self.bytes_per_step);
        self.connection.update(self.step);
        packets
    }
}

fn channels_from(server: bool) -> u8 {
    Channel::ReliableUpdates as u8 + u8::from(server)
}

/// Whether a packet is an acknowledgement, or is whole messages on a channel that exists. An empty
/// message is refused too, since renet would keep it without counting it against its memory.
fn is_safe(packet: &[u8], channels: u8) -> Result<bool, octets::BufferTooShortError> {
    const RELIABLE: u8 = 0;
    const UNRELIABLE: u8 = 1;
    const ACK: u8 = 4;
    let mut fields = octets::Octets::with_slice(packet);
    let (kind, _sequence) = (fields.get_u8()?, fields.get_varint()?);
    if packet.len() > MAX_PACKET_BYTES || kind > UNRELIABLE {
        return Ok(packet.len() <= MAX_PACKET_BYTES && kind == ACK);
    }
    let channel = fields.get_u8()?;
    for _ in 0..fields.get_u16()? {
        if kind == RELIABLE {
            fields.get_varint()?;
        }
        if fields.get_bytes_with_varint_length()?.is_empty() {
            return Ok(false);
        }
    }
    Ok(channel < channels && (kind == UNRELIABLE) == (channel == Channel::Unreliable as u8))
}
