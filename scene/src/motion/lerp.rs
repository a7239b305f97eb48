use crate::Transform;
use bluetick_render::{Camera, Color, Rect};
use glam::Vec2;

/// A value that a [`Tween`](super::Tween) can change. A game can implement it for its own.
pub trait Lerp: Copy {
    /// The value a share `t` of the way to `to`. Some easings give a `t` outside 0 to 1.
    fn towards(self, to: Self, t: f32) -> Self;
}

macro_rules! lerp {
    ($($kind:ty: |$from:ident, $to:ident, $t:ident| $value:expr;)+) => {$(
        impl Lerp for $kind {
            fn towards(self, $to: Self, $t: f32) -> Self {
                let $from = self;
                $value
            }
        }
    )+};
}

lerp! {
    f32: |from, to, t| from + (to - from) * t;
    Vec2: |from, to, t| from + (to - from) * t;
    Color: |from, to, t| from.lerp(to, t);
    Camera: |from, to, t| from.lerp(to, t);
    Rect: |from, to, t| Rect::from_corners(from.min().towards(to.min(), t), from.max().towards(to.max(), t));
    Transform: |from, to, t| Transform {
        position: from.position.towards(to.position, t),
        rotation: from.rotation.towards(to.rotation, t),
        scale: from.scale.towards(to.scale, t),
    };
}

/// For a sequence of waits and cues alone.
impl Lerp for () {
    fn towards(self, (): Self, _: f32) {}
}

/// Two values that change together.
impl<A: Lerp, B: Lerp> Lerp for (A, B) {
    fn towards(self, to: Self, t: f32) -> Self {
        (self.0.towards(to.0, t), self.1.towards(to.1, t))
    }
}
