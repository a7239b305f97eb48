//! A client's end: it sends its players' inputs and its checksums, and keeps level with the host.

use crate::connection::{Connection, PATIENCE};
use crate::session::Common;
use crate::wire::{CHECKSUMS, Message, Packet, VERSION, tame};
use crate::{Ending, Event, Terms};
use bluetick_transport::{Closure, Traffic};
use std::time::Duration;

/// How much faster it runs for each tick that it is behind, and at most.
const GAIN: f64 = 0.02;
const MOST_CHANGE: f64 = 0.1;
const MOST_TEXT: usize = 1000;

#[derive(Debug)]
pub(crate) struct Client {
    connection: Connection,
    pub players: usize,
    /// How many ticks ahead of the host it is, smoothed.
    lead: f64,
    /// The host ends a match once it has nothing more to ask, so a question is kept to one.
    was_asked: bool,
    is_over: bool,
}

impl Client {
    pub fn new(terms: &Terms) -> Self {
        let mut connection = Connection::new(0);
        connection.mail.post(&Message::Hello {
            protocol: VERSION,
            game: terms.game.clone(),
            version: terms.version.clone(),
            step_nanos: terms.step.as_nanos() as u64,
            players: terms.own_players as u8,
        });
        Self { connection, players: 0, lead: 0.0, was_asked: false, is_over: false }
    }

    pub fn post(&mut self, message: &Message) {
        self.connection.mail.post(message);
    }

    pub fn round_trip(&self) -> Duration {
        self.connection.round_trip.unwrap_or_default()
    }

    pub fn pace(&self) -> f64 {
        1.0 - (GAIN * self.lead).clamp(-MOST_CHANGE, MOST_CHANGE)
    }

    pub fn is_settled(&self, common: &Common) -> bool {
        self.is_over || self.connection.acknowledged[CHECKSUMS] == common.checksums.len()
    }

    pub fn receive(
        &mut self,
        common: &mut Common,
        (steps, waited): (f64, Duration),
        traffic: &[Traffic],
    ) {
        self.connection.pass(steps, waited);
        let (now, mut messages) = (common.now.unwrap_or_default(), Vec::new());
        for traffic in traffic {
            match traffic {
                Traffic::Packet(..) if self.is_over => {}
                Traffic::Packet(_, bytes) => {
                    let packet = self.connection.read(bytes, now, &mut messages);
                    messages.drain(..).for_each(|message| self.take_message(common, message));
                    packet.inspect(|packet| self.take_streams(common, packet));
                }
                Traffic::Closed(_, closure) => self.end(common, Ending::Closed(closure.clone())),
            }
        }
        if let Some((timeline, tick)) =
            common.timeline.as_ref().zip(self.connection.their_tick.take())
        {
            let since = (self.round_trip() / 2).div_duration_f64(common.terms.step);
            let lead = f64::from(timeline.next()) - f64::from(tick) - since;
            self.lead += (lead.clamp(-20.0, 20.0) - self.lead) / 10.0;
        }
        if self.connection.is_faulty {
            let why = "it sent something that cannot be used".into();
            self.end(common, Ending::Closed(Closure::Fault(why)));
        } else if self.connection.silence > PATIENCE {
            let has_answered = self.players > 0;
            self.end(
                common,
                Ending::Closed(if has_answered { Closure::TimedOut } else { Closure::NoAnswer }),
            );
        }
    }

    fn take_message(&mut self, common: &mut Common, message: Message) {
        match (message, &mut common.timeline) {
            (Message::Refused(why), _) => self.end(common, Ending::Refused(tame(&why, MOST_TEXT))),
            (Message::Desync(why), _) => self.end(common, Ending::Desync(tame(&why, MOST_TEXT))),
            (Message::Roster(players), None) => self.players = players.into(),
            (Message::Start(start), None) if start.is_valid(common.terms.own_players) => {
                self.players = start.players;
                common.begin(start);
            }
            (Message::Left { seats, tick }, Some(timeline)) if tick >= timeline.confirmed() => {
                for seat in timeline
                    .seats_outside(&timeline.own)
                    .filter(|&seat| seats.contains(&(seat as u8)))
                {
                    timeline.seats[seat].left_at.get_or_insert(tick);
                }
            }
            (Message::Describe(tick), Some(_)) => {
                let is_first = !std::mem::replace(&mut self.was_asked, true);
                common.events.extend(is_first.then_some(Event::Describe(tick)));
            }
            _ => self.connection.is_faulty = true,
        }
    }

    fn take_streams(&mut self, common: &mut Common, packet: &Packet) {
        let Some(timeline) = &mut common.timeline else { return };
        let own = timeline.own.clone().map(|seat| (seat, timeline.seats[seat].inputs.len()));
        self.connection.acknowledge(packet, own.chain([(CHECKSUMS, common.checksums.len())]));
        for run in &packet.runs {
            if let Some(seat) =
                timeline.seats_outside(&timeline.own).find(|&seat| seat == usize::from(run.stream))
            {
                let horizon = timeline.horizon();
                timeline.seats[seat].inputs.decode(run.from, run.bytes, horizon);
            }
        }
    }

    pub fn send(&mut self, common: &mut Common) -> Vec<Traffic> {
        let (now, mut traffic) = (common.now.unwrap_or_default(), Vec::new());
        let Some(timeline) = &mut common.timeline else {
            self.connection.write(now, Default::default(), std::iter::empty(), &mut traffic);
            return traffic;
        };
        let (acknowledged, confirmed) = (self.connection.acknowledged, timeline.confirmed());
        for (number, seat) in timeline.seats.iter_mut().enumerate() {
            let needed =
                if timeline.own.contains(&number) { acknowledged[number] } else { confirmed };
            seat.inputs.forget_before(needed.min(confirmed));
        }
        common.checksums.forget_before(acknowledged[CHECKSUMS]);
        // A host that takes nothing must not make this machine keep it all.
        let sent = timeline.own.clone().chain([CHECKSUMS]);
        self.connection.is_faulty |= sent
            .clone()
            .any(|it| confirmed.saturating_sub(acknowledged[it]) > crate::host::MOST_LAG);

        let heard = timeline
            .seats_outside(&timeline.own)
            .map(|seat| timeline.seats[seat].inputs.len())
            .collect();
        let streams = sent
            .map(|it| (it, timeline.seats.get(it).map_or(&common.checksums, |seat| &seat.inputs)));
        self.connection.write(now, (Some(timeline.next()), heard), streams, &mut traffic);
        traffic
    }

    fn end(&mut self, common: &mut Common, ending: Ending) {
        if !std::mem::replace(&mut self.is_over, true) {
            common.events.push_back(Event::Ended(ending));
        }
    }
}
