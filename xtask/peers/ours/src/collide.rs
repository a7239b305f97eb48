//! `collide-*`.

use crate::motion::fly;
use crate::workloads::collide::{self, Shape, Variant};
use crate::workloads::measure::Sim;
use bluetick_scene::prelude::*;

fn body(shape: Shape) -> Body {
    match shape.radius {
        0.0 => Body::rect(Vec2::from(shape.half) * 2.0),
        radius => Body::circle(radius),
    }
}

#[derive(Clone)]
struct Drifter {
    shape: Shape,
    velocity: Vec2,
    side: f32,
}

impl Object for Drifter {
    fn body(&self) -> Option<Body> {
        Some(body(self.shape))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let to = me.position() + self.velocity;
        fly(me, &mut self.velocity, to, self.side);
    }
}

#[derive(Clone)]
struct Post(Shape);

impl Object for Post {
    fn body(&self) -> Option<Body> {
        Some(body(self.0).fixed())
    }
}

struct Game(Scene, Step);

impl Sim for Game {
    fn tick(&mut self) {
        self.0.tick(&mut self.1).expect("every body is valid");
    }

    fn check(&mut self) -> u64 {
        self.0.last_contacts().len() as u64
    }
}

/// Saves the scene in each tick, and steps it between.
struct Saver(Game, Scene);

impl Sim for Saver {
    fn prepare(&mut self) {
        self.0.tick();
    }

    fn tick(&mut self) {
        self.1.clone_from(&self.0.0);
    }

    fn check(&mut self) -> u64 {
        self.1.last_contacts().len() as u64
    }
}

pub fn new(variant: Variant, n: usize) -> Box<dyn Sim> {
    Box::new(start(variant, n))
}

pub fn save(variant: Variant, n: usize) -> Box<dyn Sim> {
    Box::new(Saver(start(variant, n), Scene::new()))
}

fn start(variant: Variant, n: usize) -> Game {
    let (plan, mut scene, mut step) =
        (collide::Scene::new(variant, n), Scene::new(), Step::default());
    for (index, (&at, &shape)) in plan.pos.iter().zip(&plan.shape).enumerate() {
        let (at, side) = (Vec2::from(at), plan.side);
        match plan.vel.get(index) {
            Some(&velocity) => {
                _ = scene.add(Drifter { shape, velocity: velocity.into(), side }, at)
            }
            None => _ = scene.add(Post(shape), at),
        }
    }
    scene.end_tick(&mut step).expect("every body is valid");
    Game(scene, step)
}
