use crate::rig::{Match, program, quiet_match, start};
use arena::Pause;
use arena::world::Seat::{self, Amber, Azure, Coral};
use arena::world::{Ship, Shot, map, ship_of};
use bluetick::input::InputEvent;
use bluetick::prelude::*;

fn aim(game: &Harness, seat: Seat) -> Vec2 {
    Vec2::from_angle(ship_of(game.scene(), seat).unwrap().1.aim)
}

#[test]
fn with_no_flags_one_person_is_playing_three_bots_from_the_first_step() {
    let mut game = start(&[]);
    let before = game.position(Azure);
    game.press(Key::D).step(1);
    assert!(game.position(Azure).x > before.x);
    assert_eq!(Seat::ALL.map(|seat| game.pilot(seat).taken_by), [Some(0), None, None, None]);
    assert!(game.shows("First to 10"));
}

#[test]
fn a_number_of_players_that_has_no_seats_is_bad_usage() {
    for players in ["0", "5", "two"] {
        let output = program().args(["--headless", "--players", players]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("from 1 to 4"));
    }
}

#[test]
fn the_mouse_aims_through_the_first_view_until_an_arrow_takes_over() {
    let mut game = quiet_match();
    game.duel().step(60);
    let above = game.position(Azure) - vec2(0.0, 150.0);
    let cursor = game.scene().view(0).world_to_screen(above, game.context().screen());
    game.move_mouse(cursor).tap(MouseButton::Left).step(1);
    assert!(aim(&game, Azure).abs_diff_eq(Vec2::NEG_Y, 0.01));
    assert_eq!(game.scene().count::<Shot>(), 1);

    game.tap(Key::Left).step(5);
    assert!(aim(&game, Azure).abs_diff_eq(Vec2::NEG_X, 0.01));
}

#[test]
fn a_lone_pad_goes_to_the_second_person_and_the_first_gets_one_when_there_are_enough() {
    let mut game = start(&["--players", "2"]);
    let (azure, coral) = (game.position(Azure), game.position(Coral));
    game.move_stick(0, Side::Left, Vec2::NEG_Y).step(10);
    assert_eq!(game.position(Azure), azure);
    assert!(game.position(Coral).y < coral.y - 20.0);

    game.move_stick(1, Side::Right, Vec2::Y).step(10);
    assert!(game.position(Azure).y < azure.y - 20.0);
    assert!(aim(&game, Coral).abs_diff_eq(Vec2::Y, 0.01));

    game.send(InputEvent::PadDisconnected(0)).move_stick(1, Side::Right, Vec2::X).step(1);
    assert!(aim(&game, Coral).abs_diff_eq(Vec2::X, 0.01), "the second keeps theirs");
}

#[test]
fn the_fourth_pad_fires_the_fourth_gun() {
    let mut game = quiet_match();
    for slot in 0..4 {
        game.send(InputEvent::PadConnected(slot));
    }
    game.send(InputEvent::Trigger { slot: 3, side: Side::Right, value: 1.0 }).step(1);
    let shooters: Vec<Seat> = game.scene().iter::<Shot>().map(|(_, shot)| shot.by).collect();
    assert_eq!(shooters, [Amber]);
}

#[test]
fn a_dash_is_fast_and_must_recharge() {
    let mut game = quiet_match();
    game.put(Azure, vec2(-700.0, -230.0)).press(Key::D).step(20);
    let mut travel = || {
        let before = game.position(Azure).x;
        game.tap(Key::ShiftLeft).step(8);
        let after = game.position(Azure).x;
        game.step(25);
        (after - before) / (8.0 / 60.0)
    };
    assert!(travel() > 2.5 * Ship::SPEED);
    assert!((travel() - Ship::SPEED).abs() < 1.0);
}

#[test]
fn the_fence_and_the_walls_stop_a_ship() {
    let mut game = quiet_match();
    game.press(Key::W).press(Key::A).tap(Key::ShiftLeft).step(60);
    assert!(game.position(Azure).abs_diff_eq(map::AREA.min() + Ship::RADIUS, 0.1));

    game.release(Key::W).put(Azure, vec2(600.0, 0.0)).step(90);
    assert!((game.position(Azure).x - (8.0 * map::TILE + Ship::RADIUS)).abs() < 0.1);
}

#[test]
fn the_menu_holds_the_match_and_can_silence_the_music_or_quit() {
    let mut game = start(&[]);
    game.check_rollback().step(30).tap(Key::Escape).step(1);
    let held = game.position(Coral);
    game.tap(Key::Down).step(2).tap(Key::Enter).step(60);
    assert_eq!(game.position(Coral), held);
    assert!(game.shows("Music: off") && game.shows("AZURE"));
    assert!(game.context().audio().is_bus_paused(Bus::MUSIC));

    game.tap(PadButton::Start).step(10);
    assert!(!game.is_top::<Pause>() && game.position(Coral) != held);
    game.tap(Key::Escape).step(2).move_mouse(vec2(640.0, 354.0)).tap(MouseButton::Left);
    assert!(game.step(1).is_over());
}
