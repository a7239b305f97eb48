use crate::solver::Simulation;
use crate::{Joint, JointId, JointState, Physics, PhysicsError};
use bluetick_scene::solving::{solver, with_solver};
use bluetick_scene::{ObjectId, Objects};
use glam::Vec2;

/// A scene's physics and its joints, from the [`Scene`](bluetick_scene::Scene) or from `me`.
pub trait Simulate: Objects {
    /// Turns physics on, or changes its settings. It steps at the start of
    /// [`resolve`](bluetick_scene::Scene::resolve). Bad settings are left out, with a warning.
    fn set_physics(&mut self, physics: Physics) {
        with_solver(self, |it: &mut Simulation, _| it.set_physics(physics));
    }

    /// Joins two objects, from the tick after both have joined the scene. Either may be one that the
    /// game moves, or have no body. Removing either removes the joint.
    fn add_joint(
        &mut self,
        first: impl Into<ObjectId>,
        second: impl Into<ObjectId>,
        joint: Joint,
    ) -> Result<JointId, PhysicsError> {
        let (first, second) = (Some(first.into()), second.into());
        with_solver(self, |it: &mut Simulation, host| it.add_joint(host, first, second, joint))
    }

    /// The same, with the world as the first.
    fn add_world_joint(
        &mut self,
        object: impl Into<ObjectId>,
        joint: Joint,
    ) -> Result<JointId, PhysicsError> {
        with_solver(self, |it: &mut Simulation, host| {
            it.add_joint(host, None, object.into(), joint)
        })
    }

    /// Removes a joint at once, and says whether it was there.
    fn remove_joint(&mut self, joint: JointId) -> bool {
        self.joint(joint).is_some()
            && with_solver(self, |it: &mut Simulation, _| it.remove_joint(joint))
    }

    /// A joint, unless it has broken or been removed.
    fn joint(&self, joint: JointId) -> Option<JointState> {
        solver::<Simulation>(self)?.joint(joint).filter(|joint| is_whole(self, joint))
    }

    /// Every joint, the oldest first.
    fn joints(&self) -> impl Iterator<Item = JointState> {
        let all = solver::<Simulation>(self).into_iter().flat_map(Simulation::joints);
        all.filter(|joint| is_whole(self, joint))
    }

    /// Changes the [motor](Joint::motor) of a hinge or a slider.
    fn set_motor(&mut self, joint: JointId, speed: f32, strength: f32) -> Result<(), PhysicsError> {
        change(self, joint, |it| it.motor(speed, strength))
    }

    /// Changes the [length](Joint::length) of a rope or a spring.
    fn set_joint_length(&mut self, joint: JointId, length: f32) -> Result<(), PhysicsError> {
        change(self, joint, |it| it.length(length))
    }

    /// Moves a joint's first anchor to a point in the world.
    fn move_anchor(&mut self, joint: JointId, point: Vec2) -> Result<(), PhysicsError> {
        self.joint(joint).ok_or(PhysicsError::NoJoint(joint))?;
        with_solver(self, |it: &mut Simulation, host| it.move_anchor(host, joint, point))
    }
}

impl<T: Objects> Simulate for T {}

/// The solver hears of a removal only in its next step.
fn is_whole(scene: &(impl Objects + ?Sized), joint: &JointState) -> bool {
    scene.contains(joint.second) && joint.first.is_none_or(|first| scene.contains(first))
}

fn change(
    scene: &mut (impl Simulate + ?Sized),
    joint: JointId,
    change: impl FnOnce(Joint) -> Joint,
) -> Result<(), PhysicsError> {
    scene.joint(joint).ok_or(PhysicsError::NoJoint(joint))?;
    with_solver(scene, |it: &mut Simulation, host| it.change_joint(host, joint, change))
}
