//! What `bluetick-sync` needs to keep copies of a scene in step. Call these between ticks.
//!
//! This is no part of the API, and may change in any release.

use crate::access::sealed::{Changes, Key, Sees};
use crate::world::table::flag;
use crate::world::{Address, World, slots, store};
use crate::{Behaviour, Object, ObjectId, Scene, SceneError, Step, Transform, vtable};
use std::num::NonZeroU32;

pub use crate::world::roles::{Move, Role, Types};

/// What the scene keeps about a shared object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placement {
    /// Its parent, if that is shared too.
    pub parent: Option<ObjectId>,
    /// Whether it has a parent of any kind.
    pub has_parent: bool,
    /// On that parent, or else in the world.
    pub transform: Transform,
    /// Its depth.
    pub depth: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it is drawn between ticks.
    pub interpolated: bool,
    /// The player that it is granted to.
    pub owner: Option<usize>,
}

/// An id's slot and generation. No two living objects have one slot, and slots are kept low.
pub fn split_id(id: ObjectId) -> (u32, NonZeroU32) {
    (id.slot, id.generation)
}

/// The reverse of [`split_id`].
pub fn join_id(slot: u32, generation: NonZeroU32) -> ObjectId {
    ObjectId { slot, generation }
}

/// Gives a scene its part. A scene that becomes a client loses its objects of the server's types.
///
/// It fails if the scene holds other objects whose handles the server could give out too, or is to
/// be a server after being a client.
pub fn set_role(
    scene: &mut Scene,
    step: &mut Step,
    role: Role,
    types: &Types,
) -> Result<(), SceneError> {
    let world = scene.world_mut(Key);
    if world.replication.role == role {
        return Ok(());
    }
    world.replication.types = types.clone();
    match role {
        Role::Server if world.slots.is_client() => return Err(SceneError::WasClient),
        Role::Client(_) if !world.replication.is_client() => scene.phase(step, become_client)?,
        _ => {}
    }
    scene.world_mut(Key).replication.set_role(role);
    Ok(())
}

/// Whether the game has left a session, after which each scene goes offline as it runs a phase.
pub fn set_has_left(step: &mut Step, has_left: bool) {
    step.state.has_left_session = has_left;
}

/// The number that the scene was marked with since its role last changed. A copy has the same.
pub fn mark(scene: &Scene) -> Option<u64> {
    scene.world(Key).replication.mark
}

/// Marks a scene.
pub fn set_mark(scene: &mut Scene, mark: u64) {
    scene.world_mut(Key).replication.mark = Some(mark);
}

/// Whether a scene, or the one that it is a copy of, was last given this stamp by [`mark_clean`].
pub fn has_stamp(scene: &Scene, stamp: u64) -> bool {
    scene.world(Key).replication.stamp == stamp
}

/// Starts to watch every type of object for a write.
pub fn mark_clean(scene: &mut Scene, stamp: u64) {
    let world = scene.world_mut(Key);
    world.replication.stamp = stamp;
    world.tables.iter_mut().for_each(|table| table.mark_clean());
}

/// Whether no object of a type has been added, removed, moved or written since [`mark_clean`].
pub fn is_clean<T: Object>(scene: &Scene) -> bool {
    let world = scene.world(Key);
    world.table_of::<T>().is_none_or(|table| world.tables[table].is_clean())
}

fn become_client(world: &mut World, step: &mut Step) -> Result<(), SceneError> {
    let (servers, mut unwanted) = (world.servers_tables(), Vec::new());
    for (index, table) in world.tables.iter().enumerate() {
        for &id in table.ids.iter().flatten() {
            if servers.contains(&index) && !world.replication.private.contains(&id) {
                unwanted.push(id);
            } else if !slots::is_local(id) {
                return Err(SceneError::FilledBeforeJoining((table.vtable.name)()));
            }
        }
    }
    world.slots.become_client();
    unwanted.into_iter().for_each(|id| world.remove_now(step, id));
    Ok(())
}

