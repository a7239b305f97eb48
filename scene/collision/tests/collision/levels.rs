//! Random levels.

use crate::support::*;
use bluetick_collision::{Body, BodyId, QueryFilter, Space, Vec2};
use fastrand::Rng;
use std::f32::consts::TAU;

/// How far a room's walls are from its middle.
pub const ROOM: f32 = 128.0;
/// The tag of a one-way body.
pub const LEDGE: u64 = u64::MAX;

/// A body that swings to and fro, and perhaps tilts.
#[derive(Clone, Copy, Debug)]
pub struct Lift {
    pub id: BodyId,
    pub origin: Vec2,
    pub swing: Vec2,
    pub tilt: f32,
    pub period: f32,
    /// Whether it turns back at full speed.
    pub is_abrupt: bool,
}

impl Lift {
    /// It goes up to `fastest` in a tick.
    pub fn any(rng: &mut Rng, space: &mut Space, body: Body, origin: Vec2, fastest: f32) -> Self {
        let (period, speed) = (between(rng, 20.0, 200.0), fastest * rng.f32() * rng.f32().sqrt());
        let way = [Vec2::X, Vec2::Y, Vec2::NEG_Y, turned(rng.f32() * TAU)][rng.usize(..4)];
        let tilt = if rng.u8(..3) == 0 { between(rng, -0.6, 0.6) } else { 0.0 };
        let id = add(space, body, origin, 0.0);
        Self { id, origin, swing: way * speed * period / TAU, tilt, period, is_abrupt: rng.bool() }
    }

    pub fn place(&self, space: &mut Space, tick: u32) {
        let wave = libm::sinf(tick as f32 / self.period * TAU);
        let wave = if self.is_abrupt { libm::asinf(wave) } else { wave };
        space.set_position(self.id, self.origin + self.swing * wave);
        space.set_rotation(self.id, self.tilt * wave / 1.6);
    }
}

pub struct Room {
    pub space: Space,
    /// Its middle, which is clear.
    pub origin: Vec2,
    /// The level ones that stay put.
    pub ledges: Vec<BodyId>,
    pub lifts: Vec<Lift>,
}

fn turned(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}

fn add(space: &mut Space, body: Body, at: Vec2, rotation: f32) -> BodyId {
    let is_one_way = body == body.clone().one_way(Vec2::NEG_Y);
    let tag = if is_one_way { LEDGE } else { space.len() as u64 };
    space.insert(body.fixed(), at, rotation, tag).unwrap()
}

/// A closed room, with things of every kind thrown in.
pub fn room(rng: &mut Rng, lifts: usize) -> Room {
    let (mut space, mut ledges) = (Space::new(), Vec::new());
    let origin = if rng.bool() { Vec2::ZERO } else { point(rng, 4000.0) };
    let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
    match rng.u8(..3) {
        0 => {
            _ = add(&mut space, Body::chain(&sides.map(|it| (it + it.perp()) * ROOM)), origin, 0.0)
        }
        1 => sides[..4].iter().for_each(|&side| {
            let wall = Body::rect(side.perp().abs() * 3.0 * ROOM + side.abs() * 0.5);
            add(&mut space, wall, origin + side * (ROOM + 0.25), 0.0);
        }),
        _ => sides[..4].iter().for_each(|&side| {
            let corner = origin + (side - side.perp()) * (ROOM + 8.0);
            tiles(&mut space, corner, side.perp() * 16.0, 17);
        }),
    }
    for _ in 0..rng.u8(10..50) {
        let (at, size) = (origin + point(rng, ROOM), between(rng, 4.0, 40.0));
        let cell = origin + ((at - origin) / 16.0).floor() * 16.0 + 8.0;
        match rng.u8(..8) {
            0 => _ = add(&mut space, Body::rect(point(rng, 60.0).abs()), at, 0.0),
            1 => tiles(&mut space, cell, sides[rng.usize(..4)] * 16.0, rng.u32(1..7)),
            2 => {
                let step = vec2([-16.0, 16.0][rng.usize(..2)], -[8.0, 16.0, 32.0][rng.usize(..3)]);
                let wedge = Body::polygon(&[Vec2::ZERO, step.with_y(0.0), step]);
                for foot in (0..rng.u8(1..5)).map(|i| cell + 8.0 + step * f32::from(i)) {
                    add(&mut space, wedge.clone(), foot, 0.0);
                    add(&mut space, Body::rect(step.abs()), foot + step * vec2(0.5, -0.5), 0.0);
                }
            }
            3 => _ = add(&mut space, Body::circle(size), at, 0.0),
            4 => {
                let ledge = rect(size * 4.0, between(rng, 0.0, 16.0)).one_way(Vec2::NEG_Y);
                ledges.push(add(&mut space, ledge, at, 0.0));
            }
            5 => {
                let count = rng.u8(3..10);
                let spoke = |i| {
                    turned(f32::from(i) * TAU / f32::from(count)) * size * between(rng, 0.2, 1.0)
                };
                let points: Vec<_> = (0..count).map(spoke).collect();
                let body = if rng.bool() { Body::outline(&points) } else { Body::chain(&points) };
                add(&mut space, body, at, rng.f32() * TAU);
            }
            _ => _ = add(&mut space, any_shape(rng, size), at, rng.f32() * TAU),
        }
    }
    let mut lift = |_| {
        let body = match rng.u8(..4) {
            0 => Body::rotating_rect(vec2(60.0, 6.0)).one_way(Vec2::NEG_Y),
            1 => Body::rect(point(rng, 80.0).abs()),
            _ => any_shape(rng, 30.0),
        };
        let at = origin + point(rng, ROOM);
        Lift::any(rng, &mut space, body, at, 8.0)
    };
    let lifts = (0..lifts).map(&mut lift).collect();

    let mut found = Vec::new();
    space.find_in_area(&Body::circle(12.0), origin, 0.0, QueryFilter::new(), &mut found).unwrap();
    found.iter().for_each(|found| _ = space.remove(found.body()));
    ledges.retain(|&id| space.tag(id).is_some());
    Room { space, origin, ledges, lifts }
}

