//! The slot for a rigid-body solver, which `bluetick-physics` fills.
//!
//! This is no part of the API, and may change in any release.

use crate::access::sealed::{Changes, Key, Sees};
use crate::world::World;
use crate::world::roles::Role;
use crate::{Checksum, ObjectId, Step, Transform};
use bluetick_collision::{BodyId, Contact, Space};
use glam::Vec2;
use std::any::Any;

/// Two objects, the lesser id first.
pub type Pair = [ObjectId; 2];

/// What a scene steps, copies and checksums.
pub trait Solver: Any + Send + Sync {
    /// A copy.
    fn boxed(&self) -> Box<dyn Solver>;

    /// Moves the dynamic bodies on by a tick.
    fn step(&mut self, host: &mut Host, step: &mut Step);

    /// The pairs that came to touch in the last step, in order.
    fn begun(&self) -> &[Pair];

    /// Those that parted, in order.
    fn ended(&self) -> &[Pair];

    /// Takes back the beginning of a contact that nobody was told of.
    fn retract(&mut self, pair: Pair);

    /// The contact of a pair that touches.
    fn contact(&self, pair: Pair) -> Option<Contact>;

    /// Appends the contacts of those touching pairs that are wanted.
    fn contacts(&self, is_wanted: &dyn Fn(Pair) -> bool, contacts: &mut Vec<Contact>);

    /// Adds what the transforms do not show.
    fn checksum(&self, sum: &mut Checksum);

    /// The two ends of each joint, in the world.
    fn joint_anchors(&self) -> Vec<[Vec2; 2]>;
}

/// A scene, as its solver sees it.
pub struct Host<'a>(pub(crate) &'a mut World);

impl Host<'_> {
    /// The bodies.
    pub fn space(&self) -> &Space {
        &self.0.space
    }

    /// The same, to change.
    pub fn space_mut(&mut self) -> &mut Space {
        &mut self.0.space
    }

    /// An object's body.
    pub fn body(&self, id: ObjectId) -> Option<BodyId> {
        self.0.body(self.0.slots.find(id)?)
    }

    /// An object's transform, unless it has been removed.
    pub fn transform(&self, id: ObjectId) -> Option<Transform> {
        Some(self.0.transform(self.0.slots.find(id)?))
    }

    /// Whether an object has been added, and waits for the end of the tick.
    pub fn is_waiting(&self, id: ObjectId) -> bool {
        self.0.slots.find(id).is_some_and(|at| at.row >= self.0.tables[at.table].rows.joined)
    }

    /// Whether the scene is shared with other machines.
    pub fn is_online(&self) -> bool {
        self.0.replication.role != Role::Offline
    }

    /// Whether this machine decides where an object is.
    pub fn is_mine(&self, id: ObjectId) -> bool {
        self.0.replication.is_mine(id)
    }

    /// Whether an ancestor of an object is dynamic.
    pub fn rides_dynamic(&self, id: ObjectId) -> bool {
        self.0.slots.find(id).is_some_and(|at| self.0.rides_dynamic(at))
    }

    /// An object's type and id, for a message.
    pub fn describe(&self, id: ObjectId) -> String {
        let name = self.0.slots.find(id).map(|at| (self.0.tables[at.table].vtable.name)());
        format!("the {} {id:?}", name.unwrap_or("object"))
    }

    /// Moves a dynamic object, and turns it if there is a rotation.
    #[inline]
    pub fn place(&mut self, id: ObjectId, position: Vec2, rotation: Option<f32>) {
        if let Some(at) = self.0.slots.find(id) {
            self.0.place_simulated(at, position, rotation);
        }
    }
}

/// The object that a body's tag names.
pub fn object_of(tag: u64) -> ObjectId {
    ObjectId::from_tag(tag)
}

/// The reverse of [`object_of`].
pub fn tag_of(id: ObjectId) -> u64 {
    id.to_tag()
}

/// A scene's solver, if it has one.
pub fn solver<S: Solver>(scene: &(impl Sees + ?Sized)) -> Option<&S> {
    (scene.world(Key).solver.get()? as &dyn Any).downcast_ref()
}

/// Works on a scene's solver, which is made if there is none.
pub fn with_solver<S: Solver + Default, R>(
    scene: &mut (impl Changes + ?Sized),
    work: impl FnOnce(&mut S, &mut Host) -> R,
) -> R {
    let world = scene.world_mut(Key);
    let mut solver = world.solver.boxed.take().unwrap_or_else(|| {
        world.space.start_solver_log();
        Box::new(S::default())
    });
    let typed = (&mut *solver as &mut dyn Any).downcast_mut().expect("there is one kind of solver");
    let result = work(typed, &mut Host(world));
    world.solver.boxed = Some(solver);
    result
}
