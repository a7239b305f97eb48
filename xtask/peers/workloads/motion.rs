//! The objects and movement rules of `step` and `churn`.

use super::rng::{Rng, scramble};

pub type V2 = [f32; 2];

pub const DT: f32 = 1.0 / 60.0;
pub const SIDE: f32 = 1024.0;

#[derive(Clone, Copy)]
pub struct Body {
    pub pos: V2,
    pub prev: V2,
    pub vel: V2,
}

/// Object number `index`, and its lifetime.
#[inline]
pub fn object(index: usize) -> (Body, u32) {
    let mut rng = Rng::after(1, 5 * index as u64);
    let pos = [rng.fixed(0, 262_144), rng.fixed(0, 262_144)];
    let vel = [rng.fixed(-51_200, 51_200), rng.fixed(-51_200, 51_200)];
    (Body { pos, prev: pos, vel }, rng.int(1, 39) as u32)
}

/// Clamps `p` to `0..=side`, and reverses `v` if that moved it.
#[inline(always)]
pub fn bounce(p: f32, v: f32, side: f32) -> (f32, f32) {
    let inside = if p > 0.0 { p } else { 0.0 };
    let inside = if inside < side { inside } else { side };
    (inside, if inside != p { -v } else { v })
}

/// The next position and velocity of an object of type `K`.
#[inline(always)]
pub fn next<const K: usize>([x, y]: V2, [vx, vy]: V2) -> (V2, V2) {
    let [vx, vy] = match K {
        0 => [vx, vy],
        1 => [vx, vy + 2.0],
        2 => [vx * 0.999, vy * 0.999],
        _ => [vx - vy * 0.01, vy + vx * 0.01],
    };
    let (x, vx) = bounce(x + vx * DT, vx, SIDE);
    let (y, vy) = bounce(y + vy * DT, vy, SIDE);
    ([x, y], [vx, vy])
}

#[inline(always)]
pub fn advance<const K: usize>(pos: &mut V2, prev: &mut V2, vel: &mut V2) {
    *prev = *pos;
    (*pos, *vel) = next::<K>(*pos, *vel);
}

/// One object's share of the check value.
pub fn digest(pos: V2, prev: V2, vel: V2) -> u64 {
    let words = [pos, prev, vel];
    words.as_flattened().iter().fold(0, |h, w| scramble(h ^ u64::from(w.to_bits()))) >> 32
}

impl Body {
    #[inline(always)]
    pub fn advance<const K: usize>(&mut self) {
        advance::<K>(&mut self.pos, &mut self.prev, &mut self.vel);
    }

    pub fn digest(&self) -> u64 {
        digest(self.pos, self.prev, self.vel)
    }
}
