use glam::{UVec2, Vec2};

use crate::Rect;

/// A fixed size for the game's screen, scaled to fit the window, with black bars round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resolution {
    size: UVec2,
    whole: bool,
    grid: Option<Grid>,
}

/// How a camera moves on the pixel grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grid {
    Gliding,
    Stepping,
}

impl Resolution {
    /// As large as fits in the window. A side of 0 counts as 1.
    pub fn letterbox(width: u32, height: u32) -> Self {
        Self { size: UVec2::new(width, height).max(UVec2::ONE), whole: false, grid: None }
    }

    /// Scaled by a whole number, so that pixel art keeps its shape. In a window too small for
    /// that, it shrinks to fit.
    pub fn pixel_art(width: u32, height: u32) -> Self {
        Self { whole: true, ..Self::letterbox(width, height) }
    }

    /// As [`pixel_art`](Self::pixel_art), and the game is also drawn at this size, so that
    /// everything lands on whole art pixels. The camera still glides, by the window's pixels.
    pub fn pixel_grid(width: u32, height: u32) -> Self {
        Self { grid: Some(Grid::Gliding), ..Self::pixel_art(width, height) }
    }

    /// On a pixel grid, the camera too moves only by whole art pixels.
    #[must_use]
    pub fn without_glide(self) -> Self {
        Self { grid: self.grid.map(|_| Grid::Stepping), ..self }
    }

    /// The size in logical pixels.
    pub const fn size(self) -> UVec2 {
        self.size
    }
}

/// The window or picture that is drawn on: its physical pixels, and the logical pixels that a game
/// sees.
///
/// ```
/// use bluetick_render::{Resolution, Screen, glam::vec2};
///
/// let screen = Screen::new(1366, 768).with_resolution(Resolution::pixel_art(320, 180));
/// assert_eq!(screen.size(), vec2(320.0, 180.0));
/// assert_eq!(screen.scale(), 4.0);
/// assert_eq!(screen.to_physical(vec2(0.0, 0.0)), vec2(43.0, 24.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    physical: UVec2,
    scale_factor: f32,
    resolution: Option<Resolution>,
    /// The pixels that a debugger's panels take: at the left and top, and at the right and bottom.
    margins: [UVec2; 2],
}

impl Default for Screen {
    /// 1280 by 720.
    fn default() -> Self {
        Self::new(1280, 720)
    }
}

impl Screen {
    /// A screen of this many physical pixels, at scale factor 1.
    pub const fn new(width: u32, height: u32) -> Self {
        Self {
            physical: UVec2::new(width, height),
            scale_factor: 1.0,
            resolution: None,
            margins: [UVec2::ZERO; 2],
        }
    }

    /// This screen after a resize, in physical pixels.
    #[must_use]
    pub const fn with_physical_size(self, width: u32, height: u32) -> Self {
        Self { physical: UVec2::new(width, height), ..self }
    }

    /// This screen with the display's scale factor. One that is not a positive number counts as 1.
    #[must_use]
    pub fn with_scale_factor(self, factor: f32) -> Self {
        Self { scale_factor: if factor.is_normal() && factor > 0.0 { factor } else { 1.0 }, ..self }
    }

    /// This screen with a fixed logical size or, given `None`, without one.
    #[must_use]
    pub fn with_resolution(self, resolution: impl Into<Option<Resolution>>) -> Self {
        Self { resolution: resolution.into(), ..self }
    }

    /// The size in physical pixels, bars included.
    pub const fn physical_size(self) -> UVec2 {
        self.physical
    }

    /// The display's scale factor.
    pub const fn scale_factor(self) -> f32 {
        self.scale_factor
    }

    /// The fixed logical size, if there is one.
    pub const fn resolution(self) -> Option<Resolution> {
        self.resolution
    }

    /// The size in logical pixels.
    pub fn size(self) -> Vec2 {
        match self.resolution {
            Some(resolution) => resolution.size.as_vec2(),
            None => self.physical.as_vec2() / self.scale_factor,
        }
    }

    /// Physical pixels to a logical pixel. It is above zero even in a window of no size.
    pub fn scale(self) -> f32 {
        let Some(resolution) = self.resolution else { return self.scale_factor };
        let fit = (self.room().max(Vec2::ONE) / self.size()).min_element();
        if resolution.whole && fit >= 1.0 { fit.floor() } else { fit }
    }

    /// Turns a point in the window's physical pixels, such as the cursor, into logical pixels.
    pub fn to_logical(self, physical: Vec2) -> Vec2 {
        (physical - self.content().min()) / self.scale()
    }

    /// Turns a point in logical pixels into the window's physical pixels.
    pub fn to_physical(self, logical: Vec2) -> Vec2 {
        logical * self.scale() + self.content().min()
    }

    /// Fits the resolution into this area of the window, which is in physical pixels.
    #[doc(hidden)]
    #[must_use]
    pub fn within(self, area: Rect) -> Self {
        let margins = [area.min(), self.physical.as_vec2() - area.max()].map(|it| it.as_uvec2());
        Self { margins, ..self }
    }

    fn room(self) -> Vec2 {
        self.physical.saturating_sub(self.margins[0] + self.margins[1]).as_vec2()
    }

    pub(crate) fn grid(self) -> Option<Grid> {
        self.resolution?.grid
    }

    /// The physical pixels between the bars.
    pub(crate) fn content(self) -> Rect {
        let window = self.room();
        let size = (self.size() * self.scale()).round().min(window);
        let corner = ((window - size) * 0.5).floor() + self.margins[0].as_vec2();
        Rect::from_corners(corner, corner + size)
    }
}
