use super::deflect::along;
use crate::{Found, format1};
use glam::Vec2;

/// How a move ended.
///
/// ```
/// use bluetick_collision::{Body, Space, Vec2};
///
/// let mut space = Space::new();
/// space.insert(Body::rect(Vec2::new(400.0, 16.0)).fixed(), Vec2::new(0.0, 48.0), 0.0, 0)?;
/// let hero = space.insert(Body::rect(Vec2::new(12.0, 20.0)), Vec2::ZERO, 0.0, 1)?;
/// let mut velocity = Vec2::new(60.0, 0.0);
/// for _ in 0..60 {
///     velocity.y += 15.0;
///     let slide = space.move_and_slide(hero, velocity / 60.0);
///     velocity = slide.clip(velocity);
/// }
/// assert_eq!(space.position(hero), Some(Vec2::new(60.0, 30.0)));
/// # Ok::<(), bluetick_collision::CollisionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    pub(crate) position: Vec2,
    pub(crate) up: Vec2,
    pub(crate) ground: Option<(Found, Vec2)>,
    pub(crate) ceiling: Option<(Found, Vec2)>,
    pub(crate) wall: Option<(Found, Vec2)>,
    pub(crate) wedged: bool,
    pub(crate) crushed_by: Option<Found>,
    pub(crate) platform_motion: Vec2,
}

impl Slide {
    /// A move that reached `position` and met nothing.
    pub fn unblocked(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// Where the body is now.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Whether the body ended standing on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// What the body stands on.
    pub fn ground(&self) -> Option<Found> {
        self.ground.map(|(found, _)| found)
    }

    /// The unit direction out of the ground that the body stands on. It is straight up for a body
    /// that is held between two steep faces.
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.ground.map(|(_, normal)| normal)
    }

    /// Whether the body ran into something above it.
    pub fn hit_ceiling(&self) -> bool {
        self.ceiling.is_some()
    }

    /// The last thing above it that the body ran into.
    pub fn ceiling(&self) -> Option<Found> {
        self.ceiling.map(|(found, _)| found)
    }

    /// The unit direction out of that ceiling.
    pub fn ceiling_normal(&self) -> Option<Vec2> {
        self.ceiling.map(|(_, normal)| normal)
    }

    /// Whether the body ran into something that is neither ground nor ceiling.
    pub fn hit_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// The last wall that the body ran into.
    pub fn wall(&self) -> Option<Found> {
        self.wall.map(|(found, _)| found)
    }

    /// The unit direction out of that wall.
    pub fn wall_normal(&self) -> Option<Vec2> {
        self.wall.map(|(_, normal)| normal)
    }

    /// Whether the body is in something solid, and has no room to get out.
    pub fn is_crushed(&self) -> bool {
        self.crushed_by.is_some()
    }

    /// What is crushing the body.
    pub fn crushed_by(&self) -> Option<Found> {
        self.crushed_by
    }

    /// How far the ground has taken a [`carried`](crate::SlideOptions::carried) body since its last
    /// move.
    pub fn platform_motion(&self) -> Vec2 {
        self.platform_motion
    }

    /// The [`platform_motion`](Self::platform_motion) in the move that leaves the ground, and zero
    /// in any other. Divide it by the tick's length and add it to the velocity, and a jump keeps
    /// the platform's speed.
    pub fn inherited_motion(&self) -> Vec2 {
        if self.is_grounded() { Vec2::ZERO } else { self.platform_motion }
    }

    /// A velocity without the part that this move found blocked. Ground takes away only the fall,
    /// so a character neither slides down a slope nor is launched by one.
    #[must_use]
    pub fn clip(&self, velocity: Vec2) -> Vec2 {
        if self.wedged {
            return Vec2::ZERO;
        }
        let up = self.up.as_dvec2();
        let mut velocity = velocity.as_dvec2();
        if self.is_grounded() {
            velocity -= up * velocity.dot(up).min(0.0);
        }
        let along = if format1::applies() { format1::along } else { along };
        for (_, normal) in self.ceiling.into_iter().chain(self.wall) {
            velocity = along(velocity, normal.as_dvec2(), up);
        }
        velocity.as_vec2()
    }
}
