use crate::RigidBody;
use crate::solver::{Push, Simulation};
use bluetick_scene::solving::{solver, with_solver};
use bluetick_scene::{Placed, PlacedMut};
use glam::Vec2;

/// Reads one object's physics, from `me` or any node. Only a dynamic object has a velocity.
pub trait Rigid: Placed {
    /// What it was given by [`set_rigid_body`](RigidMut::set_rigid_body).
    fn rigid_body(&self) -> Option<RigidBody> {
        solver::<Simulation>(self)?.rigid_body(self.id())
    }

    /// The velocity of its centre of mass, in pixels a second.
    fn velocity(&self) -> Vec2 {
        solver::<Simulation>(self).map_or(Vec2::ZERO, |it| it.velocity(self.id(), None).0)
    }

    /// The velocity of the part of it that is at a point in the world.
    fn velocity_at(&self, point: Vec2) -> Vec2 {
        solver::<Simulation>(self).map_or(Vec2::ZERO, |it| it.velocity(self.id(), Some(point)).0)
    }

    /// Its spin in radians a second, clockwise on screen.
    fn angular_velocity(&self) -> f32 {
        solver::<Simulation>(self).map_or(0.0, |it| it.velocity(self.id(), None).1)
    }

    /// Its mass, or 0 unless it is dynamic and has joined the scene.
    fn mass(&self) -> f32 {
        solver::<Simulation>(self).map_or(0.0, |it| it.mass(self.id()))
    }

    /// Whether it is dynamic and has come to rest.
    fn is_asleep(&self) -> bool {
        solver::<Simulation>(self).is_some_and(|it| it.is_asleep(self.id()))
    }
}

/// Changes one object's physics, from `me` or a `node_mut`. Directions and points are in the world.
///
/// A push wakes the object. One on an object that has yet to join the scene is kept until it does,
/// and one on an object that is not dynamic does nothing. A number that is NaN or infinite is left
/// out, with a warning that names the object.
pub trait RigidMut: PlacedMut {
    /// Makes it dynamic or kinematic, or with `None` takes that back. It keeps its velocity while it
    /// stays dynamic. A scene with no physics gets the default.
    fn set_rigid_body(&mut self, rigid_body: impl Into<Option<RigidBody>>) {
        let (id, rigid_body) = (self.id(), rigid_body.into());
        with_solver(self, |it: &mut Simulation, host| it.set_rigid_body(host, id, rigid_body));
    }

    /// Sets its velocity.
    fn set_velocity(&mut self, velocity: Vec2) {
        push(self, Push::Velocity(velocity));
    }

    /// Sets its spin.
    fn set_angular_velocity(&mut self, angular_velocity: f32) {
        push(self, Push::Spin(angular_velocity));
    }

    /// Pushes it for one tick: a mass times an acceleration.
    fn apply_force(&mut self, force: Vec2) {
        push(self, Push::Force(force, None));
    }

    /// The same at a point, which also turns it.
    fn apply_force_at(&mut self, force: Vec2, point: Vec2) {
        push(self, Push::Force(force, Some(point)));
    }

    /// Turns it for one tick: a force times its distance from the centre.
    fn apply_torque(&mut self, torque: f32) {
        push(self, Push::Torque(torque));
    }

    /// Changes its velocity at once, by this over its mass.
    fn apply_impulse(&mut self, impulse: Vec2) {
        push(self, Push::Impulse(impulse, None));
    }

    /// The same at a point, which also spins it.
    fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        push(self, Push::Impulse(impulse, Some(point)));
    }

    /// Wakes it, and all that it touches.
    fn wake(&mut self) {
        push(self, Push::Wake);
    }
}

fn push(object: &mut (impl PlacedMut + ?Sized), push: Push) {
    let id = object.id();
    with_solver(object, |it: &mut Simulation, host| it.push(host, id, push));
}

impl<T: Placed> Rigid for T {}
impl<T: PlacedMut> RigidMut for T {}
