//! The side that is in charge.

mod ledger;
mod peer;
mod turns;

use crate::online::Status;
use crate::record::Pose;
use crate::session::Hashes;
use crate::wire::{Claim, Notice, Stamp};
use crate::{DisconnectReason, MAX_OWNED, MAX_WORLD_BYTES, NetEvent, Protocol, SyncError, Traffic};
use bluetick_clock::Rate;
use bluetick_input::{Input, MAX_PLAYERS};
use bluetick_scene::sharing::{self, Move};
use bluetick_scene::{Scene, Services, Step};
use ledger::Ledger;
use peer::{Peer, Stage};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

/// More than there are seats, so that a client who finds the game full can be told so.
pub(crate) const MAX_CONNECTIONS: usize = 64;

pub(crate) struct Server {
    protocol: Arc<Protocol>,
    rate: Rate,
    peers: BTreeMap<u64, Peer>,
    ledger: Ledger,
    /// The owners' moves that this step is making.
    claims: Vec<Claim>,
    /// Players that left in this step. Their numbers wait until their objects have been taken back.
    left: Vec<usize>,
    closed: Vec<Traffic>,
}

impl Server {
    pub fn new(protocol: Arc<Protocol>, rate: Rate) -> Self {
        let (peers, ledger, claims, left, closed) = Default::default();
        Self { protocol, rate, peers, ledger, claims, left, closed }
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
            self.attend(number, step, gone.contains(&number));
        }
    }

    /// A client that has gone is heard out first, so that its last messages are not lost.
    fn attend(&mut self, number: u64, step: &mut Step, gone: bool) {
        let Some(mut peer) = self.peers.remove(&number) else { return };
        let (stamp, clients) = (step.tick().count() + 1, Status::of(step).clients);
        if matches!(peer.stage, Stage::Greeting) && !gone {
            let mut seats = (self.protocol.server_players..).take(self.protocol.max_clients);
            let free = seats.find(|player| !clients[*player] && !self.left.contains(player));
            if let (true, Some(player)) = (peer.greet(&self.protocol, free), free) {
                for other in (0..MAX_PLAYERS).filter(|&other| clients[other]).chain([player]) {
                    peer.tell(stamp, &Notice::Joined(other as u8));
                }
                self.tell(None, stamp, &Notice::Joined(player as u8));
                Status::of(step).clients[player] = true;
                step.raise(NetEvent::Joined(player));
            }
        }
        peer.listen(&self.protocol, step);
        if !gone && !peer.is_finished() {
            self.peers.insert(number, peer);
            return;
        }
        if !gone {
            let fault = peer.link.fault().inspect(|why| log::warn!("a client was dropped: {why}"));
            self.closed.push(Traffic::Closed(
                number,
                fault.map_or(DisconnectReason::Ended, DisconnectReason::Fault),
            ));
        }
        if let Some(player) = peer.seat().map(|seat| seat.player) {
            self.left.push(player);
            self.tell(None, stamp, &Notice::Left(player as u8));
            Status::of(step).clients[player] = false;
            step.raise(NetEvent::Left(player));
        }
    }

    /// Tells one player, or with `None` all of them.
    fn tell(&mut self, to: Option<usize>, stamp: Stamp, notice: &Notice) {
        for peer in self.peers.values_mut() {
            if peer.seat().is_some_and(|seat| to.is_none_or(|player| player == seat.player)) {
                peer.tell(stamp, notice);
            }
        }
    }

    pub fn give_actions(&self, input: &mut Input) {
        for seat in self.peers.values().filter_map(Peer::seat) {
            input.set_player(seat.player, seat.turns.actions);
        }
    }

    /// Only a claim from an object's owner, who has seen its last correction, moves it.
    pub fn move_owned(&mut self, scene: &mut Scene) {
        let mut moves = Vec::new();
        for &(id, owner) in &self.ledger.owned {
            let mut seats = self.peers.values().filter_map(Peer::seat);
            let Some(seat) = seats.find(|seat| seat.player == owner) else {
                sharing::set_owner(scene, id, None);
                continue;
            };
            let epoch = self.ledger.get(id).map(|record| record.details.epoch);
            let mut claims = seat.turns.claims.iter();
            if let Some(&claim) = claims.find(|claim| (claim.id, Some(claim.epoch)) == (id, epoch))
            {
                let to = claim.pose.transform(self.protocol.precision);
                moves.push(Move::by_owner(id, to, claim.teleport));
                self.claims.push(claim);
            } else if let Some(placement) = sharing::placement(scene, id) {
                moves.push(Move::hold(id, placement.transform));
            }
        }
        sharing::set_moves(scene, moves);
    }

    pub fn send(
        &mut self,
        scene: Option<&mut Scene>,
        step: &mut Step,
        hashes: &mut Hashes,
    ) -> Result<Vec<Traffic>, SyncError> {
        // Rising even if the game has been wound back.
        let stamp = step.tick().count().max(self.ledger.stamp) + 1;
        self.ledger.capture(scene.as_deref(), stamp, &self.protocol)?;
        if let Some(scene) = scene {
            self.settle_owners(scene, Status::of(step).clients)?;
            self.settle_moves(scene);
        }
        self.claims.clear();
        self.left.clear();
        hashes.iter_mut().for_each(|hashes| hashes.push(self.ledger.hash()));
        for letter in Status::of(step).take_letters()? {
            self.tell(letter.to, stamp, &Notice::Message(letter.kind, &letter.bytes));
        }

        let updates = self.ledger.updates(self.peers.values().filter_map(Peer::baseline).collect());
        let mut traffic = std::mem::take(&mut self.closed);
        for (&number, peer) in &mut self.peers {
            if let Some(update) = peer.baseline().map(|baseline| &updates[&baseline]) {
                if update.len() > MAX_WORLD_BYTES {
                    return Err(SyncError::WorldTooLarge(update.len()));
                }
                peer.send_update(stamp, update);
            }
            traffic.extend(peer.link.flush().into_iter().map(|it| Traffic::Packet(number, it)));
        }
        Ok(traffic)
    }

    fn settle_owners(
        &mut self,
        scene: &mut Scene,
        clients: [bool; MAX_PLAYERS],
    ) -> Result<(), SyncError> {
        let mut counts = [0; MAX_PLAYERS];
        for (id, owner) in self.ledger.owned.clone() {
            if clients.get(owner) == Some(&true) {
                counts[owner] += 1;
            } else {
                self.ledger.take_back(scene, id);
            }
        }
        let greedy = counts.iter().position(|&count| count > MAX_OWNED);
        greedy.map_or(Ok(()), |player| Err(SyncError::TooManyOwned(player)))
    }

    /// Notes this step's teleports, and the moves that owners must be corrected on.
    fn settle_moves(&mut self, scene: &mut Scene) {
        for id in sharing::take_teleported(scene) {
            self.ledger.note_jump(id);
            self.ledger.correct(id);
        }
        let overruled = sharing::take_overruled(scene);
        for claim in &self.claims {
            // A difference too small to be sent is none.
            let pose: Option<Pose> = self.ledger.get(claim.id).map(|record| record.pose);
            if overruled.contains(&claim.id) && pose != Some(claim.pose) {
                self.ledger.correct(claim.id);
            } else if claim.teleport {
                self.ledger.note_jump(claim.id);
            }
        }
    }
}
