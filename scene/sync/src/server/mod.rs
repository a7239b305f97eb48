//! The side that is in charge.

mod input_buffer;
mod peer;
mod sent_world;

use crate::online::Status;
use crate::record::Pose;
use crate::session::Hashes;
use crate::wire::{OwnedTransform, Sequence, ServerMessage};
use crate::{
    DisconnectReason, MAX_OWNED, MAX_WORLD_BYTES, NetEvent, Protocol, SyncError, Traffic, format1,
};
use bluetick_clock::Rate;
use bluetick_input::{Input, MAX_PLAYERS};
use bluetick_scene::sharing::{self, Move};
use bluetick_scene::{Scene, Services, Step};
use peer::{Peer, Stage};
use sent_world::SentWorld;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

/// More than there can be players, so that a client who finds the game full can be told so.
pub(crate) const MAX_CONNECTIONS: usize = 64;

pub(crate) struct Server {
    protocol: Arc<Protocol>,
    rate: Rate,
    peers: BTreeMap<u64, Peer>,
    world: SentWorld,
    /// The owners' moves that this step is making.
    owned_transforms: Vec<OwnedTransform>,
    /// Players that left in this step. Their numbers wait until their objects have been taken back.
    left: Vec<usize>,
    closed: Vec<Traffic>,
}

impl Server {
    pub fn new(protocol: Arc<Protocol>, rate: Rate) -> Self {
        let (peers, world, owned_transforms, left, closed) = Default::default();
        Self { protocol, rate, peers, world, owned_transforms, left, closed }
    }

    pub fn receive(&mut self, step: &mut Step, arrived: &[Traffic]) {
        let mut gone = Vec::new();
        for traffic in arrived {
            match traffic {
                Traffic::Packet(number, packet) => {
                    let has_room = self.peers.len() < MAX_CONNECTIONS;
                    match self.peers.entry(*number) {
                        Entry::Occupied(peer) => peer.into_mut().take_packet(packet),
                        Entry::Vacant(place) if has_room => {
                            place.insert(Peer::new(self.rate, &self.protocol)).take_packet(packet);
                        }
                        Entry::Vacant(_) => {}
                    }
                }
                Traffic::Closed(number, _) => gone.push(*number),
            }
        }
        for number in self.peers.keys().copied().collect::<Vec<_>>() {
            self.update_peer(number, step, gone.contains(&number));
        }
    }

    /// A client that has gone is read from first, so that its last messages are not lost.
    fn update_peer(&mut self, number: u64, step: &mut Step, gone: bool) {
        let Some(mut peer) = self.peers.remove(&number) else { return };
        let (sequence, clients) = (step.tick().count() + 1, Status::of(step).clients);
        if matches!(peer.stage, Stage::AwaitingHello) && !gone {
            let mut numbers = (self.protocol.server_players..).take(self.protocol.max_clients);
            let free = numbers.find(|player| !clients[*player] && !self.left.contains(player));
            let accepted =
                peer.accept_hello(&self.protocol, format1::format(step), || self.admit(free));
            if let (true, Some(player)) = (accepted, free) {
                for other in (0..MAX_PLAYERS).filter(|&other| clients[other]).chain([player]) {
                    peer.send_message(sequence, &ServerMessage::Joined(other as u8));
                }
                self.send_message(None, sequence, &ServerMessage::Joined(player as u8));
                Status::of(step).clients[player] = true;
                step.raise(NetEvent::Joined(player));
            }
        }
        peer.receive(&self.protocol, step, gone);
        let fault = peer.fault().filter(|_| !gone);
        let player = peer.client().map(|client| client.player).filter(|_| gone || fault.is_some());
        if let Some(why) = fault {
            log::warn!("a client was dropped: {why}");
            peer.drop_for(&why, &self.protocol);
        }
        if peer.is_finished() && !gone {
            self.closed.push(Traffic::Closed(number, DisconnectReason::Ended));
        } else if !gone {
            self.peers.insert(number, peer);
        }
        if let Some(player) = player {
            self.left.push(player);
            self.send_message(None, sequence, &ServerMessage::Left(player as u8));
            Status::of(step).clients[player] = false;
            step.raise(NetEvent::Left(player));
        }
    }

    /// The player number for a client whose hello is right, or why it is refused.
    fn admit(&self, free: Option<usize>) -> Result<usize, String> {
        let full = || format!("the game is full, with {} clients", self.protocol.max_clients);
        match (free.ok_or_else(full)?, self.world.size()) {
            (player, ..=MAX_WORLD_BYTES) => Ok(player),
            (_, size) => Err(SyncError::WorldTooLarge(size).to_string()),
        }
    }

