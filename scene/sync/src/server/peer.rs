//! The server's end of one connection.

use super::input_buffer::InputBuffer;
use crate::link::{Channel, Link};
use crate::wire::{self, Hello, InputPacket, Prefix, Sequence, ServerMessage};
use crate::{MAX_OWNED, MAX_WORLD_BYTES, Protocol, SyncError, format1};
use bluetick_clock::Rate;
use bluetick_scene::Step;

/// The most of a client's messages that one step takes. The rest wait their turn.
const MESSAGES_PER_STEP: usize = 32;
/// How many steps' worth of packets may arrive at once.
const BURST_STEPS: u32 = 32;
const HELLO_SECONDS: f32 = 10.0;
/// Time for the reason to get through.
const REFUSAL_SECONDS: f32 = 3.0;

pub(super) struct Peer {
    pub link: Link,
    pub stage: Stage,
    rate: Rate,
    /// How many more packets it may send just now.
    packet_tokens: u32,
    /// The steps until it is closed, unless it is playing.
    timeout: u32,
    fault: Option<String>,
}

pub(super) enum Stage {
    AwaitingHello,
    Playing(Box<ClientState>),
    Refused,
    /// With what it is told in each step, until it goes.
    Dropped(Vec<u8>),
}

pub(super) struct ClientState {
    pub player: usize,
    pub inputs: InputBuffer,
    /// The newest world that the client is known to have.
    acked: Sequence,
    sent: Sequence,
    /// The last update that was sent reliably. Nothing follows it until it is acknowledged.
    sent_reliably: Sequence,
    /// The steps since `acked` last rose.
    steps_since_ack: u32,
}

impl Peer {
    pub fn new(rate: Rate, protocol: &Protocol) -> Self {
        let (link, timeout) = (Link::new(true, rate, protocol.byte_budget), HELLO_SECONDS);
        let (packet_tokens, timeout) = (packets_per_step(rate), rate.ticks_in(timeout));
        Self { link, stage: Stage::AwaitingHello, rate, packet_tokens, timeout, fault: None }
    }

    pub fn client(&self) -> Option<&ClientState> {
        if let Stage::Playing(client) = &self.stage { Some(client) } else { None }
    }

    pub fn take_packet(&mut self, packet: &[u8]) {
        let is_heard = !matches!(self.stage, Stage::Dropped(_));
        if let Some(left) = self.packet_tokens.checked_sub(1).filter(|_| is_heard) {
            self.packet_tokens = left;
            self.link.take_packet(packet);
        }
    }

    pub fn send_message(&mut self, sequence: Sequence, message: &ServerMessage) {
        self.link.send(Channel::Messages, &wire::write(&(sequence, message)));
    }

    /// Answers the client's first message, if it has come, and says whether it is now playing.
    /// `admit` gives its player number, or why it can have none.
    pub fn accept_hello(
        &mut self,
        protocol: &Protocol,
        format: u32,
        admit: impl FnOnce() -> Result<usize, String>,
    ) -> bool {
        let Some(hello) = self.link.receive(Channel::Messages) else { return false };
        match check_hello(&hello, protocol, self.rate, format).and_then(|()| admit()) {
            Ok(player) => {
                self.send_message(
                    0,
                    &ServerMessage::Welcome { player: player as u8, precision: protocol.precision },
                );
                let inputs = InputBuffer::new(self.rate);
                let client = ClientState {
                    player,
                    inputs,
                    acked: 0,
                    sent: 0,
                    sent_reliably: 0,
                    steps_since_ack: 0,
                };
                self.stage = Stage::Playing(Box::new(client));
            }
            Err(why) => {
                log::info!("a client was refused: {why}");
                self.send_message(
                    0,
                    &ServerMessage::Refused(&why[..why.floor_char_boundary(1000)]),
                );
                (self.stage, self.timeout) = (Stage::Refused, self.rate.ticks_in(REFUSAL_SECONDS));
            }
        }
        self.client().is_some()
    }

    /// Raises the client's messages and moves on to its next input. What cannot be read is dropped.
    /// A client that has `gone` has no later step for its messages to wait for.
    pub fn receive(&mut self, protocol: &Protocol, step: &mut Step, gone: bool) {
        let per_step = packets_per_step(self.rate);
        self.packet_tokens = (self.packet_tokens + per_step).min(per_step * BURST_STEPS);
        let Stage::Playing(client) = &mut self.stage else {
            self.timeout = self.timeout.saturating_sub(1);
            return;
        };
        let messages = std::iter::from_fn(|| self.link.receive(Channel::Messages));
        let takes_all = gone && format1::reads_last_messages(step);
        for message in messages.take(if takes_all { usize::MAX } else { MESSAGES_PER_STEP }) {
            if let Some((kind, bytes)) = wire::read::<(usize, &[u8])>(&message)
                && let Some(registered) = protocol.messages.get(kind)
            {
                (registered.code.raise)(step, Some(client.player), bytes);
            }
        }
        while let Some(bytes) = self.link.receive(Channel::Unreliable) {
            client.take_input_packet(&bytes);
        }
        client.inputs.advance();
        client.steps_since_ack = client.steps_since_ack.saturating_add(1);
    }

