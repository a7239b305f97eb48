//! Stepping and saving a scene in which 20 characters walk on a map.

use crate::level::{self, CELL};
use crate::measure::Sim;
use bluetick_scene::prelude::*;
use bluetick_tiles::{Cell, TileMap};

#[derive(Clone)]
struct Walker(f32);

impl Object for Walker {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(12.0, 20.0)))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        if !(100.0..1100.0).contains(&me.position().x) {
            self.0 = (600.0 - me.position().x).signum();
        }
        me.move_and_slide(vec2(2.5 * self.0, 4.0));
    }
}

struct Game {
    scene: Scene,
    step: Step,
    saved: Scene,
    ticks: i32,
    work: fn(&mut Self),
}

impl Game {
    fn start(n: i32, work: fn(&mut Self)) -> Box<dyn Sim> {
        let (mut scene, mut step) = (Scene::new(), Step::default());
        scene.add(level::map(n), Vec2::ZERO);
        for index in 0..20 {
            let floor = (index % 7 * 8 + 7) * CELL;
            scene.add(Walker(1.0), vec2(120.0 + 45.0 * index as f32, floor as f32 - 12.0));
        }
        scene.tick(&mut step).unwrap();
        Box::new(Self { scene, step, saved: Scene::new(), ticks: 0, work })
    }

    fn step(&mut self) {
        self.step.begin(self.step.tick().next());
        self.scene.tick(&mut self.step).unwrap();
    }

    fn save(&mut self) {
        self.saved.clone_from(&self.scene);
    }
}

impl Sim for Game {
    fn tick(&mut self) {
        (self.work)(self);
        self.ticks += 1;
    }

    fn check(&mut self) -> u64 {
        let places = self.scene.iter::<Walker>().filter_map(|(it, _)| self.scene.position_of(it));
        places.sum::<Vec2>().element_sum() as u64
    }
}

pub fn stepped(n: i32) -> Box<dyn Sim> {
    Game::start(n, Game::step)
}

pub fn saved(n: i32) -> Box<dyn Sim> {
    Game::start(n, Game::save)
}

/// The costly path: a cell changes while a save shares its chunk.
pub fn dug(n: i32) -> Box<dyn Sim> {
    Game::start(n, |game| {
        let (_, map) = game.scene.first_mut::<TileMap>().unwrap();
        let cell = Cell::new(1, game.ticks % 64, 63);
        map.set(cell, map.get(cell).map(|tile| tile.flip_x()));
        game.step.start_state_checksum();
        game.step();
        game.step.finish();
        game.save();
        std::hint::black_box(game.step.state_checksum());
    })
}
