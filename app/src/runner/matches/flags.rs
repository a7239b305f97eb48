//! Setting up for matches as the run starts, and the flags that ask for one.

use super::waiting::Waiting;
use super::{Matches, Online};
use crate::config::{App, Rollback, RunConfig};
use crate::driver::{Live, read_key};
use crate::game::{Entry, MatchState};
use crate::record::Start;
use crate::{Error, Result, State};
use bluetick_input::Script;
use std::io::Write;
use std::path::Path;

impl Rollback {
    /// Names the state that a match begins with, for a game that begins with a menu. Otherwise it is
    /// the game's first.
    pub fn starts_with<S: State + Default>(self) -> Self {
        Self { first: Some(|| Box::new(Entry::new(S::default()))), ..self }
    }

    pub(super) fn first_entry(&self) -> Option<Entry> {
        self.first?().downcast().ok().map(|entry| *entry)
    }
}

impl Matches {
    /// If the flags ask for a match, this starts to connect. The match then has the run's script,
    /// recording and number of ticks, and the game is a state that waits for it.
    pub fn new(
        config: &mut RunConfig,
        first: &mut Entry,
        script: &mut Option<Script>,
        live: &Live,
    ) -> Result<Self> {
        let (Some(settings), None) = (config.app.rollback.clone(), &config.arguments.replay) else {
            return Ok(Self::default());
        };
        settings.check()?;
        #[cfg(feature = "net")]
        if config.app.protocol.is_some() {
            return Err(Error::new("a game can have App::online or App::rollback, not both"));
        }
        let flags = config.arguments.flags.clone();
        let number = |name| flags.get(name).and_then(|it| it.parse::<usize>().ok());
        let mut online = Online {
            config: config.clone(),
            first: first.try_clone().ok().filter(|_| settings.first.is_none()),
            settings,
            live: live.sibling(None),
            from_flags: None,
            awaited: None,
            local_players: number("local-players").unwrap_or(1),
            start_value: None,
            started: 0,
            connection: None,
            playing: None,
            missed: Vec::new(),
        };
        online
            .config
            .arguments
            .flags
            .given
            .retain(|(name, _)| !App::MATCH_FLAGS.contains(&name.as_str()));

        let room = config.arguments.room.clone();
        let (hosts, address) = match (flags.get("host"), flags.get("join"), room.as_deref()) {
            (Some(_), Some(_), _) => return Err(Error::usage("give --host or --join, not both")),
            (None, _, None) if flags.get("players").is_some() => {
                return Err(Error::usage("--players needs --host or --room"));
            }
            (None, None, None) if flags.get("key-file").is_some() => {
                return Err(Error::usage("--key-file needs --host, --join or --room"));
            }
            (None, None, None) => return Ok(Self(Some(online.into()))),
            (Some(address), None, _) => (Some(true), address),
            (None, Some(address), _) => (Some(false), address),
            (None, None, Some(room)) => (None, room),
        };
        let (arguments, range) = (&mut config.arguments, online.settings.players.clone());
        if arguments.resume.is_some() || arguments.write_script.is_some() {
            return Err(Error::usage("a match cannot have --resume or --write-script"));
        }
        online.awaited =
            (hosts != Some(false)).then(|| number("players").unwrap_or(*range.start()));
        if let Some(players) = online.awaited.filter(|players| !range.contains(players)) {
            let (least, most) = range.into_inner();
            return Err(Error::usage(format!(
                "--players cannot be {players}: this game has {least} to {most}"
            )));
        }
        let key = flags.get("key-file").map(|path| read_key(Path::new(path))).transpose()?;
        online.connect(hosts, address, key.as_deref())?;
        if let Some(it) = online.connection.as_ref().filter(|_| !arguments.in_harness) {
            match hosts {
                Some(true) => _ = writeln!(std::io::stderr(), "hosting on {}", it.place),
                None => _ = writeln!(std::io::stderr(), "waiting in {}", it.place),
                Some(false) => {}
            }
        }
        (arguments.record, arguments.ticks, online.from_flags) = (None, None, Some(script.take()));
        *first = Entry::new(Waiting::new(online.awaited));
        Ok(Self(Some(online.into())))
    }

    /// The state that a recording begins with, and its match if it is of one.
    pub fn for_recording(
        config: &RunConfig,
        start: &Start,
        first: Entry,
    ) -> Result<(Entry, MatchState)> {
        let Some(seating) = start.seating.clone() else {
            return Ok((first, MatchState::default()));
        };
        if config.arguments.replay.is_none() {
            return Err(Error::usage(
                "the recording is of a match, which cannot be resumed: use --replay",
            ));
        }
        let named = config.app.rollback.as_ref().and_then(Rollback::first_entry);
        Ok((named.unwrap_or(first), MatchState::new(seating, None)))
    }
}
