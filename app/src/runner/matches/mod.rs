//! Rollback matches. Each is a game of its own, which takes the place of the one that asked for it.

mod entering;
mod flags;
mod lobby;
mod waiting;

use super::{Host, Runner};
use crate::config::{Rollback, RunConfig};
use crate::driver::{Finish, Live, Match};
use crate::game::{Effects, Entry, HostEvent, LobbyStatus, Mode, Request, StepInput};
use crate::{Error, Result};
use bluetick_input::{Change, Script};
use bluetick_rollback::{Ending, Event};
use bluetick_transport::Closure;
use entering::Outer;
use lobby::Connection;
use std::time::Duration;

/// How long a match that is over waits for the others to have all that they need.
const LINGER: Duration = Duration::from_secs(3);

/// It is empty in a game with no [`Rollback`], and in a replay.
#[derive(Default)]
pub(super) struct Matches(Option<Box<Online>>);

struct Online {
    /// As a match has it.
    config: RunConfig,
    settings: Rollback,
    /// A match's first state, before its `init`.
    first: Option<Entry>,
    live: Live,
    /// If the command line asked for the match, which is then the whole run: its script.
    from_flags: Option<Option<Script>>,
    /// How many a host starts with as soon as they are there.
    awaited: Option<usize>,
    local_players: usize,
    start_value: Option<Vec<u8>>,
    started: u64,
    connection: Option<Connection>,
    playing: Option<Playing>,
    /// What the devices did during the last match, for the game that it interrupted.
    missed: Vec<Change>,
}

struct Playing {
    driver: Match,
    outer: Outer,
    /// When its last tick was confirmed.
    finished_at: Option<Duration>,
}

/// What is to become of the run when a match or a lobby ends.
enum Exit {
    Back,
    Quit,
    Cut(Ending),
    Unreachable(String),
}

impl Matches {
    /// The built-in state that waits for a match is no part of the run.
    pub fn is_traced(&self) -> bool {
        self.0.as_ref().is_none_or(|online| online.from_flags.is_none())
    }

    /// Whether the last turn took no step.
    pub fn is_waiting(&self) -> bool {
        self.0
            .as_ref()
            .and_then(|it| it.playing.as_ref())
            .is_some_and(|it| it.driver.status.is_waiting)
    }

    pub fn pace(&self) -> Option<f64> {
        Some(self.0.as_ref()?.connection.as_ref()?.session.pace())
    }

    pub fn take_requests(&mut self, effects: &mut Effects) {
        let requests = std::mem::take(&mut effects.requests);
        match &mut self.0 {
            Some(online) if online.playing.is_some() => {}
            Some(online) => requests.into_iter().for_each(|request| online.carry_out(request)),
            None if requests.iter().any(|it| matches!(it, Request::Connect { .. })) => {
                log::warn!("the game cannot go online: give it App::rollback");
            }
            None => {}
        }
    }

    pub fn catch_up(&mut self, input: &mut StepInput) {
        if let Some(online) = &mut self.0 {
            input.changes.splice(..0, online.missed.drain(..));
        }
    }
}

impl Runner {
    /// How fast steps are to come, if other machines set that.
    pub fn network_pace(&self) -> Option<f64> {
        self.matches.pace()
    }

    /// Whether this machine hosts, or has been let in.
    pub fn is_in_lobby(&self) -> bool {
        self.matches
            .0
            .as_ref()
            .and_then(|it| it.connection.as_ref())
            .is_some_and(|it| it.session.players() > 0)
    }

    /// Hears the network and, in a match, takes the loop's turn. It gives `None` if that is left to
    /// the game's own driver.
    pub(super) fn step_match(&mut self, host: &mut dyn Host) -> Result<Option<Mode>> {
        let Some(mut online) = self.matches.0.take_if(|it| it.connection.is_some()) else {
            return Ok(None);
        };
        let outcome = self.take_turn(&mut online, host);
        self.matches.0 = Some(online);
        self.set_time_scale()?;
        outcome
    }

    fn take_turn(&mut self, online: &mut Online, host: &mut dyn Host) -> Result<Option<Mode>> {
        let mut exit = self.hear(online, host)?;
        let mut mode = online.playing.is_some().then_some(Mode::Rerun);
        if let Online { playing: Some(playing), connection: Some(connection), .. } = online {
            let (has_stepped, own_exit) = self.play(playing, connection, host)?;
            // A host that leaves once the match is over has cut nothing short.
            let is_over = playing.driver.finish.is_some()
                && matches!(exit, Some(Exit::Cut(Ending::Closed(_))));
            exit = if is_over { Some(Exit::Back) } else { exit.or(own_exit) };
            mode = Some(if has_stepped { Mode::Live } else { Mode::Rerun });
        }
        online.send();
        exit.map_or(Ok(()), |exit| self.end_match(online, exit))?;
        Ok(mode.or(self.has_quit.then_some(Mode::Rerun)))
    }