    /// Tells one player, or with `None` all of them.
    fn send_message(&mut self, to: Option<usize>, sequence: Sequence, message: &ServerMessage) {
        for peer in self.peers.values_mut() {
            if peer.client().is_some_and(|client| to.is_none_or(|player| player == client.player)) {
                peer.send_message(sequence, message);
            }
        }
    }

    pub fn give_actions(&self, input: &mut Input) {
        for client in self.peers.values().filter_map(Peer::client) {
            input.set_player(client.player, client.inputs.actions);
        }
    }

    /// Only a transform from an object's owner, who has seen its last correction, moves it.
    pub fn move_owned(&mut self, scene: &mut Scene, step: &Step) {
        if self.is_new(scene, step) {
            return;
        }
        let mut moves = Vec::new();
        for &(id, owner) in &self.world.owned {
            let mut clients = self.peers.values().filter_map(Peer::client);
            let Some(client) = clients.find(|client| client.player == owner) else {
                sharing::set_owner(scene, id, None);
                continue;
            };
            let epoch = self.world.get(id).map(|record| record.details.epoch);
            let mut transforms = client.inputs.owned_transforms.iter();
            if let Some(&owned) =
                transforms.find(|owned| (owned.id, Some(owned.epoch)) == (id, epoch))
            {
                let to = owned.pose.transform(self.protocol.precision);
                moves.push(Move::by_owner(id, to, owned.teleport));
                self.owned_transforms.push(owned);
            } else if let Some(placement) = sharing::placement(scene, id) {
                moves.push(Move::hold(id, placement.transform));
            }
        }
        sharing::set_moves(scene, moves);
    }

    fn is_new(&self, scene: &Scene, step: &Step) -> bool {
        !self.world.is_of(scene) && format1::tells_scenes_apart(step)
    }

    pub fn send(
        &mut self,
        mut scene: Option<&mut Scene>,
        step: &mut Step,
        hashes: &mut Hashes,
    ) -> Result<Vec<Traffic>, SyncError> {
        // Rising even if the game has been wound back.
        let sequence = step.tick().count().max(self.world.sequence) + 1;
        if let Some(scene) = scene.as_deref_mut().filter(|scene| self.is_new(scene, step)) {
            self.world.switch_to(scene, sequence);
            self.owned_transforms.clear();
        }
        self.world.sends_blocks = format1::sends_blocks(step);
        self.world.capture(scene.as_deref(), sequence, &self.protocol)?;
        if let Some(scene) = scene {
            self.settle_owners(scene, Status::of(step).clients)?;
            self.settle_moves(scene);
        }
        self.owned_transforms.clear();
        self.left.clear();
        hashes.iter_mut().for_each(|hashes| hashes.push(self.world.hash()));
        for outgoing in Status::of(step).take_outbox()? {
            self.send_message(
                outgoing.to,
                sequence,
                &ServerMessage::Message(outgoing.kind, &outgoing.bytes),
            );
        }

        let updates = self.world.updates(self.peers.values().filter_map(Peer::baseline).collect());
        let mut traffic = std::mem::take(&mut self.closed);
        for (&number, peer) in &mut self.peers {
            if let Some(update) = peer.baseline().map(|baseline| &updates[&baseline]) {
                peer.send_update(sequence, update);
            }
            traffic.extend(peer.flush().into_iter().map(|it| Traffic::Packet(number, it)));
        }
        Ok(traffic)
    }

    fn settle_owners(
        &mut self,
        scene: &mut Scene,
        clients: [bool; MAX_PLAYERS],
    ) -> Result<(), SyncError> {
        let mut counts = [0; MAX_PLAYERS];
        for (id, owner) in self.world.owned.clone() {
            if clients.get(owner) == Some(&true) {
                counts[owner] += 1;
            } else {
                self.world.revoke_ownership(scene, id);
            }
        }
        let over_limit = counts.iter().position(|&count| count > MAX_OWNED);
        over_limit.map_or(Ok(()), |player| Err(SyncError::TooManyOwned(player)))
    }

    /// Notes this step's teleports, and the moves that owners must be corrected on.
    fn settle_moves(&mut self, scene: &mut Scene) {
        for id in sharing::take_teleported(scene) {
            self.world.note_teleport(id);
            self.world.correct(id);
        }
        let overruled = sharing::take_overruled(scene);
        for owned in &self.owned_transforms {
            // A difference too small to be sent is none.
            let pose: Option<Pose> = self.world.get(owned.id).map(|record| record.pose);
            if overruled.contains(&owned.id) && pose != Some(owned.pose) {
                self.world.correct(owned.id);
            } else if owned.teleport {
                self.world.note_teleport(owned.id);
            }
        }
    }
}
