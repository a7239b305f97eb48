//! rapier's state, and stepping it so that a copy goes on exactly as the original does.

use super::convert::theirs;
use super::members::identify;
use crate::Physics;
use bluetick_scene::ObjectId;
use rapier2d::prelude::*;
use std::sync::{Mutex, PoisonError};

#[derive(Clone)]
pub struct Engine {
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub islands: IslandManager,
    pub narrow_phase: NarrowPhase,
    pub joints: ImpulseJointSet,
    /// The first end of a joint to the world.
    pub world: RigidBodyHandle,
    /// How long a substep of the last step was.
    pub substep: f32,
    broad_phase: BroadPhaseBvh,
    ccd: CCDSolver,
    multibodies: MultibodyJointSet,
    soft_bodies: SoftBodySet,
    pipeline: Pipeline,
}

/// Working memory. It caches by counters that a restore winds back, so a copy starts with none.
#[derive(Default)]
struct Pipeline(Option<Box<PhysicsPipeline>>);

impl Clone for Pipeline {
    fn clone(&self) -> Self {
        Self(None)
    }
}

pub struct Outcome {
    pub events: Vec<CollisionEvent>,
    /// Those whose state has overflowed, and which rapier has disabled.
    pub lost: Vec<ObjectId>,
}

impl Default for Engine {
    fn default() -> Self {
        let mut bodies = RigidBodySet::new();
        Self {
            world: bodies.insert(RigidBodyBuilder::fixed()),
            bodies,
            colliders: ColliderSet::new(),
            islands: IslandManager::new(),
            narrow_phase: NarrowPhase::new(),
            joints: ImpulseJointSet::new(),
            substep: 1.0,
            broad_phase: BroadPhaseBvh::new(),
            ccd: CCDSolver::new(),
            multibodies: MultibodyJointSet::new(),
            soft_bodies: SoftBodySet::new(),
            pipeline: Pipeline(None),
        }
    }
}

impl Engine {
    pub fn step(&mut self, physics: &Physics, dt: f32, hooks: &dyn PhysicsHooks) -> Outcome {
        let parameters = IntegrationParameters {
            dt,
            length_unit: physics.unit,
            num_solver_iterations: physics.substeps as usize,
            ..IntegrationParameters::default()
        };
        self.substep = dt / physics.substeps as f32;
        let (pipeline, events) = (self.pipeline.0.get_or_insert_default(), Events::default());
        pipeline.step(
            theirs(physics.gravity),
            &parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibodies,
            &mut self.soft_bodies,
            &mut self.ccd,
            hooks,
            &events,
        );
        let lost = pipeline.quarantine().bodies().iter().filter_map(|&it| self.bodies.get(it));
        Outcome {
            events: events.0.into_inner().unwrap_or_else(PoisonError::into_inner),
            lost: lost.map(|body| identify(body).0).collect(),
        }
    }

    /// Removes its colliders and joints too.
    pub fn remove_body(&mut self, handle: RigidBodyHandle) {
        let Self { bodies, islands, colliders, joints, multibodies, soft_bodies, .. } = self;
        bodies.remove(handle, islands, colliders, joints, multibodies, soft_bodies, true);
    }

    pub fn remove_collider(&mut self, handle: ColliderHandle) {
        let Self { bodies, islands, colliders, soft_bodies, .. } = self;
        colliders.remove(handle, islands, bodies, soft_bodies, true);
    }
}

#[derive(Default)]
struct Events(Mutex<Vec<CollisionEvent>>);

impl EventHandler for Events {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(event);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
