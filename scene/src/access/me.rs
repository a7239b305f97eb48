use super::sealed::{Changes, Holds, Is, Key, Sees};
use crate::world::stock::{self, Lent};
use crate::world::{Address, World, behaviours};
use crate::{Behaviour, Handle, Object, ObjectId, Objects, Placed, PlacedMut, Services, Step};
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
    lent: &'a mut dyn Lent,
    at: Address,
    called: PhantomData<fn() -> T>,
}

impl<'a, T> Me<'a, T> {
    #[inline]
    pub(crate) fn new(
        world: &'a mut World,
        step: &'a mut Step,
        lent: &'a mut dyn Lent,
        at: Address,
    ) -> Self {
        Self { world, step, lent, at, called: PhantomData }
    }

    /// Calls another object now, with a `Me` of its own. Gives `None` if there is no such object,
    /// or it is in the middle of a call already.
    pub fn call<U: Object, R>(
        &mut self,
        object: impl Into<Handle<U>>,
        method: impl FnOnce(&mut U, &mut Me<U>) -> R,
    ) -> Option<R> {
        let at = self.world.slots.find(object.into().id())?;
        stock::call(self.world, self.step, self.lent, at, method)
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
        let spot = self.world.behaviours.find::<B>(object.into())?;
        behaviours::call(self.world, self.step, self.lent, spot, method)
    }
}

impl<T: Object> Me<'_, T> {
    /// This object's handle.
    pub fn handle(&self) -> Handle<T> {
        self.id().into()
    }
}

impl<T> Placed for Me<'_, T> {}
impl<T> PlacedMut for Me<'_, T> {}
impl<T> Objects for Me<'_, T> {}

impl<T> Services for Me<'_, T> {
    #[inline]
    fn step(&self) -> &Step {
        self.step
    }

    #[inline]
    fn step_mut(&mut self) -> &mut Step {
        self.step
    }
}

impl<T> Sees for Me<'_, T> {
    #[inline]
    fn world(&self, _: Key) -> &World {
        self.world
    }
}

impl<T> Changes for Me<'_, T> {
    #[inline]
    fn world_mut(&mut self, _: Key) -> &mut World {
        self.world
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
    fn lent(&self, _: Key) -> &dyn Lent {
        self.lent
    }

    #[inline]
    fn world_and_lent(&mut self, _: Key) -> (&mut World, &mut dyn Lent) {
        (self.world, self.lent)
    }

    fn asker(&self, _: Key) -> Option<Address> {
        Some(self.at)
    }
}
