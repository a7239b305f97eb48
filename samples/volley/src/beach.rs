//! The court, the lanterns that hang over it, and the view behind.

use crate::{MIDDLE, SAND, SIZE};
use bluetick::physics::{Joint, Physics, RigidBody};
use bluetick::prelude::*;
use bluetick::render::{Gradient, Particles, Polyline};

pub mod layer {
    pub const BALL: u32 = 1 << 1;
    pub const PLAYER: u32 = 1 << 2;
}

pub const INK: Color = Color::hex(0x2a2147);
pub const SPRAY: Particles = Particles::new()
    .life(0.3..0.7)
    .speed(60.0..260.0)
    .direction(-2.7..-0.45)
    .gravity(vec2(0.0, 800.0))
    .size(2.5..5.5)
    .size_curve(&[1.0, 1.0, 0.0])
    .color(Color::hex(0xffe3ac));
const HORIZON: f32 = 352.0;

pub fn build(scene: &mut Scene) -> Result {
    scene.set_physics(Physics::new().unit(48.0));
    scene.add(Sand, vec2(MIDDLE, SAND + 100.0));
    for x in [-100.0, SIZE.x + 100.0] {
        scene.add(Wall { width: 200.0, stops: u32::MAX }, vec2(x, 0.0));
    }
    scene.add(Wall { width: 16.0, stops: layer::PLAYER }, vec2(MIDDLE, 0.0));

    let lanterns = [(50.0, 96.0), (120.0, 58.0), (190.0, 30.0)];
    for (x, y) in lanterns.into_iter().flat_map(|(x, y)| [(x, y), (SIZE.x - x, y)]) {
        let (hook, place) = (vec2(x, -10.0), vec2(x + 12.0, y));
        let lantern = scene.add(Lantern { hook }, place);
        scene.add_world_joint(lantern, Joint::rope(hook, place + Lantern::RING))?;
    }
    Ok(())
}

#[derive(Clone)]
pub struct Sand;

impl Object for Sand {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(2.0 * SIZE.x, 200.0)).fixed())
    }
}

#[derive(Clone)]
struct Wall {
    width: f32,
    stops: u32,
}

impl Object for Wall {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(self.width, 4000.0)).fixed().mask(self.stops))
    }
}

#[derive(Clone)]
struct Lantern {
    hook: Vec2,
}

impl Lantern {
    const RING: Vec2 = vec2(0.0, -15.0);
}

impl Object for Lantern {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(14.0))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_rigid_body(RigidBody::dynamic().mass(0.03).damping(0.3).angular_damping(3.0));
    }

    fn draw(&self, canvas: &mut Draw) {
        let (hook, light) = (canvas.to_local(self.hook), Color::hex(0xffc866));
        canvas.line(Self::RING, hook, 1.5, INK);
        let glow = Gradient::radial(light.with_alpha(0.45), Color::TRANSPARENT);
        canvas.draw(Circle::new(Vec2::ZERO, 44.0).material(glow));
        let paper = Gradient::radial(Color::hex(0xfff6cf), Color::hex(0xffa047));
        canvas.draw(Circle::new(Vec2::ZERO, 14.0).material(paper));
        for end in [Self::RING, -Self::RING] {
            canvas.rect(Rect::centered(end * 0.9, vec2(11.0, 4.0)), INK);
        }
    }
}

/// On the sand under an object, and smaller the higher that is.
pub fn draw_shadow(canvas: &mut Draw, radius: f32) {
    let place = canvas.transform().position;
    let size = 1.0 / (1.0 + (SAND - place.y) / 500.0);
    let flat = Affine2::from_scale_angle_translation(
        vec2(size, size * 0.22),
        0.0,
        vec2(0.0, SAND - place.y),
    );
    canvas.upright().transformed(flat, |canvas| {
        canvas.draw(Circle::new(Vec2::ZERO, 1.15 * radius).color(INK.with_alpha(0.25)).depth(-1.0));
    });
}

pub fn draw_backdrop(frame: &mut Frame) {
    let time = frame.time() as f32;
    let band = |top: f32, bottom: f32, colors: [u32; 2]| {
        let [upper, lower] = colors.map(Color::hex);
        Rectangle::new(Rect::new(0.0, top, SIZE.x, bottom - top))
            .material(Gradient::vertical(upper, lower))
    };
    frame.with_hard_edges(|frame| {
        frame.draw(band(0.0, 200.0, [0x3d3a86, 0xc2689a]));
        frame.draw(band(200.0, HORIZON, [0xc2689a, 0xffbb7d]));
    });
    let sun = vec2(610.0, HORIZON - 22.0);
    let glow = Gradient::radial(Color::hex(0xffe2a0).with_alpha(0.7), Color::TRANSPARENT);
    frame.draw(Circle::new(sun, 240.0).material(glow));
    frame.circle(sun, 58.0, Color::hex(0xfff3cf));
    for (x, y, length) in
        [(90.0, 214.0, 150.0), (170.0, 236.0, 110.0), (560.0, 168.0, 130.0), (820.0, 256.0, 170.0)]
    {
        let from = vec2((x + time * 5.0) % 1200.0 - 180.0, y);
        let cloud = Line::new(from, from + vec2(length, 0.0)).width(15.0).round_ends();
        frame.draw(cloud.color(Color::hex(0xffd9c4).with_alpha(0.3)));
    }
    let island = [(120, 1), (170, -16), (215, -34), (250, -26), (290, -10), (350, 1)];
    frame.polygon(&island.map(|(x, y)| vec2(x as f32, HORIZON + y as f32)), Color::hex(0xa5608f));
    frame.draw(band(HORIZON, SAND, [0x6f64ad, 0x3aa9b8]));
    for row in (0..7).map(|row| row as f32) {
        let half = 46.0 + 7.0 * row + 14.0 * math::sin(time * 1.3 + row * 2.1);
        let glint = vec2(sun.x + 8.0 * math::sin(time + row * 1.7), HORIZON + 6.0 + row * 10.0);
        let line =
            Line::new(glint - Vec2::X * half, glint + Vec2::X * half).width(3.0).round_ends();
        frame.draw(line.color(Color::hex(0xfff3cf).with_alpha(0.7 - 0.09 * row)));
    }
    frame.draw(band(SAND - 30.0, SIZE.y, [0xe9b784, 0xfbdca4]));
    let surf: [Vec2; 49] = std::array::from_fn(|index| {
        let x = index as f32 * 20.0;
        vec2(
            x,
            SAND - 30.0 + 2.0 * math::sin(x / 47.0 + time * 1.4) + 1.5 * math::sin(x / 19.0 - time),
        )
    });
    frame.draw(Polyline::new(&surf).width(8.0).color(Color::hex(0xf4fbf6)));
}
