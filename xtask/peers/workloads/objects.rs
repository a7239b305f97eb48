//! Objects that several of Bluetick's own workloads have. It needs `bluetick-scene`, so the peers' `mod.rs`
//! leaves it out.

use bluetick_scene::prelude::*;

/// A body and nothing else.
#[derive(Clone)]
pub struct Shape(pub Body);

impl Object for Shape {
    fn body(&self) -> Option<Body> {
        Some(self.0.clone())
    }
}

/// Paces to and fro on a floor. It has its count of ticks.
#[derive(Clone)]
pub struct Walker(pub u32);

impl Object for Walker {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(12.0, 20.0)))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.0 += 1;
        me.move_and_slide(vec2(if self.0 / 20 % 2 == 0 { 1.0 } else { -1.0 }, 2.0));
    }
}
