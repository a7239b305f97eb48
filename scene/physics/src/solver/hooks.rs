//! The contacts and sweeps that must not count: at joins in the ground, and through one-way bodies.

use super::convert::{ours, pose, theirs};
use super::joins::{Ground, Side, sides};
use super::members::Kind;
use super::parts::{Part, Parts, center};
use bluetick_collision::solver::Piece;
use bluetick_collision::{Body, Space};
use glam::Vec2;
use rapier2d::math::{Pose, Vector};
use rapier2d::pipeline::ModifiableManifold;
use rapier2d::prelude::{
    Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, RigidBodySet,
    SolverFlags,
};
use smallvec::SmallVec;

/// How deep a body may be in a surface and still count as on it, in units.
const GRAZE: f32 = 0.03;

pub struct Hooks<'a> {
    pub space: &'a Space,
    pub parts: &'a Parts,
    pub unit: f32,
    pub dt: f32,
}

/// Where a collider is at the start of the step, and where it is to be at the end.
fn travel(collider: &Collider, bodies: &RigidBodySet) -> [Pose; 2] {
    let parent = collider.parent().zip(collider.position_wrt_parent());
    let end = parent.map(|(parent, &on_parent)| *bodies[parent].next_position() * on_parent);
    [*collider.position(), end.unwrap_or(*collider.position())]
}

impl Hooks<'_> {
    /// Whether a fast body goes by a piece: the open way, or along a side as it does over tiles.
    fn passes(
        &self,
        mover: &Collider,
        target: &Collider,
        piece: &Piece,
        bodies: &RigidBodySet,
    ) -> bool {
        let ([from, to], [start, end]) = (travel(mover, bodies), travel(target, bodies));
        let motion = (to.translation - from.translation) - (end.translation - start.translation);
        if piece.one_way.is_some_and(|facing| facing.dot(ours(motion)) >= 0.0) {
            return true;
        }
        let Some(shape) = mover.shape().as_support_map() else { return false };
        let (poses, center) = ([start.inv_mul(&from), end.inv_mul(&to)], center(piece));
        sides(piece.corners()).any(|Side { from: corner, normal, .. }| {
            poses.iter().all(|pose| {
                let nearest = ours(shape.support_point(pose, theirs(-normal)));
                (nearest + center - corner).dot(normal) - piece.radius > -GRAZE * self.unit
            })
        })
    }

    /// Corrects a contact with a piece of ground, which is one side of the manifold.
    fn smooth(
        &self,
        manifold: &mut ModifiableManifold,
        side: usize,
        [(ground, collider), (mover, movers)]: [(&Part, &Collider); 2],
    ) -> Option<()> {
        let (piece, position) = (ground.piece.as_deref()?, self.space.position(ground.body)?);
        let rotation = self.space.rotation(ground.body).filter(|_| !ground.is_upright);
        // The space has moving ground where it will be at the end of the step.
        let now = pose(position, rotation.unwrap_or(0.0));
        let onwards =
            now.prepend_translation(theirs(center(piece))) * collider.position().inverse();
        let mut corners = [Vec2::ZERO; Body::MAX_POINTS];
        for (corner, &local) in corners.iter_mut().zip(piece.corners()) {
            *corner = ours(now * theirs(local));
        }
        let ground = Ground {
            space: self.space,
            bodies: (ground.body, mover.body),
            piece,
            corners: &corners[..piece.corners().len()],
            unit: self.unit,
        };
        let sign = if side == 0 { 1.0 } else { -1.0 };
        let normal = ours(onwards.rotation * (*manifold.normal * sign));
        let points = |side: usize| -> SmallVec<[Vec2; 2]> {
            let anchors = manifold.solver_contacts.iter().map(|it| [it.anchor1, it.anchor2][side]);
            anchors.map(|anchor| ours(onwards * anchor)).collect()
        };
        let back = |normal: Vec2| onwards.rotation.inverse() * theirs(normal);
        if !points(side).into_iter().all(|point| ground.is_join(point, normal)) {
            // A box that rocks by a hair would otherwise be braked by its own tilt.
            *manifold.normal = back(ground.side_facing(normal)?.normal) * sign;
            return Some(());
        }
        let (points, middle) = (points(1 - side), ours(onwards * movers.translation()));
        let open = ground.open_side(&points, middle);
        let mut distances = points.iter().map(|&point| ground.distance(open?, point));
        let normal = back(open.map_or(normal, |open| open.normal));
        *manifold.normal = normal * sign;
        manifold.solver_contacts.retain(|contact| {
            let Some(distance) = distances.next().flatten() else { return false };
            match side {
                0 => contact.anchor1 = contact.anchor2 - normal * distance,
                _ => contact.anchor2 = contact.anchor1 - normal * distance,
            }
            contact.dist = distance;
            true
        });
        Some(())
    }

    /// Whether a one-way piece holds a body: one that it held before, or that came from its side.
    fn holds(&self, manifold: &ModifiableManifold, facing: f32, approach: f32) -> bool {
        let most = GRAZE * self.unit + approach.max(0.0) * self.dt;
        let is_shallow = manifold.solver_contacts.iter().all(|contact| contact.dist > -most);
        facing > 0.5 && (*manifold.user_data != 0 || is_shallow)
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let PairFilterContext { bodies, colliders, collider1, collider2, .. } = *context;
        let (first, second) = self.parts.get(collider1).zip(self.parts.get(collider2))?;
        if first.kind == Kind::Character && second.kind == Kind::Character {
            return None;
        }
        // Sweeps ask too, and only by then has a dynamic body a next position.
        let mover = context.rigid_body1.map(|body| &bodies[body]);
        let is_sweep =
            mover.is_some_and(|it| it.is_dynamic() && it.next_position() != it.position());
        let passes =
            |piece| self.passes(&colliders[collider1], &colliders[collider2], piece, bodies);
        (!(is_sweep && second.piece.as_deref().is_some_and(passes))).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (bodies, colliders) = (context.bodies, context.colliders);
        let handles = [context.collider1, context.collider2];
        let [Some(first), Some(second)] = handles.map(|it| self.parts.get(it)) else { return };
        let (parts, parents) = ([first, second], [context.rigid_body1, context.rigid_body2]);
        let Some(manifold) = context.rigid_mut() else { return };
        for side in (0..2).filter(|&side| parts[side].kind == Kind::Ground) {
            if !manifold.solver_contacts.is_empty() {
                let both = [side, 1 - side].map(|it| (parts[it], &colliders[handles[it]]));
                self.smooth(manifold, side, both);
            }
        }
        let is_held =
            [(0, *manifold.normal), (1, -*manifold.normal)].into_iter().all(|(side, normal)| {
                let facing = parts[side].piece.as_ref().and_then(|piece| piece.one_way);
                facing.zip(manifold.solver_contacts.first()).is_none_or(|(facing, any)| {
                    let velocity = |side: usize| {
                        parents[side]
                            .map_or(Vector::ZERO, |it| bodies[it].velocity_at_point(any.anchor1))
                    };
                    let approach = (velocity(side) - velocity(1 - side)).dot(normal);
                    self.holds(manifold, facing.dot(ours(normal)), approach)
                })
            });
        *manifold.user_data = u32::from(is_held && !manifold.solver_contacts.is_empty());
        if !is_held {
            // Too far apart to push, but still a contact, since the overlap is reported.
            manifold.solver_contacts.iter_mut().for_each(|it| it.dist = 100.0 * self.unit);
        }
    }
}
