use crate::access::sealed::{Changes, Holds, Key, Sees};
use crate::checksum::state::hash;
use crate::erased::clone_reusing_memory;
use crate::world::roles::Role;
use crate::world::store::{self, BorrowedObjects};
use crate::world::{Address, World};
use crate::{Contact, Frame, Handle, Me, Object, Objects, Rng, SceneError, Services, Step, draw};
use bluetick_audio::{Playback, Voice};
use bluetick_render::{Rect, View, Viewport};
use glam::Vec2;
use std::ops::Range;

/// Objects, their behaviours, and the views that show them. Most of its methods are in
/// [`Objects`].
///
/// A tick has four phases. [`tick`](Self::tick) runs them all, for a game with no phase of its own.
///
/// 1. [`update`](Self::update)
/// 2. [`resolve`](Self::resolve), which a game with no collision may skip
/// 3. the game's own, often with [`for_each`](Self::for_each)
/// 4. [`end_tick`](Self::end_tick)
///
/// A clone is the whole scene, with its handles, waiting adds and generator. To save and restore
/// without allocating, use [`clone_from`](Clone::clone_from).
///
/// Copies share a type that has over a thousand objects at rest, until one of them is written. So
/// change an object only through `&mut`. `clone_from` shares only in a scene of 20,000 or more, and
/// there such a write allocates.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Rock;
///
/// impl Object for Rock {
///     fn update(&mut self, me: &mut Me<Self>) {
///         me.move_by(Vec2::Y);
///     }
/// }
///
/// let (mut scene, mut step) = (Scene::new(), Step::default());
/// let rock = scene.add(Rock, Vec2::ZERO);
/// scene.end_tick(&mut step)?;
///
/// let saved = scene.clone();
/// scene.tick(&mut step)?;
/// assert_eq!(scene.position_of(rock), Some(Vec2::Y));
/// scene.clone_from(&saved);
/// assert_eq!(scene.position_of(rock), Some(Vec2::ZERO));
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Default)]
pub struct Scene {
    world: World,
    /// Forked from the game's when the scene first runs a phase.
    rng: Option<Rng>,
    /// The count of the step that last ended a tick.
    ended_in: Option<u64>,
    not_interpolated: bool,
    /// Outside a phase nothing is borrowed, and this stands for that.
    nothing_borrowed: (),
}
clone_reusing_memory!(Scene { world, rng, ended_in, not_interpolated, nothing_borrowed });

impl Scene {
    /// An empty scene, with no bounds and one view.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs a whole tick: [`update`](Self::update), [`resolve`](Self::resolve) and
    /// [`end_tick`](Self::end_tick).
    pub fn tick(&mut self, context: &mut impl Services) -> Result<(), SceneError> {
        self.update(context);
        self.resolve(context);
        self.end_tick(context)
    }

    /// Updates every object once, then runs every behaviour's `on_tick`.
    ///
    /// Collision types go first, then the rest. In each group, types go in the order that each was
    /// first added, and the objects of a type in the order of adding. Last, characters that are
    /// [carried](bluetick_collision::SlideOptions::carried) catch up with their platforms.
    pub fn update(&mut self, context: &mut impl Services) {
        self.timed_phase("update", context.as_step_mut(), World::update);
    }

    /// Steps the scene's physics, if it has any. Then finds every overlapping pair and tells both
    /// sides, the older first.
    ///
    /// Swept hits come first, the earliest first; then pairs go by the age of their bodies. A pair
    /// is skipped if either side is set for deletion when its turn comes, and is measured again if
    /// either side has been moved. Contacts that have ended are told last, in the order of ids.
    pub fn resolve(&mut self, context: &mut impl Services) {
        self.timed_phase("resolve", context.as_step_mut(), World::resolve);
    }

    /// Ends the tick, in this order: runs `on_post_tick`; flags the collision objects that are
    /// outside the bounds; destroys what is flagged; admits what was added; moves following cameras.
    /// Frames show the scene as this leaves it.
    ///
    /// Call it once after filling a new scene, so that the first frame is whole. With no `update`
    /// before it, there is no post-tick.
    ///
    /// It fails if a body is not valid, or if `on_add` and `on_remove` go on adding objects for
    /// 10,000 rounds or four million objects. The tick is ended all the same.
    pub fn end_tick(&mut self, context: &mut impl Services) -> Result<(), SceneError> {
        let step = context.as_step_mut();
        let outcome = self.timed_phase("end_tick", step, World::end_tick);
        step.probe.end_tick(&mut self.world, || hash(&self.rng));
        self.ended_in = Some(step.tick().count());
        if let Some(sum) = step.checksum_mut() {
            sum.add(&self.rng);
            self.world.checksum(sum);
        }
        let mut parts = step.parts();
        if parts.is_wanted() {
            self.world.add_parts(hash(&self.rng), &mut parts);
        }
        outcome
    }

    /// Calls every object of a type, in the order of adding, as `update` does.
    pub fn for_each<T: Object>(
        &mut self,
        context: &mut impl Services,
        method: impl FnMut(&mut T, &mut Me<T>),
    ) {
        if let Some(table) = self.world.table_of::<T>() {
            self.timed_phase("for_each", context.as_step_mut(), |world, step| {
                store::run_all(world, step, table, method)
            });
        }
    }

    /// Calls one object with its [`Me`]. Gives `None` if there is no such object.
    pub fn call<T: Object, R>(
        &mut self,
        context: &mut impl Services,
        object: impl Into<Handle<T>>,
        method: impl FnOnce(&mut T, &mut Me<T>) -> R,
    ) -> Option<R> {
        let at = self.world.slots.find(object.into().id())?;
        self.phase(context.as_step_mut(), |world, step| {
            store::call(world, step, &mut (), at, method)
        })
    }

