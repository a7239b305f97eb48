//! Analogue values are kept as whole numbers of a small unit: they compare exactly, cannot be NaN
//! and take few bytes in a recording or a packet.

use glam::Vec2;

/// Units in the full travel of a stick, a trigger or an axis.
pub(crate) const TRAVEL: i16 = 1000;
/// Units in a pixel of the cursor's position or the mouse's motion.
pub(crate) const PIXEL: f32 = 16.0;
/// Units in a notch of the wheel.
pub(crate) const NOTCH: f32 = 120.0;

/// x and y in one of these units.
pub(crate) type Pair = [i32; 2];

pub(crate) fn to_vec2([x, y]: Pair, unit: f32) -> Vec2 {
    Vec2::new(x as f32, y as f32) / unit
}

/// A point in the unit disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tilt(i16, i16);

impl Tilt {
    pub const ZERO: Self = Self(0, 0);

    /// Shortens `value` to length 1 if it is longer. NaN counts as 0.
    pub fn new(value: Vec2) -> Self {
        let limit = Vec2::splat(1e6);
        let value = Vec2::select(value.is_nan_mask(), Vec2::ZERO, value).clamp(-limit, limit);
        let units = value.clamp_length_max(1.0) * f32::from(TRAVEL);
        let nearest = units.round();
        // Rounding outward may leave the disc; rounding toward zero cannot.
        Self::from_units(nearest.x as i32, nearest.y as i32)
            .unwrap_or(Self(units.x as i16, units.y as i16))
    }

    /// `None` outside the disc.
    pub fn from_units(x: i32, y: i32) -> Option<Self> {
        let (x, y) = (i16::try_from(x).ok()?, i16::try_from(y).ok()?);
        let square = |units: i16| i64::from(units).pow(2);
        (square(x) + square(y) <= square(TRAVEL)).then_some(Self(x, y))
    }

    pub fn units(self) -> Pair {
        [self.0.into(), self.1.into()]
    }

    pub fn value(self) -> Vec2 {
        to_vec2(self.units(), TRAVEL.into())
    }
}
