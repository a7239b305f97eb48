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
    use crate::world::{Address, World, store::BorrowedObjects};
    use glam::Vec2;

    pub struct Key;

    pub trait Sees {
        /// A running loop may have borrowed some of its positions, so read those by `locate`.
        fn world(&self, key: Key) -> &World;

        #[inline]
        fn locate(&self, key: Key, at: Address) -> Vec2 {
            self.world(key).position(at)
        }

        /// The previous position, or `None` if that is where the object is now.
        #[inline]
        fn locate_before(&self, key: Key, at: Address) -> Option<Vec2> {
            self.world(key).previous_position(at)
        }
    }

    pub trait Changes: Sees {
        /// The world, with any borrowed positions put back.
        fn world_mut(&mut self, key: Key) -> &mut World;

        /// The world as it is, for a change that reads no position.
        #[inline]
        fn world_unplaced(&mut self, key: Key) -> &mut World {
            self.world_mut(key)
        }

        /// `at` is the address that `Is` gives.
        #[inline]
        fn place(&mut self, key: Key, at: Address, position: Vec2) {
            self.world_mut(key).set_position(at, position);
        }
    }

    pub trait Is: Sees {
        fn address(&self, key: Key) -> Address;
    }

    pub trait Holds: Changes {
        fn borrowed(&self, key: Key) -> &dyn BorrowedObjects;
        /// Only for reaching structs: positions may be missing.
        fn world_and_borrowed(&mut self, key: Key) -> (&mut World, &mut dyn BorrowedObjects);
        /// The object that is asking, if one is.
        fn caller(&self, key: Key) -> Option<Address>;
    }
}
