//! What part of the world is shown, and where on the screen.

mod camera;
mod follow;
mod screen;
mod viewport;

use glam::{Affine2, Mat2, Vec2};

pub use self::camera::Camera;
pub use self::follow::Follow;
#[cfg(feature = "gpu")]
pub(crate) use self::screen::Grid;
pub use self::screen::{Resolution, Screen};
pub use self::viewport::Viewport;
use crate::Rect;

/// A [`Camera`] shown in a [`Viewport`]. The default fills the screen, with world units equal to
/// logical pixels.
///
/// ```
/// use bluetick_render::{Camera, Screen, View, Viewport, glam::vec2};
///
/// let screen = Screen::new(1600, 1200).with_scale_factor(2.0);
/// let right = View::new(Viewport::split(2, 1), Camera::at(vec2(100.0, 50.0)));
/// let cursor = screen.to_logical(vec2(1200.0, 600.0));
/// assert_eq!(right.screen_to_world(cursor, screen), vec2(100.0, 50.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The part of the screen that is drawn on.
    pub viewport: Viewport,
    /// The part of the world that is shown there.
    pub camera: Camera,
}

impl View {
    /// Shows what `camera` sees in `viewport`.
    pub const fn new(viewport: Viewport, camera: Camera) -> Self {
        Self { viewport, camera }
    }

    /// The view's size in logical pixels.
    pub fn size(&self, screen: Screen) -> Vec2 {
        self.viewport.area(screen).size()
    }

    /// Where a point of the world is on the screen, in logical pixels.
    pub fn world_to_screen(&self, point: Vec2, screen: Screen) -> Vec2 {
        self.to_screen(screen).transform_point2(point)
    }

    /// The point of the world under a point of the screen, which is in logical pixels.
    pub fn screen_to_world(&self, point: Vec2, screen: Screen) -> Vec2 {
        let area = self.viewport.area(screen);
        self.camera.to_world(area.size()).transform_point2(point - area.min())
    }

    /// The smallest rectangle of the world that holds everything in view.
    pub fn visible_area(&self, screen: Screen) -> Rect {
        let size = self.size(screen);
        Rect::from_corners(Vec2::ZERO, size).transformed(self.camera.to_world(size))
    }

    /// World units to logical pixels.
    pub(crate) fn to_screen(self, screen: Screen) -> Affine2 {
        let area = self.viewport.area(screen);
        Affine2::from_translation(area.min()) * self.camera.to_view(area.size())
    }

    /// World units to logical pixels from the view's top left.
    #[cfg(feature = "gpu")]
    pub(crate) fn to_view(self, screen: Screen) -> Affine2 {
        self.camera.to_view(self.size(screen))
    }

    /// World units to physical pixels. The view starts on a whole pixel, so that a HUD stays crisp.
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    pub(crate) fn to_pixels(self, screen: Screen) -> Affine2 {
        let corner = self.viewport.pixels(screen).min();
        let scale = Mat2::from_diagonal(Vec2::splat(screen.scale()));
        Affine2::from_mat2_translation(scale, corner) * self.camera.to_view(self.size(screen))
    }
}

impl From<Camera> for View {
    fn from(camera: Camera) -> Self {
        Self::new(Viewport::FULL, camera)
    }
}
