//! Large levels: tile maps, physics and rollback.

use crate::game::Game;
use crate::measure::Sim;
use crate::objects::{Shape, Walker};
use bluetick_physics::prelude::*;
use bluetick_scene::prelude::*;
use bluetick_tiles::{Cell, Layer, TileMap, TileSet, TileShape};

const CELL: f32 = 16.0;
const COLUMNS: usize = 1000;

#[derive(Clone)]
struct Block;

impl Object for Block {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(Vec2::splat(CELL)).fixed())
    }
}

/// With a floor in every fourth row.
fn floors(columns: u32, rows: u32) -> TileMap {
    let (mut set, sheet) = (TileSet::new(), SpriteSheet::new(Texture::named("sheet"), 16, 16, 1));
    let solid = set.add_sheet(sheet, 1, &TileShape::full()).unwrap()[0];
    let mut map = TileMap::new(set);
    map.add_layer(Layer::new("ground", columns, rows, Vec2::splat(CELL))).unwrap();
    for (x, y) in (3..rows).step_by(4).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        map.set(Cell::new(0, x as i32, y as i32), solid);
    }
    map
}

/// The nth place on the floors of a map, a hundred to a floor.
fn on_a_floor(index: usize) -> Vec2 {
    vec2(4.0 + 3.0 * (index % 100) as f32, 4.0 * (index / 100) as f32 + 3.0) * CELL
        - vec2(0.0, 11.0)
}

fn with_map() -> Game {
    let mut game = Game::default();
    game.scene.add(floors(512, 512), Vec2::ZERO);
    game
}

pub fn maps(n: usize) -> Box<dyn Sim> {
    let (mut game, map) = (Game::default(), floors(16, 16));
    for index in 0..n {
        game.scene.add(map.clone(), vec2((index % 10) as f32, (index / 10) as f32) * 16.0 * CELL);
    }
    (0..20).for_each(|index| _ = game.scene.add(Walker(0), on_a_floor(index)));
    game.each_tick(|game| (game.tick(), game.draw()).0)
}

pub fn walkers(n: usize) -> Box<dyn Sim> {
    let mut game = with_map();
    (0..n).for_each(|index| _ = game.scene.add(Walker(0), on_a_floor(index)));
    game.each_tick(Game::tick)
}

fn add_rigid(scene: &mut Scene, body: Body, rigid: RigidBody, at: Vec2) {
    let id = scene.add(Shape(body), at);
    scene.node_mut(id).unwrap().set_rigid_body(rigid);
}

pub fn dig(n: usize) -> Box<dyn Sim> {
    let (mut game, body) = (with_map(), Body::rotating_rect(Vec2::splat(20.0)));
    (0..n).for_each(|it| {
        add_rigid(&mut game.scene, body.clone(), RigidBody::dynamic(), on_a_floor(it))
    });
    (0..90).for_each(|_| game.tick());
    game.each_tick(|game| {
        let (column, (_, map)) =
            (game.step.tick().count(), game.scene.first_mut::<TileMap>().unwrap());
        map.set(Cell::new(0, column as i32 % 512, 511), None);
        game.tick();
    })
}

fn with_blocks(n: usize) -> (Game, Vec<Handle<Block>>) {
    let mut game = Game::default();
    let place = |index| vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * CELL;
    let blocks = (0..n).map(|index| game.scene.add(Block, place(index))).collect();
    (game, blocks)
}

fn replace_one(game: &mut Game, blocks: &mut [Handle<Block>]) {
    let block = &mut blocks[game.step.tick().count() as usize * 7919 % blocks.len()];
    let place = game.scene.position_of(*block).unwrap();
    game.scene.remove(*block);
    *block = game.scene.add(Block, place);
}

fn with_balls(n: usize) -> (Game, Vec<Handle<Block>>) {
    let (mut game, blocks) = with_blocks(n);
    for index in 0..50 {
        let (rigid, at) = (RigidBody::dynamic().bounce(1.0), vec2(300.0, -1.0) * index as f32);
        add_rigid(&mut game.scene, Body::circle(8.0), rigid, at + vec2(100.0, -50.0));
    }
    (game, blocks)
}

pub fn ground(n: usize) -> Box<dyn Sim> {
    let (game, mut blocks) = with_balls(n);
    game.each_tick(move |game| (replace_one(game, &mut blocks), game.tick()).0)
}

pub fn ground_save(n: usize) -> Box<dyn Sim> {
    with_balls(n).0.each_tick(|game| (game.tick(), game.save()).0)
}

pub fn rollback(n: usize) -> Box<dyn Sim> {
    let (mut game, mut blocks) = with_blocks(n);
    game.step.start_state_checksum();
    game.each_tick(move |game| (replace_one(game, &mut blocks), game.tick(), game.save()).0)
}
