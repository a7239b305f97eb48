//! A collider for each convex piece of a body, and the way back from one to its object.

use super::convert::theirs;
use super::engine::Engine;
use super::members::{Kind, Shape};
use crate::RigidBody;
use bluetick_collision::solver::Piece;
use bluetick_collision::{BodyId, Cell};
use bluetick_scene::ObjectId;
use glam::Vec2;
use rapier2d::parry::shape::ConvexPolygon;
use rapier2d::prelude::{
    ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group,
    InteractionGroups, InteractionTestMode, RigidBodyHandle, SharedShape,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// rapier needs a point to have some size.
const LEAST_RADIUS: f32 = 1e-3;

#[derive(Clone)]
pub struct Part {
    handle: ColliderHandle,
    pub object: ObjectId,
    pub body: BodyId,
    pub kind: Kind,
    pub is_upright: bool,
    /// Only where the hooks need it: in ground, and in what is one-way.
    pub piece: Option<Arc<Piece>>,
}

impl Part {
    pub fn cell(&self) -> Option<Cell> {
        self.piece.as_ref()?.cell()
    }
}

#[derive(Clone, Default)]
pub struct Parts {
    /// By the index of the collider's handle.
    living: Vec<Option<Part>>,
    /// Those removed since the last step, whose contacts have yet to end.
    removed: BTreeMap<(u32, u32), Part>,
}

impl Parts {
    pub fn get(&self, handle: ColliderHandle) -> Option<&Part> {
        let key @ (index, _) = handle.into_raw_parts();
        let living = self.living.get(index as usize).and_then(Option::as_ref);
        living.filter(|part| part.handle == handle).or_else(|| self.removed.get(&key))
    }

    pub fn insert(
        &mut self,
        engine: &mut Engine,
        (object, kind, shape): (ObjectId, Kind, &Shape),
        (piece, collider): (&Piece, ColliderBuilder),
        parent: Option<RigidBodyHandle>,
    ) -> ColliderHandle {
        let is_hooked = kind == Kind::Ground || piece.one_way.is_some();
        let collider = collider.active_hooks(match kind {
            _ if is_hooked => {
                ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS
            }
            Kind::Character => ActiveHooks::FILTER_CONTACT_PAIRS,
            _ => ActiveHooks::empty(),
        });
        let handle = match parent {
            Some(parent) => {
                engine.colliders.insert_with_parent(collider, parent, &mut engine.bodies)
            }
            None => engine.colliders.insert(collider),
        };
        let index = handle.into_raw_parts().0 as usize;
        self.living.resize(self.living.len().max(index + 1), None);
        let (body, is_upright, piece) =
            (shape.body, shape.is_upright, is_hooked.then(|| (*piece).into()));
        self.living[index] = Some(Part { handle, object, body, kind, is_upright, piece });
        handle
    }

    pub fn remove(&mut self, engine: &mut Engine, handle: ColliderHandle) {
        engine.remove_collider(handle);
        let key @ (index, _) = handle.into_raw_parts();
        self.removed.extend(self.living[index as usize].take().map(|part| (key, part)));
    }

    pub fn forget_removed(&mut self) {
        self.removed.clear();
    }
}

/// Where a piece's collider is on its body.
pub fn center(piece: &Piece) -> Vec2 {
    let [min, max] = bounds(piece.corners());
    min.midpoint(max)
}

fn bounds(corners: &[Vec2]) -> [Vec2; 2] {
    corners.iter().fold([corners[0]; 2], |[min, max], &it| [min.min(it), max.max(it)])
}

/// A piece's collider, at its place on the body, with no mass.
pub fn collider(piece: &Piece, kind: Kind, shape: &Shape, rigid: &RigidBody) -> ColliderBuilder {
    let [layers, mask] = if shape.is_sensor { [0; 2] } else { shape.layers_and_mask };
    let [layers, mask] = [layers, mask].map(Group::from_bits_retain);
    let events =
        if kind == Kind::Dynamic { ActiveEvents::COLLISION_EVENTS } else { ActiveEvents::empty() };
    ColliderBuilder::new(hull(piece))
        .translation(theirs(center(piece)))
        .density(0.0)
        // A character's own motion says how it slides, and it must not drag what it walks on.
        .friction(if kind == Kind::Character { 0.0 } else { rigid.friction })
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(rigid.bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(InteractionGroups::new(layers, mask, InteractionTestMode::And))
        .active_events(events)
}

fn hull(piece: &Piece) -> SharedShape {
    let (corners, [min, max]) = (piece.corners(), bounds(piece.corners()));
    let (half, local) = ((max - min) * 0.5, |&corner: &Vec2| theirs(corner - center(piece)));
    let is_corner = |it: &Vec2| (it.cmpeq(min) | it.cmpeq(max)).all();
    match corners {
        _ if half == Vec2::ZERO => SharedShape::ball(piece.radius.max(LEAST_RADIUS)),
        [a, b] if piece.radius > 0.0 => SharedShape::capsule(local(a), local(b), piece.radius),
        [a, b] => SharedShape::segment(local(a), local(b)),
        [_, _, _, _] if corners.iter().all(is_corner) => SharedShape::cuboid(half.x, half.y),
        _ => ConvexPolygon::from_convex_polyline_unmodified(corners.iter().map(local).collect())
            // One with a side too short to have a direction is a speck or a sliver.
            .map_or_else(|| sliver(corners.iter().map(local)), SharedShape::new),
    }
}

fn sliver(corners: impl Iterator<Item = rapier2d::math::Vector>) -> SharedShape {
    let corners: Vec<_> = corners.collect();
    SharedShape::convex_hull(&corners).unwrap_or_else(|| SharedShape::ball(LEAST_RADIUS))
}
