//! Joints, each as one of rapier's generic ones.

use super::Simulation;
use super::convert::{angle_of, facing, ours, theirs};
use crate::joint::Kind;
use crate::{Joint, JointBroken, JointId, JointState, PhysicsError};
use bluetick_scene::solving::Host;
use bluetick_scene::{ObjectId, Services, Step, Transform};
use glam::Vec2;
use rapier2d::math::Pose;
use rapier2d::prelude::{
    GenericJoint, ImpulseJoint, ImpulseJointHandle, JointAxesMask, JointAxis, RigidBodyHandle,
};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

/// So much that a motor is held back only by its strength.
const MOTOR_DAMPING: f32 = 1e6;
/// The most that a drag accelerates what it holds, in units a second, each second.
const DRAG_STRENGTH: f32 = 1000.0;

#[derive(Clone, Default)]
pub struct Joints {
    all: BTreeMap<JointId, Link>,
    /// Those that rapier has yet to be given.
    waiting: Vec<JointId>,
    breakable: BTreeSet<JointId>,
    made: u64,
}

#[derive(Clone)]
struct Link {
    /// With its anchors, and its length if it has one.
    joint: Joint,
    first: Option<ObjectId>,
    second: ObjectId,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum Progress {
    /// Where the two were as it was added. Whether each turns is known only once it has a body.
    Waiting([Transform; 2]),
    Started(ImpulseJointHandle),
}

impl Joints {
    pub fn len(&self) -> usize {
        self.all.len()
    }
}

fn describe(host: &Host, first: Option<ObjectId>, second: ObjectId, joint: &Joint) -> String {
    let first = first.map_or("the world".into(), |first| host.describe(first));
    format!("a {} cannot join {first} and {}", joint.name(), host.describe(second))
}

/// Sets all but the frames and a drag's strength.
fn configure(data: &mut GenericJoint, joint: &Joint) {
    let axis = if joint.kind == Kind::Hinge { JointAxis::AngX } else { JointAxis::LinX };
    let length = joint.length.unwrap_or(0.0);
    let mut soften = |axis, default| {
        let [frequency, ratio]: [f32; 2] = joint.softness.unwrap_or(default);
        let rate = TAU * frequency;
        data.set_motor_position(axis, length, rate * rate, 2.0 * ratio * rate);
    };
    match joint.kind {
        Kind::Hinge => data.locked_axes = JointAxesMask::LOCKED_REVOLUTE_AXES,
        Kind::Slider(_) => data.locked_axes = JointAxesMask::LOCKED_PRISMATIC_AXES,
        Kind::Weld => data.locked_axes = JointAxesMask::LOCKED_FIXED_AXES,
        Kind::Rope => _ = data.set_limits(axis, [0.0, length]),
        Kind::Spring => soften(axis, [2.0, 0.2]),
        Kind::Drag => [axis, JointAxis::LinY].into_iter().for_each(|it| soften(it, [5.0, 0.8])),
    }
    if matches!(joint.kind, Kind::Rope | Kind::Spring) {
        data.coupled_axes = JointAxesMask::LIN_AXES;
    }
    if let Some(limits) = joint.limits {
        data.set_limits(axis, limits.map(|it| it.clamp(f32::MIN, f32::MAX)));
    }
    if let Some([speed, strength]) = joint.motor {
        data.set_motor_velocity(axis, speed, MOTOR_DAMPING);
        data.set_motor_max_force(axis, strength.min(f32::MAX));
    }
    data.contacts_enabled = joint.collides;
}

impl Simulation {
    pub fn add_joint(
        &mut self,
        host: &Host,
        first: Option<ObjectId>,
        second: ObjectId,
        mut joint: Joint,
    ) -> Result<JointId, PhysicsError> {
        let name = |joint| describe(host, first, second, &joint);
        let start = first.map_or(Some(Transform::at(Vec2::ZERO)), |first| host.transform(first));
        let Some((a, b)) = start.zip(host.transform(second)) else {
            return Err(PhysicsError::Removed(name(joint)));
        };
        let [from, to] = *joint.anchors.get_or_insert([b.position; 2]);
        let is_lost = |it: &Transform| !(it.position + it.rotation).is_finite();
        let fault = (first == Some(second)).then(|| "they are the same".into());
        let fault =
            fault.or([a, b].iter().any(is_lost).then(|| "one is at no finite place".into()));
        if let Some(fault) = fault.or_else(|| joint.fault()) {
            return Err(PhysicsError::Invalid(format!("{}: {fault}", name(joint))));
        }
        if matches!(joint.kind, Kind::Rope | Kind::Spring) {
            joint.length.get_or_insert(from.distance(to));
        }
        let id = JointId(self.joints.made);
        self.joints.made += 1;
        self.joints
            .all
            .insert(id, Link { joint, first, second, progress: Progress::Waiting([a, b]) });
        self.joints.waiting.push(id);
        self.joints.breakable.extend(joint.breaking_force.map(|_| id));
        Ok(id)
    }

