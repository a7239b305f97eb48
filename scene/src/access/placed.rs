use super::sealed::{Changes, Is, Key};
use crate::world::roles::Role;
use crate::world::{Address, World, table::flag};
use crate::{ObjectId, Transform};
use bluetick_collision::{Body, Slide, SlideOptions};
use glam::Vec2;

#[inline]
fn read<P: Is + ?Sized>(placed: &P) -> (&World, Address) {
    (placed.world(Key), placed.address(Key))
}

#[inline]
fn write<P: Is + Changes + ?Sized>(placed: &mut P) -> (&mut World, Address) {
    let at = placed.address(Key);
    (placed.world_mut(Key), at)
}

#[inline]
fn write_unplaced<P: Is + Changes + ?Sized>(placed: &mut P) -> (&mut World, Address) {
    let at = placed.address(Key);
    (placed.world_unplaced(Key), at)
}

/// Reads what the scene keeps about one object: [`Me`](crate::Me), or any [`Node`](crate::Node).
/// Transforms are in the world, for a child too, unless a method says otherwise.
pub trait Placed: Is {
    /// The object's id.
    #[inline]
    fn id(&self) -> ObjectId {
        self.world(Key).id(self.address(Key))
    }

    /// Its position, rotation and scale.
    #[inline]
    fn transform(&self) -> Transform {
        Transform { position: self.position(), ..self.world(Key).transform(self.address(Key)) }
    }

    /// Its position.
    #[inline]
    fn position(&self) -> Vec2 {
        self.locate(Key, self.address(Key))
    }

    /// Where it was before this tick. Between ticks, where it was before the last one.
    #[inline]
    fn previous_position(&self) -> Vec2 {
        self.locate_before(Key, self.address(Key)).unwrap_or_else(|| self.position())
    }

    /// Its rotation in radians, clockwise on screen.
    #[inline]
    fn rotation(&self) -> f32 {
        self.world(Key).transform(self.address(Key)).rotation
    }

    /// The unit direction that it faces: right, at a rotation of 0.
    fn forward(&self) -> Vec2 {
        Vec2::from_angle(self.rotation())
    }

    /// Its scale.
    #[inline]
    fn scale(&self) -> Vec2 {
        self.world(Key).transform(self.address(Key)).scale
    }

    /// Its transform on its parent, or in the world if it has none.
    fn local_transform(&self) -> Transform {
        let (world, at) = read(self);
        world.parent(at).map_or_else(|| self.transform(), |_| world.link(at).local)
    }

    /// Its depth. Higher is drawn on top.
    fn depth(&self) -> f32 {
        let (world, at) = read(self);
        world.tables[at.table].depth.get(at.row)
    }

    /// Whether it is drawn.
    fn is_visible(&self) -> bool {
        !self.world(Key).has(self.address(Key), flag::HIDDEN)
    }

    /// Whether it is to be removed at the end of this tick.
    fn is_set_for_deletion(&self) -> bool {
        self.world(Key).has(self.address(Key), flag::DELETE)
    }

    /// Whether it has no smooth path into this tick: it is new, or it or an ancestor teleported.
    fn has_jumped(&self) -> bool {
        self.world(Key).has_jumped(self.address(Key))
    }

    /// Its parent.
    fn parent(&self) -> Option<ObjectId> {
        let (world, at) = read(self);
        world.parent(at).map(|parent| world.id(parent))
    }

    /// Its children, the latest first.
    fn children(&self) -> impl Iterator<Item = ObjectId> {
        let (world, at) = read(self);
        std::iter::successors(world.first_child(at), |&child| world.next_sibling(child))
            .map(|child| world.id(child))
    }

    /// The player that it has been [granted to](PlacedMut::set_owner), or `None` for the server.
    fn owner(&self) -> Option<usize> {
        self.world(Key).replication.owners.get(&self.id()).copied()
    }

    /// Whether this machine decides where it is. That is always so offline; on a server, unless a
    /// client owns it; and on a client, if it is local or that client owns it.
    fn is_mine(&self) -> bool {
        self.world(Key).replication.is_mine(self.id())
    }

    /// The body that it collides with now.
    fn body(&self) -> Option<Body> {
        let (world, at) = read(self);
        world.space.body(world.body(at)?)
    }
}

/// Changes what the scene keeps about one object: [`Me`](crate::Me), or any
/// [`NodeMut`](crate::NodeMut). A move takes the object's body and children along at once.
pub trait PlacedMut: Placed + Changes {
    /// Moves the object. It is drawn travelling there, and a swept body meets what is on the way.
    #[inline]
    fn set_position(&mut self, position: Vec2) {
        self.place(Key, self.address(Key), position);
    }

