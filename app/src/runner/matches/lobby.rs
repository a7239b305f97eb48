//! The connection, and the time before a match.

use super::Online;
use super::entering::Setup;
use crate::game::{LobbyStatus, Request, encode};
use crate::record::ENGINE_VERSION;
use crate::{Error, Result};
use bluetick_rollback::{Session, Terms};
use bluetick_transport::{Transport, Udp};
use std::time::Duration;

/// How long the lobby must be as it is before a match starts, so that the round trips are known.
const MEASURING: Duration = Duration::from_millis(400);

pub(super) struct Connection {
    pub session: Session,
    pub transport: Box<dyn Transport>,
    /// On the host, what it has bound.
    pub address: Option<String>,
    /// How many players there are, and since when.
    roster: (usize, Duration),
    is_asked_to_start: bool,
}

impl Online {
    pub fn carry_out(&mut self, request: Request) {
        match request {
            Request::Connect { hosts, address, key } => {
                if let Err(error) = self.connect(hosts, &address, key.as_deref()) {
                    self.live.machine().lobby.replace(LobbyStatus::Failed(error.to_string()));
                }
            }
            Request::SetLocalPlayers(players) => self.local_players = players,
            Request::SetStartValue(value) => self.start_value = Some(value),
            Request::Start => self.connection.iter_mut().for_each(|it| it.is_asked_to_start = true),
            Request::Leave => {
                self.connection = None;
                self.live.machine().lobby.take();
            }
        }
    }

    pub fn connect(&mut self, hosts: bool, address: &str, key: Option<&str>) -> Result {
        self.connection = None;
        let (app, most) = (&self.config.app, self.awaited.unwrap_or(*self.settings.players.end()));
        if !(1..=most).contains(&self.local_players) {
            let players = self.local_players;
            return Err(Error::new(format!(
                "{players} cannot play at one machine: use 1 to {most}"
            )));
        } else if self.first.is_none() && self.settings.first.is_none() {
            return Err(Error::new(
                "a match's first state must implement State::save, or be named with Rollback::starts_with",
            ));
        }
        let version = format!("{} on Bluetick {ENGINE_VERSION}", app.version);
        let mut terms =
            Terms::new(&app.name, version.trim_start(), self.config.clock.rate().duration_of(1));
        (terms.own_players, terms.most_players) = (self.local_players, most);

        let (transport, bound): (Box<dyn Transport>, _) = match &self.config.arguments.network {
            Some(network) => {
                (Box::new(if hosts { network.host() } else { network.join() }), address.into())
            }
            None if cfg!(target_family = "wasm") => {
                return Err(Error::new("a page cannot play online, since a browser has no UDP"));
            }
            None => {
                let udp = if hosts {
                    Udp::host(address, key)?
                } else {
                    Udp::join_in_background(address, key)?
                };
                let bound = udp.address().to_string();
                (Box::new(udp), bound)
            }
        };
        let session = if hosts { Session::host(terms) } else { Session::join(terms) };
        let (address, roster) = (hosts.then_some(bound), (0, Duration::ZERO));
        self.connection =
            Some(Connection { session, transport, address, roster, is_asked_to_start: false });
        self.show_status();
        Ok(())
    }

    pub fn receive(&mut self) {
        let Some(Connection { session, transport, roster, is_asked_to_start, .. }) =
            &mut self.connection
        else {
            return;
        };
        let (traffic, now) = (transport.receive(), transport.now());
        session.receive(now, &traffic);
        if session.timeline().is_some() {
            return;
        }
        let players = session.players();
        if roster.0 != players {
            *roster = (players, now);
        }
        *is_asked_to_start &= self.settings.players.contains(&players);
        if (*is_asked_to_start || self.awaited == Some(players)) && now >= roster.1 + MEASURING {
            let setup = Setup {
                seed: self.config.seed.wrapping_add(self.started),
                flags: self.config.arguments.flags.given.clone(),
                value: self.start_value.clone(),
            };
            session.start(
                encode(&setup).unwrap_or_default(),
                self.settings.delay,
                self.settings.prediction,
            );
        }
        self.show_status();
    }

    pub fn send(&mut self) {
        if let Some(Connection { session, transport, .. }) = &mut self.connection {
            transport.send(&session.send());
        }
    }

    fn show_status(&self) {
        let Some(Connection { session, address, .. }) = &self.connection else { return };
        let players = session.players();
        let can_start = session.is_host() && self.settings.players.contains(&players);
        self.live.machine().lobby.replace(match players {
            0 => LobbyStatus::Joining,
            _ => LobbyStatus::Waiting { players, address: address.clone(), can_start },
        });
    }
}
