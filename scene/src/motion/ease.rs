use crate::math;
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_PI_2, TAU};

/// How a change is paced. `In` shapes its start, `Out` its end, and `InOut` both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts as the square.
    InQuad,
    /// Ends as the square.
    OutQuad,
    /// Both of those.
    InOutQuad,
    /// Starts as the cube.
    InCubic,
    /// Ends as the cube.
    OutCubic,
    /// Both of those.
    InOutCubic,
    /// Starts as the fourth power.
    InQuart,
    /// Ends as the fourth power.
    OutQuart,
    /// Both of those.
    InOutQuart,
    /// Starts as a sine wave does.
    InSine,
    /// Ends as a sine wave does.
    OutSine,
    /// Both of those.
    InOutSine,
    /// Starts by doubling.
    InExpo,
    /// Ends by halving.
    OutExpo,
    /// Both of those.
    InOutExpo,
    /// Starts along a quarter circle.
    InCirc,
    /// Ends along a quarter circle.
    OutCirc,
    /// Both of those.
    InOutCirc,
    /// Starts by drawing back.
    InBack,
    /// Ends by overshooting.
    OutBack,
    /// Both of those.
    InOutBack,
    /// Starts as a spring does.
    InElastic,
    /// Ends as a spring does.
    OutElastic,
    /// Both of those.
    InOutElastic,
    /// Starts with bounces.
    InBounce,
    /// Ends with bounces.
    OutBounce,
    /// Both of those.
    InOutBounce,
}

impl Ease {
    /// How much of the change is made after a share `t` of its time. It is exactly 0 at 0 and 1 at
    /// 1, and `Back` and `Elastic` go outside those between.
    pub fn at(self, t: f32) -> f32 {
        let (quad, cubic, quart) = (|t| t * t, |t| t * t * t, |t| t * t * t * t);
        match self {
            _ if t >= 1.0 => 1.0,
            _ if t <= 0.0 || t.is_nan() => 0.0,
            Self::Linear => t,
            Self::InQuad => quad(t),
            Self::OutQuad => out(quad, t),
            Self::InOutQuad => in_out(quad, t),
            Self::InCubic => cubic(t),
            Self::OutCubic => out(cubic, t),
            Self::InOutCubic => in_out(cubic, t),
            Self::InQuart => quart(t),
            Self::OutQuart => out(quart, t),
            Self::InOutQuart => in_out(quart, t),
            Self::InSine => sine(t),
            Self::OutSine => out(sine, t),
            Self::InOutSine => in_out(sine, t),
            Self::InExpo => expo(t),
            Self::OutExpo => out(expo, t),
            Self::InOutExpo => in_out(expo, t),
            Self::InCirc => circ(t),
            Self::OutCirc => out(circ, t),
            Self::InOutCirc => in_out(circ, t),
            Self::InBack => back(t),
            Self::OutBack => out(back, t),
            Self::InOutBack => in_out(back, t),
            Self::InElastic => elastic(t),
            Self::OutElastic => out(elastic, t),
            Self::InOutElastic => in_out(elastic, t),
            Self::InBounce => bounce(t),
            Self::OutBounce => out(bounce, t),
            Self::InOutBounce => in_out(bounce, t),
        }
    }
}

fn out(ease_in: fn(f32) -> f32, t: f32) -> f32 {
    1.0 - ease_in(1.0 - t)
}

fn in_out(ease_in: fn(f32) -> f32, t: f32) -> f32 {
    if t < 0.5 { ease_in(2.0 * t) / 2.0 } else { 1.0 - ease_in(2.0 - 2.0 * t) / 2.0 }
}

fn sine(t: f32) -> f32 {
    1.0 - math::cos(t * FRAC_PI_2)
}

fn expo(t: f32) -> f32 {
    libm::exp2f(10.0 * t - 10.0)
}

fn circ(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

/// It goes back by a tenth.
fn back(t: f32) -> f32 {
    t * t * (2.701_58 * t - 1.701_58)
}

fn elastic(t: f32) -> f32 {
    expo(t) * math::cos((1.0 - t) * TAU / 0.3)
}

/// Four arcs, each half as long as the next.
fn bounce(t: f32) -> f32 {
    let time = (1.0 - t) * 2.75;
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    arcs.into_iter()
        .map(|(top, half)| half * half - (time - top) * (time - top))
        .fold(0.0, f32::max)
}