    /// Moves it by an offset.
    #[inline]
    fn move_by(&mut self, offset: Vec2) {
        self.set_position(self.position() + offset);
    }

    /// Puts it somewhere with no travel: not for it, its children or a camera that follows it.
    fn teleport(&mut self, position: Vec2) {
        let (world, at) = write(self);
        world.teleport(at, position);
        if world.replication.role != Role::Offline {
            let id = world.id(at);
            world.replication.teleported.insert(id);
        }
    }

    /// Moves it as far as its body can go, sliding along solid bodies. With no body, nothing
    /// stops it.
    fn move_and_slide(&mut self, motion: Vec2) -> Slide {
        self.move_and_slide_with(motion, SlideOptions::new())
    }

    /// [`move_and_slide`](Self::move_and_slide), with options.
    fn move_and_slide_with(&mut self, motion: Vec2, options: SlideOptions) -> Slide {
        let (world, at) = write(self);
        world.slide(at, motion, options)
    }

    /// Sets its rotation. It is drawn turning the shorter way round.
    #[inline]
    fn set_rotation(&mut self, rotation: f32) {
        let (world, at) = read(self);
        let (world, at) = if world.is_linked(at) { write(self) } else { write_unplaced(self) };
        world.set_rotation(at, rotation);
    }

    /// Turns it by an angle in radians.
    #[inline]
    fn turn_by(&mut self, angle: f32) {
        self.set_rotation(self.rotation() + angle);
    }

    /// Sets its scale. A change of sign is drawn as a flip, with no squeeze.
    fn set_scale(&mut self, scale: Vec2) {
        let (world, at) = write(self);
        world.set_scale(at, scale);
    }

    /// Sets its transform on its parent, or in the world if it has none.
    fn set_local_transform(&mut self, transform: impl Into<Transform>) {
        let (world, at) = write(self);
        world.set_local_transform(at, transform.into());
    }

    /// Sets its depth, which starts at 0. Higher is on top. At equal depth, types are drawn in the
    /// order that each was first added, and the objects of a type in the order of adding.
    fn set_depth(&mut self, depth: f32) {
        let (world, at) = write_unplaced(self);
        world.tables[at.table].depth.set(at.row, depth);
    }

    /// Shows or hides it. A hidden object still updates and collides, and its children are drawn.
    fn set_visible(&mut self, visible: bool) {
        let (world, at) = write_unplaced(self);
        world.set(at, flag::HIDDEN, !visible);
    }

    /// With `false`, it is drawn where the last tick left it, one tick sooner and less smoothly.
    fn set_interpolated(&mut self, interpolated: bool) {
        let (world, at) = write(self);
        world.set_interpolated(at, interpolated);
    }

    /// With `true`, when a rollback finds it somewhere else, it and its children are drawn gliding
    /// there for about a tenth of a second.
    fn set_smoothed(&mut self, smoothed: bool) {
        let (id, all) = (self.id(), &mut self.world_unplaced(Key).corrections.smoothed);
        _ = if smoothed { all.insert(id) } else { all.remove(&id) };
    }

    /// With `true`, it and its children are removed at the end of this tick, and it is told of no
    /// more contacts. `false` takes that back.
    #[inline]
    fn set_for_deletion(&mut self, delete: bool) {
        let (world, at) = write_unplaced(self);
        world.set_for_deletion(at, delete);
    }

    /// With `false`, a collision object stays when it leaves the scene's bounds.
    fn set_removed_by_bounds(&mut self, removed: bool) {
        let (world, at) = write(self);
        world.set(at, flag::UNBOUNDED, !removed);
        world.tables[at.table].needs_bounds_check = true;
    }

    /// Gives it another body, or `None`, at the end of this tick.
    fn set_body(&mut self, body: impl Into<Option<Body>>) {
        let (world, at) = write(self);
        world.change_body(at, body.into());
    }

    /// Online, grants it to a client, who then moves it with no delay, or with `None` takes it
    /// back. It returns to the server if no client has that number. On a client this does nothing.
    fn set_owner(&mut self, player: Option<usize>) {
        let (world, at) = write(self);
        if !world.replication.is_client() {
            world.set_owner(world.id(at), player);
        }
    }

    /// With `false`, it stays on this machine although its type is shared online. On a client,
    /// call this in the tick that adds it.
    fn set_shared(&mut self, shared: bool) {
        let (id, replication) = (self.id(), &mut self.world_mut(Key).replication);
        if shared {
            replication.private.remove(&id);
        } else if !replication.is_servers(id) {
            replication.private.insert(id);
        }
    }

    /// Frees it from its parent, where it stands.
    fn clear_parent(&mut self) {
        let (world, at) = write(self);
        world.clear_parent(at);
    }
}
