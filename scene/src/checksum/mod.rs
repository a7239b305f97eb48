pub(crate) mod details;
pub(crate) mod state;
pub(crate) mod summary;
mod words;

use crate::rng::scramble;
use serde::Serialize;

/// A running hash of a game's state, which tells whether two runs are the same.
///
/// It is the same on every platform and in every release. All NaNs count as one value, and the
/// names of types and fields do not count at all. It finds accidents, not forgeries.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Ship {
///     health: u32,
///     velocity: Vec2,
/// }
///
/// impl Object for Ship {
///     fn checksum(&self, sum: &mut Checksum) {
///         sum.add(&(self.health, self.velocity));
///     }
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checksum {
    state: u64,
}

impl Checksum {
    /// Adds a value: a number, a vector, a handle, a tuple or list of them, or anything else that
    /// serde can write. Never add a `HashMap` or `HashSet`, whose order changes from run to run.
    #[inline]
    pub fn add(&mut self, value: &(impl Serialize + ?Sized)) {
        // A value that fails to serialise does so on every run, and counts up to that point.
        let _ = value.serialize(&mut words::Words(self));
    }

    /// The hash of all that has been added.
    pub fn value(&self) -> u64 {
        scramble(self.state)
    }

    #[inline]
    fn add_word(&mut self, word: u64) {
        // Each part can be undone, so a difference in one word is never lost.
        let mixed = (self.state ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.state = mixed ^ (mixed >> 32);
    }
}
