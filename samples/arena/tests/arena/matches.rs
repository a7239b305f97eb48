use crate::rig::{Match, quiet_match, start};
use arena::sound;
use arena::world::Seat::{self, Azure, Coral, Lime};
use arena::world::{Pilot, Referee, Ship, map, winner};
use bluetick::prelude::*;

fn won_match() -> Harness {
    let mut game = quiet_match();
    game.check_rollback().pilot_mut(Azure).score = Referee::GOAL - 1;
    game.duel().press(Key::Right).step_until(120, |game| winner(game.scene()).is_some());
    game
}

#[test]
fn the_tenth_point_wins_and_ends_the_shooting() {
    let mut game = won_match();
    game.put(Lime, vec2(100.0, 250.0)).step(90);
    assert!(game.shows("AZURE WINS"));
    assert_eq!(game.times_played(sound::FANFARE), 1);
    assert_eq!(game.pilot(Lime).health, Pilot::HEALTH);
}

#[test]
fn enter_starts_a_rematch_once_the_result_is_up() {
    let mut game = won_match();
    game.release(Key::Right).tap(Key::Enter).step(70);
    assert_eq!(winner(game.scene()), Some(Azure));

    game.tap(Key::Enter).step(1);
    assert_eq!((winner(game.scene()), game.scene().count::<Ship>()), (None, 4));
    assert_eq!((game.pilot(Azure).score, game.pilot(Coral).losses), (0, 0));
    for (seat, corner) in Seat::ALL.into_iter().zip(map::landings()) {
        assert_eq!(game.position(seat), corner);
    }
}

#[test]
fn the_rematch_starts_by_itself_if_nobody_calls_it() {
    let mut game = won_match();
    assert!(winner(game.step(u64::from(Referee::INTERVAL) - 1).scene()).is_some());
    assert!(winner(game.step(1).scene()).is_none());
}

#[test]
fn a_whole_match_survives_being_rolled_back_on_every_tick() {
    let (mut checked, mut plain) = (start(&["--seed", "5"]), start(&["--seed", "5"]));
    checked.check_rollback().step_until(20_000, |game| winner(game.scene()).is_some());
    assert_eq!(plain.step(checked.ticks()).checksum(), checked.checksum());
}

#[test]
fn the_checksum_sees_a_score_that_differs() {
    let (mut honest, mut altered) = (quiet_match(), quiet_match());
    assert_eq!(honest.checksum(), altered.checksum());
    altered.pilot_mut(Lime).score = 1;
    assert_ne!(honest.step(1).checksum(), altered.step(1).checksum());
}
