//! `cliff-*`: ordinary scenes whose cost could follow their size, and not what changes or touches.
//! Each has a calm variant to be held against.

use crate::level::{Block, COLUMNS, level};
use crate::objects::Shape;
use crate::workloads::measure::Sim;
use crate::workloads::rng::Rng;
use crate::workloads::workload::Cliff;
use bluetick_scene::prelude::*;

#[derive(Clone)]
struct Blank;

impl Object for Blank {}

#[derive(Clone)]
struct Age(u32);

impl Behaviour for Age {
    fn on_tick(&mut self, _: &mut Me<Self>) {
        self.0 += 1;
    }
}

struct Game {
    scene: Scene,
    step: Step,
    change: Box<dyn FnMut(&mut Scene)>,
}

impl Sim for Game {
    fn tick(&mut self) {
        (self.change)(&mut self.scene);
        self.scene.tick(&mut self.step).expect("every body is valid");
    }

    /// The variants differ on purpose.
    fn check(&mut self) -> u64 {
        0
    }
}

/// Removes so many boxes in each tick, and adds others in their places.
fn replace_boxes(scene: &Scene, count: usize) -> Box<dyn FnMut(&mut Scene)> {
    let (mut boxes, mut rng) = (Vec::from_iter(scene.iter::<Block>().map(|it| it.0)), Rng::new(1));
    Box::new(move |scene| {
        for _ in 0..count {
            let index = rng.int(0, boxes.len() as i32 - 1) as usize;
            let place = scene.position_of(boxes[index]).expect("it is there");
            scene.remove(boxes[index]);
            boxes[index] = scene.add(Block(Vec2::splat(16.0)), place);
        }
    })
}

pub fn new(cliff: Cliff, n: usize, is_calm: bool) -> Box<dyn Sim> {
    let (mut scene, mut step, mut rng) = (Scene::new(), Step::default(), Rng::new(2));
    let mut change: Box<dyn FnMut(&mut Scene)> = Box::new(|_| {});
    if matches!(cliff, Cliff::Replace | Cliff::Bounds | Cliff::Beams) {
        scene = level(n, &mut step);
    }
    match cliff {
        Cliff::Replace => change = replace_boxes(&scene, 20),
        Cliff::Bounds => {
            scene.set_bounds((!is_calm).then(|| Rect::new(-1e5, -1e5, 2e5, 2e5)));
            change = replace_boxes(&scene, 1);
        }
        Cliff::Shots => {
            for _ in 0..n {
                let at = vec2(rng.int(0, 3000) as f32, rng.int(0, 3000) as f32) / 100.0;
                scene.add(Shape(Body::circle(4.0).layers(2).mask(1)), at);
            }
            if !is_calm {
                scene.add(Shape(Body::circle(5.0).layers(1).mask(2)), vec2(900.0, 0.0));
            }
        }
        Cliff::Lines => {
            let half = Vec2::splat(1000.0 * std::f32::consts::FRAC_1_SQRT_2);
            for line in 0..n {
                let at = half.perp().normalize() * 4.0 * line as f32;
                scene.add(Shape(Body::chain(&[-half, half])), at);
            }
        }
        Cliff::Beams => {
            let corners = [[-1000.0, -1.0], [1000.0, -1.0], [1000.0, 1.0], [-1000.0, 1.0]];
            let beam = Body::polygon(&corners.map(Vec2::from)).sensor();
            let rotation = if is_calm { 0.0 } else { std::f32::consts::FRAC_PI_4 };
            for index in 0..20 {
                let position =
                    vec2(1100.0 + 0.68 * COLUMNS as f32 * index as f32, 740.0 + 5.0 * index as f32);
                let mut place = Transform::from(position);
                place.rotation = rotation;
                scene.add(Shape(beam.clone()), place);
            }
        }
        Cliff::Behaviours => {
            let mut all = Vec::from_iter((0..n).map(|_| scene.add(Blank, Vec2::ZERO)));
            all.iter().for_each(|&id| _ = scene.attach(id, Age(0)));
            if !is_calm {
                change = Box::new(move |scene| {
                    scene.remove(all.swap_remove(rng.int(0, all.len() as i32 - 1) as usize));
                });
            }
        }
    }
    scene.end_tick(&mut step).expect("every body is valid");
    Box::new(Game { scene, step, change })
}
