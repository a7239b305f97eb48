use super::{Cue, Gift, Seat, Ship, Shot, Weapon, map, winner};
use crate::Act;
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

/// Whoever is in a seat. A pilot outlives their ships, and holds all that is at stake in a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pilot {
    /// Where they sit.
    pub seat: Seat,
    /// The number of the player who has the seat, unless it is left to a bot.
    pub taken_by: Option<usize>,
    /// Their ship, unless they are waiting for one.
    pub ship: Option<Handle<Ship>>,
    /// That ship's health.
    pub health: u32,
    /// What its gun fires.
    pub weapon: Weapon,
    /// How many more times, before it is a blaster again.
    pub rounds: u32,
    /// How many ships they have destroyed in this match.
    pub score: u32,
    /// How many they have lost.
    pub losses: u32,
    /// Runs from a loss until the next ship.
    pub respawn: Timer,
    reload: Timer,
}

impl Pilot {
    /// A new ship's health.
    pub const HEALTH: u32 = 100;
    /// Ticks from a loss to the next ship.
    pub const RESPAWN: u32 = 150;

    pub(super) fn new(seat: Seat, taken_by: Option<usize>) -> Self {
        Self {
            seat,
            taken_by,
            ship: None,
            health: 0,
            weapon: Weapon::Blaster,
            rounds: 0,
            score: 0,
            losses: 0,
            respawn: Timer::default(),
            reload: Timer::default(),
        }
    }

    /// The player whose actions fly the ship. The host's bots go by the numbers of their seats.
    pub fn player(&self) -> usize {
        self.taken_by.unwrap_or(self.seat.index())
    }

    /// Gives the seat, with its score, to another player or to a bot. They get its ship whole and
    /// shielded. A client owns that ship, and so moves it without waiting for the host.
    pub(crate) fn hand_over(&mut self, me: &mut Me<Self>, to: Option<usize>) {
        self.taken_by = to;
        let Some(ship) = self.ship else { return };
        me.call(ship, |ship, me| {
            ship.player = self.player();
            me.set_owner(to);
        });
        self.health = Self::HEALTH;
        me.detach::<Shield>(me.id());
        me.attach(me.id(), Shield(Timer::after(Shield::TICKS)));
    }

    /// Starts a match afresh, in the seat's own corner.
    pub(super) fn restart(&mut self, me: &mut Me<Self>) {
        if let Some(ship) = self.ship {
            me.remove(ship);
        }
        *self = Self::new(self.seat, self.taken_by);
        self.launch(me, map::landings().nth(self.seat.index()).unwrap_or_default());
    }

    fn launch(&mut self, me: &mut Me<Self>, at: Vec2) {
        let inward = (-at).to_angle();
        let place = Transform::at(at).with_rotation(inward);
        self.ship = Some(me.add(Ship::new(self.seat, inward), place));
        self.hand_over(me, self.taken_by);
        me.broadcast(Cue::Arrived { seat: self.seat, at });
    }

    /// Fires a round, if the trigger is held and the gun is ready.
    pub(crate) fn shoot(&mut self, me: &mut Me<Self>) {
        self.reload.tick();
        let wanted = me.input().player(self.player()).held(Act::Fire);
        let ready = wanted && self.reload.is_finished() && winner(me).is_none();
        let Some(ship) = self.ship.filter(|_| ready) else { return };
        let Some((position, ship)) = me.position_of(ship).zip(me.get(ship)) else { return };

        let (by, weapon, aim) = (self.seat, self.weapon, Vec2::from_angle(ship.aim));
        let at = position + aim * Shot::MUZZLE;
        Shot::fire(me, by, weapon, at, aim);
        me.broadcast(Cue::Fired { by, weapon, at, aim });
        me.detach::<Shield>(me.id());

        self.reload = Timer::after(weapon.stats().reload);
        self.rounds = self.rounds.saturating_sub(1);
        if self.rounds == 0 {
            self.weapon = Weapon::Blaster;
        }
    }

    /// Takes a hit, and says whether it destroyed the ship.
    pub(super) fn suffer(&mut self, me: &mut Me<Self>, damage: u32, by: Seat) -> bool {
        let safe = me.behaviour::<Shield>(me.id()).is_some() || winner(me).is_some();
        let Some(ship) = self.ship.filter(|_| !safe) else { return false };
        let (seat, at) = (self.seat, me.position_of(ship).unwrap_or_default());
        self.health = self.health.saturating_sub(damage);
        if self.health > 0 {
            me.broadcast(Cue::Hurt { seat, at });
            return false;
        }
        me.remove(ship);
        me.broadcast(Cue::Destroyed { seat, by, at });
        (self.ship, self.weapon, self.rounds) = (None, Weapon::Blaster, 0);
        self.losses += 1;
        self.respawn = Timer::after(Self::RESPAWN);
        true
    }

    /// Takes a gift, unless it is of no use.
    pub(super) fn accept(&mut self, gift: Gift) -> bool {
        match gift {
            Gift::Repair if self.health == Self::HEALTH => return false,
            Gift::Repair => self.health = Self::HEALTH.min(self.health + 60),
            Gift::Weapon(weapon) => (self.weapon, self.rounds) = (weapon, weapon.stats().rounds),
        }
        true
    }
}

impl Object for Pilot {
    fn on_add(&mut self, me: &mut Me<Self>) {
        if !me.is_client() {
            self.restart(me);
        }
    }

    fn update(&mut self, me: &mut Me<Self>) {
        if self.respawn.tick() {
            // Those who are waiting for a ship do not count, and those who have just got one do.
            let ships = me.iter::<Self>().filter_map(|(_, other)| me.position_of(other.ship?));
            let ships: Vec<Vec2> = ships.collect();
            let room = |at: &Vec2| ships.iter().map(|ship| ship.distance(*at) as u32).min();
            self.launch(me, map::landings().max_by_key(room).unwrap_or_default());
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}

/// Keeps a [`Pilot`]'s new ship from harm, for a while or until it fires.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shield(Timer);

impl Shield {
    /// How long it lasts.
    pub const TICKS: u32 = 120;
}

impl Behaviour for Shield {
    fn on_tick(&mut self, me: &mut Me<Self>) {
        if self.0.tick() {
            me.detach::<Self>(me.id());
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}
