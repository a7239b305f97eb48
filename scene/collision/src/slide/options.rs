use glam::Vec2;

/// How [`move_and_slide_with`](crate::Space::move_and_slide_with) treats surfaces. The default suits a platformer with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct SlideOptions {
    pub(crate) up: Vec2,
    pub(crate) max_slope: f32,
    pub(crate) snap: f32,
    pub(crate) drop_through: bool,
    pub(crate) carried: bool,
    pub(crate) step_height: f32,
    pub(crate) corner_nudge: f32,
}

impl Default for SlideOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl SlideOptions {
    /// Up is `Vec2::NEG_Y`, and slopes of up to 50° are ground.
    pub const fn new() -> Self {
        Self {
            up: Vec2::NEG_Y,
            max_slope: 50_f32.to_radians(),
            snap: 0.0,
            drop_through: false,
            carried: false,
            step_height: 0.0,
            corner_nudge: 0.0,
        }
    }

    /// For a game seen from above: there is no up, and every surface is a wall.
    pub const fn top_down() -> Self {
        Self::new().up(Vec2::ZERO)
    }

    /// The direction opposite to gravity.
    pub const fn up(self, up: Vec2) -> Self {
        Self { up, ..self }
    }

    /// The steepest slope that is ground, in radians, from 0 to 1.5.
    pub const fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// How far below to look for ground to stay on. Give it only while the character is grounded.
    /// Walking down a slope needs none, and nor does a lift that the character is
    /// [`carried`](Self::carried) by.
    pub const fn snap(self, snap: f32) -> Self {
        Self { snap, ..self }
    }

    /// Whether to pass through one-way bodies. One tick of this drops a character off a platform.
    pub const fn drop_through(self, drop_through: bool) -> Self {
        Self { drop_through, ..self }
    }

    /// Whether the character goes along with the ground that it stands on, as that moves and turns.
    /// The motion that it is given is then relative to that ground.
    ///
    /// It makes no difference whether the platform or the character moves first in a tick.
    pub const fn carried(self, carried: bool) -> Self {
        Self { carried, ..self }
    }

    /// The tallest step that the character walks up, and stays grounded down. There is none by
    /// default.
    pub const fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// How far a rising character is shifted sideways to get round a corner above it. It is never
    /// shifted against its own motion. There is none by default.
    pub const fn corner_nudge(self, corner_nudge: f32) -> Self {
        Self { corner_nudge, ..self }
    }
}
