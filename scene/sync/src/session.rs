use crate::client::Client;
use crate::online::Status;
use crate::server::Server;
use crate::{DisconnectReason, Protocol, SyncError, Unsent, format1};
use bluetick_input::Input;
use bluetick_scene::sharing::{self, Role};
use bluetick_scene::{Scene, Services, Step};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What passes between a [`Session`] and whatever carries its packets, in both directions.
///
/// The number names a connection. A server takes a new number for a new client; a client gives 0
/// and takes any. Packets may be lost, repeated or reordered, but the carrier must see that they
/// are not damaged or forged, and must say when a connection has gone.
// Recordings store a variant's number, so a new one goes last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Traffic {
    /// A packet of at most [`MAX_PACKET_BYTES`](crate::MAX_PACKET_BYTES).
    Packet(u64, Vec<u8>),
    /// The connection has closed, or is to be closed.
    Closed(u64, DisconnectReason),
}

/// One machine's part in an online game. The [crate's page](crate) shows the loop.
///
/// Call [`begin_step`](Self::begin_step) and [`end_step`](Self::end_step) round every step, with
/// the shared scene if the game has one just then. Time is counted in those steps, so the same
/// traffic always gives the same game.
pub struct Session {
    side: Side,
    protocol: Arc<Protocol>,
    hashes: Hashes,
}

enum Side {
    Server(Box<Server>),
    Client(Box<Client>),
}

/// This step's ticks and their hashes, if they are wanted.
pub(crate) type Hashes = Option<Vec<(u64, u64)>>;

impl Session {
    /// Starts as the server, at the rate of `step`. Fails if a setting is out of range.
    pub fn host(protocol: &Protocol, step: &mut Step) -> Result<Self, SyncError> {
        let protocol = Self::start(protocol, step, Role::Server)?;
        let side = Side::Server(Box::new(Server::new(protocol.clone(), step.tick().rate())));
        Ok(Self { side, protocol, hashes: None })
    }

    /// Starts as a client. [`share`](Self::share) the scene before adding anything to it.
    pub fn join(protocol: &Protocol, step: &mut Step) -> Result<Self, SyncError> {
        let protocol = Self::start(protocol, step, Role::Client(None))?;
        let side = Side::Client(Box::new(Client::new(protocol.clone(), step.tick().rate())));
        Ok(Self { side, protocol, hashes: None })
    }

    fn start(protocol: &Protocol, step: &mut Step, role: Role) -> Result<Arc<Protocol>, SyncError> {
        protocol.check()?;
        let protocol = Arc::new(protocol.clone());
        step.set_data(Status::new(role, protocol.clone()));
        sharing::set_has_left(step, false);
        Ok(protocol)
    }

    /// Makes a scene the shared one, as each step does anyway. On a client this fails if the scene
    /// already holds local objects, whose handles the server could give out too.
    pub fn share(&self, scene: &mut Scene, step: &mut Step) -> Result<(), SyncError> {
        let role = Status::of(step).role;
        Ok(sharing::set_role(scene, step, role, &self.protocol.types)?)
    }

    /// Takes in what has arrived: raises its events and, on a client, brings the scene up to date.
    pub fn begin_step(
        &mut self,
        mut scene: Option<&mut Scene>,
        step: &mut Step,
        arrived: &[Traffic],
    ) -> Result<(), SyncError> {
        self.hashes.iter_mut().for_each(Vec::clear);
        match &mut self.side {
            Side::Server(server) => server.receive(step, arrived),
            Side::Client(client) => client.receive(step, arrived, &mut self.hashes),
        }
        if let Some(scene) = &mut scene {
            self.share(scene, step)?;
        }
        match (&mut self.side, scene) {
            (Side::Server(server), Some(scene)) => server.move_owned(scene, step),
            (Side::Client(client), Some(scene)) => client.replicate(scene, step)?,
            (_, None) => {}
        }
        self.give_actions(step.input_mut());
        Ok(())
    }

    /// Puts this step's actions under their players' numbers: each client's on the server, and on
    /// a client, its own from player 0. `begin_step` does this for the step's own input.
    pub fn give_actions(&self, input: &mut Input) {
        match &self.side {
            Side::Server(server) => server.give_actions(input),
            Side::Client(client) => client.give_actions(input),
        }
    }

    /// Gives what must be sent now that the step is over: the world on a server, and on a client,
    /// its player's actions and the objects that it owns.
    pub fn end_step(
        &mut self,
        mut scene: Option<&mut Scene>,
        step: &mut Step,
    ) -> Result<Vec<Traffic>, SyncError> {
        if let Some(scene) = &mut scene {
            self.share(scene, step)?;
        }
        match &mut self.side {
            Side::Server(server) => server.send(scene, step, &mut self.hashes),
            Side::Client(client) => client.send(scene, step),
        }
    }

    /// How fast to run the clock: from 0.95 to 1.05 on a client, which so follows the server's
    /// tick, and 1 on a server.
    pub fn pace(&self) -> f64 {
        if let Side::Client(client) = &self.side { client.pace() } else { 1.0 }
    }

    /// Whether this is a client whose connection has ended. All that is left is to
    /// [`leave`](Self::leave).
    pub fn is_over(&self) -> bool {
        matches!(&self.side, Side::Client(client) if client.is_over())
    }

    /// On a client that is about to leave, the messages that the server may not have yet.
    pub fn take_unsent(&mut self) -> Option<Unsent> {
        if let Side::Client(client) = &mut self.side { client.take_unsent() } else { None }
    }

    /// Goes offline. The scene keeps its objects, and from now on runs them all. So does any other
    /// that was shared, from when it next runs a phase.
    pub fn leave(self, scene: Option<&mut Scene>, step: &mut Step) -> Result<(), SyncError> {
        step.set_data(Status::new(Role::Offline, self.protocol.clone()));
        let frees_all = format1::frees_every_scene(step);
        sharing::set_has_left(step, frees_all);
        scene.map_or(Ok(()), |scene| self.share(scene, step))
    }

    /// From now on, works out [`hashes`](Self::hashes), which takes a pass over the world for each.
    pub fn start_hashing(&mut self) {
        self.hashes.get_or_insert_default();
    }

    /// Each server tick that this step sent or applied whole, with a hash of its world as it goes
    /// on the wire. Every machine has the same hash for the same tick.
    pub fn hashes(&self) -> &[(u64, u64)] {
        self.hashes.as_deref().unwrap_or_default()
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_server = matches!(self.side, Side::Server(_));
        f.debug_struct("Session").field("is_server", &is_server).finish_non_exhaustive()
    }
}
