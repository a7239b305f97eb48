use crate::{FromPlayer, MAX_MESSAGE_BYTES, Protocol, SyncError, wire};
use bluetick_input::MAX_PLAYERS;
use bluetick_scene::sharing::Role;
use bluetick_scene::{Draw, Frame, Services, Step};
use serde::Serialize;
use std::any::{TypeId, type_name};
use std::sync::Arc;

/// What a step can see of the network, and what it has asked of it. It is game-wide data.
#[derive(Clone)]
pub(crate) struct Status {
    pub role: Role,
    pub clients: [bool; MAX_PLAYERS],
    pub server_tick: u64,
    pub protocol: Arc<Protocol>,
    outbox: Vec<OutgoingMessage>,
    /// The first type of message that could not be sent, and why.
    failure: Option<(&'static str, String)>,
}

#[derive(Clone)]
pub(crate) struct OutgoingMessage {
    /// `None` for every machine at the other end.
    pub to: Option<usize>,
    pub kind: usize,
    pub bytes: Vec<u8>,
}

impl Status {
    pub fn new(role: Role, protocol: Arc<Protocol>) -> Self {
        let (clients, outbox) = Default::default();
        Self { role, clients, server_tick: 0, protocol, outbox, failure: None }
    }

    pub fn of(step: &mut Step) -> &mut Self {
        step.data_mut()
    }

    pub fn take_outbox(&mut self) -> Result<Vec<OutgoingMessage>, SyncError> {
        match self.failure.take() {
            Some((name, cause)) => Err(SyncError::Unsendable { name, cause }),
            None => Ok(std::mem::take(&mut self.outbox)),
        }
    }

    fn queue_message<M: Serialize + 'static>(&mut self, to: Option<usize>, message: &M) {
        let outgoing = || {
            let kind = self.protocol.messages.iter().position(|kind| kind.id == TypeId::of::<M>());
            let kind = kind.ok_or("register it with Protocol::message")?;
            let mut bytes = Vec::new();
            wire::try_put(&mut bytes, message).map_err(|why| why.to_string())?;
            match bytes.len() {
                ..=MAX_MESSAGE_BYTES => Ok(OutgoingMessage { to, kind, bytes }),
                size => Err(format!("its {size} bytes are over the limit of {MAX_MESSAGE_BYTES}")),
            }
        };
        match outgoing() {
            Ok(outgoing) => self.outbox.push(outgoing),
            Err(cause) => _ = self.failure.get_or_insert((type_name::<M>(), cause)),
        }
    }
}

/// What a step or a frame knows of the network: nothing, if the game has never been online.
struct StatusView<'a>(Option<&'a Status>);

impl StatusView<'_> {
    fn role(self) -> Role {
        self.0.map_or(Role::Offline, |status| status.role)
    }

    fn local_player(self) -> Option<usize> {
        if let Role::Client(player) = self.role() { player } else { Some(0) }
    }

    fn clients(self) -> impl Iterator<Item = usize> + use<> {
        let clients = self.0.map(|status| status.clients).unwrap_or_default();
        (0..MAX_PLAYERS).filter(move |&player| clients[player])
    }
}

fn role(services: &(impl Services + ?Sized)) -> Role {
    StatusView(services.try_data()).role()
}

/// What states, objects and behaviours can all do online. Offline, each method acts as it would on
/// a server with no clients.
///
/// Messages are reliable and keep their order. Sending one that is not
/// [registered](Protocol::message), or is over [`MAX_MESSAGE_BYTES`], fails the step.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # use bluetick_sync::Online;
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Boom(Vec2);
///
/// #[derive(Clone)]
/// struct Mine;
///
/// impl Object for Mine {
///     fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
///         me.broadcast(Boom(me.position()));
///         me.set_for_deletion(true);
///     }
/// }
/// ```
pub trait Online: Services {
    /// Whether this machine is hosting, joining or has joined.
    fn is_online(&self) -> bool {
        role(self) != Role::Offline
    }

    /// Whether another machine is in charge of the game.
    fn is_client(&self) -> bool {
        matches!(role(self), Role::Client(_))
    }

    /// The player at this machine: 0 offline and on a server, and `None` on a client until it
    /// has been accepted.
    fn local_player(&self) -> Option<usize> {
        StatusView(self.try_data()).local_player()
    }

    /// The player numbers of the clients in the game, lowest first.
    fn clients(&self) -> impl Iterator<Item = usize> + use<Self> {
        StatusView(self.try_data()).clients()
    }

    /// The count of the server's step: on a client, of the one that is being shown.
    fn server_tick(&self) -> u64 {
        if self.is_client() { self.data::<Status>().server_tick } else { self.tick().count() }
    }

    /// Raises an event here and on every client, where it arrives no sooner than this step's
    /// world. On a client it does nothing, since the server runs the same code.
    fn broadcast<M: Serialize + Clone + Send + Sync + 'static>(&mut self, message: M) {
        match role(self) {
            Role::Client(_) => return,
            Role::Server => Status::of(self.as_step_mut()).queue_message(None, &message),
            _ => {}
        }
        self.raise(message);
    }

    /// As [`broadcast`](Self::broadcast), for one player's machine alone.
    fn send_to<M: Serialize + Clone + Send + Sync + 'static>(&mut self, player: usize, message: M) {
        match role(self) {
            Role::Client(_) => {}
            Role::Server if player >= self.data::<Status>().protocol.server_players => {
                Status::of(self.as_step_mut()).queue_message(Some(player), &message);
            }
            _ => self.raise(message),
        }
    }

    /// Raises a [`FromPlayer`] event on the server, which may be this machine.
    fn send_to_server<M: Serialize + Clone + Send + Sync + 'static>(&mut self, message: M) {
        if self.is_client() {
            Status::of(self.as_step_mut()).queue_message(None, &message);
        } else {
            self.raise(FromPlayer { player: 0, message });
        }
    }
}

impl<S: Services> Online for S {}

/// What drawing can ask of [`Online`]. The answers are the last step's.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # use bluetick_sync::OnlineStatus;
/// #[derive(Clone)]
/// struct Ship {
///     player: usize,
/// }
///
/// impl Object for Ship {
///     fn draw(&self, canvas: &mut Draw) {
///         let is_local = canvas.local_player() == Some(self.player);
///         canvas.circle(Vec2::ZERO, 16.0, if is_local { Color::GOLD } else { Color::WHITE });
///     }
/// }
/// ```
pub trait OnlineStatus: sealed::Drawing {
    /// See [`Online::is_online`].
    fn is_online(&self) -> bool {
        StatusView(self.read()).role() != Role::Offline
    }

    /// See [`Online::is_client`].
    fn is_client(&self) -> bool {
        matches!(StatusView(self.read()).role(), Role::Client(_))
    }

    /// See [`Online::local_player`].
    fn local_player(&self) -> Option<usize> {
        StatusView(self.read()).local_player()
    }

    /// See [`Online::clients`].
    fn clients(&self) -> impl Iterator<Item = usize> + use<Self> {
        StatusView(self.read()).clients()
    }
}

impl OnlineStatus for Frame<'_> {}
impl OnlineStatus for Draw<'_> {}

mod sealed {
    use super::{Draw, Frame};

    pub trait Drawing {
        fn read<T: 'static>(&self) -> Option<&T>;
    }

    impl Drawing for Frame<'_> {
        fn read<T: 'static>(&self) -> Option<&T> {
            self.try_data()
        }
    }

    impl Drawing for Draw<'_> {
        fn read<T: 'static>(&self) -> Option<&T> {
            self.try_data()
        }
    }
}
