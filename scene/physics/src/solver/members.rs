//! The objects that take part, and keeping rapier's body for each as the scene has it.

use super::Simulation;
use super::convert::pose;
use super::parts::collider;
use crate::RigidBody;
use bluetick_collision::solver::{Change, Role};
use bluetick_collision::{Body, BodyId};
use bluetick_scene::solving::{Host, object_of, tag_of};
use bluetick_scene::{Checksum, ObjectId, Transform};
use rapier2d::math::{Pose, Vector};
use rapier2d::prelude::{
    self as rapier, MassProperties, RigidBodyActivation, RigidBodyBuilder, RigidBodyHandle,
    RigidBodyType,
};

/// Ground of more pieces than this is terrain, which rapier is given only where it matters.
const MOST_PIECES: usize = 32;
/// A body with less is a point or a line.
const LEAST_AREA: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It meets nothing here, and can only be the end of a joint.
    Anchor,
    /// The game moves it, if anything does.
    Ground,
    Character,
    Dynamic,
}

#[derive(Clone)]
pub struct Member {
    pub handle: RigidBodyHandle,
    pub kind: Kind,
    pub rigid: Option<RigidBody>,
    /// What its colliders were made from. An anchor has none.
    pub shape: Option<Shape>,
    pub has_slid: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub body: BodyId,
    pub layers_and_mask: [u32; 2],
    pub is_sensor: bool,
    pub is_upright: bool,
    is_swept: bool,
    is_terrain: bool,
    hash: u64,
}

impl Shape {
    fn new(id: BodyId, body: &Body, kind: Kind) -> Self {
        let mut sum = Checksum::default();
        body.to_bits().for_each(|bits| sum.add(&bits));
        Self {
            body: id,
            layers_and_mask: body.layers_and_mask(),
            is_sensor: body.is_sensor(),
            is_upright: body.is_upright(),
            is_swept: body.is_swept(),
            is_terrain: kind == Kind::Ground
                && body.piece_count().is_none_or(|it| it > MOST_PIECES),
            hash: sum.value(),
        }
    }
}

impl Member {
    pub fn pose(&self, at: Transform) -> Pose {
        let is_upright = self.shape.is_some_and(|shape| shape.is_upright);
        pose(at.position, if is_upright { 0.0 } else { at.rotation })
    }

    pub fn settings(&self) -> RigidBody {
        self.rigid.unwrap_or(RigidBody::kinematic())
    }

    pub fn is_terrain(&self) -> bool {
        self.shape.is_some_and(|shape| shape.is_terrain)
    }
}

/// The object and the kind that are kept in a body, so that a step needs no search for them.
#[inline]
pub fn identify(body: &rapier::RigidBody) -> (ObjectId, Kind) {
    let kinds = [Kind::Anchor, Kind::Ground, Kind::Character, Kind::Dynamic];
    (object_of(body.user_data as u64), kinds[(body.user_data >> 64) as usize % kinds.len()])
}

fn kind_of(host: &Host, id: ObjectId, member: &Member, body: &Body) -> Kind {
    let is_dynamic = member.settings().is_dynamic;
    if is_dynamic && host.is_mine(id) && !body.is_fixed() && body.piece_count().is_some() {
        Kind::Dynamic
    } else if body.is_sensor() || host.rides_dynamic(id) {
        Kind::Anchor
    } else if member.has_slid && !is_dynamic && !body.is_fixed() && body.piece_count().is_some() {
        Kind::Character
    } else if body.is_solid() || member.rigid.is_some() {
        Kind::Ground
    } else {
        Kind::Anchor
    }
}

impl Simulation {
    pub fn rigid_body(&self, id: ObjectId) -> Option<RigidBody> {
        self.members.get(&id)?.rigid
    }

    pub fn set_rigid_body(&mut self, host: &mut Host, id: ObjectId, rigid: Option<RigidBody>) {
        let rigid = rigid.map(|rigid| {
            rigid.corrected(|name, value| {
                log::warn!("the {name} of {} is {value}, so it has the default", host.describe(id));
            })
        });
        if std::mem::replace(&mut self.enlist(id).rigid, rigid) != rigid {
            self.update_member(host, id, true);
        }
    }

