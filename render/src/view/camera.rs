use glam::{Affine2, Mat2, Vec2};
use serde::{Deserialize, Serialize};

/// Where a view looks: a position, a zoom and a rotation.
///
/// The default camera has the world's (0, 0) at the view's top left, whatever the view's size, so
/// that world units are logical pixels. Once it is given a position, that point is in the middle.
///
/// ```
/// use bluetick_render::{Camera, glam::vec2};
///
/// let before = Camera::at(vec2(0.0, 0.0));
/// let after = Camera::at(vec2(10.0, 0.0)).with_zoom(3.0);
/// assert_eq!(before.lerp(after, 0.5), Camera::at(vec2(5.0, 0.0)).with_zoom(2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    position: Vec2,
    zoom: f32,
    rotation: f32,
    centered: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec2::ZERO, zoom: 1.0, rotation: 0.0, centered: false }
    }
}

impl Camera {
    /// A camera with this point of the world in the middle of its view.
    pub const fn at(position: Vec2) -> Self {
        Self { position, zoom: 1.0, rotation: 0.0, centered: true }
    }

    /// This camera at another [zoom](Self::zoom).
    #[must_use]
    pub const fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// This camera at another [rotation](Self::rotation).
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The point of the world that the view zooms and turns about: its middle, or its top left
    /// for a camera that was never given a position.
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// Puts this point of the world in the middle of the view.
    pub const fn set_position(&mut self, position: Vec2) {
        self.position = position;
        self.centered = true;
    }

    /// Scrolls by an offset in world units.
    pub fn move_by(&mut self, offset: Vec2) {
        self.position += offset;
    }

    /// Logical pixels to a world unit: at 2, things look twice as large.
    pub const fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Sets the zoom. At zero or NaN the view shows nothing.
    pub const fn set_zoom(&mut self, zoom: f32) {
        self.zoom = zoom;
    }

    /// How far the camera is turned clockwise, in radians. The world seems to turn the other way.
    pub const fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Sets the rotation, in radians.
    pub const fn set_rotation(&mut self, rotation: f32) {
        self.rotation = rotation;
    }

    /// The camera part of the way to `other`, turning the shorter way round. A camera that has
    /// just been given its first position cuts there.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        if self.centered != other.centered {
            return other;
        }
        let turn = Vec2::from_angle(other.rotation - self.rotation).to_angle();
        Self {
            position: self.position + (other.position - self.position) * t,
            zoom: self.zoom + (other.zoom - self.zoom) * t,
            rotation: self.rotation + turn * t,
            centered: self.centered,
        }
    }

    pub(super) fn is_centered(&self) -> bool {
        self.centered
    }

    fn pivot(&self, view_size: Vec2) -> Vec2 {
        if self.centered { view_size * 0.5 } else { Vec2::ZERO }
    }

    pub(super) fn to_view(self, view_size: Vec2) -> Affine2 {
        let linear = Mat2::from_angle(-self.rotation) * self.zoom;
        Affine2::from_mat2_translation(linear, self.pivot(view_size) - linear * self.position)
    }

    pub(super) fn to_world(self, view_size: Vec2) -> Affine2 {
        let linear = Mat2::from_angle(self.rotation) / self.zoom;
        Affine2::from_mat2_translation(linear, self.position - linear * self.pivot(view_size))
    }
}