    fn hear(&mut self, online: &mut Online, host: &mut dyn Host) -> Result<Option<Exit>> {
        if let Err(why) = online.receive() {
            return Ok(Some(Exit::Unreachable(why)));
        }
        while let Some(event) = online.connection.as_mut().and_then(|it| it.session.next_event()) {
            match (event, &mut online.playing, &mut online.connection) {
                (Event::Started(start), ..) => self.enter_match(online, &start, host)?,
                (Event::Refused(why), ..) => log::warn!("a machine was refused: {why}"),
                (Event::Ended(ending), ..) => return Ok(Some(Exit::Cut(ending))),
                (Event::Describe(tick), Some(playing), Some(connection)) => {
                    connection
                        .session
                        .describe(playing.driver.describe(&mut self.game, tick.into()));
                }
                (Event::Differs { tick, player, details }, Some(playing), Some(connection)) => {
                    let message = playing.driver.explain_desync(
                        &mut self.game,
                        tick.into(),
                        player,
                        &details,
                    );
                    connection.session.end_in_desync(message);
                    playing.driver.stop();
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Says whether it took a new step.
    fn play(
        &mut self,
        playing: &mut Playing,
        connection: &mut Connection,
        host: &mut dyn Host,
    ) -> Result<(bool, Option<Exit>)> {
        let began = host.now();
        host.poll(&mut |event| self.pending.devices.push(event));
        let is_closed = self.pending.events.contains(&HostEvent::Close);
        self.pending.events.drain(..).for_each(|event| playing.outer.keep(event));

        let turn =
            playing.driver.turn(&mut self.game, &mut connection.session, &mut self.pending)?;
        if let Some(trace) = &mut self.outputs.trace {
            turn.rollback.map_or(Ok(()), |(tick, depth)| trace.rollback(tick, depth))?;
            turn.stepped.map_or(Ok(()), |tick| trace.step(tick, began, self.game.devices()))?;
            turn.confirmed.iter().try_for_each(|&(tick, checksum)| trace.sync(tick, checksum))?;
        }
        self.last_step_ended = host.now();
        if turn.stepped.is_some() {
            self.stats.record_step(began, self.last_step_ended - began);
        }
        turn.effects.into_iter().try_for_each(|effects| self.carry_out(effects, host))?;

        let now = connection.transport.now();
        let is_done = playing.driver.finish.is_some()
            && (now >= *playing.finished_at.get_or_insert(now) + LINGER
                || connection.session.is_settled());
        let exit = (is_closed || self.has_quit).then_some(Exit::Quit);
        Ok((turn.stepped.is_some(), exit.or((is_done || turn.leaves).then_some(Exit::Back))))
    }

    fn end_match(&mut self, online: &mut Online, mut exit: Exit) -> Result {
        online.connection = None;
        let mut note = String::new();
        if let Some(Playing { mut driver, outer, .. }) = online.playing.take() {
            if matches!(exit, Exit::Cut(Ending::Desync(_))) {
                note = online.leave_recording(&mut driver);
            }
            driver.end(&mut self.game)?;
            match (driver.finish, &exit) {
                (Some(Finish::Failed(error)), _) => return Err(error),
                (Some(Finish::Quit), Exit::Back) => exit = Exit::Quit,
                _ => {}
            }
            if online.from_flags.is_none() && !matches!(exit, Exit::Quit) {
                online.missed = self.return_to(outer);
            }
        }
        let why = match &exit {
            Exit::Cut(ending) => Some(format!("{ending}{note}")),
            Exit::Unreachable(why) => Some(why.clone()),
            Exit::Back | Exit::Quit => None,
        };
        online
            .live
            .machine()
            .lobby
            .replace(why.clone().map_or(LobbyStatus::Offline, LobbyStatus::Failed));
        self.has_quit |= online.from_flags.is_some() || matches!(exit, Exit::Quit);
        match (why.filter(|_| online.from_flags.is_some()), exit) {
            (Some(why), Exit::Cut(Ending::Closed(Closure::Ended))) => log::warn!("{why}"),
            (Some(why), _) => return Err(Error::new(why)),
            (None, _) => {}
        }
        Ok(())
    }

    /// The run is over, so this machine leaves any match that it is in.
    pub(super) fn finish_match(&mut self) -> Result {
        let Some(mut online) = self.matches.0.take() else { return Ok(()) };
        online.playing.as_mut().map_or(Ok(()), |playing| playing.driver.end(&mut self.game))
    }
}
