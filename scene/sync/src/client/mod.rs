//! The side that follows.

mod received_world;
mod replicator;
mod timeline;

use crate::link::{Channel, FRAGMENT_BYTES, Link};
use crate::online::Status;
use crate::protocol::is_precision;
use crate::record::Pose;
use crate::session::Hashes;
use crate::update::Update;
use crate::wire::{
    self, ClientInput, FORMAT, Hello, InputPacket, OwnedTransform, Prefix, Sequence, ServerMessage,
};
use crate::{DisconnectReason, MAX_OWNED, NetEvent, Protocol, SyncError, Traffic, Unsent};
use bluetick_clock::Rate;
use bluetick_input::{Input, MAX_PLAYERS};
use bluetick_scene::sharing::{self, Role};
use bluetick_scene::{Scene, Services, Step};
use received_world::{ReceivedWorld, unreadable};
use replicator::Replicator;
use std::collections::VecDeque;
use std::sync::Arc;
use timeline::Timeline;

/// The most bytes a second that a client sends.
const BYTE_BUDGET: usize = 128_000;
/// How many input packets each step's input is in.
const REPEATS: usize = 8;
/// The most bytes of messages that wait here for their tick.
const MAX_HELD_BYTES: usize = 4 << 20;

pub(crate) struct Client {
    protocol: Arc<Protocol>,
    rate: Rate,
    link: Link,
    player: Option<usize>,
    timeline: Timeline,
    world: ReceivedWorld,
    /// How many times it has filled a scene.
    stamp: u64,
    held: VecDeque<(Sequence, Vec<u8>)>,
    input_packet: InputPacket,
    ending: Option<DisconnectReason>,
}

impl Client {
    pub fn new(protocol: Arc<Protocol>, rate: Rate) -> Self {
        let hello = Hello {
            format: FORMAT,
            game: protocol.game.clone(),
            version: protocol.version.clone(),
            step_length: rate.fraction(),
            types: protocol.type_names(),
        };
        let mut link = Link::new(false, rate, BYTE_BUDGET);
        link.send(Channel::Messages, &wire::write(&hello));
        let timeline = Timeline::new(rate, protocol.delay);
        let input_packet = InputPacket { ack: 0, latest: 0, inputs: Vec::new() };
        let (player, world, stamp, held, ending) = Default::default();
        Self { protocol, rate, link, player, timeline, world, stamp, held, input_packet, ending }
    }

