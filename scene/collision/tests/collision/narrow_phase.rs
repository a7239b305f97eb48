//! Holds contacts, sweeps and rays to parry2d.

use crate::support::*;
use bluetick_collision::{Body, BodyId, QueryFilter, Space, Vec2};
use fastrand::Rng;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;

const CLOSE: f32 = 5e-3;

fn vector(v: Vec2) -> Vector {
    Vector::new(v.x, v.y)
}

/// One shape in both libraries.
struct Twin {
    id: BodyId,
    shape: SharedShape,
    pose: Pose,
}

impl Twin {
    fn new(space: &mut Space, rng: &mut Rng, kind: u8, at: Vec2) -> Self {
        let (half, radius) = (point(rng, 1.0).abs() + 0.2, between(rng, 0.2, 1.0));
        let (points, rotation) = (convex_points(rng, 1.5), rng.f32() * 7.0);
        let cuboid = SharedShape::cuboid(half.x, half.y);
        let corners = points.iter().copied().map(vector).collect();
        let (body, shape) = match kind {
            0 => (Body::circle(radius), SharedShape::ball(radius)),
            1 => (Body::rect(half * 2.0), cuboid),
            2 => (Body::rotating_rect(half * 2.0), cuboid),
            3 => (
                Body::capsule(points[0], points[1], radius),
                SharedShape::capsule(vector(points[0]), vector(points[1]), radius),
            ),
            _ => {
                (Body::polygon(&points), SharedShape::convex_polyline_unmodified(corners).unwrap())
            }
        };
        let pose = Pose::new(vector(at), if kind == 1 { 0.0 } else { rotation });
        Self { id: space.insert(body, at, rotation, 0).unwrap(), shape, pose }
    }

    /// parry2d's distance to another that is shifted, negative for an overlap.
    fn gap(&self, other: &Self, shift: Vec2) -> f32 {
        let pose = Pose::from_translation(vector(shift)) * other.pose;
        let contact = query::contact(&self.pose, &*self.shape, &pose, &*other.shape, 99.0);
        // It may give up on shapes that exactly touch.
        contact.unwrap().map_or(0.0, |contact| contact.dist)
    }
}

fn for_every_pair(distance: f32, mut check: impl FnMut(&mut Space, &mut Rng, Twin, Twin) -> bool) {
    for kinds in 0..25 {
        let mut rng = Rng::with_seed(kinds.into());
        let hits = (0..200).filter(|_| {
            let (mut space, at) = (Space::new(), point(&mut rng, 10.0));
            let near = at + point(&mut rng, distance);
            let a = Twin::new(&mut space, &mut rng, kinds / 5, at);
            let b = Twin::new(&mut space, &mut rng, kinds % 5, near);
            check(&mut space, &mut rng, a, b)
        });
        assert!(hits.count() > 10, "too few hits for kinds {kinds}");
    }
}

#[test]
fn depths_and_normals_agree() {
    for_every_pair(2.0, |space, _, a, b| {
        let gap = a.gap(&b, Vec2::ZERO);
        let Some(contact) = space.measure(a.id, b.id) else {
            assert!(gap > -CLOSE, "missed an overlap of {gap}");
            return false;
        };
        // Inside a curve, parry2d only approximates the depth.
        assert!((contact.depth() + gap).abs() < 4.0 * CLOSE, "{contact:?} against {gap}");
        assert!((contact.normal().length() - 1.0).abs() < 1e-5);
        // Two normals may be equally right, so test where this one leads.
        let after = a.gap(&b, contact.normal() * (contact.depth() + 0.1));
        assert!((after - 0.1).abs() < CLOSE, "{contact:?} leaves a gap of {after}");
        true
    });
}

#[test]
fn sweeps_agree() {
    for_every_pair(6.0, |space, rng, a, b| {
        let [from, target] = [a.id, b.id].map(|id| space.position(id).unwrap());
        let motion = (target - from + point(rng, 3.0)) * between(rng, 0.5, 3.0);
        space.set_body(a.id, space.body(a.id).unwrap().swept()).unwrap();
        space.set_position(a.id, from + motion);
        let (v, options) = (vector(motion), ShapeCastOptions::with_max_time_of_impact(1.0));
        let theirs =
            query::cast_shapes(&a.pose, v, &*a.shape, &b.pose, Vector::ZERO, &*b.shape, options);
        let ours = space.measure(a.id, b.id).map(|contact| contact.fraction().unwrap());
        let gap_at = |fraction: f32| b.gap(&a, motion * fraction);
        match (ours, theirs.unwrap().map(|hit| hit.time_of_impact)) {
            _ if gap_at(0.0) < CLOSE => return false,
            (Some(ours), Some(theirs)) => {
                assert!((ours - theirs).abs() < 0.02, "{ours} against {theirs}");
                assert!(gap_at(ours).abs() < CLOSE);
            }
            (None, None) => return false,
            _ => assert!((0..=200).all(|i| gap_at(i as f32 / 200.0) > -CLOSE), "not a graze"),
        }
        true
    });
}

#[test]
fn rays_agree() {
    for_every_pair(4.0, |space, rng, a, b| {
        let [from, target] = [a.id, b.id].map(|id| space.position(id).unwrap());
        let motion = (target - from + point(rng, 2.0)) * 1.5;
        let ours = space.cast_ray(from, from + motion, QueryFilter::new().except(a.id));
        let ray = Ray::new(vector(from), vector(motion));
        let theirs = b.shape.cast_ray_and_get_normal(&b.pose, &ray, 1.0, true);
        assert_eq!(ours.is_some(), theirs.is_some());
        let (Some(ours), Some(theirs)) = (ours, theirs) else { return false };
        assert!((ours.fraction() - theirs.time_of_impact).abs() < CLOSE);
        assert!(ours.fraction() == 0.0 || vector(ours.normal()).dot(theirs.normal) > 0.99);
        true
    });
}
