//! What the collision crate finds, told in terms of objects.

use crate::ObjectId;
use bluetick_collision::Cell;
use glam::Vec2;
use smallvec::SmallVec;

/// Two objects that overlap, or that met during a sweep, as one of them sees it.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # #[derive(Clone)] struct Player { health: u32 }
/// # impl Object for Player {}
/// # #[derive(Clone)] struct Spike;
/// impl Object for Spike {
///     fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
///         if let Some(player) = me.get_mut::<Player>(contact.other()) {
///             player.health -= 1;
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact(pub(crate) bluetick_collision::Contact);

impl Contact {
    /// The object whose point of view this is.
    #[inline]
    pub fn object(&self) -> ObjectId {
        ObjectId::from_tag(self.0.tags().0)
    }

    /// The object that it met.
    #[inline]
    pub fn other(&self) -> ObjectId {
        ObjectId::from_tag(self.0.tags().1)
    }

    /// The unit direction from the object into the other.
    #[inline]
    pub fn normal(&self) -> Vec2 {
        self.0.normal()
    }

    /// How far the object must move against the normal to only touch the other.
    #[inline]
    pub fn depth(&self) -> f32 {
        self.0.depth()
    }

    /// Whether either body is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.0.is_sensor()
    }

    /// If either body is swept and has moved: how far through this tick's move they met, from 0
    /// to 1.
    pub fn fraction(&self) -> Option<f32> {
        self.0.fraction()
    }

    /// With physics, how hard the two pushed each other in this tick: a mass times the change in
    /// its velocity. It is 0 unless one of them is dynamic.
    pub fn impulse(&self) -> f32 {
        self.0.impulse()
    }

    /// If either object is a tile map, its cell: the first that a sweep met, or else the deepest.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell()
    }

    /// The same contact as the other object sees it.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self(self.0.flipped())
    }
}

/// Where a ray met an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit(pub(crate) bluetick_collision::RayHit);

impl RayHit {
    /// The object.
    pub fn object(&self) -> ObjectId {
        ObjectId::from_tag(self.0.tag())
    }

    /// If the object is a tile map, the cell.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell()
    }

    /// The place in the world.
    pub fn point(&self) -> Vec2 {
        self.0.point()
    }

    /// The unit direction out of the object there.
    pub fn normal(&self) -> Vec2 {
        self.0.normal()
    }

    /// How far the point is from the ray's start.
    pub fn distance(&self) -> f32 {
        self.0.distance()
    }
}

/// Where a moving shape met an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeHit(pub(crate) bluetick_collision::ShapeHit);

impl ShapeHit {
    /// The object.
    pub fn object(&self) -> ObjectId {
        ObjectId::from_tag(self.0.tag())
    }

    /// If the object is a tile map, the cell.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell()
    }

    /// Where the shape is as it touches the object.
    pub fn position(&self) -> Vec2 {
        self.0.position()
    }

    /// The unit direction out of the object there.
    pub fn normal(&self) -> Vec2 {
        self.0.normal()
    }

    /// How far the shape went.
    pub fn distance(&self) -> f32 {
        self.0.distance()
    }
}

/// The objects that a query found, oldest body first. It borrows nothing, so a loop over it can
/// change them. Up to 32 need no allocation.
#[derive(Clone, Debug)]
pub struct Matches(smallvec::IntoIter<[ObjectId; 32]>);

impl Matches {
    pub(crate) fn new(ids: impl Iterator<Item = ObjectId>) -> Self {
        Self(ids.collect::<SmallVec<_>>().into_iter())
    }
}

impl Iterator for Matches {
    type Item = ObjectId;

    fn next(&mut self) -> Option<ObjectId> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Matches {}
