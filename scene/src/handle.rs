use bluetick_collision::Found;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt, hash::Hash, marker::PhantomData, num::NonZeroU32};

/// Names an object of any type in the scene that it was added to. Once the object is removed it
/// finds nothing, for ever.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId {
    pub(crate) slot: u32,
    pub(crate) generation: NonZeroU32,
}

impl ObjectId {
    /// The id as a collision body's tag.
    pub(crate) fn to_tag(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    pub(crate) fn from_tag(tag: u64) -> Self {
        let generation = NonZeroU32::new((tag >> 32) as u32).unwrap_or(NonZeroU32::MAX);
        Self { slot: tag as u32, generation }
    }
}

/// The object that a body of its scene belongs to, such as the ground of a
/// [`Slide`](bluetick_collision::Slide).
impl From<Found> for ObjectId {
    fn from(found: Found) -> Self {
        Self::from_tag(found.tag())
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}v{}", self.slot, self.generation)
    }
}

/// An [`ObjectId`] that also tells the object's type.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Coin(u32);
/// impl Object for Coin {}
///
/// let (mut scene, mut step) = (Scene::new(), Step::default());
/// let coin: Handle<Coin> = scene.add(Coin(5), Vec2::ZERO);
/// assert_eq!(scene.get(coin).unwrap().0, 5);
///
/// scene.remove(coin);
/// scene.end_tick(&mut step)?;
/// assert!(scene.get(coin).is_none());
/// # Ok::<(), SceneError>(())
/// ```
pub struct Handle<T> {
    id: ObjectId,
    kind: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The same object, without its type.
    pub fn id(self) -> ObjectId {
        self.id
    }
}

impl<T> From<Handle<T>> for ObjectId {
    fn from(handle: Handle<T>) -> Self {
        handle.id
    }
}

/// A guess at an object's type. If the guess is wrong, `get` finds nothing.
impl<T> From<ObjectId> for Handle<T> {
    fn from(id: ObjectId) -> Self {
        Self { id, kind: PhantomData }
    }
}

// Written out because `derive` would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialEq<ObjectId> for Handle<T> {
    fn eq(&self, other: &ObjectId) -> bool {
        self.id == *other
    }
}

impl<T> PartialEq<Handle<T>> for ObjectId {
    fn eq(&self, other: &Handle<T>) -> bool {
        *self == other.id
    }
}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.id.cmp(&other.id)
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ObjectId::deserialize(deserializer).map(Self::from)
    }
}
