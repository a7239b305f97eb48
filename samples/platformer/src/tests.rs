use super::*;
use crate::machines::{Crate, Shuttle};
use bluetick::tiles::{Cell, TileMap};

fn place_of<T: Object>(game: &Harness) -> Vec2 {
    let scene = &game.state::<Play>().scene;
    scene.position_of(scene.first::<T>().unwrap().0).unwrap()
}

fn hero(game: &Harness) -> Vec2 {
    place_of::<Hero>(game)
}

const TILE: f32 = 32.0;
const START: Vec2 = vec2(80.0, 272.0);
/// The hero's height on the floor.
const STANDING: f32 = 274.0;

/// The first level, with the hero on the floor in that column.
fn start_in(column: f32) -> Harness {
    let mut game = Harness::start(app(), Play::default).unwrap();
    let scene = &mut game.state_mut::<Play>().scene;
    let hero = scene.first::<Hero>().unwrap().0;
    scene.node_mut(hero).unwrap().teleport(vec2((column + 0.5) * TILE, STANDING));
    game.step(1).check_rollback();
    game
}

#[test]
fn the_help_holds_a_level_from_the_asset_folder() {
    let mut game =
        Harness::start(app().arguments(["--level", "caves.tmx"]), Play::default).unwrap();
    game.tap(Key::F1).press(Key::Right).step(90);
    assert!(game.shows("Jump") && game.shows("Coins left: 5"));
    assert!(game.tap(Key::Enter).step(90).shows("Coins left: 4") && !game.shows("Jump"));
}

#[test]
fn the_hero_takes_a_coin_climbs_the_wall_and_comes_back_from_the_pit() {
    let mut game = start_in(2.0);
    assert!(game.shows("Coins left: 11"));
    assert!(game.press(Key::Right).step(150).shows("Coins left: 10"));
    assert_eq!(hero(&game), vec2(470.0, STANDING));
    game.tap(Key::Space).step_until(200, |game| hero(game).x > 690.0).release(Key::Right);
    game.step_until(200, |game| hero(game) == START);
}

#[test]
fn the_hero_keeps_its_speed_over_the_hill_and_the_kerb() {
    let mut game = start_in(38.0);
    let from = hero(&game);
    let gone = hero(game.press(Key::Right).step(75)) - from;
    assert!(gone.abs_diff_eq(vec2(275.0, -6.0), 0.01), "{gone}");
}

#[test]
fn a_jump_on_the_moving_lift_lands_on_it() {
    let lift = |game: &Harness| {
        let scene = &game.state::<Play>().scene;
        scene.position_of(scene.iter::<Shuttle>().last().unwrap().0).unwrap()
    };
    let mut game = start_in(48.5);
    game.step(50);
    assert!((hero(&game).x - lift(&game).x).abs() < 0.1 && lift(&game).x > 50.0 * TILE);
    game.tap(Key::Space).step(100);
    assert!((hero(&game) - lift(&game)).abs_diff_eq(vec2(0.0, -18.0), 16.0), "{}", hero(&game));
}

#[test]
fn the_press_crushes_the_hero() {
    start_in(58.0).step_until(60, |game| hero(game) == START);
}

#[test]
fn the_door_stays_open_only_with_the_crate_on_the_plate() {
    let (plate, door) = (67.5 * TILE, 71.5 * TILE);
    let mut game = start_in(65.0);
    assert_eq!(hero(game.press(Key::Right).step(120)), vec2(door - 16.0, STANDING));

    let mut game = start_in(62.0);
    game.press(Key::Right).step_until(300, |game| place_of::<Crate>(game).x > plate - 8.0);
    game.tap(Key::Space).step_until(200, |game| hero(game).x > door + 3.0 * TILE);
    assert!(game.shows("Coins left: 10"));
}

#[test]
fn a_brick_breaks_from_below_and_the_next_jump_goes_through() {
    let brick = |game: &Harness| {
        let map = game.state::<Play>().scene.first::<TileMap>().unwrap().1;
        map.get(Cell::new(map.find_layer("ground").unwrap(), 2, 5))
    };
    let mut game = start_in(2.0);
    assert!(brick(&game).is_some());
    assert_eq!(brick(game.tap(Key::Space).step(60)), None);
    game.tap(Key::Space).step_until(30, |game| hero(game).y < 5.5 * TILE);
}

#[test]
fn committed_recording_takes_the_coin_behind_the_door() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/recordings/match.btr");
    assert!(hero(&Harness::replay(app(), Title::default, file).unwrap()).x > 74.0 * TILE);
}

#[test]
fn the_menus_change_the_language_and_a_key() {
    let mut game = Harness::start(app(), Title::default).unwrap();
    game.check_rollback()
        .step(1)
        .click("Play")
        .step(9)
        .tap(Key::Escape)
        .step(2)
        .click("Options")
        .step(1);
    game.click("English").step(1).click("Steuerung").click("Springen").tap(Key::J).step(2);
    game.click("Zurück").step(1).click("Weiter").tap(Key::J).step(5);
    assert!(game.shows("Noch 11 Münzen") && hero(&game).y < STANDING - 20.0);
}
