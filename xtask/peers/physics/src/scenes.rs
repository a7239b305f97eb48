//! The scenes, in metres with y down.

use bluetick_scene::prelude::{Vec2, vec2};

pub const GRAVITY: f32 = 10.0;
pub const FRICTION: f32 = 0.6;
pub const PIXELS: f32 = 32.0;

#[derive(Clone)]
pub enum Shape {
    /// It meets nothing.
    Circle(f32),
    /// The centre and the size of each.
    Boxes(Vec<[Vec2; 2]>),
}

pub struct Thing {
    pub position: Vec2,
    pub shape: Shape,
    pub density: Option<f32>,
}

pub struct Hinge {
    pub ends: [usize; 2],
    pub point: Vec2,
    /// The speed of its motor.
    pub speed: Option<f32>,
}

#[derive(Default)]
pub struct Plan {
    pub things: Vec<Thing>,
    pub hinges: Vec<Hinge>,
    bounds: [Vec2; 2],
}

impl Plan {
    fn add_box(&mut self, position: Vec2, size: Vec2, density: Option<f32>) {
        self.things.push(Thing {
            position,
            shape: Shape::Boxes(vec![[Vec2::ZERO, size]]),
            density,
        });
    }

    fn add_pyramid(&mut self, corner: Vec2, base: u16) {
        for (row, column) in (0..base).flat_map(|row| (0..base - row).map(move |it| (row, it))) {
            let [row, column] = [row, column].map(f32::from);
            self.add_box(corner + vec2(column + row / 2.0 + 0.5, -row - 0.5), Vec2::ONE, Some(1.0));
        }
    }

    pub fn count_within(&self, positions: impl Iterator<Item = Vec2>) -> u64 {
        let [min, max] = self.bounds;
        positions.filter(|it| (it.cmpge(min) & it.cmple(max)).all()).count() as u64
    }
}

pub fn named(name: &str, n: u16) -> Option<Plan> {
    let (mut plan, side) = (Plan::default(), f32::from(n));
    let cells = (0..n).flat_map(|y| (0..n).map(move |x| vec2(x.into(), y.into())));
    match name {
        "pyramid" => {
            plan.add_box(vec2(side / 2.0, 1.0), vec2(2.0 * side, 2.0), None);
            plan.add_pyramid(Vec2::ZERO, n);
            plan.bounds = [vec2(-2.0, -side - 1.0), vec2(side + 2.0, 1.0)];
        }
        "pyramids" => {
            for cell in cells {
                if cell.x == 0.0 {
                    plan.add_box(
                        vec2(6.0 * side, 12.0 * cell.y + 0.25),
                        vec2(12.0 * side + 4.0, 0.5),
                        None,
                    );
                }
                plan.add_pyramid(12.0 * cell, 10);
            }
            plan.bounds = [vec2(0.0, -10.0), vec2(12.0 * side, 12.0 * side - 11.0)];
        }
        "tumbler" => {
            let walls = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            let walls = walls.map(|way| [10.0 * way, 20.0 - 19.0 * way.abs()]);
            plan.things.push(Thing {
                position: Vec2::ZERO,
                shape: Shape::Circle(0.1),
                density: None,
            });
            let shape = Shape::Boxes(walls.into());
            plan.things.push(Thing { position: Vec2::ZERO, shape, density: Some(50.0) });
            plan.hinges.push(Hinge { ends: [0, 1], point: Vec2::ZERO, speed: Some(0.436) });
            cells.for_each(|cell| {
                plan.add_box(0.4 * cell - 0.2 * side, Vec2::splat(0.25), Some(1.0))
            });
            plan.bounds = [Vec2::splat(-14.0), Vec2::splat(14.0)];
        }
        "joints" => {
            for (index, position) in cells.enumerate() {
                let is_held = position.y == 0.0 && (position.x - side / 2.0).abs() <= 3.0;
                let density = (!is_held).then_some(1.0);
                plan.things.push(Thing { position, shape: Shape::Circle(0.4), density });
                for (way, back) in [(Vec2::X, 1), (Vec2::Y, usize::from(n))] {
                    if position.dot(way) > 0.0 {
                        let (ends, point) = ([index - back, index], position - way / 2.0);
                        plan.hinges.push(Hinge { ends, point, speed: None });
                    }
                }
            }
            plan.bounds = [Vec2::splat(-side), Vec2::splat(3.0 * side)];
        }
        _ => return None,
    }
    Some(plan)
}
