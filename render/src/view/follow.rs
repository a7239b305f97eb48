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
}

impl Follow {
    /// Keeps the target exactly in the middle.
    pub const fn new() -> Self {
        Self { dead_zone: Vec2::ZERO, limits: None, smoothing: 0.0 }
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

    /// Moves the camera for one step of `dt` seconds. `view_size` is in logical pixels. A camera
    /// that was never given a position [snaps](Self::snap), and a target at NaN is ignored.
    pub fn step(&self, camera: &mut Camera, target: Vec2, view_size: Vec2, dt: f32) {
        if !camera.is_centered() || !target.is_finite() {
            return self.snap(camera, target, view_size);
        }
        let (from, reach) = (camera.position(), self.dead_zone.abs() * 0.5);
        let goal = self.confine(from.max(target - reach).min(target + reach), camera, view_size);
        let left = if self.smoothing > 0.0 { libm::exp2f(-dt / self.smoothing) } else { 0.0 };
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
