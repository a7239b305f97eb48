//! rapier2d's `KinematicCharacterController`, with a collider for each tile or with voxels.

use crate::workloads::characters::{self, DT, Shape, TILE, Walker};
use crate::workloads::measure::{Impl, Sim};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

pub const IMPLS: &[Impl] =
    &[("rapier2d", |n| build(n, false)), ("rapier2d-voxels", |n| build(n, true))];

struct Rapier {
    broad: BroadPhaseBvh,
    narrow: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    walkers: Vec<(Walker, SharedShape, Vector)>,
}

fn build(n: usize, has_voxels: bool) -> Box<dyn Sim> {
    let (mut colliders, mut voxels) = (ColliderSet::new(), Vec::new());
    for (cell, tile) in characters::level() {
        let builder = match tile.corners().map(|corners| corners.map(Vector::from)) {
            Some([a, b, c]) => ColliderBuilder::triangle(a, b, c),
            None if has_voxels => {
                voxels.push(IVector::from(cell));
                continue;
            }
            None => ColliderBuilder::cuboid(TILE / 2.0, TILE / 2.0),
        };
        colliders.insert(builder.translation(characters::center(cell).into()));
    }
    if has_voxels {
        colliders.insert(ColliderBuilder::voxels(Vector::splat(TILE), &voxels));
    }
    let (mut broad, mut narrow, mut bodies) = Default::default();
    let (mut pipeline, mut islands) = (CollisionPipeline::new(), IslandManager::new());
    pipeline.step(
        0.0,
        &mut islands,
        &mut broad,
        &mut narrow,
        &mut bodies,
        &mut colliders,
        &(),
        &(),
    );

    let walkers = characters::walkers(n).map(|(walker, at)| {
        let shape = match walker.shape {
            Shape::Box => SharedShape::cuboid(6.0, 10.0),
            Shape::Circle => SharedShape::ball(10.0),
            Shape::Capsule => SharedShape::capsule_y(4.0, 6.0),
        };
        (walker, shape, at.into())
    });
    Box::new(Rapier { broad, narrow, bodies, colliders, walkers: walkers.collect() })
}

impl Sim for Rapier {
    fn tick(&mut self) {
        let Self { broad, narrow, bodies, colliders, walkers } = self;
        let level = broad.as_query_pipeline(
            narrow.query_dispatcher(),
            bodies,
            colliders,
            QueryFilter::new(),
        );
        let controller = KinematicCharacterController {
            up: Vector::NEG_Y,
            max_slope_climb_angle: 50_f32.to_radians(),
            min_slope_slide_angle: 50_f32.to_radians(),
            ..Default::default()
        };
        for (walker, shape, at) in walkers {
            let (pose, motion) = (Pose::from_translation(*at), walker.steer().into());
            let moved = controller.move_shape(DT, &level, &**shape, &pose, motion, |_| {});
            *at += moved.translation;
            if moved.grounded {
                walker.land();
            }
        }
    }

    fn check(&mut self) -> u64 {
        characters::check(self.walkers.iter().map(|&(.., at)| at.into()))
    }
}
