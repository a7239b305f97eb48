use super::sealed::{Changes, Is, Key, Sees};
use crate::world::{Address, World};
use crate::{Placed, PlacedMut};
use glam::Vec2;

/// What a scene keeps about one object, such as its transform, to read through [`Placed`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) world: &'a World,
    pub(crate) at: Address,
    pub(crate) position: Vec2,
    pub(crate) before: Option<Vec2>,
}

/// The same, to change through [`PlacedMut`].
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # #[derive(Clone)] struct Door;
/// # impl Object for Door {}
/// let mut scene = Scene::new();
/// let door = scene.add(Door, Vec2::ZERO);
/// if let Some(mut door) = scene.node_mut(door) {
///     door.move_by(vec2(0.0, -8.0));
/// }
/// assert_eq!(scene.position_of(door), Some(vec2(0.0, -8.0)));
/// ```
pub struct NodeMut<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) at: Address,
}

impl Placed for Node<'_> {}
impl Placed for NodeMut<'_> {}
impl PlacedMut for NodeMut<'_> {}

impl Sees for Node<'_> {
    #[inline]
    fn world(&self, _: Key) -> &World {
        self.world
    }

    /// A node asks only for its own.
    #[inline]
    fn locate(&self, _: Key, _: Address) -> Vec2 {
        self.position
    }

    #[inline]
    fn locate_before(&self, _: Key, _: Address) -> Option<Vec2> {
        self.before
    }
}

impl Is for Node<'_> {
    #[inline]
    fn address(&self, _: Key) -> Address {
        self.at
    }
}

impl Sees for NodeMut<'_> {
    #[inline]
    fn world(&self, _: Key) -> &World {
        self.world
    }
}

impl Changes for NodeMut<'_> {
    #[inline]
    fn world_mut(&mut self, _: Key) -> &mut World {
        self.world
    }
}

impl Is for NodeMut<'_> {
    #[inline]
    fn address(&self, _: Key) -> Address {
        self.at
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Node").field("id", &self.id()).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for NodeMut<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NodeMut").field("id", &self.id()).finish_non_exhaustive()
    }
}
