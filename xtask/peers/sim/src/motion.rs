//! The components and column loops that the peers' `step` and `churn` share.

pub use crate::workloads::motion::*;
use bevy_ecs::prelude::Component;
use wide::f32x4;

#[derive(Component, Clone, Copy)]
pub struct Pos(pub V2);
#[derive(Component, Clone, Copy)]
pub struct Prev(pub V2);
#[derive(Component, Clone, Copy)]
pub struct Vel(pub V2);
/// Ticks left to live.
#[derive(Component, Clone, Copy)]
pub struct Life(pub u32);
/// Marks an object as being of type `K`.
#[derive(Component, Clone, Copy)]
pub struct Kind<const K: usize>;

/// Evaluates `$body` once for each object type, with `$k` as a constant.
macro_rules! each_kind {
    ($k:ident => $body:expr) => {{
        {
            const $k: usize = 0;
            $body;
        }
        {
            const $k: usize = 1;
            $body;
        }
        {
            const $k: usize = 2;
            $body;
        }
        {
            const $k: usize = 3;
            $body;
        }
    }};
}
pub(crate) use each_kind;

/// Evaluates `$body` with `$k` as the type of object number `$index`.
macro_rules! with_kind {
    ($index:expr, $k:ident => $body:expr) => {
        match $index % 4 {
            0 => {
                const $k: usize = 0;
                $body
            }
            1 => {
                const $k: usize = 1;
                $body
            }
            2 => {
                const $k: usize = 2;
                $body
            }
            _ => {
                const $k: usize = 3;
                $body
            }
        }
    };
}
pub(crate) use with_kind;

/// `advance` over whole component columns, two objects to a SIMD register.
#[inline(never)]
pub fn advance_columns<const K: usize>(pos: &mut [Pos], prev: &mut [Prev], vel: &mut [Vel]) {
    let (pos, prev, vel) = (pos.as_chunks_mut(), prev.as_chunks_mut(), vel.as_chunks_mut());
    let join = |a: V2, b: V2| f32x4::from_array([a[0], a[1], b[0], b[1]]);
    for (([p0, p1], prev), [v0, v1]) in pos.0.iter_mut().zip(prev.0).zip(vel.0) {
        let (p, v) = (join(p0.0, p1.0), join(v0.0, v1.0));
        *prev = [Prev(p0.0), Prev(p1.0)];
        let v = match K {
            0 => v,
            1 => v + join([-0.0, 2.0], [-0.0, 2.0]),
            2 => v * 0.999,
            _ => {
                let [a, b, c, d] = v.to_array();
                v + join([b, a], [d, c]) * join([-0.01, 0.01], [-0.01, 0.01])
            }
        };
        let p = p + v * DT;
        let inside = p.fast_max(f32x4::ZERO).fast_min(f32x4::splat(SIDE));
        let [p, v] = [inside, v ^ (inside.simd_ne(p) & f32x4::splat(-0.0))].map(f32x4::to_array);
        (p0.0, p1.0, v0.0, v1.0) = ([p[0], p[1]], [p[2], p[3]], [v[0], v[1]], [v[2], v[3]]);
    }
    for ((pos, prev), vel) in pos.1.iter_mut().zip(prev.1).zip(vel.1) {
        advance::<K>(&mut pos.0, &mut prev.0, &mut vel.0);
    }
}

impl Body {
    #[inline(always)]
    pub fn bundle<const K: usize>(self) -> (Pos, Prev, Vel, Kind<K>) {
        (Pos(self.pos), Prev(self.prev), Vel(self.vel), Kind)
    }
}

pub struct Bevy(pub bevy_ecs::world::World, pub bevy_ecs::schedule::Schedule);

impl crate::measure::Sim for Bevy {
    fn tick(&mut self) {
        self.1.run(&mut self.0);
    }

    fn check(&mut self) -> u64 {
        let mut query = self.0.query::<(&Pos, &Prev, &Vel)>();
        query.iter(&self.0).map(|(p, q, v)| digest(p.0, q.0, v.0)).sum()
    }
}

pub fn hecs_check(world: &mut hecs::World) -> u64 {
    let query = world.query_mut::<(&Pos, &Prev, &Vel)>();
    query.into_iter().map(|(p, q, v)| digest(p.0, q.0, v.0)).sum()
}

/// Moves every hecs object of type `K` through the archetypes' column slices.
pub fn hecs_advance_columns<const K: usize>(world: &hecs::World) {
    for table in world.archetypes().filter(|a| a.has::<Kind<K>>()) {
        advance_columns::<K>(
            &mut table.get::<&mut Pos>().unwrap(),
            &mut table.get::<&mut Prev>().unwrap(),
            &mut table.get::<&mut Vel>().unwrap(),
        );
    }
}
