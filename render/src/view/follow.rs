use glam::Vec2;

use crate::{Camera, Rect};

/// Rules by which a camera follows a target. The result is the same on every platform.
///
/// ```
/// use bluetick_render::{Camera, Follow, Rect, glam::vec2};
///
/// let follow = Follow::new().dead_zone(vec2(80.0, 60.0)).limits(Rect::new(0.0, 0.0, 2000.0, 600.0));
/// let mut camera = Camera::at(vec2(500.0, 300.0));
/// follow.step(&mut camera, vec2(550.0, 310.0), vec2(800.0, 600.0), 1.0 / 60.0);
/// assert_eq!(camera.position(), vec2(510.0, 300.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Follow {
    dead_zone: Vec2,
    limits: Option<Rect>,
    smoothing: f32,
    glide: f32,
    /// In seconds, and at most so far.
    look_ahead: (f32, Vec2),
}

/// The seconds in which the look-ahead closes half of the gap to where it should be.
const LEAD_SMOOTHING: f32 = 0.3;

impl Follow {
    /// Keeps the target exactly in the middle.
    pub const fn new() -> Self {
        Self {
            dead_zone: Vec2::ZERO,
            limits: None,
            smoothing: 0.0,
            glide: 0.0,
            look_ahead: (0.0, Vec2::ZERO),
        }
    }

    /// The size, in world units, of a box in the middle of the view where the target moves freely.
    pub const fn dead_zone(self, size: Vec2) -> Self {
        Self { dead_zone: size, ..self }
    }

    /// Never shows the world outside this area. An area smaller than the view sits in its middle.
    pub const fn limits(self, area: Rect) -> Self {
        Self { limits: Some(area), ..self }
    }

    /// Lags behind, closing half of the gap in this many seconds.
    pub const fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }

    /// When the limits change and leave the camera outside, as from one room to the next, it glides
    /// in, closing half of the gap in this many seconds. Otherwise it cuts.
    pub const fn glide_to_limits(self, seconds: f32) -> Self {
        Self { glide: seconds, ..self }
    }

    /// Looks to where the target will be in so many seconds, but no further than `most` along each
    /// axis. A scene that follows does this; by hand, add [`lead`](Self::lead) to the target.
    pub const fn look_ahead(self, seconds: f32, most: Vec2) -> Self {
        Self { look_ahead: (seconds, most), ..self }
    }

    /// How far ahead to look after a step of `dt` seconds, given how far it was before.
    #[doc(hidden)]
    pub fn lead(&self, before: Vec2, velocity: Vec2, dt: f32) -> Vec2 {
        let (seconds, most) = (self.look_ahead.0, self.look_ahead.1.abs());
        let goal = (velocity * seconds).max(-most).min(most);
        let gap = (before - goal) * libm::exp2f(-dt / LEAD_SMOOTHING);
        if gap.abs().max_element() > 0.01 { goal + gap } else { goal }
    }

    /// Moves the camera for one step of `dt` seconds. `view_size` is in logical pixels. A camera
    /// that was never given a position [snaps](Self::snap), and a target at NaN is ignored.
    pub fn step(&self, camera: &mut Camera, target: Vec2, view_size: Vec2, dt: f32) {
        if !camera.is_centered() || !target.is_finite() {
            return self.snap(camera, target, view_size);
        }
        let (from, reach) = (camera.position(), self.dead_zone.abs() * 0.5);
        let goal = self.confine(from.max(target - reach).min(target + reach), camera, view_size);
        let left = if self.smoothing > 0.0 { libm::exp2f(-dt / self.smoothing) } else { 0.0 };
        let outside = from - self.confine(from, camera, view_size);
        if self.glide > 0.0 && outside.abs().max_element() > 0.01 {
            let inside = self.confine(goal + (from - outside - goal) * left, camera, view_size);
            // Along an axis on which it is outside, the glide alone moves it.
            let gliding = goal + (from - goal) * libm::exp2f(-dt / self.glide);
            return camera.set_position(Vec2::select(outside.cmpne(Vec2::ZERO), gliding, inside));
        }
        self.snap(camera, goal + (from - goal) * left, view_size);
    }

    /// Cuts to the target at once, as near as the limits allow.
    pub fn snap(&self, camera: &mut Camera, target: Vec2, view_size: Vec2) {
        if target.is_finite() {
            camera.set_position(self.confine(target, camera, view_size));
        }
    }

    fn confine(&self, position: Vec2, camera: &Camera, view_size: Vec2) -> Vec2 {
        let Some(limits) = self.limits else { return position };
        let seen = Rect::centered(Vec2::ZERO, view_size).transformed(camera.to_world(Vec2::ZERO));
        let half = seen.size().min(limits.size()) * 0.5;
        position.max(limits.min() + half).min(limits.max() - half)
    }
}
