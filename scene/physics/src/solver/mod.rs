//! The solver that fills a scene's slot. Only this folder names rapier.
//!
//! A step brings rapier's copy of the scene up to date (`members`, `characters`, `joints`,
//! `terrain`), runs it, and gives back the moves and the contacts (`pairs`).

mod characters;
mod convert;
mod engine;
mod hooks;
mod joins;
mod joints;
mod members;
mod pairs;
mod parts;
mod pushes;
mod terrain;

pub(crate) use pushes::Push;

use crate::Physics;
use bluetick_collision::Contact;
use bluetick_scene::solving::{Host, Pair, Solver, object_of};
use bluetick_scene::{Checksum, ObjectId, Services, Step};
use convert::{angle_of, ours};
use engine::Engine;
use members::{Kind, Member};
use rapier2d::prelude::RigidBodyHandle;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
pub(crate) struct Simulation {
    physics: Physics,
    engine: Engine,
    members: BTreeMap<ObjectId, Member>,
    /// The members of `Kind::Anchor`, whose moves nothing logs.
    anchors: BTreeSet<ObjectId>,
    characters: BTreeSet<ObjectId>,
    parts: parts::Parts,
    terrain: terrain::Terrain,
    pairs: pairs::Pairs,
    joints: joints::Joints,
    /// Pushes on objects that are not dynamic yet.
    waiting: BTreeMap<ObjectId, Vec<Push>>,
    /// Those with a force, which lasts one step.
    forced: Vec<RigidBodyHandle>,
    /// Whether any member may be another machine's to move.
    was_online: bool,
}

impl Simulation {
    pub fn set_physics(&mut self, physics: Physics) {
        if let Some(fault) = physics.fault() {
            log::warn!("the scene's physics is left as it was, since {fault}");
        } else if std::mem::replace(&mut self.physics, physics) != physics {
            self.engine.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
        }
    }

    fn follow_scene(&mut self, host: &mut Host, dt: f32) {
        let (mut removed, mut changes, mut attempts) = (Vec::new(), Vec::new(), Vec::new());
        host.space_mut().take_solver_log(&mut removed, &mut changes, &mut attempts);
        removed.into_iter().for_each(|tag| self.refresh(host, object_of(tag)));
        changes.into_iter().for_each(|change| self.follow(host, change));
        self.follow_anchors(host);
        if std::mem::replace(&mut self.was_online, host.is_online()) || host.is_online() {
            self.follow_owners(host);
        }
        self.follow_characters(host, &attempts, dt);
        self.waiting.retain(|&id, _| host.is_waiting(id));
        self.start_joints(host);
        self.cover_terrain(host, dt);
    }

    fn move_objects(&self, host: &mut Host) {
        for handle in self.engine.islands.active_bodies() {
            let body = &self.engine.bodies[handle];
            let (id, kind) = members::identify(body);
            if kind == Kind::Dynamic {
                let rotation = (!body.is_rotation_locked()).then(|| angle_of(*body.rotation()));
                host.place(id, ours(body.translation()), rotation);
            }
        }
    }
}

impl Solver for Simulation {
    fn boxed(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }

    fn joint_anchors(&self) -> Vec<[glam::Vec2; 2]> {
        self.joints().map(|joint| joint.anchors).collect()
    }

    fn step(&mut self, host: &mut Host, step: &mut Step) {
        let dt = step.dt();
        self.follow_scene(host, dt);
        let hooks =
            hooks::Hooks { space: host.space(), parts: &self.parts, unit: self.physics.unit, dt };
        let outcome = self.engine.step(&self.physics, dt, &hooks);
        for id in outcome.lost {
            let name = host.describe(id);
            log::warn!("the motion of {name} is no longer finite, so it stops until it is moved");
        }
        self.move_objects(host);
        self.pairs.update(&outcome.events, &self.engine, &self.parts, self.physics.unit);
        self.parts.forget_removed();
        self.end_forces();
        self.break_joints(step);
    }

    fn begun(&self) -> &[Pair] {
        &self.pairs.begun
    }

    fn ended(&self) -> &[Pair] {
        &self.pairs.ended
    }

    fn retract(&mut self, pair: Pair) {
        self.pairs.retract(pair);
    }

    fn contact(&self, pair: Pair) -> Option<Contact> {
        self.pairs.contact(pair, &self.engine, &self.parts)
    }

    fn contacts(&self, is_wanted: &dyn Fn(Pair) -> bool, contacts: &mut Vec<Contact>) {
        self.pairs.contacts(is_wanted, &self.engine, &self.parts, contacts);
    }

    fn checksum(&self, sum: &mut Checksum) {
        let Physics { gravity, unit, substeps } = self.physics;
        sum.add(&(gravity, unit, substeps));
        sum.add(&[self.members.len(), self.joints.len(), self.pairs.len()].map(|it| it as u64));
        for body in self.engine.islands.active_bodies().map(|handle| &self.engine.bodies[handle]) {
            sum.add(&(body.user_data as u64, ours(body.linvel()), body.angvel()));
        }
    }
}
