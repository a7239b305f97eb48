//! The host's end: it lets machines in, passes inputs on, and compares checksums.

mod guest;

use crate::connection::PATIENCE;
use crate::session::Common;
use crate::wire::Message;
use crate::{Ending, Event, MAX_DELAY, MAX_PREDICTION, Start};
use bluetick_transport::{Closure, MAX_CONNECTIONS, Traffic};
use guest::{Guest, Stage};
use std::time::Duration;

/// The most ticks that a machine's acknowledgements and checksums may fall behind.
pub(crate) const MOST_LAG: u32 = 4096;
/// How long a last message or the details of a desync are waited for.
const LINGER: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(crate) struct Host {
    /// In the order that they came.
    guests: Vec<Guest>,
    /// The last that was told to the lobby.
    roster: usize,
    desync: Desync,
}

#[derive(Debug, Default)]
enum Desync {
    #[default]
    None,
    /// A client has been asked for its details.
    Asking {
        connection: u64,
        tick: u32,
        player: usize,
        waited: Duration,
    },
    Found,
    /// Everybody is being told.
    Telling(String),
}

impl Host {
    pub fn players(&self, common: &Common) -> usize {
        common.terms.own_players + self.members().map(|guest| guest.seats.len()).sum::<usize>()
    }

    pub fn round_trips(&self) -> impl Iterator<Item = Duration> {
        self.members().filter_map(|guest| guest.connection.round_trip)
    }

    fn members(&self) -> impl Iterator<Item = &Guest> {
        self.guests.iter().filter(|guest| guest.stage == Stage::Member)
    }

    fn members_mut(&mut self) -> impl Iterator<Item = &mut Guest> {
        self.guests.iter_mut().filter(|guest| guest.stage == Stage::Member)
    }

    fn tell_members(&mut self, message: &Message) {
        self.members_mut().for_each(|guest| guest.connection.mail.post(message));
    }

    pub fn start(
        &mut self,
        common: &mut Common,
        setup: Vec<u8>,
        delay: Option<u32>,
        prediction: u32,
    ) {
        let mut trips = Vec::from_iter(self.round_trips());
        trips.sort_unstable();
        let longest_way = trips.iter().rev().take(2).sum::<Duration>() / 2;
        let chosen =
            (longest_way.div_duration_f64(common.terms.step) / 2.0).round().clamp(1.0, 6.0);
        let start = Start {
            players: self.players(common),
            own: 0..common.terms.own_players,
            delay: delay.unwrap_or(chosen as u32).min(MAX_DELAY),
            prediction: prediction.clamp(1, MAX_PREDICTION),
            setup,
        };
        let mut seat = start.own.end;
        for guest in self.members_mut() {
            guest.seats = seat..seat + guest.seats.len();
            seat = guest.seats.end;
            guest
                .connection
                .mail
                .post(&Message::Start(Start { own: guest.seats.clone(), ..start.clone() }));
        }
        common.begin(start);
    }

    pub fn end_in_desync(&mut self, message: String) {
        self.tell_members(&Message::Desync(message.clone()));
        self.guests.iter_mut().for_each(Guest::close);
        self.desync = Desync::Telling(message);
    }

    pub fn is_settled(&self, common: &Common) -> bool {
        matches!(self.desync, Desync::None)
            && self.members().all(|guest| guest.checksums.len() >= common.checksums.len())
    }

    pub fn receive(
        &mut self,
        common: &mut Common,
        (steps, waited): (f64, Duration),
        traffic: &[Traffic],
    ) {
        self.guests.iter_mut().for_each(|guest| guest.pass(common, steps, waited));
        for traffic in traffic {
            let (Traffic::Packet(number, _) | Traffic::Closed(number, _)) = *traffic;
            let known = self.guests.iter().position(|guest| guest.connection.number == number);
            match (traffic, known) {
                (Traffic::Packet(_, bytes), Some(index)) => self.read(common, index, bytes),
                (Traffic::Packet(_, bytes), None) if self.guests.len() < MAX_CONNECTIONS => {
                    self.guests.push(Guest::new(number));
                    self.read(common, self.guests.len() - 1, bytes);
                }
                (Traffic::Closed(..), Some(index)) => {
                    self.unseat(common, index);
                    self.guests.remove(index);
                }
                _ => {}
            }
        }
        for index in 0..self.guests.len() {
            if let Some(why) = self.guests[index].fault(common) {
                self.refuse(common, index, why);
            }
        }
        self.look_for_desync(common, waited);
    }

