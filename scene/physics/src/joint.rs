use bluetick_scene::ObjectId;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;
use std::ops::RangeInclusive;

/// A link between two objects, for [`add_joint`](crate::Simulate::add_joint).
///
/// Points and directions are in the world, as the objects stand when the joint is added. Angles and
/// travel are those of the second object on the first, counted from there.
///
/// ```
/// # use bluetick_physics::Joint;
/// # use bluetick_scene::prelude::*;
/// let axle = Joint::hinge(vec2(40.0, 300.0)).motor(12.0, 50_000.0);
/// let piston = Joint::slider(Vec2::Y).limits(0.0..=64.0).breaks_at(9_000.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    pub(crate) kind: Kind,
    /// With none, both are where the second object is.
    pub(crate) anchors: Option<[Vec2; 2]>,
    pub(crate) limits: Option<[f32; 2]>,
    /// Its speed and its greatest force.
    pub(crate) motor: Option<[f32; 2]>,
    pub(crate) length: Option<f32>,
    /// Its frequency and its damping ratio.
    pub(crate) softness: Option<[f32; 2]>,
    pub(crate) breaking_force: Option<f32>,
    pub(crate) collides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Hinge,
    Slider(Vec2),
    Weld,
    Rope,
    Spring,
    Drag,
}

impl Joint {
    const fn new(kind: Kind, anchors: Option<[Vec2; 2]>) -> Self {
        Self {
            kind,
            anchors,
            limits: None,
            motor: None,
            length: None,
            softness: None,
            breaking_force: None,
            collides: matches!(kind, Kind::Rope | Kind::Spring | Kind::Drag),
        }
    }

    /// They turn about a point.
    pub const fn hinge(point: Vec2) -> Self {
        Self::new(Kind::Hinge, Some([point; 2]))
    }

    /// The second slides along a direction, and does not turn.
    pub const fn slider(direction: Vec2) -> Self {
        Self::new(Kind::Slider(direction), None)
    }

    /// They move as one.
    pub const fn weld() -> Self {
        Self::new(Kind::Weld, None)
    }

    /// A point on each stays no further from the other than it is now.
    pub const fn rope(on_first: Vec2, on_second: Vec2) -> Self {
        Self::new(Kind::Rope, Some([on_first, on_second]))
    }

    /// A point on each springs back to as far from the other as it is now.
    pub const fn spring(on_first: Vec2, on_second: Vec2) -> Self {
        Self::new(Kind::Spring, Some([on_first, on_second]))
    }

    /// Pulls a point of the second after an anchor that the game [moves](crate::Simulate::move_anchor).
    /// For a pointer, [`Drag`](crate::Drag) does it all.
    pub const fn drag(point: Vec2) -> Self {
        Self::new(Kind::Drag, Some([point; 2]))
    }

    /// Bounds a hinge's angle, within half a turn either way, or a slider's travel.
    pub const fn limits(self, range: RangeInclusive<f32>) -> Self {
        Self { limits: Some([*range.start(), *range.end()]), ..self }
    }

    /// Drives a hinge or a slider at a speed, with no more than a torque or a force. At a speed of 0
    /// it is a brake.
    pub const fn motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some([speed, strength]), ..self }
    }

    /// Gives a rope or a spring another length.
    pub const fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// How often a spring or a drag swings in a second, whatever the mass, and how soon that dies
    /// away: from 0 for hardly at all, to 1 for no overshoot. A spring has 2 and 0.2 by default.
    pub const fn softness(self, frequency: f32, damping: f32) -> Self {
        Self { softness: Some([frequency, damping]), ..self }
    }

    /// Removes the joint when it bears more than a force, and raises [`JointBroken`].
    pub const fn breaks_at(self, force: f32) -> Self {
        Self { breaking_force: Some(force), ..self }
    }

    /// Whether the two collide. By default they do not on a hinge, a slider or a weld.
    pub const fn collides(self, collides: bool) -> Self {
        Self { collides, ..self }
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.kind {
            Kind::Hinge => "hinge",
            Kind::Slider(_) => "slider",
            Kind::Weld => "weld",
            Kind::Rope => "rope",
            Kind::Spring => "spring",
            Kind::Drag => "drag",
        }
    }

    pub(crate) fn fault(&self) -> Option<String> {
        let has_axis = matches!(self.kind, Kind::Hinge | Kind::Slider(_));
        let misplaced = [
            ("limits", self.limits.is_some() && !has_axis),
            ("motor", self.motor.is_some() && !has_axis),
            ("length", self.length.is_some() && !matches!(self.kind, Kind::Rope | Kind::Spring)),
            (
                "softness",
                self.softness.is_some() && !matches!(self.kind, Kind::Spring | Kind::Drag),
            ),
        ];
        if let Some((name, _)) = misplaced.into_iter().find(|&(_, is_misplaced)| is_misplaced) {
            return Some(format!("a {} has no {name}", self.name()));
        }
        if let Some(point) = self.anchors.iter().flatten().find(|point| !point.is_finite()) {
            return Some(format!("its point is {point}"));
        }
        if let Kind::Slider(direction) = self.kind
            && direction.try_normalize().is_none()
        {
            return Some(format!("its direction is {direction}"));
        }
        let reach = if self.kind == Kind::Hinge { PI } else { f32::INFINITY };
        if let Some([min, max]) = self.limits
            && !(-reach <= min && min <= max && max <= reach)
        {
            return Some(format!(
                "its limits, {min} and {max}, must be in order and within {reach}"
            ));
        }
        let numbers = [
            ("speed", self.motor.map(|it| it[0]), f32::MIN..=f32::MAX),
            ("strength", self.motor.map(|it| it[1]), 0.0..=f32::INFINITY),
            ("length", self.length, 0.0..=f32::MAX),
            ("frequency", self.softness.map(|it| it[0]), f32::MIN_POSITIVE..=1e6),
            ("damping", self.softness.map(|it| it[1]), 0.0..=1e6),
            ("breaking force", self.breaking_force, 0.0..=f32::INFINITY),
        ];
        numbers.into_iter().find_map(|(name, value, range)| {
            value.filter(|value| !range.contains(value)).map(|it| format!("its {name} is {it}"))
        })
    }
}

/// Names a joint in its scene. Once the joint is gone it finds nothing, for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JointId(pub(crate) u64);

/// A joint as the last step left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// Its id.
    pub id: JointId,
    /// The first object, or `None` for the world.
    pub first: Option<ObjectId>,
    /// The second object.
    pub second: ObjectId,
    /// Where it is fixed to each, in the world.
    pub anchors: [Vec2; 2],
    /// A hinge's angle, a slider's travel, or else the distance between the anchors.
    pub position: f32,
    /// The force that it bears.
    pub force: f32,
}

/// The event of a joint that bore more than its [breaking force](Joint::breaks_at).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointBroken {
    /// The joint as it broke.
    pub joint: JointState,
}