    pub fn is_finished(&self) -> bool {
        self.timeout == 0
    }

    /// Why the client cannot go on, if it cannot.
    pub fn fault(&self) -> Option<String> {
        self.fault.clone().or_else(|| self.link.fault())
    }

    /// Frees all that waited for the client, and from now on only tells it why.
    pub fn drop_for(&mut self, why: &str, protocol: &Protocol) {
        let notice = Prefix::Dropped(&format!("it dropped this player, because {why}")).to_bytes();
        let timeout = self.rate.ticks_in(REFUSAL_SECONDS);
        *self = Self { stage: Stage::Dropped(notice), timeout, ..Self::new(self.rate, protocol) };
    }

    /// Ends a step, and gives its packets.
    pub fn flush(&mut self) -> Vec<Vec<u8>> {
        if let (Stage::Dropped(notice), true) = (&self.stage, self.link.has_credit()) {
            self.link.send(Channel::Unreliable, notice);
        }
        self.link.flush()
    }

    /// The world that this step's update must start from, if one is to be sent.
    pub fn baseline(&self) -> Option<Sequence> {
        let client = self
            .client()
            .filter(|client| client.acked >= client.sent_reliably && self.link.has_credit());
        client.map(|client| client.acked)
    }

    /// A client that acknowledges nothing is sent one update reliably, and then no more until it
    /// answers. So a slow one costs the memory of one world at most.
    pub fn send_update(&mut self, sequence: Sequence, update: &[u8]) {
        let Stage::Playing(client) = &mut self.stage else { return };
        if update.len() > MAX_WORLD_BYTES {
            return self.fault = Some(SyncError::WorldTooLarge(update.len()).to_string());
        }
        let stalled = client.acked == 0 || client.steps_since_ack > self.rate.ticks_in(1.0).max(4);
        client.sent = sequence;
        if stalled || update.len() > self.link.max_unreliable_bytes() {
            client.sent_reliably = sequence;
            self.link.send(Channel::ReliableUpdates, update);
        } else {
            self.link.send(Channel::Unreliable, update);
        }
    }
}

impl ClientState {
    fn take_input_packet(&mut self, bytes: &[u8]) {
        let Some(InputPacket { ack, latest, inputs }) = wire::read(bytes) else { return };
        if ack > self.sent || inputs.iter().any(|input| input.owned_transforms.len() > MAX_OWNED) {
            return;
        }
        if ack > self.acked {
            (self.acked, self.steps_since_ack) = (ack, 0);
        }
        self.inputs.insert(latest, inputs);
    }
}

/// Twice what an honest client needs.
fn packets_per_step(rate: Rate) -> u32 {
    4 + (240.0 * rate.seconds_in(1)).round() as u32
}

/// Why a client cannot play here, in words for its player.
fn check_hello(
    mut bytes: &[u8],
    protocol: &Protocol,
    rate: Rate,
    format: u32,
) -> Result<(), String> {
    let hello = wire::read::<Hello>(bytes).filter(|hello| hello.format == format);
    let Some(Hello { game, version, step_length, types, .. }) = hello else {
        let theirs = wire::take::<u32>(&mut bytes).unwrap_or_default();
        return Err(format!("its engine has network format {format}, and yours has {theirs}"));
    };
    let ours = protocol.type_names();
    let missing = |from: &[String], list: &[String]| {
        list.iter().find(|name| !from.contains(name)).map(|name| name.escape_debug().to_string())
    };
    Err(if game != protocol.game {
        format!("it plays {:?}, and you play {game:?}", protocol.game)
    } else if version != protocol.version {
        format!("it has version {:?}, and you have {version:?}", protocol.version)
    } else if step_length != rate.fraction() {
        let theirs = Rate::from_fraction(step_length.0, step_length.1);
        let theirs = theirs.map_or_else(|| "another rate".into(), |rate| rate.to_string());
        format!("it runs at {rate}, and you run at {theirs}")
    } else if let Some(name) = missing(&types, &ours) {
        format!("it has registered the {name}, and you have not")
    } else if let Some(name) = missing(&ours, &types) {
        format!("you have registered the {name}, and it has not")
    } else if types != ours {
        "it has registered other types than you have".into()
    } else {
        return Ok(());
    })
}