    /// An object's member, which starts as an anchor.
    pub(super) fn enlist(&mut self, id: ObjectId) -> &mut Member {
        self.members.entry(id).or_insert_with(|| {
            self.anchors.insert(id);
            let body = RigidBodyBuilder::fixed().user_data(tag_of(id).into());
            let handle = self.engine.bodies.insert(body);
            Member { handle, kind: Kind::Anchor, rigid: None, shape: None, has_slid: false }
        })
    }

    pub(super) fn follow(&mut self, host: &mut Host, change: Change) {
        let id = object_of(change.tag);
        if change.is_reshaped {
            let body = host.body(id).and_then(|body| host.space().body(body));
            if body.is_some_and(|body| body.is_solid()) {
                self.enlist(id);
            }
        }
        // What has been made the child of a dynamic object shows it by moving.
        if change.is_reshaped || host.rides_dynamic(id) {
            self.refresh(host, id);
        }
        self.follow_move(host, id, change.is_teleported);
    }

    pub(super) fn follow_anchors(&mut self, host: &mut Host) {
        for id in Vec::from_iter(self.anchors.iter().copied()) {
            self.refresh(host, id);
            self.follow_move(host, id, false);
        }
    }

    /// Online, only the machine that owns an object simulates it.
    pub(super) fn follow_owners(&mut self, host: &mut Host) {
        let has_changed = |&(&id, member): &(&ObjectId, &Member)| {
            member.settings().is_dynamic && (member.kind == Kind::Dynamic) != host.is_mine(id)
        };
        for id in Vec::from_iter(self.members.iter().filter(has_changed).map(|(&id, _)| id)) {
            self.refresh(host, id);
        }
    }

    fn follow_move(&mut self, host: &Host, id: ObjectId, is_teleported: bool) {
        let Some((member, at)) = self.members.get(&id).zip(host.transform(id)) else { return };
        let (pose, body) = (member.pose(at), &self.engine.bodies[member.handle]);
        if member.kind == Kind::Character || (pose == *body.position() && body.is_enabled()) {
            return;
        }
        let body = &mut self.engine.bodies[member.handle];
        let was_enabled = body.is_enabled();
        body.set_enabled(pose.is_finite());
        if !pose.is_finite() {
            if was_enabled && member.kind == Kind::Dynamic {
                let (name, Transform { position, rotation, .. }) = (host.describe(id), at);
                log::warn!(
                    "{name} is at {position} and turned by {rotation}, so physics leaves it"
                );
            }
        } else if member.kind == Kind::Dynamic || is_teleported || !was_enabled {
            body.set_position(pose, true);
        } else {
            body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            body.set_next_kinematic_position(pose);
        }
        match member.is_terrain() {
            true => self.terrain.note_move(id, &mut self.engine, &mut self.parts),
            false => self.terrain.note_motion(member.handle),
        }
    }

    /// Brings a member's kind and shape up to date, or removes it if its object has gone.
    pub(super) fn refresh(&mut self, host: &mut Host, id: ObjectId) {
        self.update_member(host, id, false);
    }

