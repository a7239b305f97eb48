use super::sealed::{Changes, Holds, Is, Key, Sees};
use crate::draw::with_particles;
use crate::world::particles::Amount;
use crate::world::positions::BorrowedPositions;
use crate::world::store::{self, BorrowedObjects};
use crate::world::{Address, World, behaviours};
use crate::{Behaviour, Handle, Object, ObjectId, Objects, Placed, PlacedMut, Services, Step};
use bluetick_audio::{Playback, Voice};
use bluetick_render::Particles;
use glam::Vec2;
use std::marker::PhantomData;

/// An object's way to everything but its own struct. `T` is the object or behaviour being called.
///
/// | Through | It can |
/// |---|---|
/// | [`Placed`], [`PlacedMut`] | read and change its own transform, and flag itself for deletion |
/// | [`Objects`] | add, find, change and remove other objects, query bodies, and move cameras |
/// | [`Services`] | read the tick and input, draw random numbers, play sounds and raise events |
///
/// The struct that is being called is `self`, so asking `me` for it finds nothing.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Missile {
///     target: ObjectId,
/// }
///
/// impl Object for Missile {
///     fn update(&mut self, me: &mut Me<Self>) {
///         match me.position_of(self.target) {
///             Some(target) => me.set_position(me.position().move_towards(target, 300.0 * me.dt())),
///             None => me.set_for_deletion(true),
///         }
///     }
/// }
/// ```
pub struct Me<'a, T> {
    world: &'a mut World,
    step: &'a mut Step,
    borrowed: &'a mut dyn BorrowedObjects,
    at: Address,
    /// Only a loop over a table has one.
    positions: Option<&'a mut BorrowedPositions>,
    called: PhantomData<fn() -> T>,
}

impl<'a, T> Me<'a, T> {
    #[inline]
    pub(crate) fn new(
        world: &'a mut World,
        step: &'a mut Step,
        borrowed: &'a mut dyn BorrowedObjects,
        at: Address,
    ) -> Self {
        Self { world, step, borrowed, at, positions: None, called: PhantomData }
    }

    #[inline]
    pub(crate) fn with_positions(self, positions: &'a mut BorrowedPositions) -> Self {
        Self { positions: Some(positions), ..self }
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut World, &mut Step, &mut dyn BorrowedObjects) {
        if let Some(positions) = &mut self.positions {
            positions.end(self.world, self.at);
        }
        (self.world, self.step, self.borrowed)
    }

    /// Calls another object now, with a `Me` of its own. Gives `None` if there is no such object,
    /// or it is in the middle of a call already.
    pub fn call<U: Object, R>(
        &mut self,
        object: impl Into<Handle<U>>,
        method: impl FnOnce(&mut U, &mut Me<U>) -> R,
    ) -> Option<R> {
        let (world, step, borrowed) = self.parts();
        let at = world.slots.find(object.into().id())?;
        store::call(world, step, borrowed, at, method)
    }

    /// Calls every object of a type now, in the order of adding, but for any that is in the middle
    /// of a call already.
    pub fn for_each<U: Object>(&mut self, mut method: impl FnMut(&mut U, &mut Me<U>)) {
        let (world, step, borrowed) = self.parts();
        let Some(table) = world.table_of::<U>() else { return };
        for row in 0..world.tables[table].rows.joined {
            store::call(world, step, borrowed, Address { table, row }, &mut method);
        }
    }

    /// Calls a behaviour of any object now, which is how a game forces an order among them. Gives
    /// `None` if the object has no such behaviour, or it is in the middle of a call already.
    ///
    /// ```
    /// # use bluetick_scene::prelude::*;
    /// # #[derive(Clone)] struct Steer;
    /// # #[derive(Clone)] struct Engine;
    /// # impl Behaviour for Engine {}
    /// impl Engine {
    ///     fn thrust(&mut self, me: &mut Me<Self>) {
    ///         me.move_by(me.forward());
    ///     }
    /// }
    ///
    /// impl Behaviour for Steer {
    ///     fn on_tick(&mut self, me: &mut Me<Self>) {
    ///         me.turn_by(0.1);
    ///         me.call_behaviour(me.id(), Engine::thrust); // always after the turn
    ///     }
    /// }
    /// ```
    pub fn call_behaviour<B: Behaviour, R>(
        &mut self,
        object: impl Into<ObjectId>,
        method: impl FnOnce(&mut B, &mut Me<B>) -> R,
    ) -> Option<R> {
        let (world, step, borrowed) = self.parts();
        let address = world.behaviours.find::<B>(object.into())?;
        behaviours::call(world, step, borrowed, address, method)
    }
}

