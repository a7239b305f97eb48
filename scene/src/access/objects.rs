use super::sealed::{Holds, Key};
use crate::draw::with_particles;
use crate::lighting::light_layer;
use crate::world::store;
use crate::{
    Behaviour, Contact, Handle, Matches, Node, NodeMut, Object, ObjectId, RayHit, SceneError,
    ShapeHit, Transform, vtable,
};
use bluetick_collision::{Body, QueryFilter};
use bluetick_render::{Camera, Follow, Lighting, Particles, Rect, View};
use glam::Vec2;

/// Reaches a scene's objects, from outside through [`Scene`](crate::Scene) or from inside through
/// [`Me`](crate::Me). A helper that takes `&mut impl Objects` works from both.
///
/// Adds, removals, attaching and detaching take effect at the end of the tick. Given an object
/// that has been removed, a getter finds nothing and a setter does nothing.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # #[derive(Clone)] struct Coin;
/// # impl Object for Coin {}
/// fn scatter_coins(scene: &mut impl Objects) {
///     for x in [10.0, 20.0, 30.0] {
///         scene.add(Coin, vec2(x, 0.0));
///     }
/// }
///
/// let mut scene = Scene::new();
/// scatter_coins(&mut scene);
/// scene.end_tick(&mut Step::default())?;
/// assert_eq!(scene.count::<Coin>(), 3);
/// # Ok::<(), SceneError>(())
/// ```
pub trait Objects: Holds {
    /// Adds an object at a position or a [`Transform`]. The handle works at once, but the object
    /// is first counted, updated, collided and drawn after `end_tick`.
    #[inline]
    fn add<T: Object>(&mut self, object: T, at: impl Into<Transform>) -> Handle<T> {
        self.world_mut(Key).add(object, at.into(), vtable::of::<T>())
    }

    /// Adds an object as a child, at a place on its parent. If the parent has been removed, the
    /// child never joins the scene.
    fn add_child<T: Object>(
        &mut self,
        parent: impl Into<ObjectId>,
        object: T,
        at: impl Into<Transform>,
    ) -> Handle<T> {
        let (world, local) = (self.world_mut(Key), at.into());
        let handle = world.add(object, local, vtable::of::<T>());
        let child = world.slots.address(handle.id().slot);
        match world.slots.find(parent.into()) {
            Some(parent) => {
                world.link_child(child, parent);
                world.set_local_transform(child, local);
            }
            None => world.set_for_deletion(child, true),
        }
        handle
    }

    /// Sets an object [for deletion](crate::PlacedMut::set_for_deletion), and says whether it was
    /// there.
    fn remove(&mut self, object: impl Into<ObjectId>) -> bool {
        let world = self.world_unplaced(Key);
        world.slots.find(object.into()).map(|at| world.set_for_deletion(at, true)).is_some()
    }

    /// Makes `child` follow `parent` from where it stands, and be removed with it.
    fn set_parent(
        &mut self,
        child: impl Into<ObjectId>,
        parent: impl Into<ObjectId>,
    ) -> Result<(), SceneError> {
        let world = self.world_mut(Key);
        let both = world.slots.find(child.into()).zip(world.slots.find(parent.into()));
        let (child, parent) = both.ok_or(SceneError::Removed)?;
        world.set_parent(child, parent)
    }

    /// Whether an object has been added and not yet destroyed.
    fn contains(&self, object: impl Into<ObjectId>) -> bool {
        self.node(object).is_some()
    }

    /// Whether an object is there and is a `T`.
    fn is<T: Object>(&self, object: impl Into<ObjectId>) -> bool {
        let world = self.world(Key);
        world.slots.find(object.into()).is_some_and(|at| Some(at.table) == world.table_of::<T>())
    }

    /// An object's struct, by its [`Handle`], or by its [`ObjectId`] if it is a `T`.
    #[inline]
    fn get<T: Object>(&self, object: impl Into<Handle<T>>) -> Option<&T> {
        let world = self.world(Key);
        store::get(world, self.borrowed(Key), world.slots.find(object.into().id())?)
    }

    /// The same, to change.
    #[inline]
    fn get_mut<T: Object>(&mut self, object: impl Into<Handle<T>>) -> Option<&mut T> {
        let (world, borrowed) = self.world_and_borrowed(Key);
        let at = world.slots.find(object.into().id())?;
        store::entry_mut(world, borrowed, at)?.as_mut()
    }

