//! `characters`.

use crate::workloads::characters::{self, Shape, TILE, Tile, Walker};
use crate::workloads::measure::Sim;
use bluetick_scene::prelude::*;

impl Object for Tile {
    fn body(&self) -> Option<Body> {
        let ramp = self.corners().map(|corners| Body::polygon(&corners.map(Vec2::from)));
        Some(ramp.unwrap_or(Body::rect(Vec2::splat(TILE))).fixed())
    }
}

impl Object for Walker {
    fn body(&self) -> Option<Body> {
        Some(match self.shape {
            Shape::Box => Body::rect(vec2(12.0, 20.0)),
            Shape::Circle => Body::circle(10.0),
            Shape::Capsule => Body::capsule(vec2(0.0, -4.0), vec2(0.0, 4.0), 6.0),
        })
    }

    fn update(&mut self, me: &mut Me<Self>) {
        if me.move_and_slide(self.steer().into()).is_grounded() {
            self.land();
        }
    }
}

struct Game(Scene, Step);

impl Sim for Game {
    /// There is no `resolve`, as the peer looks for no contacts.
    fn tick(&mut self) {
        self.0.update(&mut self.1);
        self.0.end_tick(&mut self.1).expect("every body is valid");
    }

    fn check(&mut self) -> u64 {
        let places = self.0.iter::<Walker>().filter_map(|(id, _)| self.0.position_of(id));
        characters::check(places.map(Into::into))
    }
}

pub fn new(n: usize) -> Box<dyn Sim> {
    let (mut scene, mut step) = (Scene::new(), Step::default());
    for (cell, tile) in characters::level() {
        scene.add(tile, Vec2::from(characters::center(cell)));
    }
    for (walker, at) in characters::walkers(n) {
        scene.add(walker, Vec2::from(at));
    }
    scene.end_tick(&mut step).expect("every body is valid");
    Box::new(Game(scene, step))
}
