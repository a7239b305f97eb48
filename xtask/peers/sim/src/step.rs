//! `step`: move `n` objects of four types.

use crate::measure::{Impl, Sim};
use crate::motion::*;
use bevy_ecs::prelude::*;

pub const IMPLS: &[Impl] = &[
    ("bevy_ecs", |n| bevy(n, false)),
    ("bevy_ecs-tuned", |n| bevy(n, true)),
    ("hecs", |n| hecs(n, false)),
    ("hecs-tuned", |n| hecs(n, true)),
    ("boxed", boxed),
    ("limit", limit),
    ("limit-columns", limit_columns),
];

pub const MANY_TYPES: &[Impl] = &[("boxed", boxed_types)];

pub type Movers<'w, 's, const K: usize> =
    Query<'w, 's, (&'static mut Pos, &'static mut Prev, &'static mut Vel), With<Kind<K>>>;

pub fn bevy_move<const K: usize>(mut query: Movers<K>) {
    query.iter_mut().for_each(|(mut p, mut q, mut v)| advance::<K>(&mut p.0, &mut q.0, &mut v.0));
}

pub fn bevy_move_columns<const K: usize>(mut query: Movers<K>) {
    for (mut p, mut q, mut v) in query.contiguous_iter_mut().unwrap() {
        advance_columns::<K>(
            p.bypass_change_detection(),
            q.bypass_change_detection(),
            v.bypass_change_detection(),
        );
    }
}

fn bevy(n: usize, tuned: bool) -> Box<dyn Sim> {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    for i in 0..n {
        with_kind!(i, K => world.spawn(object(i).0.bundle::<K>()));
    }
    each_kind!(K => match tuned {
        true => schedule.add_systems(bevy_move_columns::<K>),
        false => schedule.add_systems(bevy_move::<K>),
    });
    Box::new(Bevy(world, schedule))
}

struct Hecs {
    world: hecs::World,
    tuned: bool,
}

fn hecs(n: usize, tuned: bool) -> Box<dyn Sim> {
    let mut world = hecs::World::new();
    for i in 0..n {
        with_kind!(i, K => world.spawn(object(i).0.bundle::<K>()));
    }
    Box::new(Hecs { world, tuned })
}

pub fn hecs_move<const K: usize>(world: &mut hecs::World) {
    let query = world.query_mut::<(&mut Pos, &mut Prev, &mut Vel)>().with::<&Kind<K>>();
    query.into_iter().for_each(|(p, q, v)| advance::<K>(&mut p.0, &mut q.0, &mut v.0));
}

impl Sim for Hecs {
    fn tick(&mut self) {
        each_kind!(K => match self.tuned {
            true => hecs_advance_columns::<K>(&self.world),
            false => hecs_move::<K>(&mut self.world),
        });
    }

    fn check(&mut self) -> u64 {
        hecs_check(&mut self.world)
    }
}

trait Object {
    fn update(&mut self);
    fn body(&self) -> &Body;
}

/// `GROUP` makes more types out of the four rules.
struct Typed<const K: usize, const GROUP: usize = 0>(Body);

impl<const K: usize, const GROUP: usize> Object for Typed<K, GROUP> {
    fn update(&mut self) {
        self.0.advance::<K>();
    }

    fn body(&self) -> &Body {
        &self.0
    }
}

struct Boxed(Vec<Box<dyn Object>>);

fn boxed(n: usize) -> Box<dyn Sim> {
    let make = |i| -> Box<dyn Object> { with_kind!(i, K => Box::new(Typed::<K>(object(i).0))) };
    Box::new(Boxed((0..n).map(make).collect()))
}

fn boxed_types(n: usize) -> Box<dyn Sim> {
    fn make<const GROUP: usize>(i: usize) -> Box<dyn Object> {
        with_kind!(i, K => Box::new(Typed::<K, GROUP>(object(i).0)))
    }
    macro_rules! groups {
        ($($group:literal)*) => { [$(make::<$group>),*] };
    }
    let groups: [fn(usize) -> Box<dyn Object>; 50] = groups!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
        25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49
    );
    Box::new(Boxed((0..n).map(|i| groups[i % 200 / 4](i)).collect()))
}

impl Sim for Boxed {
    fn tick(&mut self) {
        self.0.iter_mut().for_each(|o| o.update());
    }

    fn check(&mut self) -> u64 {
        self.0.iter().map(|o| o.body().digest()).sum()
    }
}

/// One `Vec` of whole objects per type.
struct Limit([Vec<Body>; 4]);

fn bodies_of(kind: usize, n: usize) -> impl Iterator<Item = Body> {
    (kind..n).step_by(4).map(|i| object(i).0)
}

fn limit(n: usize) -> Box<dyn Sim> {
    Box::new(Limit(std::array::from_fn(|k| bodies_of(k, n).collect())))
}

impl Sim for Limit {
    fn tick(&mut self) {
        each_kind!(K => self.0[K].iter_mut().for_each(Body::advance::<K>));
    }

    fn check(&mut self) -> u64 {
        self.0.iter().flatten().map(Body::digest).sum()
    }
}

/// One `Vec` per type, field and axis. `prev = pos` is a swap of two buffers.
struct Columns {
    pos: [Vec<f32>; 2],
    prev: [Vec<f32>; 2],
    vel: [Vec<f32>; 2],
}

fn limit_columns(n: usize) -> Box<dyn Sim> {
    Box::new(std::array::from_fn::<_, 4, _>(|k| {
        let column = |field: fn(Body) -> V2| {
            [0, 1].map(|axis| bodies_of(k, n).map(|b| field(b)[axis]).collect())
        };
        Columns { pos: column(|b| b.pos), prev: column(|b| b.prev), vel: column(|b| b.vel) }
    }))
}

#[inline(never)]
fn integrate<const K: usize>(
    x: &mut [f32],
    y: &mut [f32],
    old_x: &[f32],
    old_y: &[f32],
    vx: &mut [f32],
    vy: &mut [f32],
) {
    let n = x.len();
    assert!([y.len(), old_x.len(), old_y.len(), vx.len(), vy.len()].iter().all(|&len| len == n));
    for i in 0..n {
        ([x[i], y[i]], [vx[i], vy[i]]) = next::<K>([old_x[i], old_y[i]], [vx[i], vy[i]]);
    }
}

impl Sim for [Columns; 4] {
    fn tick(&mut self) {
        each_kind!(K => {
            let Columns { pos, prev, vel: [vx, vy] } = &mut self[K];
            std::mem::swap(pos, prev);
            let [x, y] = pos;
            integrate::<K>(x, y, &prev[0], &prev[1], vx, vy)
        });
    }

    fn check(&mut self) -> u64 {
        let at = |field: &[Vec<f32>; 2], i: usize| [field[0][i], field[1][i]];
        let sum = |c: &Columns| -> u64 {
            (0..c.pos[0].len()).map(|i| digest(at(&c.pos, i), at(&c.prev, i), at(&c.vel, i))).sum()
        };
        self.iter().map(sum).sum()
    }
}
