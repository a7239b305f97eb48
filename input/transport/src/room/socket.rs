//! matchbox, and the task that runs it.

use super::members::{Heard, MAX_MEMBERS, PeerId};
use crate::{MAX_PACKET_BYTES, TransportError};
use futures_util::{StreamExt, future};
use matchbox_socket::{
    ChannelConfig, PeerState, RtcIceServerConfig, WebRtcSocket, WebRtcSocketBuilder,
};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many of one machine's packets can wait to be received.
const MAX_WAITING: usize = 1024;

/// Nothing here needs a lost packet again, but SCTP does: a sender skips only one run of abandoned
/// packets in a round trip. With more losses than that, the gaps pile up until the channel stalls.
const CHANNEL: ChannelConfig = ChannelConfig { ordered: false, max_retransmits: Some(2) };

type Send = Box<dyn FnMut(matchbox_socket::PeerId, Vec<u8>) + std::marker::Send>;

pub(super) struct Socket {
    socket: WebRtcSocket,
    send: Send,
    ids: BTreeMap<PeerId, matchbox_socket::PeerId>,
    inbox: Arc<Mutex<Inbox>>,
    address: String,
    has_ended: bool,
}

/// matchbox's own queue has no limit, so the task empties it into this.
#[derive(Default)]
struct Inbox {
    packets: BTreeMap<PeerId, Vec<Vec<u8>>>,
    failure: Option<String>,
}

impl Inbox {
    fn push(&mut self, from: PeerId, packet: &[u8]) {
        let has_room = self.packets.len() < MAX_MEMBERS || self.packets.contains_key(&from);
        if has_room && packet.len() <= MAX_PACKET_BYTES + 1 {
            let waiting = self.packets.entry(from).or_default();
            waiting.extend((waiting.len() < MAX_WAITING).then(|| packet.to_vec()));
        }
    }
}

fn lock(inbox: &Mutex<Inbox>) -> MutexGuard<'_, Inbox> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Socket {
    pub fn open(
        address: &str,
        url: String,
        servers: RtcIceServerConfig,
    ) -> Result<Self, TransportError> {
        let builder = WebRtcSocketBuilder::new(url).ice_server(servers).add_channel(CHANNEL);
        let (mut socket, run) = builder.reconnect_attempts(Some(1)).build();
        let (outgoing, incoming) = socket.take_channel(0).expect("it was just added").split();
        let inbox = Arc::<Mutex<Inbox>>::default();
        let (filled, failed) = (inbox.clone(), inbox.clone());
        let fill = incoming.for_each(move |(from, packet)| {
            lock(&filled).push(from.0.as_u128(), &packet);
            future::ready(())
        });
        let task = async move {
            if let future::Either::Left((Err(error), _)) = future::select(run, fill).await {
                let cause = std::error::Error::source(&error).unwrap_or(&error);
                lock(&failed).failure = Some(cause.to_string());
            }
        };
        std::cfg_select! {
            target_family = "wasm" => { wasm_bindgen_futures::spawn_local(task); }
            _ => {
                let thread = std::thread::Builder::new().name("webrtc".into());
                thread.spawn(|| pollster::block_on(task)).map_err(|cause| {
                    TransportError::Address { address: address.into(), cause: cause.to_string() }
                })?;
            }
        }
        let send: Send = Box::new(move |to, it| _ = outgoing.unbounded_send((to, it.into())));
        let (ids, address) = (BTreeMap::new(), address.into());
        Ok(Self { socket, send, ids, inbox, address, has_ended: false })
    }

    /// Packets come before departures, so that a leaver's last ones count.
    pub fn receive(&mut self) -> Vec<Heard> {
        let mut heard = Vec::from_iter(self.socket.id().map(|id| Heard::OwnId(id.0.as_u128())));
        let (changes, mut inbox) = (self.socket.try_update_peers(), lock(&self.inbox));
        for (from, packets) in std::mem::take(&mut inbox.packets) {
            heard.extend(packets.into_iter().map(|packet| Heard::Packet(from, packet)));
        }
        for &(id, state) in changes.iter().flatten() {
            let number = id.0.as_u128();
            heard.push(if state == PeerState::Connected {
                self.ids.insert(number, id);
                Heard::Arrived(number)
            } else {
                self.ids.remove(&number);
                Heard::Left(number)
            });
        }
        // The task gives its cause just after it lets go of the channel, hence a second look.
        let was_ended = std::mem::replace(&mut self.has_ended, changes.is_err());
        if let Some(cause) = inbox.failure.take().or(was_ended.then(|| "it hung up".into())) {
            heard.push(Heard::Failed(format!("cannot use the room {}: {cause}", self.address)));
        }
        heard
    }

    pub fn send(&mut self, packets: Vec<(PeerId, Vec<u8>)>) {
        for (to, packet) in packets {
            if let Some(&to) = self.ids.get(&to) {
                (self.send)(to, packet);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_held_to_a_bound_and_crowds_nobody_out() {
        let mut inbox = Inbox::default();
        inbox.push(1, &[0; MAX_PACKET_BYTES + 2]);
        assert!(inbox.packets.is_empty());
        (0..100_000).for_each(|_| inbox.push(1, &[0; 100]));
        (2..1000).for_each(|from| inbox.push(from, &[0; MAX_PACKET_BYTES + 1]));
        assert_eq!((inbox.packets[&1].len(), inbox.packets[&2].len()), (MAX_WAITING, 1));
        assert_eq!(inbox.packets.len(), MAX_MEMBERS);
    }
}
