//! The connection, and the time before a match.

use super::Online;
use super::entering::Setup;
use crate::driver::{Connector, Opened};
use crate::game::{LobbyStatus, Opening, Request, encode};
use crate::record::ENGINE_VERSION;
use crate::{Error, Result};
use bluetick_rollback::{Session, Terms};
use bluetick_transport::{News, Transport};
use std::time::Duration;

/// How long the lobby must be as it is before a match starts, so that the round trips are known.
const MEASURING: Duration = Duration::from_millis(400);

pub(super) struct Connection {
    pub session: Session,
    pub transport: Box<dyn Transport>,
    terms: Terms,
    /// Where others can join, if this machine hosts.
    pub place: String,
    /// How many players there are, and since when.
    roster: (usize, Duration),
    is_asked_to_start: bool,
}

fn session(hosts: bool, terms: &Terms) -> Session {
    if hosts { Session::host(terms.clone()) } else { Session::join(terms.clone()) }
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

    /// With no `hosts`, whoever came first to the room does.
    pub fn connect(&mut self, hosts: Option<bool>, address: &str, key: Option<&str>) -> Result {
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

        let (transport, place): (Box<dyn Transport>, _) = match &self.config.arguments.network {
            Some(network) if hosts.is_some() => {
                let end = if hosts == Some(true) { network.host() } else { network.join() };
                (Box::new(end), address.into())
            }
            Some(_) => return Err(Error::new("a simulated network has no rooms: host or join")),
            None => {
                let opening = match hosts {
                    Some(true) => Opening::Host,
                    Some(false) => Opening::JoinInBackground,
                    None => Opening::Meet,
                };
                let Opened { transport, place, .. } =
                    Connector::new(&self.config).open(opening, address, key)?;
                (transport, place)
            }
        };
        let (session, roster) = (session(hosts != Some(false), &terms), (0, Duration::ZERO));
        self.connection =
            Some(Connection { session, transport, terms, place, roster, is_asked_to_start: false });
        self.show_status();
        Ok(())
    }

    /// Fails if the lobby can no longer be reached.
    pub fn receive(&mut self) -> Result<(), String> {
        let Some(Connection { session, transport, terms, roster, is_asked_to_start, .. }) =
            &mut self.connection
        else {
            return Ok(());
        };
        let (traffic, now) = (transport.receive(), transport.now());
        match transport.take_news() {
            Some(News::NewHost { is_this_machine }) => {
                *session = self::session(is_this_machine, terms);
            }
            Some(News::Failed(why)) if session.timeline().is_none() => return Err(why),
            _ => {}
        }
        session.receive(now, &traffic);
        if session.timeline().is_some() {
            transport.keep_host();
            return Ok(());
        }
        let players = session.players();
        if roster.0 != players {
            *roster = (players, now);
        }
        *is_asked_to_start &= self.settings.players.contains(&players);
        let is_due = session.is_host() && (*is_asked_to_start || self.awaited == Some(players));
        if is_due && now >= roster.1 + MEASURING {
            transport.keep_host();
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
        Ok(())
    }

    pub fn send(&mut self) {
        if let Some(Connection { session, transport, .. }) = &mut self.connection {
            transport.send(&session.send());
        }
    }

    fn show_status(&self) {
        let Some(Connection { session, place, .. }) = &self.connection else { return };
        let address = session.is_host().then(|| place.clone());
        let players = session.players();
        let can_start = session.is_host() && self.settings.players.contains(&players);
        self.live.machine().lobby.replace(match players {
            0 => LobbyStatus::Joining,
            _ => LobbyStatus::Waiting { players, address, can_start },
        });
    }
}
