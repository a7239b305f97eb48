mod bot;
mod rules;
mod screens;

use crate::boss::Boss;
use crate::fixtures::Lamp;
use crate::hero::{HEARTS, Hero};
use crate::level::LEVELS;
use crate::machines::Crate;
use crate::*;

fn file(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn places<T: Object>(scene: &Scene) -> impl Iterator<Item = Vec2> {
    scene.iter::<T>().filter_map(|(id, _)| scene.position_of(id))
}

fn scene(game: &Harness) -> &Scene {
    &game.state::<Play>().scene
}

fn hero(game: &Harness) -> Vec2 {
    places::<Hero>(scene(game)).next().unwrap()
}

fn hearts(game: &Harness) -> u32 {
    scene(game).first::<Hero>().unwrap().1.hearts
}

/// Where a hero is who stands in that column, on ground so many tiles high.
fn standing(column: f32, height: f32) -> Vec2 {
    vec2(column * 16.0 + 8.0, (24.0 - height) * 16.0 - 7.0)
}

fn put(game: &mut Harness, player: usize, place: Vec2) {
    let scene = &mut game.state_mut::<Play>().scene;
    let hero = scene.iter::<Hero>().nth(player).unwrap().0;
    scene.node_mut(hero).unwrap().teleport(place);
}

fn start_at(level: u32, place: Vec2) -> Harness {
    let app = app().arguments([format!("--level={level}")]);
    let mut game = Harness::start(app, Title::default).unwrap();
    put(&mut game, 0, place);
    game.step(2).check_rollback();
    game
}
