//! Joins a [`Session`] to the loop. Its packets pass through the journal, so a replay of an online
//! game needs no socket.

use super::{Context, Game, State};
use crate::command_line::Arguments;
use crate::record::Kind;
use crate::{App, Error, Result};
use bluetick_sync::{Protocol, Session, Udp};
use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

#[derive(Default)]
pub(crate) struct Net {
    protocol: Option<Protocol>,
    is_traced: bool,
    is_headless: bool,
    is_quiet: bool,
    /// Whether the state with the shared scene began this step under another.
    is_covered: bool,
    connection: Option<Connection>,
    hashes: Vec<(u64, u64)>,
}

struct Connection {
    session: Session,
    /// `None` in a replay.
    udp: Option<Udp>,
    address: SocketAddr,
    is_unattended: bool,
    is_leaving: bool,
}

impl App {
    /// Lets the game go online, sharing what `protocol` lists. The state with the world gives it
    /// in [`State::shared_scene`].
    ///
    /// This declares the flags `--host ADDR`, `--join ADDR` and `--key-file FILE`, which take
    /// effect before the first `init`. A menu calls [`Context::host`] or [`Context::join`].
    pub fn online(self, protocol: Protocol) -> Self {
        Self { protocol: Some(protocol), ..self }
            .flag::<String>("host", "ADDR", "host a game at HOST:PORT, or at a PORT on loopback")
            .flag::<String>("join", "ADDR", "join the game at that address")
            .flag::<PathBuf>("key-file", "FILE", "a text file with the key that the host requires")
    }
}

impl Context {
    /// Starts to host at `host:port`, or at a port alone on loopback. With a key, only clients that
    /// have it can join, and traffic is authenticated and encrypted.
    ///
    /// It fails if the address cannot be bound, or the game is online already.
    pub fn host(&mut self, address: &str, key: Option<&str>) -> Result {
        self.connect(true, || Ok(Udp::host(address, key)?))
    }

    /// Starts to join a host. [`NetEvent::Connected`](crate::sync::NetEvent::Connected) or
    /// [`State::on_disconnect`] tells how that went.
    ///
    /// The shared scene must hold nothing local yet, so call this before the `init` of its state.
    pub fn join(&mut self, address: &str, key: Option<&str>) -> Result {
        self.connect(false, || Ok(Udp::join(address, key)?))
    }

    /// Goes offline at the end of this step. The shared scene keeps its objects, and runs them all.
    pub fn leave(&mut self) {
        self.net.connection.iter_mut().for_each(|connection| connection.is_leaving = true);
    }

    /// The address that this machine has bound, while it is online.
    pub fn address(&self) -> Option<SocketAddr> {
        self.net.connection.as_ref().map(|connection| connection.address)
    }

    /// Whether the game is online under `--headless`, with nobody at this machine: a host is then a
    /// dedicated server, and a client may play as a bot. A replay gives what its recording saw.
    pub fn is_unattended(&self) -> bool {
        self.net.connection.as_ref().is_some_and(|connection| connection.is_unattended)
    }

    fn connect(&mut self, hosts: bool, open: impl FnOnce() -> Result<Udp>) -> Result {
        let Some(protocol) = self.net.protocol.as_ref().filter(|_| !self.net.is_online()) else {
            return Err(Error::new(match self.net.protocol {
                Some(_) => "the game is online already: leave, and wait a step",
                None => "the game has no protocol: give it one with App::online",
            }));
        };
        let mut udp = None;
        let opened = self.journal.exchange(Kind::Network, || match open() {
            Ok(opened) => Ok((udp.insert(opened).address(), self.net.is_headless)),
            Err(error) => Err(error.to_string()),
        })?;
        let (address, is_unattended) = opened.map_err(Error::new)?;
        let start = if hosts { Session::host } else { Session::join };
        let mut session = start(protocol, &mut self.step)?;
        if self.net.is_traced {
            session.start_hashing();
        }
        self.net.is_covered = false;
        self.net.connection =
            Some(Connection { session, udp, address, is_unattended, is_leaving: false });
        Ok(())
    }

    pub(super) fn follow_network_flags(&mut self) -> Result {
        if self.net.protocol.is_none() {
            return Ok(());
        }
        let file = self.flag::<PathBuf>("key-file");
        let read = |path: &PathBuf| {
            std::fs::read_to_string(path).map_err(crate::error::cannot("read the key in", path))
        };
        let is_quiet = self.net.is_quiet;
        let key = || file.as_ref().map(read).transpose();
        match (self.flag::<String>("host"), self.flag::<String>("join")) {
            (Some(_), Some(_)) => Err(Error::usage("give --host or --join, not both")),
            (None, None) if file.is_some() => {
                Err(Error::usage("--key-file needs --host or --join"))
            }
            (None, None) => Ok(()),
            (None, Some(at)) => self.connect(false, || Ok(Udp::join(&at, key()?.as_deref())?)),
            (Some(at), None) => self.connect(true, || {
                let udp = Udp::host(&at, key()?.as_deref())?;
                if !is_quiet {
                    _ = writeln!(std::io::stderr(), "hosting on {}", udp.address());
                }
                Ok(udp)
            }),
        }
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
    pub fn new(app: &App, arguments: &Arguments) -> Self {
        let protocol = app.protocol.clone().map(|it| it.game(&app.name, &app.version));
        let &Arguments { headless: is_headless, in_harness: is_quiet, .. } = arguments;
        let is_traced = arguments.trace.is_some();
        Self { protocol, is_traced, is_headless, is_quiet, ..Self::default() }
    }

    pub fn is_online(&self) -> bool {
        self.connection.is_some()
    }

    /// The time scale that the network needs, if the game is online.
    pub fn pace(&self) -> Option<f64> {
        self.connection.as_ref().map(|connection| connection.session.pace())
    }

    /// The last step's `sync` lines.
    pub fn take_hashes(&mut self) -> Vec<(u64, u64)> {
        std::mem::take(&mut self.hashes)
    }
}

impl Game {
    pub(super) fn receive_traffic(&mut self) -> Result {
        let Self { ctx: Context { net, journal, step, covered_input, .. }, stack, .. } = self;
        let Some(Connection { session, udp, .. }) = &mut net.connection else { return Ok(()) };
        let receive = || udp.as_mut().map(Udp::receive).unwrap_or_default();
        let arrived = journal.exchange(Kind::Network, receive)?;
        let top = stack.top();
        let (index, scene) = stack.shared_scene();
        session.begin_step(scene, step, &arrived)?;
        session.give_actions(covered_input);
        net.is_covered = index.is_some_and(|index| index != top);
        Ok(())
    }

    pub(super) fn send_traffic(&mut self) -> Result {
        let Self { ctx, stack, .. } = self;
        // What is sent is the input that the shared state saw.
        ctx.with_input_for(!ctx.net.is_covered, |Context { net, step, .. }| {
            let Some(Connection { session, udp, .. }) = &mut net.connection else { return Ok(()) };
            let traffic = session.end_step(stack.shared_scene().1, step)?;
            udp.iter_mut().for_each(|udp| udp.send(&traffic));
            net.hashes = session.hashes().into();

            let ended = net.connection.take_if(|it| it.is_leaving || it.session.is_over());
            ended.map_or(Ok(()), |ended| Ok(ended.session.leave(stack.shared_scene().1, step)?))
        })
    }
}
