//! What `bluetick-sync` tells a scene: its role, the types that are shared, and owners' moves.

use super::{Address, World, store};
use crate::{Behaviour, Object, ObjectId, Step, Transform};
use std::any::TypeId;

/// The part that a scene plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is the only copy.
    #[default]
    Offline,
    /// It runs everything, and others copy it.
    Server,
    /// It is a copy, and runs only its own objects and those of this player.
    Client(Option<usize>),
}

/// The types that belong to the server.
#[derive(Clone, Debug, Default)]
pub struct Types {
    pub(crate) objects: Vec<ObjectType>,
    pub(crate) server_only: Vec<TypeId>,
    pub(crate) behaviours: Vec<TypeId>,
}

#[derive(Clone, Debug)]
pub(crate) struct ObjectType {
    pub id: TypeId,
    pub update: fn(&mut World, &mut Step, Address),
    pub owner_move: fn(&mut World, &mut Step, Address, Transform),
}

impl Types {
    /// Adds a type of object that is copied to clients.
    pub fn add_object<T: Object>(&mut self) {
        self.objects.push(ObjectType {
            id: TypeId::of::<T>(),
            update: |world, step, at| _ = store::call(world, step, &mut (), at, T::update),
            owner_move: |world, step, at, to| {
                store::call(world, step, &mut (), at, |it: &mut T, me| it.on_owner_move(me, to));
            },
        });
    }

    /// Adds a type of object that clients never have.
    pub fn add_server_only<T: Object>(&mut self) {
        self.server_only.push(TypeId::of::<T>());
    }

    /// Adds a type of behaviour that is copied to clients.
    pub fn add_behaviour<B: Behaviour>(&mut self) {
        self.behaviours.push(TypeId::of::<B>());
    }
}

/// Where the server's next `update` leaves an object that a client owns.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub(crate) id: ObjectId,
    pub(crate) to: Transform,
    pub(crate) from_owner: bool,
    pub(crate) teleport: bool,
}

impl Move {
    /// A move that the owner made, which [`Object::on_owner_move`] checks.
    pub fn by_owner(id: ObjectId, to: Transform, teleport: bool) -> Self {
        Self { id, to, from_owner: true, teleport }
    }

    /// Holds an object still, for want of news from its owner.
    pub fn hold(id: ObjectId, at: Transform) -> Self {
        Self { id, to: at, from_owner: false, teleport: false }
    }
}
