//! The server's end of one connection.

use super::turns::Turns;
use crate::link::{Channel, Link};
use crate::wire::{self, FORMAT, Hello, Notice, Report, Stamp};
use crate::{MAX_OWNED, Protocol};
use bluetick_clock::Rate;
use bluetick_scene::Step;

/// The most of a client's messages that one step takes. The rest wait their turn.
const MESSAGES_PER_STEP: usize = 32;
/// How many steps' worth of packets may arrive at once.
const BURST_STEPS: u32 = 32;
const GREETING_SECONDS: f32 = 10.0;
/// Time for the reason to get through.
const REFUSAL_SECONDS: f32 = 3.0;

pub(super) struct Peer {
    pub link: Link,
    pub stage: Stage,
    rate: Rate,
    /// How many more packets it may send just now.
    allowance: u32,
    /// The steps until it is closed, unless it is playing.
    patience: u32,
}

pub(super) enum Stage {
    Greeting,
    Playing(Box<Seat>),
    Refused,
}

pub(super) struct Seat {
    pub player: usize,
    pub turns: Turns,
    /// The newest world that the client is known to have.
    acked: Stamp,
    sent: Stamp,
    /// The last update that was sent reliably. Nothing follows it until it is acknowledged.
    bulk: Stamp,
    /// The steps since `acked` last rose.
    unheard: u32,
}

impl Peer {
    pub fn new(rate: Rate, protocol: &Protocol) -> Self {
        let (link, patience) = (Link::new(true, rate, protocol.byte_budget), GREETING_SECONDS);
        let (allowance, patience) = (packets_per_step(rate), rate.ticks_in(patience));
        Self { link, stage: Stage::Greeting, rate, allowance, patience }
    }

    pub fn seat(&self) -> Option<&Seat> {
        if let Stage::Playing(seat) = &self.stage { Some(seat) } else { None }
    }

    pub fn take_packet(&mut self, packet: &[u8]) {
        if let Some(left) = self.allowance.checked_sub(1) {
            self.allowance = left;
            self.link.take_packet(packet);
        }
    }

    pub fn tell(&mut self, stamp: Stamp, notice: &Notice) {
        self.link.send(Channel::Messages, &wire::write(&(stamp, notice)));
    }

    /// Answers the client's first message, if it has come, and says whether it now has the seat.
    pub fn greet(&mut self, protocol: &Protocol, free: Option<usize>) -> bool {
        let Some(hello) = self.link.receive(Channel::Messages) else { return false };
        let full = || format!("the game is full, with {} clients", protocol.max_clients);
        match judge(&hello, protocol, self.rate).and_then(|()| free.ok_or_else(full)) {
            Ok(player) => {
                self.tell(
                    0,
                    &Notice::Welcome { player: player as u8, precision: protocol.precision },
                );
                let turns = Turns::new(self.rate);
                let seat = Seat { player, turns, acked: 0, sent: 0, bulk: 0, unheard: 0 };
                self.stage = Stage::Playing(Box::new(seat));
            }
            Err(why) => {
                log::info!("a client was refused: {why}");
                self.tell(0, &Notice::Refused(&why[..why.floor_char_boundary(1000)]));
                (self.stage, self.patience) = (Stage::Refused, self.rate.ticks_in(REFUSAL_SECONDS));
            }
        }
        self.seat().is_some()
    }

    /// Raises the client's messages and moves on to its next turn. What cannot be read is dropped.
    pub fn listen(&mut self, protocol: &Protocol, step: &mut Step) {
        let per_step = packets_per_step(self.rate);
        self.allowance = (self.allowance + per_step).min(per_step * BURST_STEPS);
        let Stage::Playing(seat) = &mut self.stage else {
            self.patience = self.patience.saturating_sub(1);
            return;
        };
        let messages = std::iter::from_fn(|| self.link.receive(Channel::Messages));
        for message in messages.take(MESSAGES_PER_STEP) {
            if let Some((kind, bytes)) = wire::read::<(usize, &[u8])>(&message)
                && let Some(registered) = protocol.messages.get(kind)
            {
                (registered.code.raise)(step, Some(seat.player), bytes);
            }
        }
        while let Some(bytes) = self.link.receive(Channel::Quick) {
            seat.take_report(&bytes);
        }
        seat.turns.advance();
        seat.unheard = seat.unheard.saturating_add(1);
    }

    pub fn is_finished(&self) -> bool {
        self.patience == 0 || self.link.fault().is_some()
    }

    /// The world that this step's update must start from, if one is to be sent.
    pub fn baseline(&self) -> Option<Stamp> {
        let seat = self.seat().filter(|seat| seat.acked >= seat.bulk && self.link.has_credit());
        seat.map(|seat| seat.acked)
    }

    /// A client that gets nothing quickly is sent one update reliably, and then no more until it
    /// answers. So a slow one costs the memory of one world at most.
    pub fn send_update(&mut self, stamp: Stamp, update: &[u8]) {
        let Stage::Playing(seat) = &mut self.stage else { return };
        let stuck = seat.acked == 0 || seat.unheard > self.rate.ticks_in(1.0).max(4);
        seat.sent = stamp;
        if stuck || update.len() > self.link.quick_room() {
            seat.bulk = stamp;
            self.link.send(Channel::Bulk, update);
        } else {
            self.link.send(Channel::Quick, update);
        }
    }
}

impl Seat {
    fn take_report(&mut self, bytes: &[u8]) {
        let Some(Report { ack, latest, turns }) = wire::read(bytes) else { return };
        if ack > self.sent || turns.iter().any(|turn| turn.claims.len() > MAX_OWNED) {
            return;
        }
        if ack > self.acked {
            (self.acked, self.unheard) = (ack, 0);
        }
        self.turns.insert(latest, turns);
    }
}

/// Twice what an honest client needs.
fn packets_per_step(rate: Rate) -> u32 {
    4 + (240.0 * rate.seconds_in(1)).round() as u32
}

/// Why a client cannot play here, in words for its player.
fn judge(mut bytes: &[u8], protocol: &Protocol, rate: Rate) -> Result<(), String> {
    let hello = wire::read::<Hello>(bytes).filter(|hello| hello.format == FORMAT);
    let Some(Hello { game, version, step_length, types, .. }) = hello else {
        let theirs = wire::take::<u32>(&mut bytes).unwrap_or_default();
        return Err(format!("its engine has network format {FORMAT}, and yours has {theirs}"));
    };
    let ours = protocol.type_names();
    let missing = |from: &[String], list: &[String]| {
        list.iter().find(|name| !from.contains(name)).map(|name| name.escape_debug().to_string())
    };
    Err(if game != protocol.game {
        format!("it plays {:?}, and you play {game:?}", protocol.game)
    } else if version != protocol.version {
        format!("it has version {:?}, and you have {version:?}", protocol.version)
    } else if step_length != rate.fraction() {
        let theirs = Rate::from_fraction(step_length.0, step_length.1);
        let theirs = theirs.map_or_else(|| "another rate".into(), |rate| rate.to_string());
        format!("it runs at {rate}, and you run at {theirs}")
    } else if let Some(name) = missing(&types, &ours) {
        format!("it has registered the {name}, and you have not")
    } else if let Some(name) = missing(&ours, &types) {
        format!("you have registered the {name}, and it has not")
    } else if types != ours {
        "it has registered other types than you have".into()
    } else {
        return Ok(());
    })
}
