use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Rect, Screen};

/// A part of the screen, in fractions of its size, so that it follows a resize. Viewports that
/// share an edge neither overlap nor leave a gap.
///
/// ```
/// use bluetick_render::{Rect, Screen, Viewport};
///
/// let second_of_four = Viewport::split(4, 1);
/// assert_eq!(second_of_four.area(Screen::new(800, 600)), Rect::new(400.0, 0.0, 400.0, 300.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport(Rect);

impl Default for Viewport {
    fn default() -> Self {
        Self::FULL
    }
}

impl Viewport {
    /// The whole screen.
    pub const FULL: Self = Self::new(0.0, 0.0, 1.0, 1.0);

    /// From its top left corner and its size, where the screen is 1 by 1.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self(Rect::new(x, y, width, height))
    }

    /// The share of player `index` (from 0) in a split screen. Two sit side by side, three have
    /// two above and a wide one below, four take a quarter each, and more continue the grid.
    ///
    /// # Panics
    /// If `index` is not below `players`.
    #[track_caller]
    pub fn split(players: usize, index: usize) -> Self {
        assert!(index < players, "a screen split {players} ways has no viewport {index}");
        let columns = (players - 1).isqrt() + 1;
        let (row, column) = (index / columns, index % columns);
        let in_row = columns.min(players - row * columns);
        let cells = Vec2::new(in_row as f32, players.div_ceil(columns) as f32);
        let cell = Vec2::new(column as f32, row as f32);
        Self(Rect::from_corners(cell / cells, (cell + 1.0) / cells))
    }

    /// Where it is on the screen, in logical pixels.
    pub fn area(self, screen: Screen) -> Rect {
        Rect::from_corners(self.0.min() * screen.size(), self.0.max() * screen.size())
    }

    /// The physical pixels that it covers.
    pub(crate) fn pixels(self, screen: Screen) -> Rect {
        let content = screen.content();
        let edge = |fraction: Vec2| content.min() + (fraction * content.size()).round();
        Rect::from_corners(edge(self.0.min()), edge(self.0.max()))
    }
}
