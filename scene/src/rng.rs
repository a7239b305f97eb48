use crate::access::sealed::Key;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

/// A seeded generator: SplitMix64. It gives the same numbers on every platform and in every
/// release, because recordings depend on them. It is not for secrets.
///
/// ```
/// # use bluetick_scene::Rng;
/// let mut rng = Rng::new(7);
/// let die = rng.range(1..=6);
/// assert_eq!(die, Rng::new(7).range(1..=6));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// A generator that starts from `seed`. Every seed is as good as any other.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The next 64 bits. Every other method is made of these.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        scramble(self.state)
    }

    /// A number or a point in a range, each as likely as another: `0.0..1.0`, `1..=6`, or
    /// `Vec2::ZERO..size`. An empty range gives its start.
    #[inline]
    pub fn range<R: RandomRange>(&mut self, range: R) -> R::Value {
        range.draw(self, Key)
    }

    /// `true` with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A vector of length 1 that points any way.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * std::f32::consts::TAU)
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A new generator seeded from this one, for something that should not disturb it.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    /// From 0 up to but not including 1.
    #[inline]
    fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// One of the `count` numbers from 0, where `count` is at most 2^64.
    #[inline]
    fn below(&mut self, count: i128) -> i128 {
        ((u128::from(self.bits()) * count.max(0) as u128) >> 64) as i128
    }
}

pub(crate) fn scramble(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A range that [`Rng::range`] can draw from: of integers, of `f32` or of [`Vec2`].
pub trait RandomRange: Draws<<Self as RandomRange>::Value> {
    /// What is drawn.
    type Value;
}

mod sealed {
    use super::{Key, Rng};

    pub trait Draws<T> {
        fn draw(self, rng: &mut Rng, key: Key) -> T;
    }

    /// One impl of `RandomRange` for each kind of range lets `0..6` infer its type as usual.
    pub trait Uniform: Sized {
        fn between(start: Self, end: Self, inclusive: bool, rng: &mut Rng) -> Self;
    }
}
use sealed::{Draws, Uniform};

impl<T: Uniform> RandomRange for Range<T> {
    type Value = T;
}

impl<T: Uniform> RandomRange for RangeInclusive<T> {
    type Value = T;
}

impl<T: Uniform> Draws<T> for Range<T> {
    #[inline]
    fn draw(self, rng: &mut Rng, _: Key) -> T {
        T::between(self.start, self.end, false, rng)
    }
}

impl<T: Uniform> Draws<T> for RangeInclusive<T> {
    #[inline]
    fn draw(self, rng: &mut Rng, _: Key) -> T {
        let (start, end) = self.into_inner();
        T::between(start, end, true, rng)
    }
}

macro_rules! uniform_integers {
    ($($integer:ty),+) => {$(
        impl Uniform for $integer {
            #[inline]
            fn between(start: Self, end: Self, inclusive: bool, rng: &mut Rng) -> Self {
                let count = end as i128 - start as i128 + i128::from(inclusive);
                (start as i128 + rng.below(count)) as Self
            }
        }
    )+};
}
uniform_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl Uniform for f32 {
    #[inline]
    fn between(start: f32, end: f32, inclusive: bool, rng: &mut Rng) -> f32 {
        let value = start + (end - start) * rng.unit();
        // Rounding can reach the end.
        value.min(if inclusive { end } else { end.next_down() }).max(start)
    }
}

impl Uniform for Vec2 {
    #[inline]
    fn between(start: Vec2, end: Vec2, inclusive: bool, rng: &mut Rng) -> Vec2 {
        let x = f32::between(start.x, end.x, inclusive, rng);
        Vec2::new(x, f32::between(start.y, end.y, inclusive, rng))
    }
}
