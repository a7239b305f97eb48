//! One client, as the host knows it.

use super::MOST_LAG;
use crate::connection::{Connection, PATIENCE};
use crate::session::{Common, MAX_ASSETS, MAX_NAME};
use crate::stream::Stream;
use crate::wire::{CHECKSUMS, Message, Packet, VERSION, tame};
use crate::{Terms, Timeline};
use bluetick_transport::Traffic;
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

/// A member may run this many times too slowly, and stay.
const SLOWEST: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    New,
    Member,
    /// It is being sent its last message.
    Closing,
}

#[derive(Debug)]
pub(super) struct Guest {
    pub connection: Connection,
    pub stage: Stage,
    /// Until the match begins, only their number counts.
    pub seats: Range<usize>,
    pub is_welcomed: bool,
    /// How long it has been new or closing or, as a member, has kept the match waiting.
    pub waited: Duration,
    /// How many ticks had been confirmed when that was last counted.
    confirmed: u32,
    pub checksums: Stream,
    /// How many of those agree with the host's.
    pub compared: u32,
    /// Those that the host has yet to read itself.
    assets: BTreeMap<String, u32>,
}

impl Guest {
    pub fn new(number: u64) -> Self {
        Self {
            connection: Connection::new(number),
            stage: Stage::New,
            seats: 0..0,
            is_welcomed: false,
            waited: Duration::ZERO,
            confirmed: 0,
            checksums: Stream::default(),
            compared: 0,
            assets: BTreeMap::new(),
        }
    }

    pub fn close(&mut self) {
        if std::mem::replace(&mut self.stage, Stage::Closing) != Stage::Closing {
            self.waited = Duration::ZERO;
        }
    }

    pub fn pass(&mut self, common: &Common, steps: f64, time: Duration) {
        self.connection.pass(steps, time);
        let is_awaited = |timeline: &Timeline| {
            let own = timeline.seats[self.seats.clone()].iter().map(|seat| seat.inputs.len());
            own.min() == Some(timeline.confirmed()) && !timeline.can_advance()
        };
        let waits = self.stage != Stage::Member || common.timeline.as_ref().is_some_and(is_awaited);
        self.waited = if waits { self.waited + time } else { Duration::ZERO };
        // A machine that is only slow keeps the others at the limit of prediction too.
        let confirmed = common.timeline.as_ref().map_or(0, Timeline::confirmed);
        let progress = confirmed - std::mem::replace(&mut self.confirmed, confirmed);
        if self.stage == Stage::Member {
            self.waited = self.waited.saturating_sub(common.terms.step * progress * SLOWEST);
        }
    }

    /// Why a member is to be put out, if it is.
    pub fn fault(&mut self, common: &Common) -> Option<String> {
        if self.stage != Stage::Member {
            return None;
        }
        let is_known = |name: &String, _: &mut u32| common.assets.contains_key(name);
        let mut known = self.assets.extract_if(.., is_known);
        if let Some((name, _)) = known.find(|(name, hash)| common.assets[name] != *hash) {
            return Some(format!("its asset {name:?} differs from the host's"));
        }
        drop(known);
        let lags = common.timeline.as_ref().is_some_and(|timeline| {
            let lag = |seat: usize| {
                timeline.seats[seat].inputs.len() - self.connection.acknowledged[seat]
            };
            let unchecked = timeline.confirmed().saturating_sub(self.checksums.len());
            timeline
                .seats_outside(&self.seats)
                .map(lag)
                .chain([unchecked])
                .any(|lag| lag > MOST_LAG)
        });
        if self.connection.is_faulty || lags {
            return Some("it sent something that cannot be used".into());
        }
        (self.connection.silence.max(self.waited) > PATIENCE)
            .then(|| "it kept the others waiting".into())
    }

    /// `players` is how many are in the lobby. It fails with the reason to refuse this machine.
    pub fn take_message(
        &mut self,
        common: &Common,
        players: usize,
        message: Message,
    ) -> Result<(), String> {
        match (self.stage, message) {
            (Stage::New, Message::Hello { protocol, game, version, step_nanos, players: own }) => {
                let Terms { game: our_game, version: our_version, step, most_players, .. } =
                    &common.terms;
                let [game, version] = [game, version].map(|text| tame(&text, MAX_NAME));
                let rate = |step: Duration| (1000.0 / step.as_secs_f64()).round() / 1000.0;
                let (their_step, own) = (Duration::from_nanos(step_nanos), usize::from(own));
                return Err(if protocol != VERSION {
                    format!("it speaks version {protocol} of the protocol, and the host {VERSION}")
                } else if game != tame(our_game, MAX_NAME) {
                    format!("it plays {game:?}, and the host {our_game:?}")
                } else if version != tame(our_version, MAX_NAME) {
                    format!("it has version {version:?}, and the host {our_version:?}")
                } else if their_step != *step {
                    format!(
                        "it takes {} steps a second, and the host {}",
                        rate(their_step),
                        rate(*step)
                    )
                } else if common.timeline.is_some() {
                    "the match has begun".into()
                } else if own == 0 || players + own > *most_players {
                    format!("it brings {own}, and {players} of the {most_players} seats are taken")
                } else {
                    (self.stage, self.seats) = (Stage::Member, 0..own);
                    return Ok(());
                });
            }
            (Stage::Member, Message::Asset(name, hash)) if self.assets.len() < MAX_ASSETS => {
                self.assets.insert(tame(&name, MAX_NAME), hash);
            }
            (Stage::Closing, _) | (Stage::Member, Message::Details(_)) => {}
            _ => return Err("it sent something that cannot be used".into()),
        }
        Ok(())
    }

    pub fn take_streams(&mut self, common: &mut Common, packet: &Packet) {
        let Some(timeline) = common.timeline.as_mut().filter(|_| self.stage == Stage::Member)
        else {
            return;
        };
        let sent = timeline
            .seats_outside(&self.seats)
            .map(|seat| (seat, timeline.seats[seat].inputs.len()));
        self.connection.acknowledge(packet, sent);
        for run in &packet.runs {
            let horizon = timeline.horizon();
            let stream = match run.stream.into() {
                CHECKSUMS => &mut self.checksums,
                seat if self.seats.contains(&seat) => &mut timeline.seats[seat].inputs,
                _ => continue,
            };
            stream.decode(run.from, run.bytes, horizon);
        }
    }

    /// The first tick whose checksum differs from the host's.
    pub fn compare(&mut self, hosts: &Stream) -> Option<u32> {
        while let Some((theirs, ours)) =
            self.checksums.get(self.compared).zip(hosts.get(self.compared))
        {
            if theirs != ours {
                return Some(self.compared);
            }
            self.compared += 1;
        }
        self.checksums.forget_before(self.compared);
        None
    }

    pub fn write(&mut self, common: &Common, traffic: &mut Vec<Traffic>) {
        let now = common.now.unwrap_or_default();
        let Some(timeline) = common.timeline.as_ref().filter(|_| self.stage == Stage::Member)
        else {
            return self.connection.write(now, Default::default(), std::iter::empty(), traffic);
        };
        let own = timeline.seats[self.seats.clone()].iter().map(|seat| seat.inputs.len());
        let heard = own.chain([self.checksums.len()]).collect();
        let streams =
            timeline.seats_outside(&self.seats).map(|seat| (seat, &timeline.seats[seat].inputs));
        self.connection.write(now, (Some(timeline.next()), heard), streams, traffic);
    }
}
