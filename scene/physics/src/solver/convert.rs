//! rapier is on another version of glam.

use bluetick_scene::math;
use glam::Vec2;
use rapier2d::math::{Pose, Rotation, Vector};

#[inline]
pub fn ours(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

#[inline]
pub fn theirs(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

#[inline]
pub fn angle_of(rotation: Rotation) -> f32 {
    math::atan2(rotation.sin(), rotation.cos())
}

pub fn pose(position: Vec2, rotation: f32) -> Pose {
    facing(position, if rotation == 0.0 { Vec2::X } else { Vec2::from_angle(rotation) })
}

/// `direction` is a unit vector.
pub fn facing(position: Vec2, direction: Vec2) -> Pose {
    Pose::from_parts(theirs(position), Rotation::from_cos_sin_unchecked(direction.x, direction.y))
}
