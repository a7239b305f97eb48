use crate::rig::{Match, start};
use arena::sound;
use arena::world::Seat::{self, Amber, Azure, Coral, Lime};
use arena::world::{Pilot, Ship, Weapon, map, ship_of, winner};
use bluetick::prelude::*;

#[test]
fn bots_fight_to_a_finish_and_never_stick_or_leave_the_deck() {
    for seed in 0..6 {
        let mut game = start(&["--seed", &seed.to_string()]);
        let mut rests = [(Vec2::ZERO, 0); 4];
        game.step_until(4 * 60 * 60, |game| {
            for seat in [Coral, Lime, Amber] {
                let Some((at, _)) = ship_of(game.scene(), seat) else { continue };
                assert!(map::AREA.grown(1.0 - Ship::RADIUS).contains(at), "{seat:?} is at {at}");
                assert!(!map::walls().any(|wall| wall.grown(8.0).contains(at)));
                let (place, since) = &mut rests[seat.index()];
                if at.distance(*place) > 60.0 {
                    (*place, *since) = (at, game.ticks());
                }
                assert!(game.ticks() - *since < 420, "seed {seed}: {seat:?} is stuck at {at}");
            }
            winner(game.scene()).is_some()
        });
        let scores = Seat::ALL.map(|seat| game.pilot(seat).score);
        println!("seed {seed}: {scores:?} after {} s", game.ticks() / 60);
        assert!(scores[1..].iter().all(|&score| score > 0), "seed {seed}: {scores:?}");
        assert!(game.times_played(sound::CHIME) > 3 && game.times_played(sound::WHOOSH) > 3);
    }
}

#[test]
fn a_bot_holds_its_fire_until_it_has_gone_round_the_wall() {
    let mut game = start(&["--players", "3"]);
    game.put(Azure, vec2(0.0, 420.0)).put(Amber, vec2(0.0, 290.0));
    game.arm(Amber, Weapon::Ripper);
    game.step_until(300, |game| game.times_played(sound::BOLT) > 0);
    let (from, to) = (game.position(Amber), game.position(Azure));
    assert!((0..=100).all(|step| map::is_open(from.lerp(to, step as f32 / 100.0))));
    game.step_until(600, |game| game.pilot(Azure).health < Pilot::HEALTH);
}

#[test]
fn a_hurt_bot_goes_for_repairs() {
    let mut game = start(&["--players", "3"]);
    game.put(Amber, vec2(520.0, 0.0)).pilot_mut(Amber).health = 20;
    game.step_until(180, |game| game.pilot(Amber).health == 80);
}
