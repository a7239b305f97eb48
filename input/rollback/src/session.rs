use crate::client::Client;
use crate::host::Host;
use crate::stream::Stream;
use crate::{INPUT_BYTES, MAX_DELAY, MAX_PLAYERS, MAX_PREDICTION, Timeline};
use bluetick_transport::{Closure, Traffic};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::time::Duration;

/// A longer gap between two calls is this machine's own stall, which counts against nobody else.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// The most assets that are compared, and the most characters of each name.
pub(crate) const MAX_ASSETS: usize = 16_384;
pub(crate) const MAX_NAME: usize = 200;

/// What the machines of a match must agree on, and how many play at this one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Terms {
    /// The game's name.
    pub game: String,
    /// Its version.
    pub version: String,
    /// The length of a step.
    pub step: Duration,
    /// The players at this machine.
    pub own_players: usize,
    /// The most that a host lets in, its own included.
    pub most_players: usize,
}

impl Terms {
    /// For one player here, and up to [`MAX_PLAYERS`] in all.
    pub fn new(game: impl Into<String>, version: impl Into<String>, step: Duration) -> Self {
        let (game, version) = (game.into(), version.into());
        Self { game, version, step, own_players: 1, most_players: MAX_PLAYERS }
    }
}

/// How a match begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Start {
    /// How many play.
    pub players: usize,
    /// The seats of this machine's.
    pub own: Range<usize>,
    /// The ticks between a press and its effect.
    pub delay: u32,
    /// The most ticks that are guessed at.
    pub prediction: u32,
    /// What the host gave to [`Session::start`], such as a seed.
    pub setup: Vec<u8>,
}

impl Start {
    pub(crate) fn is_valid(&self, own_players: usize) -> bool {
        (self.own.len(), self.own.end <= self.players) == (own_players, true)
            && self.players <= MAX_PLAYERS
            && self.delay <= MAX_DELAY
            && self.prediction <= MAX_PREDICTION
    }
}

/// Something for the loop to act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The match begins, and there is a [`Timeline`] from now on.
    Started(Start),
    /// On the host: a machine was turned away or put out, for this reason.
    Refused(String),
    /// On a client: its checksum of this tick is wrong. Answer with [`Session::describe`].
    Describe(u32),
    /// On the host: a client's game differs. Answer with [`Session::end_in_desync`].
    Differs {
        /// The first tick that does.
        tick: u32,
        /// The client's first player.
        player: usize,
        /// What it described, if anything.
        details: Vec<u8>,
    },
    /// The session is over, and can be dropped.
    Ended(Ending),
}

/// Why a session is over. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Ending {
    /// The host turned this machine away or put it out.
    #[error("the host refused this player: {0}")]
    Refused(String),
    /// The machines' games differ.
    #[error("{0}")]
    Desync(String),
    /// The host has gone.
    #[error(transparent)]
    Closed(Closure),
}

/// One machine's part in a lobby, and then in its match. The [crate's page](crate) has the loop.
#[derive(Debug)]
pub struct Session {
    common: Common,
    role: Role,
}

#[derive(Debug)]
enum Role {
    Host(Host),
    Client(Box<Client>),
}

/// What both roles have.
#[derive(Debug)]
pub(crate) struct Common {
    pub terms: Terms,
    pub now: Option<Duration>,
    pub timeline: Option<Timeline>,
    /// The low bits of each confirmed tick's.
    pub checksums: Stream,
    pub assets: BTreeMap<String, u32>,
    pub events: VecDeque<Event>,
}

impl Session {
    /// Opens a lobby.
    pub fn host(terms: Terms) -> Self {
        Self { role: Role::Host(Host::default()), common: Common::new(terms) }
    }

    /// Asks to enter one.
    pub fn join(terms: Terms) -> Self {
        let common = Common::new(terms);
        Self { role: Role::Client(Client::new(&common.terms).into()), common }
    }

    /// Takes the time, and what has arrived.
    pub fn receive(&mut self, now: Duration, traffic: &[Traffic]) {
        let elapsed = now.saturating_sub(self.common.now.replace(now).unwrap_or(now));
        let time = (elapsed.div_duration_f64(self.common.terms.step), elapsed.min(LONGEST_WAIT));
        match &mut self.role {
            Role::Host(host) => host.receive(&mut self.common, time, traffic),
            Role::Client(client) => client.receive(&mut self.common, time, traffic),
        }
    }

