use crate::rig::{Match, quiet_match, start};
use arena::world::Seat::{Azure, Coral};
use arena::world::{Gift, Pickup, Pilot, Shield, Ship, Shot, Weapon, map};
use arena::{Gun, sound};
use bluetick::prelude::*;

fn place_of(wanted: Gift) -> Vec2 {
    map::pickups().find(|&(gift, _)| gift == wanted).unwrap().1
}

#[test]
fn five_bolts_destroy_a_ship_and_another_comes_in_far_away() {
    let mut game = quiet_match();
    game.duel().press(Key::Right).step_until(120, |game| game.pilot(Coral).ship.is_none());
    assert_eq!((game.times_played(sound::THUD), game.times_played(sound::BOOM)), (4, 1));
    assert_eq!((game.pilot(Azure).score, game.pilot(Coral).losses), (1, 1));
    assert!(game.shows("Destroyed by AZURE") && game.shows("9 to go"));

    game.release(Key::Right).step(u64::from(Pilot::RESPAWN) - 1);
    assert_eq!(game.scene().count::<Ship>(), 3);
    assert_eq!(game.step(1).pilot(Coral).health, Pilot::HEALTH);
    assert!(game.position(Coral).distance(game.position(Azure)) > 600.0);
}

#[test]
fn a_new_ship_is_shielded_until_it_fires_or_the_time_is_up() {
    let mut game = start(&["--players", "4"]);
    game.duel().press(Key::Right).step(u64::from(Shield::TICKS) - 1);
    assert_eq!(game.pilot(Coral).health, Pilot::HEALTH);
    assert_eq!(game.scene().iter_behaviours::<Shield>().count(), 3);
    assert!(game.step(15).pilot(Coral).health < Pilot::HEALTH);
}

#[test]
fn a_lance_never_jumps_a_wall_or_a_ship() {
    let mut game = quiet_match();
    let stride = Weapon::Lance.stats().speed / 60.0;
    assert!(stride > map::TILE + 8.0);
    for gap in (0..stride as u32).step_by(8).map(|gap| gap as f32) {
        game.put(Azure, vec2(230.0 + gap, 60.0)).put(Coral, vec2(600.0, 60.0));
        game.arm(Azure, Weapon::Lance).tap(Key::Right).step(60);
        assert_eq!(game.pilot(Coral).health, Pilot::HEALTH, "through the wall");

        game.duel().put(Coral, vec2(100.0 + gap, 250.0)).tap(Key::Right).step(60);
        assert_eq!(game.pilot(Coral).health, 20, "past the ship");
        game.pilot_mut(Coral).health = Pilot::HEALTH;
    }
}

#[test]
fn a_shot_that_meets_nothing_crosses_the_fence_and_leaves_by_the_bounds() {
    let mut game = quiet_match();
    game.tap(Key::Up).step(1);
    let (shot, _) = game.scene().first::<Shot>().unwrap();
    let mut last = Vec2::ZERO;
    game.step_until(60, |game| game.scene().position_of(shot).map(|at| last = at).is_none());
    assert!((last.y - game.scene().bounds().unwrap().min().y).abs() < 20.0);
    assert_eq!(game.times_played(sound::TICK), 0);
}

#[test]
fn pellets_burn_out_short_of_a_far_ship() {
    let mut game = quiet_match();
    game.duel().put(Coral, vec2(380.0, 250.0)).arm(Azure, Weapon::Scatter).tap(Key::Right).step(1);
    assert_eq!(game.scene().count::<Shot>(), 7);
    assert_eq!(game.step(25).scene().count::<Shot>(), 0);
    assert_eq!(game.pilot(Coral).health, Pilot::HEALTH);
}

#[test]
fn pellets_that_land_together_all_hurt_and_are_heard_as_one() {
    let mut game = quiet_match();
    game.duel().put(Coral, vec2(-50.0, 250.0)).arm(Azure, Weapon::Scatter).tap(Key::Right).step(2);
    assert_eq!((game.pilot(Azure).score, game.times_played(sound::THUD)), (1, 1));
}

#[test]
fn a_weapon_is_picked_up_runs_out_and_is_restocked() {
    let mut game = quiet_match();
    game.put(Azure, place_of(Gift::Weapon(Weapon::Lance))).step(1);
    assert!(game.shows("Lance 5"));
    game.press(Key::Up).step(300).release(Key::Up);
    assert_eq!((game.times_played(sound::LANCE), game.pilot(Azure).weapon), (5, Weapon::Blaster));
    assert_eq!(game.step(u64::from(Pickup::RESTOCK) - 300).pilot(Azure).weapon, Weapon::Lance);
}

#[test]
fn a_repair_waits_for_a_ship_that_needs_it() {
    let mut game = quiet_match();
    game.put(Azure, place_of(Gift::Repair)).step(5);
    game.pilot_mut(Azure).health = 30;
    assert_eq!(game.step(5).pilot(Azure).health, 90);
}

#[test]
fn the_gun_stays_on_a_ship_that_a_contact_has_pushed() {
    let mut game = quiet_match();
    game.duel().put(Coral, vec2(-80.0, 250.0)).step(1);
    assert!(game.position(Azure).x < -105.0);
    for (handle, gun) in game.scene().iter::<Gun>() {
        assert_eq!(game.scene().position_of(handle), Some(game.position(gun.seat)));
    }
}
