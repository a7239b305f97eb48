use super::{Cue, Pickup, Pilot, Seat, Shot};
use crate::Act;
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

/// Ends a match when somebody has won it, and begins the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Referee {
    /// Who has won, if the match is over.
    pub winner: Option<Seat>,
    /// Runs from then until the rematch begins by itself.
    pub interval: Timer,
}

impl Referee {
    /// The score that wins.
    pub const GOAL: u32 = 10;
    /// The most ticks between two matches.
    pub const INTERVAL: u32 = 900;

    /// Whether the result has been up long enough for a player to call the rematch.
    pub fn offers_rematch(&self) -> bool {
        self.winner.is_some() && self.interval.remaining() < Self::INTERVAL - 60
    }

    fn begin_rematch(&mut self, me: &mut Me<Self>) {
        *self = Self::default();
        me.for_each(|_: &mut Shot, shot| shot.set_for_deletion(true));
        me.for_each(|pickup: &mut Pickup, _| *pickup = Pickup::new(pickup.gift));
        me.for_each(Pilot::restart);
        me.broadcast(Cue::Began);
    }
}

impl Object for Referee {
    fn on_add(&mut self, me: &mut Me<Self>) {
        me.broadcast(Cue::Began);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        if self.winner.is_none() {
            let best = me.iter::<Pilot>().find(|(_, pilot)| pilot.score >= Self::GOAL);
            if let Some(by) = best.map(|(_, pilot)| pilot.seat) {
                *self = Self { winner: Some(by), interval: Timer::after(Self::INTERVAL) };
                me.broadcast(Cue::Won { by });
            }
            return;
        }
        let called =
            me.iter::<Pilot>().any(|(_, it)| me.input().player(it.player()).pressed(Act::Rematch));
        if self.interval.tick() || called && self.offers_rematch() {
            self.begin_rematch(me);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}
