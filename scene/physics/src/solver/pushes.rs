//! A dynamic object's velocity, and what the game does to it.

use super::Simulation;
use super::convert::{ours, theirs};
use super::members::Kind;
use bluetick_scene::ObjectId;
use bluetick_scene::solving::Host;
use glam::Vec2;
use rapier2d::prelude::RigidBody;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Push {
    Velocity(Vec2),
    Spin(f32),
    /// With the point that it acts at, if not the centre of mass.
    Force(Vec2, Option<Vec2>),
    Impulse(Vec2, Option<Vec2>),
    Torque(f32),
    Wake,
}

impl Push {
    fn is_finite(self) -> bool {
        match self {
            Self::Velocity(vector) => vector.is_finite(),
            Self::Spin(amount) | Self::Torque(amount) => amount.is_finite(),
            Self::Force(vector, point) | Self::Impulse(vector, point) => {
                vector.is_finite() && point.is_none_or(Vec2::is_finite)
            }
            Self::Wake => true,
        }
    }
}

impl Simulation {
    pub(super) fn dynamic(&self, id: ObjectId) -> Option<&RigidBody> {
        let member = self.members.get(&id).filter(|member| member.kind == Kind::Dynamic)?;
        Some(&self.engine.bodies[member.handle])
    }

    /// The velocity of a point or else of the centre of mass, and the spin.
    pub fn velocity(&self, id: ObjectId, point: Option<Vec2>) -> (Vec2, f32) {
        if let Some(body) = self.dynamic(id) {
            let velocity = point.map_or(body.linvel(), |it| body.velocity_at_point(theirs(it)));
            return (ours(velocity), body.angvel());
        }
        let waiting = self.waiting.get(&id).into_iter().flatten();
        waiting.fold((Vec2::ZERO, 0.0), |(velocity, spin), &push| match push {
            Push::Velocity(velocity) => (velocity, spin),
            Push::Spin(spin) => (velocity, spin),
            _ => (velocity, spin),
        })
    }

    pub fn mass(&self, id: ObjectId) -> f32 {
        self.dynamic(id).map_or(0.0, RigidBody::mass)
    }

    pub fn is_asleep(&self, id: ObjectId) -> bool {
        self.dynamic(id).is_some_and(RigidBody::is_sleeping)
    }

    pub fn push(&mut self, host: &mut Host, id: ObjectId, push: Push) {
        if !push.is_finite() {
            return log::warn!("{} was given {push:?}, which is not finite", host.describe(id));
        }
        // One that has only now joined is still an anchor.
        if self.anchors.contains(&id) {
            self.refresh(host, id);
        }
        match self.dynamic(id) {
            Some(_) => self.apply(host, id, push),
            None => self.waiting.entry(id).or_default().push(push),
        }
    }

    pub(super) fn make_waiting_pushes(&mut self, host: &Host, id: ObjectId) {
        for push in self.waiting.remove(&id).unwrap_or_default() {
            self.apply(host, id, push);
        }
    }

    fn apply(&mut self, host: &Host, id: ObjectId, push: Push) {
        let Some((member, at)) = self.members.get(&id).zip(host.transform(id)) else { return };
        let body = &mut self.engine.bodies[member.handle];
        // By the scene's transform, since the game may have moved the object in this tick.
        let center = body.local_center_of_mass();
        let turning = |vector: Vec2, point: Option<Vec2>| {
            point.map_or(0.0, |point| (point - ours(member.pose(at) * center)).perp_dot(vector))
        };
        match push {
            Push::Velocity(velocity) => body.set_linvel(theirs(velocity), true),
            Push::Spin(_) if body.is_rotation_locked() => {}
            Push::Spin(spin) => body.set_angvel(spin, true),
            Push::Force(force, point) => {
                body.add_force(theirs(force), true);
                body.add_torque(turning(force, point), true);
            }
            Push::Impulse(impulse, point) => {
                body.apply_impulse(theirs(impulse), true);
                body.apply_torque_impulse(turning(impulse, point), true);
            }
            Push::Torque(torque) => body.add_torque(torque, true),
            Push::Wake => body.wake_up(true),
        }
        if matches!(push, Push::Force(..) | Push::Torque(_)) {
            self.forced.push(member.handle);
        }
        self.terrain.note_motion(member.handle);
    }

    pub(super) fn end_forces(&mut self) {
        for handle in self.forced.drain(..) {
            if let Some(body) = self.engine.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
    }
}