    fn read(&mut self, common: &mut Common, index: usize, bytes: &[u8]) {
        let mut messages = Vec::new();
        let packet = self.guests[index].connection.read(
            bytes,
            common.now.unwrap_or_default(),
            &mut messages,
        );
        for message in messages {
            let players = self.players(common);
            match (message, &self.desync) {
                (Message::Details(details), &Desync::Asking { connection, tick, player, .. })
                    if connection == self.guests[index].connection.number =>
                {
                    common.events.push_back(Event::Differs { tick, player, details });
                    self.desync = Desync::Found;
                }
                (message, _) => {
                    if let Err(why) = self.guests[index].take_message(common, players, message) {
                        self.refuse(common, index, why);
                    }
                }
            }
            // A wrong asset is the better explanation, and it comes before the details.
            if let Some(why) = self.guests[index].fault(common) {
                self.refuse(common, index, why);
            }
        }
        packet.inspect(|packet| self.guests[index].take_streams(common, packet));
    }

    fn refuse(&mut self, common: &mut Common, index: usize, why: String) {
        let guest = &mut self.guests[index];
        if matches!(self.desync, Desync::Asking { connection, .. } if connection == guest.connection.number)
        {
            self.desync = Desync::None;
        }
        guest.connection.mail.post(&Message::Refused(why.clone()));
        common.events.push_back(Event::Refused(why));
        self.unseat(common, index);
    }

    /// Its players leave after the last tick that the host has all their inputs for. Nobody can have
    /// confirmed a later one.
    fn unseat(&mut self, common: &mut Common, index: usize) {
        let guest = &mut self.guests[index];
        let (seats, was_member) = (guest.seats.clone(), guest.stage == Stage::Member);
        guest.close();
        if let Some(timeline) = common.timeline.as_mut().filter(|_| was_member) {
            let own = &mut timeline.seats[seats.clone()];
            let tick = own.iter().map(|seat| seat.inputs.len()).min().unwrap_or_default();
            own.iter_mut().for_each(|seat| seat.left_at = Some(tick));
            self.tell_members(&Message::Left { seats: seats.start as u8..seats.end as u8, tick });
        }
    }

    fn look_for_desync(&mut self, common: &mut Common, time: Duration) {
        match &mut self.desync {
            Desync::None => {
                let wrong = self
                    .members_mut()
                    .find_map(|guest| Some((guest.compare(&common.checksums)?, guest)));
                if let Some((tick, guest)) = wrong {
                    guest.connection.mail.post(&Message::Describe(tick));
                    let (connection, player) = (guest.connection.number, guest.seats.start);
                    self.desync =
                        Desync::Asking { connection, tick, player, waited: Duration::ZERO };
                }
            }
            Desync::Asking { waited, .. } if *waited < LINGER => *waited += time,
            &mut Desync::Asking { tick, player, .. } => {
                common.events.push_back(Event::Differs { tick, player, details: Vec::new() });
                self.desync = Desync::Found;
            }
            Desync::Telling(message) if self.guests.iter().all(|it| it.stage == Stage::New) => {
                common.events.push_back(Event::Ended(Ending::Desync(std::mem::take(message))));
                self.desync = Desync::Found;
            }
            Desync::Found | Desync::Telling(_) => {}
        }
    }

    pub fn send(&mut self, common: &mut Common) -> Vec<Traffic> {
        let (players, mut traffic) = (self.players(common), Vec::new());
        if common.timeline.is_none() {
            let has_changed = std::mem::replace(&mut self.roster, players) != players;
            for guest in self.members_mut().filter(|guest| has_changed || !guest.is_welcomed) {
                guest.connection.mail.post(&Message::Roster(players as u8));
                guest.is_welcomed = true;
            }
        }
        self.guests.retain_mut(|guest| {
            let is_done = match guest.stage {
                Stage::New => guest.waited > PATIENCE,
                Stage::Member => false,
                Stage::Closing => guest.waited > LINGER || guest.connection.mail.is_delivered(),
            };
            match is_done {
                true => traffic.push(Traffic::Closed(guest.connection.number, Closure::Ended)),
                false => guest.write(common, &mut traffic),
            }
            !is_done
        });
        self.forget(common);
        traffic
    }

    /// Drops what every member has.
    fn forget(&self, common: &mut Common) {
        let Some(timeline) = &mut common.timeline else { return };
        let confirmed = timeline.confirmed();
        for (number, seat) in timeline.seats.iter_mut().enumerate() {
            let needy = self.members().filter(|guest| !guest.seats.contains(&number));
            let needed = needy.map(|guest| guest.connection.acknowledged[number]);
            seat.inputs.forget_before(needed.fold(confirmed, u32::min));
        }
        let compared = self.members().map(|guest| guest.compared);
        common.checksums.forget_before(compared.fold(confirmed, u32::min));
    }
}