    pub(super) fn start_joints(&mut self, host: &mut Host) {
        for id in std::mem::take(&mut self.joints.waiting) {
            let Some(link) = self.joints.all.get(&id).cloned() else { continue };
            let mut ends = link.first.into_iter().chain([link.second]);
            if ends.clone().any(|end| host.transform(end).is_none()) {
                self.remove_joint(id);
            } else if ends.any(|end| host.is_waiting(end)) {
                self.joints.waiting.push(id);
            } else if let Progress::Waiting([a, b]) = link.progress {
                let first = link.first.map(|first| self.end_of_joint(host, first, a));
                let first = first.unwrap_or((self.engine.world, Pose::IDENTITY));
                let second = self.end_of_joint(host, link.second, b);
                let progress =
                    Progress::Started(self.start_joint(id, &link.joint, [first, second]));
                self.joints.all.insert(id, Link { progress, ..link });
            }
        }
    }

    fn end_of_joint(
        &mut self,
        host: &Host,
        id: ObjectId,
        at: Transform,
    ) -> (RigidBodyHandle, Pose) {
        let member = self.enlist(id).clone();
        let now = host.transform(id).map(|now| member.pose(now));
        if let Some(now) = now.filter(|now| member.shape.is_none() && now.is_finite()) {
            self.engine.bodies[member.handle].set_position(now, true);
        }
        (member.handle, member.pose(at))
    }

    fn start_joint(
        &mut self,
        id: JointId,
        joint: &Joint,
        [first, second]: [(RigidBodyHandle, Pose); 2],
    ) -> ImpulseJointHandle {
        let direction = if let Kind::Slider(way) = joint.kind { way.normalize() } else { Vec2::X };
        let [from, to] = joint.anchors.unwrap_or_default().map(|it| facing(it, direction));
        let mut data = GenericJoint::new(JointAxesMask::empty());
        (data.local_frame1, data.local_frame2) = (first.1.inv_mul(&from), second.1.inv_mul(&to));
        data.user_data = id.0.into();
        configure(&mut data, joint);
        if joint.kind == Kind::Drag {
            let most = DRAG_STRENGTH * self.physics.unit * self.engine.bodies[second.0].mass();
            data.set_motor_max_force(JointAxis::LinX, most)
                .set_motor_max_force(JointAxis::LinY, most);
        }
        self.engine.joints.insert(first.0, second.0, data, true)
    }