    /// Objects draw on the scene's generator, so that a restored scene draws the same numbers.
    #[inline]
    pub(crate) fn phase<R>(
        &mut self,
        step: &mut Step,
        run: impl FnOnce(&mut World, &mut Step) -> R,
    ) -> R {
        if step.state.has_left_session && self.world.replication.role != Role::Offline {
            self.world.replication.set_role(Role::Offline);
        }
        let rng = self.rng.get_or_insert_with(|| step.rng().fork());
        std::mem::swap(rng, step.rng());
        let result = run(&mut self.world, step);
        std::mem::swap(rng, step.rng());
        result
    }

    #[inline]
    fn timed_phase<R>(
        &mut self,
        name: &'static str,
        step: &mut Step,
        run: impl FnOnce(&mut World, &mut Step) -> R,
    ) -> R {
        let timer = step.probe.start_timer();
        let result = self.phase(step, run);
        step.probe.time_phase(name, timer);
        result
    }

    /// Draws each view as a layer of the frame, with objects and cameras between their last two
    /// ticks. A scene that sat out the last step, as under a menu, holds still, and so does one
    /// whose tick has not been ended.
    pub fn draw(&self, frame: &mut Frame) {
        draw::draw_world(&self.world, frame, self.alpha(frame));
    }

    /// A view with its camera where this frame has it, to draw more through with
    /// [`Frame::world`].
    ///
    /// # Panics
    /// If there is no such view.
    #[track_caller]
    pub fn drawn_view(&self, view: usize, frame: &Frame) -> View {
        draw::drawn_view(
            &self.world,
            self.world.views.get(view),
            self.alpha(frame),
            frame.list.is_on_pixel_grid(),
        )
    }

    fn alpha(&self, frame: &Frame) -> f32 {
        let ended = self.ended_in == Some(frame.tick().count()) && !self.world.in_tick;
        let moving = ended && !self.not_interpolated;
        if moving { frame.alpha() } else { 1.0 }
    }

    /// The objects of a type, to change, in the order that they were added.
    pub fn iter_mut<T: Object>(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        let table = self.world.table_of::<T>().map(|index| &mut *self.world.tables[index]);
        table.into_iter().flat_map(store::iter_mut)
    }

    /// Two objects at once. Gives `None` if either is missing or they are the same.
    pub fn get_two_mut<A: Object, B: Object>(
        &mut self,
        a: impl Into<Handle<A>>,
        b: impl Into<Handle<B>>,
    ) -> Option<(&mut A, &mut B)> {
        let [a, b] = [a.into().id(), b.into().id()].map(|id| self.world.slots.find(id));
        store::get_two_mut(&mut self.world, a?, b?)
    }

    /// How many objects of all types are in the scene.
    pub fn len(&self) -> usize {
        self.world.tables.iter().map(|table| table.count()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The contacts of the tick that is running or, between ticks, of the last one. Unlike
    /// [`contacts`](Objects::contacts), these may name objects that have since been removed.
    pub fn last_contacts(&self) -> impl ExactSizeIterator<Item = Contact> {
        self.world.list_contacts(true)
    }

    /// Sets the area that collision objects are removed for leaving: `end_tick` flags each whose
    /// body is wholly outside. Other objects are never removed unless the game asks.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) {
        self.world.set_bounds(bounds.into());
    }

    /// With `false`, everything is drawn where the last tick left it.
    pub fn set_interpolated(&mut self, interpolated: bool) {
        self.not_interpolated = !interpolated;
    }

    /// Plays a sound at a place in the world, as [`Me::play_at`] does.
    #[track_caller]
    pub fn play_at(
        &mut self,
        context: &mut impl Services,
        sound: impl Into<Playback>,
        position: Vec2,
    ) -> Voice {
        self.world.play(context.as_step_mut(), sound.into(), position, None)
    }

    /// Sets the distances from the middle of a view at which a placed sound starts to fade and is
    /// gone. With `None` they are a half and one and a half of the view's longer side.
    pub fn set_hearing_range(&mut self, range: impl Into<Option<Range<f32>>>) {
        self.world.sounds.range = range.into().map(|range| [range.start, range.end]);
    }

    /// Gives the scene a view for each viewport. The views that it had keep their cameras.
    pub fn set_viewports(&mut self, viewports: impl IntoIterator<Item = Viewport>) {
        self.world.views.set_viewports(viewports.into_iter());
    }

    /// Gives the scene a view for each player, laid out by [`Viewport::split`].
    pub fn split_screen(&mut self, players: usize) {
        self.set_viewports((0..players).map(|player| Viewport::split(players, player)));
    }
}

impl Objects for Scene {}

impl Sees for Scene {
    #[inline]
    fn world(&self, _: Key) -> &World {
        &self.world
    }
}

impl Changes for Scene {
    #[inline]
    fn world_mut(&mut self, _: Key) -> &mut World {
        &mut self.world
    }
}

impl Holds for Scene {
    #[inline]
    fn borrowed(&self, _: Key) -> &dyn BorrowedObjects {
        &self.nothing_borrowed
    }

    #[inline]
    fn world_and_borrowed(&mut self, _: Key) -> (&mut World, &mut dyn BorrowedObjects) {
        (&mut self.world, &mut self.nothing_borrowed)
    }

    fn caller(&self, _: Key) -> Option<Address> {
        None
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let counts = self.world.tables.iter().map(|table| ((table.vtable.name)(), table.count()));
        f.write_str("Scene ")?;
        f.debug_map().entries(counts).finish()
    }
}
