use super::*;
use crate::enemies::Walker;

/// How far the hero rises in the next second.
fn rise(game: &mut Harness) -> f32 {
    let from = hero(game).y;
    (0..60).map(|_| from - hero(game.step(1)).y).fold(0.0, f32::max)
}

#[test]
fn a_held_jump_clears_three_tiles_and_not_four_and_a_tap_is_a_hop() {
    let mut game = start_at(1, standing(3.0, 4.0));
    assert!((16.0..32.0).contains(&rise(game.tap(Key::Space))));
    assert!((52.0..60.0).contains(&rise(game.press(Key::Space))));
}

#[test]
fn a_jump_works_just_after_an_edge_and_just_before_a_landing() {
    let is_grounded = |game: &Harness| scene(game).first::<Hero>().unwrap().1.is_grounded;
    for (late, jumps) in [(3, 1), (8, 0)] {
        let mut game = start_at(1, standing(38.0, 5.0));
        game.press(Key::Right).step_until(60, |game| !is_grounded(game));
        assert_eq!(game.step(late).tap(Key::Space).step(2).times_played(sounds::JUMP), jumps);
    }
    let mut game = start_at(1, standing(3.0, 7.0));
    game.step_until(60, |game| hero(game).y > standing(3.0, 4.7).y);
    assert_eq!(game.tap(Key::Space).step(6).times_played(sounds::JUMP), 1);
}

#[test]
fn the_hero_keeps_its_speed_over_a_hill() {
    let mut game = start_at(1, standing(7.0, 4.0));
    let from = hero(game.press(Key::Right).step(10));
    let gone = hero(game.step(75)) - from;
    assert!(gone.abs_diff_eq(vec2(162.5, 0.0), 0.1), "{gone}");
}

#[test]
fn a_beetle_hurts_from_the_side_and_is_beaten_from_above_and_a_hedgehog_always_hurts() {
    for (level, place, hearts_left, beaten) in [
        (1, standing(32.0, 4.0), 2, 0),
        (1, standing(32.7, 5.5), 3, 1),
        (2, standing(36.0, 7.5), 2, 0),
    ] {
        let mut game = start_at(level, place);
        let before = scene(&game).count::<Walker>();
        game.step(30);
        assert_eq!((hearts(&game), before - scene(&game).count::<Walker>()), (hearts_left, beaten));
    }
}

#[test]
fn after_a_fall_the_hero_comes_back_at_the_last_lamp() {
    let mut game = start_at(1, standing(45.0, 5.0));
    game.press(Key::Left).step_until(200, |game| hearts(game) == 0).release(Key::Left);
    game.step_until(60, |game| hearts(game) == HEARTS).step(20);
    assert!(hero(&game).abs_diff_eq(standing(45.0, 5.0), 0.1), "{}", hero(&game));
}

#[test]
fn a_lift_carries_the_hero_and_a_press_crushes_it() {
    let mut game = start_at(1, standing(84.0, 5.0));
    assert!((hero(game.step(133)).x - standing(90.0, 5.0).x).abs() < 1.0, "{}", hero(&game));
    start_at(2, standing(66.5, 6.0)).step_until(150, |game| hearts(game) == 0);
}

#[test]
fn the_door_stays_open_only_with_the_crate_on_the_plate() {
    let mut game = start_at(2, standing(54.0, 5.0));
    game.step(30).press(Key::Right).press(Key::Space).step(120);
    assert!((hero(&game).x - (59.0 * 16.0 - 5.0)).abs() < 0.1, "{}", hero(&game));

    let mut game = start_at(2, standing(45.0, 6.0));
    game.press(Key::Right).step(160).press(Key::Space);
    game.step_until(120, |game| hero(game).x > 61.0 * 16.0);
}

#[test]
fn a_crate_that_is_pushed_into_the_water_goes_home() {
    let first = |game: &Harness| places::<Crate>(scene(game)).last().unwrap();
    let mut game = start_at(2, standing(16.0, 4.0));
    let home = first(&game);
    game.press(Key::Left).step_until(200, |game| first(game).y > home.y + 4.0).release(Key::Left);
    assert!(first(game.step(90)).abs_diff_eq(home, 0.1));
}

#[test]
fn a_brick_breaks_from_below_and_the_next_jump_goes_through() {
    let mut game = start_at(3, standing(71.0, 8.0));
    assert!(rise(game.press(Key::Space)) < 35.0 && game.times_played(sounds::CRASH) == 1);
    assert!(rise(game.release(Key::Space).step(1).press(Key::Space)) > 50.0);
}

#[test]
fn the_last_beacon_stays_dark_while_the_boss_lives_and_he_beats_a_hero_who_stands_still() {
    let mut game = start_at(5, standing(36.5, 4.0));
    game.step_until(900, |game| hearts(game) == 0);
    assert!(game.shows("The Moth King") && game.state::<Play>().leaving.is_none());
}