    pub fn change_joint(
        &mut self,
        host: &Host,
        id: JointId,
        change: impl FnOnce(Joint) -> Joint,
    ) -> Result<(), PhysicsError> {
        let link = self.joints.all.get_mut(&id).ok_or(PhysicsError::NoJoint(id))?;
        let new = change(link.joint);
        if let Some(fault) = new.fault() {
            let name = describe(host, link.first, link.second, &new);
            return Err(PhysicsError::Invalid(format!("{name}: {fault}")));
        }
        if std::mem::replace(&mut link.joint, new) != new
            && let Progress::Started(handle) = link.progress
            && let Some(joint) = self.engine.joints.get_mut(handle, true)
        {
            configure(&mut joint.data, &new);
        }
        Ok(())
    }

    pub fn move_anchor(
        &mut self,
        host: &Host,
        id: JointId,
        point: Vec2,
    ) -> Result<(), PhysicsError> {
        let moved = |it: Joint| Joint { anchors: it.anchors.map(|[_, to]| [point, to]), ..it };
        self.change_joint(host, id, moved)?;
        if let Some(old) = self.started(&self.joints.all[&id]) {
            let local =
                self.engine.bodies[old.body1()].position().inverse_transform_point(theirs(point));
            if local != old.data.local_anchor1()
                && let Progress::Started(handle) = self.joints.all[&id].progress
                && let Some(joint) = self.engine.joints.get_mut(handle, true)
            {
                joint.data.set_local_anchor1(local);
            }
        }
        Ok(())
    }

    pub fn remove_joint(&mut self, id: JointId) -> bool {
        self.joints.breakable.remove(&id);
        let link = self.joints.all.remove(&id);
        if let Some(Link { progress: Progress::Started(handle), .. }) = link {
            self.engine.joints.remove(handle, true);
        }
        link.is_some()
    }

    pub(super) fn forget_joints_of(&mut self, body: RigidBodyHandle) {
        let attached = self.engine.joints.attached_joints(body);
        for id in Vec::from_iter(attached.map(|(.., joint)| JointId(joint.data.user_data as u64))) {
            self.remove_joint(id);
        }
    }

    pub(super) fn break_joints(&mut self, step: &mut Step) {
        let is_overloaded = |id: &&JointId| {
            let link = &self.joints.all[id];
            self.started(link).map(|joint| self.force_on(joint)) > link.joint.breaking_force
        };
        let overloaded = self.joints.breakable.iter().filter(is_overloaded);
        for joint in Vec::from_iter(overloaded.filter_map(|&id| self.joint(id))) {
            self.remove_joint(joint.id);
            step.raise(JointBroken { joint });
        }
    }

    pub fn joints(&self) -> impl Iterator<Item = JointState> {
        self.joints.all.keys().filter_map(|&id| self.joint(id))
    }

    pub fn joint(&self, id: JointId) -> Option<JointState> {
        let link @ &Link { joint, first, second, .. } = self.joints.all.get(&id)?;
        let frames = match self.started(link) {
            Some(it) => [(it.body1(), it.data.local_frame1), (it.body2(), it.data.local_frame2)]
                .map(|(body, frame)| *self.engine.bodies[body].position() * frame),
            None => joint.anchors?.map(|anchor| facing(anchor, Vec2::X)),
        };
        let offset = frames[0].inv_mul(&frames[1]);
        let position = match joint.kind {
            Kind::Hinge => angle_of(offset.rotation),
            Kind::Slider(_) => offset.translation.x,
            _ => offset.translation.length(),
        };
        let force = self.started(link).map_or(0.0, |joint| self.force_on(joint));
        let anchors = frames.map(|frame| ours(frame.translation));
        Some(JointState { id, first, second, anchors, position, force })
    }

    fn started(&self, link: &Link) -> Option<&ImpulseJoint> {
        let Progress::Started(handle) = link.progress else { return None };
        self.engine.joints.get(handle)
    }

    fn force_on(&self, joint: &ImpulseJoint) -> f32 {
        let GenericJoint { limits, motors, .. } = &joint.data;
        let impulse = [0, 1].map(|it| joint.impulses[it] + limits[it].impulse + motors[it].impulse);
        Vec2::from(impulse).length() / self.engine.substep
    }
}
