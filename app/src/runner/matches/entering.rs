//! Putting a match in the place of the game, and the game back.

use super::{Online, Playing};
use crate::config::Rollback;
use crate::driver::{Driver, Match};
use crate::game::{Entry, Game, HostEvent, MatchState, MatchStatus, Seating, decode};
use crate::record::Start;
use crate::runner::{Host, Runner};
use crate::{Error, Result};
use bluetick_audio::{Bus, SavedAudio, SoundBank};
use bluetick_input::Change;
use bluetick_scene::{Services, Step};
use serde::{Deserialize, Serialize};
use std::mem::{discriminant, replace, swap};
use std::path::PathBuf;

/// What the host tells every machine to start from.
#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    pub seed: u64,
    pub flags: Vec<(String, String)>,
    pub value: Option<Vec<u8>>,
}

/// The game that a match has interrupted.
pub(super) struct Outer {
    game: Game,
    last_tick: u64,
    /// The match has its connection to the mixer.
    audio: (SavedAudio, SoundBank),
    /// The latest of each kind that it has missed.
    events: Vec<HostEvent>,
}

impl Outer {
    pub fn keep(&mut self, event: HostEvent) {
        self.events.retain(|old| discriminant(old) != discriminant(&event));
        self.events.push(event);
    }
}

impl Online {
    /// From a menu, the run's own recording holds the menus, and the last match is beside it.
    fn recording_path(&self) -> Option<PathBuf> {
        let arguments = &self.config.arguments;
        let path = arguments.record.clone().filter(|_| !arguments.is_record_optional)?;
        Some(if self.from_flags.is_some() { path } else { path.with_extension("match.btr") })
    }

    /// Makes sure that a match which has split is on disk, and says where as the end of a sentence.
    pub fn leave_recording(&self, driver: &mut Match) -> String {
        let (player, stamp) = (driver.status.local_players.start, web_time::SystemTime::now());
        let stamp = stamp.duration_since(web_time::UNIX_EPOCH).unwrap_or_default().as_nanos();
        let spare = || std::env::temp_dir().join(format!("desync-{stamp:x}-player-{player}.btr"));
        let outcome =
            if driver.log.path().is_some() { Ok(()) } else { driver.log.record_to(&spare()) };
        match (outcome, driver.log.path()) {
            (Err(error), _) => format!("; {error}"),
            (_, path) => {
                path.map_or(String::new(), |it| format!("; the recording is {}", it.display()))
            }
        }
    }

    /// Sets this machine's flags to the host's.
    fn agree(&mut self, start: &bluetick_rollback::Start) -> Result<Start> {
        let Setup { seed, flags, value } = decode(&start.setup)?;
        let own = &mut self.config.arguments.flags;
        for (name, text) in &flags {
            let unknown =
                || Error::new(format!("the host has a flag {name:?} that this game lacks"));
            own.find(name).ok_or_else(unknown)?.check(text)?;
        }
        own.given.clone_from(&flags);
        let app = &self.config.app;
        Ok(Start {
            game: app.name.clone(),
            game_version: app.version.clone(),
            seed,
            rate: self.config.clock.rate(),
            screen: self.config.default_screen(),
            flags,
            max_texture_size: None,
            resumed: 0,
            seating: Some(Seating { players: start.players, value }),
        })
    }

    fn first_step(&self, start: &Start, host: &dyn Host) -> Step {
        let (mut step, arguments) = (Step::new(start.seed), &self.config.arguments);
        step.set_screen(start.screen.with_resolution(self.config.app.resolution));
        step.assets_mut().set_max_texture_size(host.max_texture_size());
        if arguments.in_harness || arguments.ticks.is_some() || arguments.record.is_some() {
            step.start_checksum();
        }
        step.start_state_checksum();
        step.assets_mut().start_logging_reads();
        step.start_smoothing();
        step
    }
}

impl Runner {
    pub(super) fn enter_match(
        &mut self,
        online: &mut Online,
        agreed: &bluetick_rollback::Start,
        host: &mut dyn Host,
    ) -> Result {
        let start = online.agree(agreed)?;
        let status = MatchStatus {
            local_players: agreed.own.clone(),
            confirmed: 0,
            input_delay: agreed.delay,
            ..MatchStatus::of_replay(agreed.players)
        };
        let mut step = online.first_step(&start, host);
        step.set_data(status.clone());
        let audio = step.audio_mut();
        swap(audio, self.game.audio_mut());
        let volumes =
            [audio.master_volume(), audio.bus_volume(Bus::MUSIC), audio.bus_volume(Bus::EFFECTS)];
        let saved_audio = (audio.save(), audio.loaded().clone());
        audio.restore(&self.game.audio_mut().save());
        audio.set_loaded(&SoundBank::default());
        audio.set_overlay(None);

        let first = online.first.as_ref().map(Entry::try_clone).transpose()?;
        let first = first
            .or_else(|| Rollback::first_entry(&online.settings))
            .expect("it was checked on connecting");
        let live = online.live.sibling(online.from_flags.clone().flatten());
        let seating = start.seating.clone().expect("a match has one");
        let state = MatchState::new(seating, Some(self.game.context().input().clone()));
        let (mut game, mut effects) =
            Game::start(&online.config, step, live.outside(), first, state)?;
        game.inherit(&self.game, volumes);
        online.live.finish_step(&game, &mut effects)?;

        let last_tick = online.config.arguments.ticks.filter(|_| online.from_flags.is_some());
        let (path, last_tick) = (online.recording_path(), last_tick.unwrap_or(u64::MAX));
        let session = &mut online.connection.as_mut().expect("a match starts on one").session;
        let driver = Match::new(live, (start, status), (path.as_deref(), last_tick), session)?;
        let outer = Outer {
            game: replace(&mut self.game, game),
            last_tick: replace(&mut self.last_tick, u64::MAX),
            audio: saved_audio,
            events: Vec::new(),
        };
        online.playing = Some(Playing { driver, outer, finished_at: None });
        online.started += 1;
        effects.reset_elapsed_time = true;
        self.carry_out(effects, host)
    }

    /// Gives what the devices have done meanwhile.
    pub(super) fn return_to(&mut self, outer: Outer) -> Vec<Change> {
        let mut finished = replace(&mut self.game, outer.game);
        let audio = self.game.audio_mut();
        swap(audio, finished.audio_mut());
        audio.restore(&outer.audio.0);
        audio.set_loaded(&outer.audio.1);
        audio.set_overlay(None);
        self.last_tick = outer.last_tick;
        self.pending.events.splice(..0, outer.events);
        self.game.context().input().changes_to(finished.devices()).into_iter().collect()
    }
}
