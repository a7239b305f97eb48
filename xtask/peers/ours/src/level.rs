//! `level-rollback`: 200 characters on a floor of N fixed boxes, going back eight steps.

use crate::objects::Walker;
use crate::workloads::measure::Sim;
use bluetick_scene::prelude::*;

const WALKERS: usize = 200;
pub const COLUMNS: usize = 1000;

#[derive(Clone)]
pub struct Block(pub Vec2);

impl Object for Block {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.0).fixed())
    }
}

/// Copies are made anew, as `State::save` makes them.
struct Game {
    step: Step,
    saved: Vec<Scene>,
}

impl Sim for Game {
    fn tick(&mut self) {
        let mut scene = self.saved.last().expect("there is always one").clone();
        self.saved.clear();
        for _ in 0..8 {
            scene.tick(&mut self.step).expect("every body is valid");
            self.saved.push(scene.clone());
        }
    }

    /// How many walkers are still on the floor.
    fn check(&mut self) -> u64 {
        let scene = &self.saved[0];
        let places = scene.iter::<Walker>().filter_map(|(id, _)| scene.position_of(id));
        places.filter(|place| place.y < 0.0).count() as u64
    }
}

pub fn level(n: usize, step: &mut Step) -> Scene {
    let mut scene = Scene::new();
    for index in 0..n {
        let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        scene.add(Block(Vec2::splat(16.0)), cell * 16.0);
    }
    for index in 0..WALKERS {
        scene.add(Walker(index as u32), vec2(200.0 + 75.0 * index as f32, -20.0));
    }
    scene.end_tick(step).expect("every body is valid");
    scene
}

pub fn new(n: usize) -> Box<dyn Sim> {
    let mut step = Step::default();
    step.start_state_checksum();
    let saved = vec![level(n, &mut step)];
    Box::new(Game { step, saved })
}