    /// What to send. Call it once a step.
    pub fn send(&mut self) -> Vec<Traffic> {
        match &mut self.role {
            Role::Host(host) => host.send(&mut self.common),
            Role::Client(client) => client.send(&mut self.common),
        }
    }

    /// The oldest event that has not been taken.
    pub fn next_event(&mut self) -> Option<Event> {
        self.common.events.pop_front()
    }

    /// Whether this is the host.
    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    /// How many players are in the lobby, or 0 while a client has yet to be let in.
    pub fn players(&self) -> usize {
        match &self.role {
            Role::Host(host) => host.players(&self.common),
            Role::Client(client) => client.players,
        }
    }

    /// On the host, begins the match with those in the lobby, unless it has begun. With no `delay`,
    /// that is half of the longest way between two machines, from 1 to 6 ticks.
    ///
    /// # Panics
    /// If `setup` has over [`MAX_MESSAGE_BYTES`](crate::MAX_MESSAGE_BYTES).
    pub fn start(&mut self, setup: Vec<u8>, delay: Option<u32>, prediction: u32) {
        assert!(setup.len() <= crate::MAX_MESSAGE_BYTES, "a match's setup is too large");
        if let (Role::Host(host), None) = (&mut self.role, &self.common.timeline) {
            host.start(&mut self.common, setup, delay, prediction);
        }
    }

    /// The match's inputs, once it has begun.
    pub fn timeline(&mut self) -> Option<&mut Timeline> {
        self.common.timeline.as_mut()
    }

    /// Takes the checksum of the next confirmed tick. Its low 16 bits are compared, so it should run
    /// on from tick to tick.
    pub fn add_checksum(&mut self, checksum: u64) {
        let mut entry = [0; INPUT_BYTES];
        entry[..2].copy_from_slice(&(checksum as u16).to_le_bytes());
        self.common.checksums.push(entry);
    }

    /// Takes the hash of a file that the match has read. A client whose own differs is put out.
    pub fn add_asset(&mut self, name: &str, hash: u32) {
        let (name, assets) = (crate::wire::tame(name, MAX_NAME), &mut self.common.assets);
        if assets.len() < MAX_ASSETS && !assets.contains_key(&name) {
            assets.insert(name.clone(), hash);
            if let Role::Client(client) = &mut self.role {
                client.post(&crate::wire::Message::Asset(name, hash));
            }
        }
    }

    /// Answers [`Event::Describe`]. Details that are too large are left out.
    pub fn describe(&mut self, details: Vec<u8>) {
        if let Role::Client(client) = &mut self.role {
            let details = Some(details).filter(|it| it.len() <= crate::MAX_MESSAGE_BYTES);
            client.post(&crate::wire::Message::Details(details.unwrap_or_default()));
        }
    }

    /// Answers [`Event::Differs`]. Every machine is given this as its [`Ending`].
    pub fn end_in_desync(&mut self, message: String) {
        if let Role::Host(host) = &mut self.role {
            host.end_in_desync(message);
        }
    }

    /// Whether the others have all that they need of this machine to confirm the ticks that it has.
    pub fn is_settled(&self) -> bool {
        match &self.role {
            Role::Host(host) => host.is_settled(&self.common),
            Role::Client(client) => client.is_settled(&self.common),
        }
    }

    /// The time scale, within a tenth of 1, that keeps this machine level with the host.
    pub fn pace(&self) -> f64 {
        match &self.role {
            Role::Host(_) => 1.0,
            Role::Client(client) => client.pace(),
        }
    }

    /// The round trip to the host or, on the host, the longest to a client.
    pub fn ping(&self) -> Duration {
        match &self.role {
            Role::Host(host) => host.round_trips().max().unwrap_or_default(),
            Role::Client(client) => client.round_trip(),
        }
    }
}

impl Common {
    fn new(mut terms: Terms) -> Self {
        terms.most_players = terms.most_players.min(MAX_PLAYERS);
        terms.own_players = terms.own_players.clamp(1, MAX_PLAYERS);
        let (checksums, assets, events) = Default::default();
        Self { terms, now: None, timeline: None, checksums, assets, events }
    }

    pub fn begin(&mut self, start: Start) {
        self.timeline = Some(Timeline::new(&start));
        self.events.push_back(Event::Started(start));
    }
}
