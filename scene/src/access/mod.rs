//! The ways that game code reaches into a scene.

mod me;
mod node;
mod objects;
mod placed;

pub use me::Me;
pub use node::{Node, NodeMut};
pub use objects::Objects;
pub use placed::{Placed, PlacedMut};

/// What the public traits are built on. The methods take a key that only this crate can make, so
/// that they are no part of the API.
pub(crate) mod sealed {
    use crate::world::{Address, World, stock::Lent};

    pub struct Key;

    pub trait Sees {
        fn world(&self, key: Key) -> &World;
    }

    pub trait Changes: Sees {
        fn world_mut(&mut self, key: Key) -> &mut World;
    }

    pub trait Is: Sees {
        fn address(&self, key: Key) -> Address;
    }

    pub trait Holds: Changes {
        fn lent(&self, key: Key) -> &dyn Lent;
        fn world_and_lent(&mut self, key: Key) -> (&mut World, &mut dyn Lent);
        /// The object that is asking, if one is.
        fn asker(&self, key: Key) -> Option<Address>;
    }
}