#[inline]
fn placement_at(world: &World, at: Address, id: ObjectId) -> Placement {
    let (table, owners) = (&world.tables[at.table], &world.replication.owners);
    let (parent, transform) =
        if table.links.is_used() { world.shared_place(at) } else { (None, world.transform(at)) };
    Placement {
        parent,
        has_parent: table.links.is_used() && world.parent(at).is_some(),
        transform,
        depth: table.depth.get(at.row),
        visible: !table.has(at.row, flag::HIDDEN),
        interpolated: !table.has(at.row, flag::NOT_INTERPOLATED),
        owner: if owners.is_empty() { None } else { owners.get(&id).copied() },
    }
}

/// One object's placement.
pub fn placement(scene: &Scene, id: ObjectId) -> Option<Placement> {
    let world = scene.world(Key);
    world.slots.find(id).map(|at| placement_at(world, at, id))
}

/// Visits the objects of a type that have joined the scene and have not been made private, until
/// a visit fails.
#[inline]
pub fn for_each<T: Object, E>(
    scene: &Scene,
    mut visit: impl FnMut(ObjectId, &T, &Placement) -> Result<(), E>,
) -> Result<(), E> {
    let world = scene.world(Key);
    let Some(index) = world.table_of::<T>() else { return Ok(()) };
    let (table, private) = (&world.tables[index], &world.replication.private);
    for (row, object) in store::objects::<T>(table)[..table.rows.joined].iter().enumerate() {
        if let (Some(id), Some(object)) = (table.ids[row], object)
            && (private.is_empty() || !private.contains(&id))
        {
            visit(id, object, &placement_at(world, Address { table: index, row }, id))?;
        }
    }
    Ok(())
}

/// The objects that the game has teleported since the last call.
pub fn take_teleported(scene: &mut Scene) -> Vec<ObjectId> {
    std::mem::take(&mut scene.world_mut(Key).replication.teleported).into_iter().collect()
}

/// On a server, sets the moves for the next `update`. A teleport in that tick cancels one.
pub fn set_moves(scene: &mut Scene, moves: Vec<Move>) {
    scene.world_mut(Key).replication.moves = moves;
}

/// The objects whose owners' moves were not taken exactly as given, since the last call.
pub fn take_overruled(scene: &mut Scene) -> Vec<ObjectId> {
    std::mem::take(&mut scene.world_mut(Key).replication.overruled)
}

/// Sets an object's owner, which game code on a client cannot.
pub fn set_owner(scene: &mut Scene, id: ObjectId, owner: Option<usize>) {
    scene.world_mut(Key).set_owner(id, owner);
}

/// How many slots the server's objects have used.
pub fn slot_count(scene: &Scene) -> usize {
    scene.world(Key).slots.count()
}

/// On a client, the object that came from the server in a slot.
pub fn received(scene: &Scene, slot: u32) -> Option<ObjectId> {
    scene.world(Key).slots.occupant(slot)
}

/// On a client, adds an object under the server's id, unless that slot is in use.
pub fn insert<T: Object>(scene: &mut Scene, id: ObjectId, object: T, transform: Transform) {
    let world = scene.world_mut(Key);
    if world.slots.is_vacant(id) {
        world.add_with(object, transform, vtable::of::<T>(), |slots, at| slots.put(id, at));
    }
}

/// On a client, attaches a behaviour that came from the server.
pub fn attach(scene: &mut Scene, id: ObjectId, behaviour: impl Behaviour) {
    let world = scene.world_mut(Key);
    if let Some(at) = world.slots.find(id) {
        world.attach_always(at, behaviour);
    }
}

/// On a client, destroys an object at once, so that its slot can be used again.
pub fn remove(scene: &mut Scene, step: &mut Step, id: ObjectId) {
    scene.phase(step, |world, step| world.remove_now(step, id));
}

/// Lets in the objects and behaviours that wait, without ending a tick.
pub fn admit(scene: &mut Scene, step: &mut Step) -> Result<(), SceneError> {
    scene.phase(step, World::admit_all)
}