/// Joined slopes of up to 49°, and the points of their surface. Some have lips, and some a roof.
pub fn hills(rng: &mut Rng, may_have_pieces: bool) -> (Space, Vec<Vec2>) {
    let (mut space, style) = (Space::new(), rng.u8(..if may_have_pieces { 6 } else { 3 }));
    let mut points = vec![if rng.bool() { Vec2::ZERO } else { point(rng, 2000.0).round() }];
    for _ in 0..60 {
        let slope = if rng.u8(..4) == 0 { 0.0 } else { between(rng, -1.15, 1.15) };
        let step = match style {
            0 => vec2(16.0, [-16.0, -8.0, 0.0, 0.0, 8.0, 16.0][rng.usize(..6)]),
            _ => {
                vec2(1.0, slope) * [between(rng, 0.5, 6.0), between(rng, 6.0, 60.0)][rng.usize(..2)]
            }
        };
        points.push(points[points.len() - 1] + step);
    }
    let (first, last) = (points[0], points[points.len() - 1]);
    let bottom = points.iter().map(|point| point.y).fold(f32::MIN, f32::max) + 50.0;
    match style {
        0..3 => points.windows(2).for_each(|pair| {
            let (from, step) = (pair[0], pair[1] - pair[0]);
            let low = step.y.max(0.0);
            let lip = if style == 2 { between(rng, -0.002, 0.002) } else { 0.0 };
            let at = from + vec2(0.0, lip);
            if step.y != 0.0 {
                let corner = if step.y > 0.0 { vec2(0.0, low) } else { vec2(step.x, 0.0) };
                // One that is too flat to be a polygon is flat ground.
                let wedge = Body::polygon(&[Vec2::ZERO, step, corner]);
                wedge.check().iter().for_each(|()| _ = add(&mut space, wedge.clone(), at, 0.0));
            }
            add(&mut space, rect(step.x, 16.0), at + vec2(step.x / 2.0, low + 8.0), 0.0);
        }),
        3 => _ = add(&mut space, Body::chain(&points), Vec2::ZERO, 0.0),
        4 => _ = add(&mut space, Body::chain(&points).one_way(Vec2::NEG_Y), Vec2::ZERO, 0.0),
        _ => {
            let outline = [&points[..], &[last.with_y(bottom), first.with_y(bottom)]].concat();
            add(&mut space, Body::outline(&outline), Vec2::ZERO, 0.0);
        }
    }
    if may_have_pieces && rng.u8(..3) == 0 {
        add(&mut space, Body::chain(&points), vec2(0.0, -between(rng, 42.5, 50.0)), 0.0);
    }
    (space, points)
}
