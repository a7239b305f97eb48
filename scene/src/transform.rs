use crate::math;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Where an object is, how it is turned, and how large it is drawn. A [`Vec2`] converts to one.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// let flipped = Transform::at(vec2(100.0, 0.0)).with_scale(vec2(-1.0, 1.0));
/// assert_eq!(flipped.to_world(vec2(10.0, 5.0)), vec2(90.0, 5.0));
/// ```
// Its serialised form is in recorded checksums, so any further field must be `#[serde(skip)]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transform {
    /// x is right and y is down.
    pub position: Vec2,
    /// In radians, from x towards y: clockwise on screen.
    pub rotation: f32,
    /// Negative to flip. It scales drawing and children, not the collision body.
    pub scale: Vec2,
}

impl Transform {
    /// At a position, unturned and unscaled.
    #[inline]
    pub const fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE }
    }

    /// The same, with this rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same, with this scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Where a point of the object is in the world.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.position + rotate(point * self.scale, self.rotation)
    }

    /// Where a point of the world is on the object. An axis scaled to zero gives zero.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        divide(rotate(point - self.position, -self.rotation), self.scale)
    }

    /// The world transform of a child that is at `local` on this one.
    pub(crate) fn compose(&self, local: &Self) -> Self {
        Self {
            position: self.to_world(local.position),
            rotation: self.rotation + local.rotation * self.handedness(),
            scale: self.scale * local.scale,
        }
    }

    /// The reverse of [`compose`](Self::carry).
    pub(crate) fn localise(&self, world: &Self) -> Self {
        Self {
            position: self.to_local(world.position),
            rotation: (world.rotation - self.rotation) * self.handedness(),
            scale: divide(world.scale, self.scale),
        }
    }

    /// Part of the way to `to`. It takes the shortest turn, and flips at once: a scale that went
    /// through zero would show as a squeeze.
    #[inline]
    pub(crate) fn blend(&self, to: &Self, alpha: f32) -> Self {
        let from_scale = self.scale.copysign(to.scale);
        Self {
            position: blend(self.position, to.position, alpha),
            rotation: to.rotation - math::turn(self.rotation, to.rotation) * (1.0 - alpha),
            scale: blend(from_scale, to.scale, alpha),
        }
    }

    /// -1 if mirrored, where a child's turn goes the other way round.
    fn handedness(&self) -> f32 {
        self.scale.x.signum() * self.scale.y.signum()
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl From<Vec2> for Transform {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

/// Exact for something at rest, and at an alpha of 1, so that still things never shimmer.
#[inline]
pub(crate) fn blend(from: Vec2, to: Vec2, alpha: f32) -> Vec2 {
    to - (to - from) * (1.0 - alpha)
}

fn rotate(point: Vec2, angle: f32) -> Vec2 {
    if angle == 0.0 { point } else { Vec2::from_angle(angle).rotate(point) }
}

fn divide(value: Vec2, scale: Vec2) -> Vec2 {
    Vec2::select(scale.cmpeq(Vec2::ZERO), Vec2::ZERO, value / scale)
}
