//! Harnesses that play each other over loopback, a step at a time.

use crate::rig::{Match, start};
use arena::world::Seat::{self, Amber, Azure, Coral};
use arena::world::{Pilot, Referee, Shield, Weapon, ship_of, winner};
use arena::{Gun, Pause, Play, sound};
use bluetick::prelude::*;

struct Party {
    host: Harness,
    clients: Vec<Harness>,
}

impl Party {
    fn new(people: &str) -> Self {
        Self { host: start(&["--host", "127.0.0.1:0", "--players", people]), clients: Vec::new() }
    }

    /// Three idle people at the host and a client in the last seat, with no bots and no shields.
    fn quiet() -> Self {
        let mut party = Self::new("3");
        party.join();
        party.step_until(|party| party.seats(0) == [Amber]);
        party.step(Shield::TICKS);
        party
    }

    fn join(&mut self) {
        let address = self.host.context().address().unwrap().to_string();
        self.clients.push(start(&["--join", &address]));
    }

    fn seats(&self, client: usize) -> &[Seat] {
        self.clients[client].state::<Play>().seats()
    }

    fn step(&mut self, steps: u32) {
        for _ in 0..steps {
            self.host.step(1);
            self.clients.iter_mut().for_each(|client| _ = client.step(1));
        }
    }

    #[track_caller]
    fn step_until(&mut self, done: impl Fn(&Self) -> bool) {
        let happened = (0..1200).any(|_| {
            self.step(1);
            done(self)
        });
        assert!(happened, "it did not happen within 20 s of play");
    }
}

#[test]
fn a_client_takes_over_from_a_bot_in_a_match_that_has_begun() {
    let mut party = Party::new("1");
    party.step(30);
    party.host.pilot_mut(Coral).score = 4;
    party.host.pilot_mut(Coral).health = 10;
    party.join();
    assert!(party.clients[0].step(1).shows("Connecting"));

    party.step_until(|party| party.seats(0) == [Coral]);
    assert_eq!(party.host.pilot(Coral).taken_by, party.clients[0].context().local_player());
    assert_eq!(party.clients[0].pilot(Coral).score, 4);
    assert_eq!(party.clients[0].pilot(Coral).health, Pilot::HEALTH);
    assert!(party.clients[0].shows("CORAL") && party.clients[0].shows("First to 10"));
}

#[test]
fn a_client_s_own_ship_and_gun_answer_before_the_host_has_heard() {
    let mut party = Party::quiet();
    let client = &mut party.clients[0];
    let before = client.position(Amber);
    client.press(Key::W).press(Key::Left).step(1);
    assert!(client.position(Amber).y < before.y);
    let (gun, _) = client.scene().iter::<Gun>().find(|(_, gun)| gun.seat == Amber).unwrap();
    let gun = client.scene().node(gun).unwrap();
    assert_eq!(gun.position(), client.position(Amber));
    assert!(gun.forward().abs_diff_eq(Vec2::NEG_X, 0.01));

    // Not even a dash is ever pulled back, and the host ends up agreeing.
    client.tap(Key::ShiftLeft);
    for _ in 0..40 {
        let before = party.clients[0].position(Amber);
        party.step(1);
        assert!(party.clients[0].position(Amber).y < before.y);
    }
    party.clients[0].release(Key::W);
    party.step(40);
    assert!(party.clients[0].position(Amber).y < before.y - 250.0);
    assert!(party.host.position(Amber).abs_diff_eq(party.clients[0].position(Amber), 0.1));
}

#[test]
fn a_ship_that_jumps_on_a_client_is_put_back() {
    let mut party = Party::quiet();
    let before = party.host.position(Amber);
    party.clients[0].put(Amber, Vec2::ZERO);
    party.step(40);
    assert!(party.host.position(Amber).abs_diff_eq(before, 0.1));
    assert!(party.clients[0].position(Amber).abs_diff_eq(before, 0.1));
    assert_eq!(party.host.pilot(Amber).weapon, Weapon::Blaster);
}

#[test]
fn a_client_wins_while_the_host_is_in_its_menu_and_calls_the_rematch() {
    let mut party = Party::quiet();
    let target = party.host.position(Amber) - vec2(0.0, 200.0);
    party.host.put(Azure, target).pilot_mut(Amber).score = Referee::GOAL - 1;
    party.host.tap(Key::Escape);
    party.clients[0].press(Key::Up);
    party.step_until(|party| winner(party.clients[0].scene()) == Some(Amber));
    party.step(70);
    assert!(party.host.is_top::<Pause>() && party.clients[0].shows("AMBER WINS"));
    for sound in [sound::BOLT, sound::THUD, sound::BOOM, sound::FANFARE] {
        assert_eq!(party.clients[0].times_played(sound), party.host.times_played(sound));
    }

    party.clients[0].release(Key::Up).tap(Key::Enter);
    party.step_until(|party| winner(party.clients[0].scene()).is_none());
    party.step(2);
    let client = &mut party.clients[0];
    assert_eq!(client.scene().iter_behaviours::<Shield>().count(), 4);
    let before = client.position(Amber);
    assert!(client.press(Key::W).step(1).position(Amber).y < before.y, "it owns the new ship");
}

#[test]
fn a_client_is_destroyed_and_comes_back() {
    let mut party = Party::quiet();
    let above = party.host.position(Amber) - vec2(0.0, 200.0);
    party.host.put(Azure, above).press(Key::Down);
    party.step_until(|party| ship_of(party.clients[0].scene(), Amber).is_none());
    party.step(5);
    assert!(party.clients[0].shows("Destroyed by AZURE"));
    party.step_until(|party| ship_of(party.clients[0].scene(), Amber).is_some());
    assert_eq!(party.clients[0].pilot(Amber).health, Pilot::HEALTH);
}

#[test]
fn a_client_with_no_seat_watches_until_one_is_left_and_then_a_bot_has_it() {
    let mut party = Party::quiet();
    party.join();
    party.step_until(|party| party.clients[1].scene().count::<Pilot>() == 4);
    assert!(party.seats(1).is_empty() && party.clients[1].shows("until a seat is free"));

    party.clients.remove(0).finish().unwrap();
    party.step_until(|party| party.seats(0) == [Amber]);
    party.clients.remove(0).finish().unwrap();
    party.step_until(|party| party.host.pilot(Amber).taken_by.is_none());
    let left_at = party.host.position(Amber);
    party.step_until(|party| party.host.position(Amber).distance(left_at) > 100.0);
}
