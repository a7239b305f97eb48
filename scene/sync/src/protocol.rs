use crate::SyncError;
use crate::types::{BehaviourType, MessageType, ObjectType, Registered, register};
use bluetick_input::MAX_PLAYERS;
use bluetick_scene::sharing::Types;
use bluetick_scene::{Behaviour, Object};
use serde::{Serialize, de::DeserializeOwned};
use std::time::Duration;

/// What a game shares online, and how. A type that is not listed is local: it is never sent, and
/// runs on whichever machine adds it.
///
/// Types are known by their names, without their modules, and may be listed in any order. Their
/// fields go in the compact postcard format, so serde's `flatten`, `untagged` and
/// `skip_serializing_if` do not work. A setting that is out of range is reported when a session
/// starts.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # use bluetick_sync::Protocol;
/// # use serde::{Deserialize, Serialize};
/// # #[derive(Clone, Serialize, Deserialize)] struct Ship;
/// # impl Object for Ship {}
/// # #[derive(Clone, Serialize, Deserialize)] struct Chat(String);
/// let protocol = Protocol::new().object::<Ship>().message::<Chat>().max_clients(3);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Protocol {
    pub(crate) game: String,
    pub(crate) version: String,
    pub(crate) objects: Vec<Registered<ObjectType>>,
    pub(crate) behaviours: Vec<Registered<BehaviourType>>,
    pub(crate) messages: Vec<Registered<MessageType>>,
    pub(crate) types: Types,
    pub(crate) max_clients: usize,
    pub(crate) server_players: usize,
    pub(crate) precision: f32,
    pub(crate) byte_budget: usize,
    pub(crate) delay: Duration,
}

impl Default for Protocol {
    fn default() -> Self {
        Self {
            game: String::new(),
            version: String::new(),
            objects: Vec::new(),
            behaviours: Vec::new(),
            messages: Vec::new(),
            types: Types::default(),
            max_clients: 16,
            server_players: 1,
            precision: 1.0 / 16.0,
            byte_budget: 512_000,
            delay: Duration::from_millis(100),
        }
    }
}

impl Protocol {
    /// A protocol that shares nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The game's name and version, which a client must match. `bluetick` sets them from the app.
    pub fn game(self, name: impl Into<String>, version: impl Into<String>) -> Self {
        Self { game: name.into(), version: version.into(), ..self }
    }

    /// Shares the objects of a type: only the server adds and removes them, and every client has a
    /// copy under the same handle.
    pub fn object<T: Object + Serialize + DeserializeOwned>(mut self) -> Self {
        register::<T, _>(&mut self.objects, ObjectType::of::<T>());
        self.types.add_object::<T>();
        self
    }

    /// Shares the behaviours of a type that are attached to shared objects. They run only where
    /// their object does.
    pub fn behaviour<B: Behaviour + Serialize + DeserializeOwned>(mut self) -> Self {
        register::<B, _>(&mut self.behaviours, BehaviourType::of::<B>());
        self.types.add_behaviour::<B>();
        self
    }

    /// Keeps the objects of a type to the server: they are never sent, and a client cannot add one.
    pub fn server_only<T: Object>(mut self) -> Self {
        self.types.add_server_only::<T>();
        self
    }

    /// Lets messages of a type be sent, in either direction, through [`Online`](crate::Online).
    pub fn message<M>(mut self) -> Self
    where
        M: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
    {
        register::<M, _>(&mut self.messages, MessageType::of::<M>());
        self
    }

    /// The most clients at once: 16 otherwise. With the server's players there can be 32.
    pub fn max_clients(self, max_clients: usize) -> Self {
        Self { max_clients, ..self }
    }

    /// How many player numbers, from 0, are kept for the server's own devices: 1 otherwise. A client
    /// gets the lowest free number after them.
    pub fn server_players(self, server_players: usize) -> Self {
        Self { server_players, ..self }
    }

    /// What positions are rounded to, from a millionth to 1,000 units: 1/16 otherwise. They reach
    /// 2³¹ times this from the origin. The server's setting counts.
    pub fn precision(self, precision: f32) -> Self {
        Self { precision, ..self }
    }

    /// The most bytes a second of packets for each client, from 4,000 to 100 million: 512,000
    /// otherwise. When that is not enough, the client gets fewer updates, each of them whole.
    pub fn byte_budget(self, bytes_per_second: usize) -> Self {
        Self { byte_budget: bytes_per_second, ..self }
    }

    /// How far behind the latest news a client shows the world, up to a second: 0.1 s otherwise.
    /// Loss and jitter shorter than this are not seen.
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SyncError> {
        let players = self.server_players.saturating_add(self.max_clients);
        let fault = if players > MAX_PLAYERS {
            "server_players and max_clients add up to more than 32"
        } else if !is_precision(self.precision) {
            "precision must be from 0.000001 to 1000"
        } else if !(4000..=100_000_000).contains(&self.byte_budget) {
            "byte_budget must be from 4,000 to 100,000,000"
        } else if self.delay > Duration::from_secs(1) {
            "delay must be at most a second"
        } else {
            return Ok(());
        };
        Err(SyncError::Setting(fault))
    }

    /// Every type that goes on the wire, as the two ends compare them.
    pub(crate) fn type_names(&self) -> Vec<String> {
        let objects = self.objects.iter().map(|kind| format!("object {}", kind.name));
        let behaviours = self.behaviours.iter().map(|kind| format!("behaviour {}", kind.name));
        let messages = self.messages.iter().map(|kind| format!("message {}", kind.name));
        objects.chain(behaviours).chain(messages).collect()
    }
}

pub(crate) fn is_precision(precision: f32) -> bool {
    (1e-6..=1e3).contains(&precision)
}