    fn update_member(&mut self, host: &mut Host, id: ObjectId, has_new_settings: bool) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let Some(at) = host.transform(id) else { return self.dismiss(id) };
        let body = host.body(id).and_then(|id| Some((id, host.space().body(id)?)));
        let kind = body.as_ref().map_or(Kind::Anchor, |(_, body)| kind_of(host, id, member, body));
        let is_dynamic = member.settings().is_dynamic;
        if let Some((body, _)) = body {
            let role = match kind {
                Kind::Anchor => Role::None,
                Kind::Ground if is_dynamic => Role::Solid,
                Kind::Ground | Kind::Character => Role::Obstacle,
                Kind::Dynamic => Role::Dynamic,
            };
            host.space_mut().set_role(body, role);
        }
        let shape = body.filter(|_| kind != Kind::Anchor).map(|it| Shape::new(it.0, &it.1, kind));
        let is_same_kind = std::mem::replace(&mut member.kind, kind) == kind;
        let old = std::mem::replace(&mut member.shape, shape);
        if is_same_kind && !has_new_settings {
            let rules = |shape: Option<Shape>| shape.map(|shape| Shape { hash: 0, ..shape });
            if old == shape {
                return;
            } else if member.is_terrain() && rules(old) == rules(shape) {
                return self.terrain.note_change();
            }
        }
        if is_dynamic && kind == Kind::Ground && host.is_mine(id) {
            log::warn!("{} is fixed or a tile map, so it cannot be dynamic", host.describe(id));
        }
        let member = member.clone();
        self.clear(id, &member);
        self.build(host, id, &member, (!is_same_kind).then(|| member.pose(at)));
    }

    /// Makes the body anew in all but its motion. It is put at `start`, if there is one.
    fn build(&mut self, host: &Host, id: ObjectId, member: &Member, start: Option<Pose>) {
        let (rigid, kind) = (member.settings(), member.kind);
        let body = &mut self.engine.bodies[member.handle];
        body.user_data = u128::from(tag_of(id)) | (kind as u128) << 64;
        if let Some(start) = start {
            let is_moved_by_solver = matches!(kind, Kind::Dynamic | Kind::Character);
            let new =
                if is_moved_by_solver { RigidBodyType::Dynamic } else { RigidBodyType::Fixed };
            body.set_body_type(new, true);
            body.set_enabled(start.is_finite());
            if start.is_finite() {
                body.set_position(start, true);
            }
        }
        let Some(shape) = member.shape else {
            self.anchors.insert(id);
            return;
        };
        let is_locked = shape.is_upright || !rigid.can_turn || kind == Kind::Character;
        body.lock_rotations(is_locked && body.is_dynamic(), true);
        if is_locked {
            body.set_angvel(0.0, false);
        }
        body.enable_ccd(shape.is_swept && kind == Kind::Dynamic);
        body.set_gravity_scale(if kind == Kind::Dynamic { rigid.gravity_scale } else { 0.0 }, true);
        body.set_linear_damping(rigid.damping);
        body.set_angular_damping(rigid.angular_damping);
        *body.activation_mut() = match rigid.can_sleep {
            true => RigidBodyActivation::active(),
            false => RigidBodyActivation::cannot_sleep(),
        };
        match shape.is_terrain {
            true => self.terrain.add(id),
            false => self.add_colliders(host, id, member, &shape),
        }
        self.terrain.note_motion(member.handle);
        match kind {
            Kind::Character => _ = self.characters.insert(id),
            Kind::Dynamic => self.make_waiting_pushes(host, id),
            Kind::Ground | Kind::Anchor => {}
        }
    }

    fn add_colliders(&mut self, host: &Host, id: ObjectId, member: &Member, shape: &Shape) {
        let (rigid, mut pieces) = (member.settings(), Vec::new());
        host.space().pieces_of(shape.body, None, &mut |piece| {
            pieces.push((piece, collider(&piece, member.kind, shape, &rigid)));
        });
        pieces.sort_by_key(|(piece, _)| piece.number);
        let area: f32 = pieces.iter().map(|(_, it)| it.shape.mass_properties(1.0).mass()).sum();
        let area = if area < LEAST_AREA { 0.0 } else { area };
        let mut mass = rigid.mass_of(area);
        if !mass.is_normal() {
            if member.kind == Kind::Dynamic {
                let name = host.describe(id);
                log::warn!("{name} has an area of {area} and a mass of {mass}, so it weighs 1");
            }
            mass = 1.0;
        }
        let share = MassProperties::new(Vector::ZERO, mass / pieces.len() as f32, 0.0);
        for (piece, collider) in pieces {
            let collider = match (mass / area).is_normal() {
                true => collider.density(mass / area),
                false => collider.mass_properties(share),
            };
            let (owner, parent) = ((id, member.kind, shape), Some(member.handle));
            self.parts.insert(&mut self.engine, owner, (&piece, collider), parent);
        }
        let engine = &mut self.engine;
        engine.bodies[member.handle].recompute_mass_properties_from_colliders(&engine.colliders);
    }

    fn clear(&mut self, id: ObjectId, member: &Member) {
        self.anchors.remove(&id);
        self.characters.remove(&id);
        self.terrain.remove(id, &mut self.engine, &mut self.parts);
        while let Some(&collider) = self.engine.bodies[member.handle].colliders().last() {
            self.parts.remove(&mut self.engine, collider);
        }
    }

    fn dismiss(&mut self, id: ObjectId) {
        if let Some(member) = self.members.remove(&id) {
            self.clear(id, &member);
            self.forget_joints_of(member.handle);
            self.engine.remove_body(member.handle);
        }
    }
}