    /// An object's transform and the rest that the scene keeps about it.
    #[inline]
    fn node(&self, object: impl Into<ObjectId>) -> Option<Node<'_>> {
        let world = self.world(Key);
        let at = world.slots.find(object.into())?;
        Some(Node {
            world,
            at,
            position: self.locate(Key, at),
            before: self.locate_before(Key, at),
        })
    }

    /// The same, to change.
    #[inline]
    fn node_mut(&mut self, object: impl Into<ObjectId>) -> Option<NodeMut<'_>> {
        let world = self.world_mut(Key);
        Some(NodeMut { at: world.slots.find(object.into())?, world })
    }

    /// An object's position in the world.
    #[inline]
    fn position_of(&self, object: impl Into<ObjectId>) -> Option<Vec2> {
        self.node(object).map(|node| node.position)
    }

    /// How many objects of a type are in the scene.
    fn count<T: Object>(&self) -> usize {
        let world = self.world(Key);
        world.table_of::<T>().map_or(0, |table| world.tables[table].count())
    }

    /// The objects of a type, in the order that they were added. An object does not meet itself.
    fn iter<T: Object>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        store::iter(self.world(Key), self.borrowed(Key))
    }

    /// The oldest object of a type, such as a game's one player.
    fn first<T: Object>(&self) -> Option<(Handle<T>, &T)> {
        self.iter().next()
    }

    /// The same, to change.
    fn first_mut<T: Object>(&mut self) -> Option<(Handle<T>, &mut T)> {
        let (handle, _) = self.first::<T>()?;
        Some((handle, self.get_mut(handle)?))
    }

    /// Where that object is in the world.
    fn position_of_first<T: Object>(&self) -> Option<Vec2> {
        self.position_of(self.first::<T>()?.0)
    }

    /// Attaches a behaviour, and says whether the object was there. It can be reached at once, and
    /// first runs after `end_tick`. An object can have any number, of one type or of many.
    fn attach(&mut self, object: impl Into<ObjectId>, behaviour: impl Behaviour) -> bool {
        let world = self.world_mut(Key);
        world.slots.find(object.into()).map(|at| world.attach(at, behaviour)).is_some()
    }

    /// Detaches each `B` that an object has now, and says whether it had any.
    fn detach<B: Behaviour>(&mut self, object: impl Into<ObjectId>) -> bool {
        self.world_mut(Key).behaviours.detach::<B>(object.into())
    }

    /// The `B` that was last attached to an object.
    fn behaviour<B: Behaviour>(&self, object: impl Into<ObjectId>) -> Option<&B> {
        self.world(Key).behaviours.get(object.into())
    }

    /// The same, to change.
    fn behaviour_mut<B: Behaviour>(&mut self, object: impl Into<ObjectId>) -> Option<&mut B> {
        let behaviours = &mut self.world_mut(Key).behaviours;
        behaviours.entry_mut(behaviours.find::<B>(object.into())?).as_mut()
    }

    /// Every `B` with its object, in the order of attaching. A behaviour does not meet itself.
    fn iter_behaviours<B: Behaviour>(&self) -> impl Iterator<Item = (ObjectId, &B)> {
        self.world(Key).behaviours.iter()
    }

    /// The contacts that [`resolve`](crate::Scene::resolve) has told in this tick, in order, each
    /// pair once. It is empty once the tick has ended.
    fn contacts(&self) -> impl ExactSizeIterator<Item = Contact> {
        let world = self.world(Key);
        world.list_contacts(world.in_tick)
    }

    /// Moves a contact's objects apart: half each but never into a fixed body, or the moving one
    /// out of the fixed ones, without catching where tiles join. Sensors push nothing. It is safe
    /// for both sides to ask.
    fn separate(&mut self, contact: &Contact) {
        self.world_mut(Key).separate(contact);
    }

    /// Where the object of a contact was when it met the other: on its way, after a swept hit.
    fn position_at(&self, contact: &Contact) -> Option<Vec2> {
        let Node { world, at, position: now, .. } = self.node(contact.object())?;
        let swept = world.body(at).zip(contact.fraction());
        Some(swept.and_then(|(body, part)| world.space.position_at(body, part)).unwrap_or(now))
    }

    /// The first body on the line between two points. Like every query, it sees bodies where they
    /// are now, and leaves out the object that is asking.
    fn cast_ray(&mut self, from: Vec2, to: Vec2, filter: QueryFilter) -> Option<RayHit> {
        let caller = self.caller(Key);
        let world = self.world_mut(Key);
        let filter = world.prepare_query(filter, caller);
        world.probe.note_path(from, to);
        world.space.cast_ray(from, to, filter).map(RayHit)
    }

    /// The first body that the shape of `shape` meets as it moves from one place to another. It
    /// does not hit what it only slides along. Fails if the shape is not valid.
    fn cast_shape(
        &mut self,
        shape: &Body,
        from: impl Into<Transform>,
        to: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<ShapeHit>, SceneError> {
        let (caller, from) = (self.caller(Key), from.into());
        let world = self.world_mut(Key);
        let filter = world.prepare_query(filter, caller);
        world.probe.note_shape(shape, from.position, from.rotation);
        world.probe.note_path(from.position, to);
        let hit = world.space.cast_shape(shape, from.position, from.rotation, to, filter);
        Ok(hit.map_err(SceneError::Area)?.map(ShapeHit))
    }

    /// The objects whose bodies hold a point.
    fn find_at_point(&mut self, point: Vec2, filter: QueryFilter) -> Matches {
        let caller = self.caller(Key);
        let world = self.world_mut(Key);
        let filter = world.prepare_query(filter, caller);
        world.probe.note_path(point, point);
        world.matches(|space, found| space.find_at_point(point, filter, found)).1
    }

    /// The objects whose bodies overlap the shape of `area` at a place. Fails if the shape is not
    /// valid.
    fn find_in_area(
        &mut self,
        area: &Body,
        at: impl Into<Transform>,
        filter: QueryFilter,
    ) -> Result<Matches, SceneError> {
        let (caller, at) = (self.caller(Key), at.into());
        let world = self.world_mut(Key);
        let filter = world.prepare_query(filter, caller);
        world.probe.note_shape(area, at.position, at.rotation);
        let (outcome, matches) = world.matches(|space, found| {
            space.find_in_area(area, at.position, at.rotation, filter, found)
        });
        outcome.map(|()| matches).map_err(SceneError::Area)
    }

    /// The area that collision objects are removed for leaving, if there is one.
    fn bounds(&self) -> Option<Rect> {
        self.world(Key).bounds
    }

    /// The scene's views. It starts with one, which fills the screen.
    fn views(&self) -> impl ExactSizeIterator<Item = View> {
        self.world(Key).views.list.iter().map(|view| view.current)
    }

    /// A view, counted from 0.
    ///
    /// # Panics
    /// If there is no such view. So do the other methods that take one.
    #[track_caller]
    fn view(&self, view: usize) -> View {
        self.world(Key).views.get(view).current
    }

    /// A view's camera, to move. It is drawn travelling to where `end_tick` finds it, unless the
    /// object that it follows, or else the one that moves it,
    /// [has jumped](crate::Placed::has_jumped).
    #[track_caller]
    fn camera_mut(&mut self, view: usize) -> &mut Camera {
        let mover = self.caller(Key);
        self.world_mut(Key).camera_mut(view, mover)
    }

    /// Draws this tick's move of a view's camera as a cut.
    #[track_caller]
    fn cut_camera(&mut self, view: usize) {
        self.world_mut(Key).views.get_mut(view).cut = true;
    }

    /// From now on, moves a view's camera after an object at the end of each tick. It cuts to a
    /// new target and to one that teleports, and stays put once the target is removed.
    #[track_caller]
    fn follow(&mut self, view: usize, target: impl Into<ObjectId>, rules: Follow) {
        self.world_mut(Key).views.get_mut(view).follow(Some((target.into(), rules)));
    }

    /// Leaves a view's camera where it is.
    #[track_caller]
    fn stop_following(&mut self, view: usize) {
        self.world_mut(Key).views.get_mut(view).follow(None);
    }

    /// Shakes a view by up to so many logical pixels, dying away over `seconds`. Only frames see
    /// it. While a stronger shake is under way, it does nothing.
    #[track_caller]
    fn shake_camera(&mut self, view: usize, strength: f32, seconds: f32) {
        self.world_unplaced(Key).views.get_mut(view).shake.start(strength, seconds);
    }

    /// Sends out so many particles at once from a position or a [`Transform`], at their own depth.
    fn emit_burst_at(&mut self, particles: &Particles, count: u32, at: impl Into<Transform>) {
        with_particles(self.world_unplaced(Key)).emitters.emit(
            particles,
            0.0,
            None,
            at.into(),
            count,
        );
    }

    /// Lights the scene with the [`Light`](bluetick_render::Light)s that its objects draw. The
    /// bodies of visible objects cast the shadows, tile maps too, but for sensors and what is one-way.
    fn set_lighting(&mut self, lighting: impl Into<Option<Lighting>>) {
        self.world_unplaced(Key).lighting = lighting.into().map(|it| (it, light_layer as _));
    }
}
