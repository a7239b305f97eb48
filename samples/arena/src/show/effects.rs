use super::art::{self, depth, glow, stroke};
use super::figures;
use crate::world::{Cue, Weapon};
use bluetick::prelude::*;
use std::f32::consts::PI;

/// Every spark, flash and scorch. It has a generator of its own and no checksum, so the art can
/// change without spoiling a recording.
#[derive(Clone, Default)]
pub struct Effects {
    particles: Vec<Particle>,
    rng: Rng,
}

#[derive(Clone, Copy)]
struct Particle {
    form: Form,
    color: Color,
    size: f32,
    at: Vec2,
    /// In units a tick.
    velocity: Vec2,
    life: Timer,
}

#[derive(Clone, Copy)]
enum Form {
    Flash,
    Puff,
    Ring,
    Spark,
    Shard,
    Scorch,
    BeamFrom(Vec2),
}

impl Effects {
    /// The scene's one.
    pub fn of(scene: &mut impl Objects) -> Option<&mut Self> {
        scene.first_mut().map(|(_, effects)| effects)
    }

    pub fn show(&mut self, cue: Cue) {
        match cue {
            Cue::Arrived { seat, at } => {
                self.add(Form::Ring, at, 90.0, seat.color(), 28);
                self.add(Form::Flash, at, 130.0, seat.color(), 24);
            }
            Cue::Fired { by, at, aim, .. } => {
                self.add(Form::Flash, at + aim * 6.0, 38.0, by.color().lerp(art::FIRE, 0.5), 5);
                self.spray(Form::Spark, at, aim * 6.0, 0.5, art::FIRE, 2);
            }
            Cue::Struck { by, weapon, from, at } => {
                self.add(Form::Flash, at, 34.0, by.color(), 9);
                self.spray(
                    Form::Spark,
                    at,
                    (from - at).normalize_or_zero() * 6.0,
                    1.2,
                    by.color(),
                    5,
                );
                if weapon == Weapon::Lance {
                    self.add(Form::BeamFrom(from), at, 7.0, by.color(), 20);
                }
            }
            Cue::Hurt { seat, at } => {
                self.add(Form::Flash, at, 52.0, Color::GRAY, 7);
                self.spray(Form::Shard, at, Vec2::X * 4.0, PI, seat.color(), 2);
            }
            Cue::Destroyed { seat, at, .. } => {
                self.add(Form::Scorch, at, 60.0, Color::BLACK, 900);
                self.add(Form::Flash, at, 230.0, seat.color(), 34);
                self.add(Form::Flash, at, 120.0, art::FIRE, 22);
                self.add(Form::Ring, at, 150.0, art::FIRE, 24);
                self.spray(Form::Spark, at, Vec2::X * 15.0, PI, art::FIRE, 30);
                self.spray(Form::Shard, at, Vec2::X * 9.0, PI, seat.color(), 16);
            }
            Cue::Collected { gift, at, .. } => {
                self.add(Form::Ring, at, 64.0, figures::color_of(gift), 20);
                self.spray(Form::Spark, at, Vec2::X * 7.0, PI, figures::color_of(gift), 12);
            }
            Cue::Began | Cue::Won { .. } => {}
        }
    }

    pub fn trail(&mut self, at: Vec2, velocity: Vec2, color: Color, dashing: bool) {
        if dashing {
            self.add(Form::Puff, at, 46.0, color, 18);
        } else if velocity.length() > 80.0 {
            let behind = at - velocity.normalize() * 22.0 + self.rng.direction() * 7.0;
            self.add(Form::Puff, behind, 13.0, color, 20);
        }
    }

    fn add(&mut self, form: Form, at: Vec2, size: f32, color: Color, ticks: u32) {
        let (velocity, life) = (Vec2::ZERO, Timer::after(ticks));
        self.particles.push(Particle { form, color, size, at, velocity, life });
    }

    /// Throws particles at up to the speed of `throw`, and within `spread` radians of it.
    fn spray(&mut self, form: Form, at: Vec2, throw: Vec2, spread: f32, color: Color, count: u32) {
        for _ in 0..count {
            let turn = Vec2::from_angle(self.rng.range(-spread..spread));
            let velocity = turn.rotate(throw) * self.rng.range(0.3..1.0);
            let life = Timer::after(self.rng.range(8..16) + 2 * throw.length() as u32);
            let size = self.rng.range(2.0..4.0);
            self.particles.push(Particle { form, color, size, at, velocity, life });
        }
    }
}

impl Object for Effects {
    fn update(&mut self, _: &mut Me<Self>) {
        self.particles.retain_mut(|particle| {
            particle.velocity *= 0.92;
            particle.at += particle.velocity;
            !particle.life.tick()
        });
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.set_depth(depth::LIGHT);
        for &Particle { form, color, size, at, velocity, life } in &self.particles {
            let (at, left) = (at - velocity * (1.0 - canvas.alpha()), 1.0 - life.progress());
            let faded = color.with_alpha(left);
            match form {
                Form::Flash => canvas.draw(glow(at, size, faded)),
                Form::Puff => {
                    let puff = glow(at, size * (0.5 + 0.5 * left), color.with_alpha(0.6 * left));
                    canvas.draw(puff.depth(depth::TRAILS - depth::LIGHT));
                }
                Form::Ring => {
                    let ring = Circle::new(at, size * (1.0 - left * left * 0.9));
                    canvas.draw(ring.outline(1.0 + 6.0 * left).color(faded).blend(Blend::Additive));
                }
                Form::Spark => {
                    let spark = stroke(at, at - velocity * 2.0, size * 0.7, faded);
                    canvas.draw(spark.blend(Blend::Additive));
                }
                Form::Shard => {
                    let corners = [vec2(2.4, 0.0), vec2(-1.2, 1.3), vec2(-1.2, -1.0)];
                    let corners = corners.map(|corner| corner * size * left.sqrt());
                    canvas.draw(
                        Polygon::new(&corners).at(at).rotation(size * left * 4.0).color(color),
                    );
                }
                Form::Scorch => {
                    let scorch = glow(at, size, faded).blend(Blend::Normal);
                    canvas.draw(scorch.depth(depth::MARKS - depth::LIGHT));
                }
                Form::BeamFrom(from) => {
                    canvas.draw(stroke(from, at, size * left, faded).blend(Blend::Additive));
                }
            }
        }
    }
}
