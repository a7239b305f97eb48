//! The bodies of `collide-*`, and how they move.

use super::motion::{V2, bounce};
use super::rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Circles,
    Mixed,
    Static,
    Boxes,
}

/// A circle (`half` is zero) or an axis-aligned box (`radius` is zero).
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub half: V2,
    pub radius: f32,
}

impl Shape {
    #[inline(always)]
    pub fn extent(self) -> V2 {
        self.half.map(|h| h + self.radius)
    }
}

pub struct Scene {
    pub side: f32,
    pub only_circles: bool,
    pub pos: Vec<V2>,
    pub shape: Vec<Shape>,
    /// Only the first `vel.len()` bodies move.
    pub vel: Vec<V2>,
}

impl Scene {
    pub fn new(variant: Variant, n: usize) -> Self {
        let area_per_body = match variant {
            Variant::Circles | Variant::Static => 1.6,
            Variant::Mixed => 5.8,
            Variant::Boxes => 2.0,
        };
        let side = (n as f64 * area_per_body).sqrt().round() as i32;
        let (mut pos, mut vel, mut shape) = (Vec::new(), Vec::new(), Vec::new());
        let mut rng = Rng::new(2);
        for i in 0..n {
            pos.push([rng.fixed(0, side * 256), rng.fixed(0, side * 256)]);
            vel.push([rng.fixed(-24, 24), rng.fixed(-24, 24)]);
            let scale = if variant == Variant::Mixed && i % 200 < 2 { 20.0 } else { 1.0 };
            let half = [rng.fixed(102, 154) * scale, rng.fixed(102, 154) * scale];
            let is_box = variant == Variant::Boxes || (variant == Variant::Mixed && i % 2 == 1);
            shape.push(match is_box {
                true => Shape { half, radius: 0.0 },
                false => Shape { half: [0.0; 2], radius: half[0] },
            });
        }
        if variant == Variant::Static {
            vel.truncate(n / 10);
        }
        let only_circles = matches!(variant, Variant::Circles | Variant::Static);
        Self { side: side as f32, only_circles, pos, shape, vel }
    }

    pub fn movers(&self) -> usize {
        self.vel.len()
    }

    pub fn advance(&mut self) {
        let side = self.side;
        for (p, v) in self.pos.as_flattened_mut().iter_mut().zip(self.vel.as_flattened_mut()) {
            (*p, *v) = bounce(*p + *v, *v, side);
        }
    }
}
