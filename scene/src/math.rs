//! Maths that gives the same bits on every platform.
//!
//! `f32::sin` and its kin call the platform's library, and Windows, Linux and Arm disagree in the
//! last bit, which is enough to spoil a replay. Use these in a step. Plain arithmetic, `sqrt` and
//! everything on [`Vec2`](glam::Vec2) are portable already.
//!
//! ```
//! use bluetick_scene::math;
//! assert_eq!(math::sin(1.0).to_bits(), 0x3f57_6aa4);
//! ```

use std::f32::consts::{PI, TAU};

macro_rules! from_libm {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)+) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f32),+) -> f32 {
            libm::$libm($($argument),+)
        }
    )+};
}

from_libm! {
    /// The sine of an angle in radians.
    sin(angle) = sinf;
    /// The cosine of an angle in radians.
    cos(angle) = cosf;
    /// The tangent of an angle in radians.
    tan(angle) = tanf;
    /// The angle whose sine is `x`.
    asin(x) = asinf;
    /// The angle whose cosine is `x`.
    acos(x) = acosf;
    /// The angle whose tangent is `x`.
    atan(x) = atanf;
    /// The angle of the point (`x`, `y`), from -π to π.
    atan2(y, x) = atan2f;
    /// The hyperbolic tangent of `x`.
    tanh(x) = tanhf;
    /// e to the power of `x`.
    exp(x) = expf;
    /// The natural logarithm of `x`.
    ln(x) = logf;
    /// The logarithm of `x` to base 2.
    log2(x) = log2f;
    /// The logarithm of `x` to base 10.
    log10(x) = log10f;
    /// `base` to the power of `exponent`.
    pow(base, exponent) = powf;
}

/// The shortest turn from one angle to another, from -π to π.
#[inline]
pub fn turn(from: f32, to: f32) -> f32 {
    let turn = to - from;
    if turn.abs() <= PI { turn } else { (turn + PI).rem_euclid(TAU) - PI }
}