    pub fn pace(&self) -> f64 {
        self.timeline.pace()
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn take_unsent(&mut self) -> Option<Unsent> {
        let is_playing = self.player.is_some() && !self.is_over() && self.link.fault().is_none();
        let new = || Link::new(false, self.rate, BYTE_BUDGET);
        (is_playing && self.link.has_unacknowledged())
            .then(new)
            .map(|new| Unsent(std::mem::replace(&mut self.link, new)))
    }

    pub fn receive(&mut self, step: &mut Step, arrived: &[Traffic], hashes: &mut Hashes) {
        if self.is_over() {
            return;
        }
        let mut closed = None;
        for traffic in arrived {
            match traffic {
                Traffic::Packet(_, packet) => self.link.take_packet(packet),
                Traffic::Closed(_, reason) => closed = Some(reason.clone()),
            }
        }
        // With nothing more to come, the last messages do not wait for their ticks.
        let outcome = (self.read_messages(step))
            .and_then(|()| self.apply_updates(step, hashes))
            .and_then(|()| self.deliver(step, closed.is_some()));
        self.ending = outcome.err().or(closed).or(self.link.fault().map(DisconnectReason::Fault));
        if let Some(reason) = &self.ending {
            step.raise(NetEvent::Disconnected(reason.clone()));
        }
    }

    fn read_messages(&mut self, step: &mut Step) -> Result<(), DisconnectReason> {
        let mut held: usize = self.held.iter().map(|(_, bytes)| bytes.len()).sum();
        while held < MAX_HELD_BYTES
            && let Some(bytes) = self.link.receive(Channel::Messages)
        {
            match wire::read(&bytes)
                .ok_or_else(|| DisconnectReason::Fault(unreadable("message")))?
            {
                (_, ServerMessage::Refused(why)) => {
                    return Err(DisconnectReason::Refused(printable(why)));
                }
                (_, ServerMessage::Welcome { player, precision }) => {
                    let player = usize::from(player);
                    if self.player.is_some() || player >= MAX_PLAYERS || !is_precision(precision) {
                        return Err(DisconnectReason::Fault(unreadable("welcome")));
                    }
                    (self.player, self.world.precision) = (Some(player), precision);
                    Status::of(step).role = Role::Client(self.player);
                }
                (sequence, _) => {
                    held += bytes.len();
                    self.held.push_back((sequence, bytes));
                }
            }
        }
        Ok(())
    }

    /// Takes in updates, and applies those that are due to the received world.
    fn apply_updates(
        &mut self,
        step: &mut Step,
        hashes: &mut Hashes,
    ) -> Result<(), DisconnectReason> {
        // No update comes unreliably until the first has been acknowledged, but a drop may.
        let channels = [Channel::ReliableUpdates, Channel::Unreliable];
        for &channel in &channels[usize::from(self.player.is_none())..] {
            while let Some(bytes) = self.link.receive(channel) {
                if let Some(Prefix::Dropped(why)) = Prefix::take(&mut &bytes[..]) {
                    return Err(DisconnectReason::Fault(printable(why)));
                }
                match Update::read(&bytes).filter(|_| self.player.is_some()) {
                    Some(update) => self.timeline.insert(update),
                    // The server would wait for ever to hear that it had arrived.
                    None if channel == Channel::ReliableUpdates => {
                        Err(DisconnectReason::Fault(unreadable("world")))?
                    }
                    None => {}
                }
            }
        }
        let Some(player) = self.player else { return Ok(()) };
        let is_first = self.timeline.applied == 0;
        let (due, jump) = self.timeline.advance();
        for update in due {
            let sequence = update.sequence;
            self.world.apply(update, jump, &self.protocol).map_err(DisconnectReason::Fault)?;
            hashes.iter_mut().for_each(|hashes| hashes.push(self.world.hash(sequence)));
        }
        if let Some((update, part)) = self.timeline.upcoming() {
            self.world.approach(update, part);
        }
        let Timeline { applied, shown, .. } = self.timeline;
        Status::of(step).server_tick = applied.max(shown).saturating_sub(1);
        if is_first && applied > 0 {
            step.raise(NetEvent::Connected(player));
        }
        Ok(())
    }

    /// Raises the messages whose world has been applied.
    fn deliver(&mut self, step: &mut Step, all: bool) -> Result<(), DisconnectReason> {
        let is_due = |(sequence, _): &mut (Sequence, _)| all || *sequence <= self.timeline.applied;
        while let Some((_, bytes)) = self.held.pop_front_if(is_due) {
            let mut set_joined = |player: u8, joined: bool| {
                let player = usize::from(player);
                *Status::of(step).clients.get_mut(player)? = joined;
                step.raise(if joined { NetEvent::Joined(player) } else { NetEvent::Left(player) });
                Some(())
            };
            let raised = match wire::read::<(Sequence, ServerMessage)>(&bytes) {
                Some((_, ServerMessage::Joined(player))) => set_joined(player, true),
                Some((_, ServerMessage::Left(player))) => set_joined(player, false),
                Some((_, ServerMessage::Message(kind, bytes))) => {
                    let registered = self.protocol.messages.get(kind);
                    registered.and_then(|registered| (registered.code.raise)(step, None, bytes))
                }
                _ => None,
            };
            raised.ok_or_else(|| DisconnectReason::Fault(unreadable("message")))?;
        }
        Ok(())
    }

    pub fn replicate(&mut self, scene: &mut Scene, step: &mut Step) -> Result<(), SyncError> {
        let Some(player) = self.player else { return Ok(()) };
        let (world, protocol) = (&self.world, &*self.protocol);
        let orphans = Replicator { scene, step, world, protocol, player }.run(self.stamp)?;
        self.stamp += 1;
        self.world.clear_dirty(orphans);
        Ok(())
    }

    pub fn give_actions(&self, input: &mut Input) {
        if let Some(player) = self.player {
            input.set_player(player, input.player(0));
        }
    }

    pub fn send(
        &mut self,
        scene: Option<&mut Scene>,
        step: &mut Step,
    ) -> Result<Vec<Traffic>, SyncError> {
        let outbox = Status::of(step).take_outbox()?;
        if let Some(reason) = &self.ending {
            return Ok(vec![Traffic::Closed(0, reason.clone())]);
        }
        for outgoing in outbox {
            self.link.send(Channel::Messages, &wire::write(&(outgoing.kind, outgoing.bytes)));
        }
        if let Some(player) = self.player {
            let owned_transforms =
                scene.map(|scene| self.owned_transforms(scene, player)).unwrap_or_default();
            self.send_input(ClientInput { actions: step.input().player(player), owned_transforms });
        }
        Ok(self.link.flush().into_iter().map(|packet| Traffic::Packet(0, packet)).collect())
    }

    /// An object whose transform is not finite is left out, and so stays where the server has it.
    fn owned_transforms(&self, scene: &mut Scene, player: usize) -> Vec<OwnedTransform> {
        let teleported = sharing::take_teleported(scene);
        let owned =
            self.world.among(&self.world.owned).filter(|(_, it)| it.record.owner() == Some(player));
        let transforms = owned.filter_map(|(id, entry)| {
            let epoch = entry.record.details.epoch;
            let placement = sharing::placement(scene, id).filter(|it| it.owner == Some(player))?;
            let pose = Pose::new(placement.transform, self.world.precision)?;
            Some(OwnedTransform { id, epoch, teleport: teleported.contains(&id), pose })
        });
        transforms.take(MAX_OWNED).collect()
    }

    fn send_input(&mut self, input: ClientInput) {
        let packet = &mut self.input_packet;
        (packet.ack, packet.latest) = (self.timeline.newest, packet.latest + 1);
        packet.inputs.truncate(REPEATS - 1);
        packet.inputs.insert(0, input);
        let mut bytes = wire::write(packet);
        while bytes.len() > FRAGMENT_BYTES {
            packet.inputs.pop();
            bytes = wire::write(packet);
        }
        if self.link.has_credit() {
            self.link.send(Channel::Unreliable, &bytes);
        }
    }
}

/// The host's words will be printed, perhaps on a terminal.
fn printable(words: &str) -> String {
    words.replace(char::is_control, " ")
}
