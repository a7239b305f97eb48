//! Joins a [`Session`] to the step. Its packets come in the step's input and leave in its effects,
//! so a replay of an online game needs no socket.

use super::Opening;
use super::part::Part;
use super::{Context, Question, State, decode};
use crate::config::RunConfig;
use crate::{Error, Result};
use bluetick_sync::{Protocol, Session};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

pub(crate) use bluetick_sync::{Traffic, Unsent};

/// Where a game asks to go online.
pub(crate) struct Endpoint<'a> {
    pub opening: Opening,
    pub address: &'a str,
    pub key: Option<Key<'a>>,
    /// Whether the command line asked, so that whoever typed it needs to be told the port.
    pub is_from_flags: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Key<'a> {
    Text(&'a str),
    InFile(&'a Path),
}

#[derive(Default)]
pub(super) struct Net {
    protocol: Option<Protocol>,
    is_traced: bool,
    /// Whether the state with the shared scene began this step under another.
    is_covered: bool,
    connection: Option<Connection>,
}

struct Connection {
    session: Session,
    address: SocketAddr,
    is_unattended: bool,
    is_leaving: bool,
}

impl Context {
    /// Starts to host at `host:port`, or at a port alone on loopback. With a key, only clients that
    /// have it can join, and traffic is authenticated and encrypted. With the `webrtc` feature,
    /// the address can be a room, as `ws://SERVER:PORT/NAME`.
    ///
    /// It fails if the address cannot be bound, or the game is online already.
    pub fn host(&mut self, address: &str, key: Option<&str>) -> Result {
        self.open(Opening::Host, address, key)
    }

    /// Starts to join a host. [`NetEvent::Connected`](crate::sync::NetEvent::Connected) or
    /// [`State::on_disconnect`] tells how that went.
    ///
    /// The shared scene must hold nothing local yet, so call this before the `init` of its state.
    pub fn join(&mut self, address: &str, key: Option<&str>) -> Result {
        self.open(Opening::Join, address, key)
    }

    /// As [`join`](Self::join), which waits for a name server to find the host, but steps and frames
    /// go on meanwhile. A name that is not found ends in [`State::on_disconnect`].
    pub fn join_in_background(&mut self, address: &str, key: Option<&str>) -> Result {
        self.open(Opening::JoinInBackground, address, key)
    }

    /// Goes offline at the end of this step. The shared scene keeps its objects, and runs them all.
    ///
    /// A client's last messages are still sent, for up to two seconds.
    pub fn leave(&mut self) {
        self.net.leave();
    }

    /// The address that this machine has bound, while it is online. In a room it is `0.0.0.0:0`.
    pub fn address(&self) -> Option<SocketAddr> {
        self.net.connection.as_ref().map(|connection| connection.address)
    }

    /// Whether the game is online under `--headless`, with nobody at this machine: a host is then a
    /// dedicated server, and a client may play as a bot. A replay gives what its recording saw.
    pub fn is_unattended(&self) -> bool {
        self.net.connection.as_ref().is_some_and(|connection| connection.is_unattended)
    }

    fn open(&mut self, opening: Opening, address: &str, key: Option<&str>) -> Result {
        self.connect(Endpoint { opening, address, key: key.map(Key::Text), is_from_flags: false })
    }

    fn connect(&mut self, endpoint: Endpoint) -> Result {
        let Some(protocol) = self.net.protocol.as_ref().filter(|_| !self.net.is_online()) else {
            return Err(Error::new(match self.net.protocol {
                _ if self.is_local => "a local state cannot go online: post to a shared one",
                Some(_) => "the game is online already: leave, and wait a step",
                None => "the game has no protocol: give it one with App::online",
            }));
        };
        let hosts = endpoint.opening == Opening::Host;
        let opened =
            decode::<Result<_, String>>(&self.outside.answer(Question::Connect(endpoint))?.bytes)?;
        let (address, is_unattended) = opened.map_err(Error::new)?;
        let start = if hosts { Session::host } else { Session::join };
        let mut session = start(protocol, &mut self.step)?;
        if self.net.is_traced {
            session.start_hashing();
        }
        self.net.is_covered = false;
        self.net.connection =
            Some(Connection { session, address, is_unattended, is_leaving: false });
        Ok(())
    }

    pub(super) fn follow_network_flags(&mut self) -> Result {
        if self.net.protocol.is_none() {
            return Ok(());
        }
        let file = self.flag::<PathBuf>("key-file");
        let (opening, address) = match (self.flag::<String>("host"), self.flag::<String>("join")) {
            (Some(_), Some(_)) => return Err(Error::usage("give --host or --join, not both")),
            (None, None) if file.is_some() => {
                return Err(Error::usage("--key-file needs --host or --join"));
            }
            (None, None) => return Ok(()),
            (None, Some(address)) => (Opening::Join, address),
            (Some(address), None) => (Opening::Host, address),
        };
        let key = file.as_deref().map(Key::InFile);
        self.connect(Endpoint { opening, address: &address, key, is_from_flags: true })
    }

    /// Readies a state's scene, so that what its `init` adds is treated as it should be online.
    pub(super) fn share_scene_of(&mut self, state: &mut dyn State) -> Result {
        match (&self.net.connection, state.shared_scene()) {
            (Some(Connection { session, .. }), Some(scene)) => {
                Ok(session.share(scene, &mut self.step)?)
            }
            _ => Ok(()),
        }
    }
}

impl Net {
    pub fn new(RunConfig { app, arguments, .. }: &RunConfig) -> Self {
        let protocol = app.protocol.clone().map(|it| it.game(&app.name, &app.version));
        Self { protocol, is_traced: arguments.trace.is_some(), ..Self::default() }
    }

    pub fn is_online(&self) -> bool {
        self.connection.is_some()
    }

    /// The time scale that the network needs, if the game is online.
    pub fn pace(&self) -> Option<f64> {
        self.connection.as_ref().map(|connection| connection.session.pace())
    }

    pub fn leave(&mut self) {
        self.connection.iter_mut().for_each(|connection| connection.is_leaving = true);
    }

    pub fn take_unsent(&mut self) -> Option<Unsent> {
        self.connection.as_mut()?.session.take_unsent()
    }
}

impl Part {
    pub fn receive_traffic(&mut self, packets: &[Traffic]) -> Result {
        let Self { ctx: Context { net, step, covered_input, .. }, stack } = self;
        let Some(Connection { session, .. }) = &mut net.connection else { return Ok(()) };
        let (index, scene) = stack.shared_scene();
        session.begin_step(scene, step, packets)?;
        session.give_actions(covered_input);
        net.is_covered = stack.is_covered || index.is_some_and(|index| !stack.is_on_top(index));
        Ok(())
    }

    pub fn send_traffic(&mut self) -> Result {
        let Self { ctx, stack } = self;
        // What is sent is the input that the shared state saw.
        ctx.with_input_for(!ctx.net.is_covered, |Context { net, step, effects, .. }| {
            let Some(Connection { session, .. }) = &mut net.connection else { return Ok(()) };
            effects.packets = session.end_step(stack.shared_scene().1, step)?;
            effects.sync_hashes = session.hashes().into();

            let ended = net.connection.take_if(|it| it.is_leaving || it.session.is_over());
            let Some(Connection { mut session, .. }) = ended else { return Ok(()) };
            effects.unsent = session.take_unsent();
            Ok(session.leave(stack.shared_scene().1, step)?)
        })
    }
}