/// # Particles and placed sounds
impl<T> Me<'_, T> {
    /// Sends out so many particles at once, from where this object is and as it is turned. They
    /// outlive it.
    pub fn emit_burst(&mut self, particles: &Particles, count: u32) {
        let place = self.transform();
        with_particles(self.world).emit_from(self.at, place, particles, Amount::Burst(count));
    }

    /// Sends out this tick's share of a stream, along the way that this object goes in the tick.
    /// Call it in each tick for as long as the stream lasts.
    pub fn emit_stream(&mut self, particles: &Particles, per_second: f32) {
        let (place, amount) = (self.transform(), Amount::Stream(per_second * self.dt()));
        with_particles(self.world).emit_from(self.at, place, particles, amount);
    }

    /// Plays a sound at a place in the world. As the cameras move, it is panned to its side and
    /// fades [with distance](crate::Scene::set_hearing_range).
    #[track_caller]
    pub fn play_at(&mut self, sound: impl Into<Playback>, position: Vec2) -> Voice {
        self.world.play(self.step, sound.into(), position, None)
    }

    /// The same, for a sound that goes where this object does. A loop ends when the object is
    /// removed, and any other sound plays out.
    #[track_caller]
    pub fn play_here(&mut self, sound: impl Into<Playback>) -> Voice {
        let (position, id) = (self.position(), self.id());
        self.world.play(self.step, sound.into(), position, Some(id))
    }
}

impl<T: Object> Me<'_, T> {
    /// This object's handle.
    pub fn handle(&self) -> Handle<T> {
        self.id().into()
    }

    /// Called by the default of a hook, which proves that `T` has none of its own.
    #[cold]
    pub(crate) fn skip_from_now_on(&mut self, hook: u8) {
        // Not `at.table`, which is the owner's if `T` is being called as a behaviour.
        if let Some(table) = self.world.table_of::<T>() {
            self.world.tables[table].skips |= hook;
        }
    }
}

impl<B: Behaviour> Me<'_, B> {
    /// Called by the default of a hook, which proves that `B` has none of its own.
    #[cold]
    pub(crate) fn skip_behaviour_from_now_on(&mut self, hook: u8) {
        self.world.behaviours.skip::<B>(hook);
    }
}

impl<T> Placed for Me<'_, T> {}
impl<T> PlacedMut for Me<'_, T> {}
impl<T> Objects for Me<'_, T> {}

impl<T> Services for Me<'_, T> {
    #[inline]
    fn as_step(&self) -> &Step {
        self.step
    }

    #[inline]
    fn as_step_mut(&mut self) -> &mut Step {
        self.step
    }
}

impl<T> Sees for Me<'_, T> {
    #[inline]
    fn world(&self, _: Key) -> &World {
        self.world
    }

    #[inline]
    fn locate(&self, _: Key, at: Address) -> Vec2 {
        let positions = self.positions.as_ref().filter(|_| at.table == self.at.table);
        positions.and_then(|positions| positions.get(at.row, self.at.row)).unwrap_or_else(|| {
            std::hint::cold_path();
            self.world.position(at)
        })
    }

    #[inline]
    fn locate_before(&self, _: Key, at: Address) -> Option<Vec2> {
        let positions = self.positions.as_ref().filter(|_| at.table == self.at.table);
        positions
            .and_then(|positions| positions.past(at.row))
            .or_else(|| self.world.previous_position(at))
    }
}

impl<T> Changes for Me<'_, T> {
    #[inline]
    fn world_mut(&mut self, _: Key) -> &mut World {
        self.parts().0
    }

    #[inline]
    fn world_unplaced(&mut self, _: Key) -> &mut World {
        self.world
    }

    #[inline]
    fn place(&mut self, _: Key, at: Address, position: Vec2) {
        if !self
            .positions
            .as_mut()
            .is_some_and(|positions| positions.place(self.world, at, position))
        {
            std::hint::cold_path();
            self.parts().0.set_position(at, position);
        }
    }
}

impl<T> Is for Me<'_, T> {
    #[inline]
    fn address(&self, _: Key) -> Address {
        self.at
    }
}

impl<T> Holds for Me<'_, T> {
    #[inline]
    fn borrowed(&self, _: Key) -> &dyn BorrowedObjects {
        self.borrowed
    }

    #[inline]
    fn world_and_borrowed(&mut self, _: Key) -> (&mut World, &mut dyn BorrowedObjects) {
        (self.world, self.borrowed)
    }

    fn caller(&self, _: Key) -> Option<Address> {
        Some(self.at)
    }
}

impl<T> std::fmt::Debug for Me<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Me").field("id", &self.id()).finish_non_exhaustive()
    }
}
