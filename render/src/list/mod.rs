//! A frame as plain data.

mod canvas;
mod item;
mod record;
mod resolve;

use std::ops::Range;

pub use self::canvas::Canvas;
pub use self::item::{Item, ItemKind};
pub(crate) use self::record::{Primitive, RoundedBox, TextureRegion};
#[cfg(feature = "gpu")]
pub(crate) use self::{
    record::Instance,
    resolve::{Geometry, Missing, Resolved, SortKey, bounding_rect, crop},
};
use crate::{Camera, Color, Paint, Screen, View, Viewport};

/// The items in a slice of [`DrawList::record`]. It does not depend on the number of threads, so
/// neither does the list. Fewer than this are done sooner than the pool can wake.
const SLICE: usize = 8192;

/// Everything in one frame: a clear colour and a stack of layers. Depth orders things within a
/// layer, and a later layer covers the earlier ones.
///
/// Keep one list and [`begin`](Self::begin) it each frame: once warm, it allocates nothing.
///
/// ```
/// use bluetick_render::{Assets, Camera, Color, DrawList, Paint, Screen, Viewport, glam::Vec2};
///
/// let mut list = DrawList::new();
/// list.begin(Screen::new(800, 600));
/// list.world(Camera::at(Vec2::ZERO)).circle(Vec2::ZERO, 16.0, Color::RED);
/// list.overlay(Viewport::FULL).text("Score: 0", Vec2::splat(8.0), 20.0, Color::WHITE);
///
/// let items = list.items(&Assets::new());
/// assert_eq!(items[0].position(), Vec2::new(400.0, 300.0));
/// assert_eq!(items[1].text(), Some("Score: 0"));
/// ```
#[derive(Clone, Debug)]
pub struct DrawList {
    screen: Screen,
    clear_color: Color,
    layers: Vec<Layer>,
    /// Those past the last layer's are spare, kept for their memory.
    canvases: Vec<Canvas>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub view: View,
    canvases: Range<usize>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for DrawList {
    fn eq(&self, other: &Self) -> bool {
        (self.screen, self.clear_color) == (other.screen, other.clear_color)
            && self.layers == other.layers
            && self.canvases[..self.used()] == other.canvases[..other.used()]
    }
}

impl DrawList {
    /// An empty black frame for the default [`Screen`].
    pub fn new() -> Self {
        let (layers, canvases) = Default::default();
        Self { screen: Screen::default(), clear_color: Color::BLACK, layers, canvases }
    }

    /// Starts a new frame, with no layers and a black clear colour.
    pub fn begin(&mut self, screen: Screen) {
        self.screen = screen;
        self.clear_color = Color::BLACK;
        self.layers.clear();
    }

    /// The screen that the frame is for.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The colour under every layer.
    pub fn clear_color(&self) -> Color {
        self.clear_color
    }

    /// Sets the colour under every layer. A frame is opaque, so the alpha is ignored.
    pub fn set_clear_color(&mut self, color: Color) {
        self.clear_color = color.with_alpha(1.0);
    }

    /// Starts a layer that is drawn in world units, through a [`View`] or a full-screen [`Camera`].
    pub fn world(&mut self, view: impl Into<View>) -> &mut Canvas {
        self.push_layer(view.into(), 1);
        self.canvas()
    }

    /// Starts a layer that is drawn in logical pixels from a viewport's top left, as a HUD is.
    pub fn overlay(&mut self, viewport: Viewport) -> &mut Canvas {
        self.world(View::new(viewport, Camera::default()))
    }

    /// Starts a layer for each view, and has `draw` record `count` items on each.
    ///
    /// `draw` gets a fresh canvas, the index of the view, and the range of items to draw. Slices
    /// of a large count are recorded on several threads, and the list is the same as on one.
    pub fn record(
        &mut self,
        views: &[View],
        count: usize,
        draw: impl Fn(&mut Canvas, usize, Range<usize>) + Sync,
    ) {
        self.record_slices(views, count, &draw);
    }

    /// Not generic, so that a game does not compile rayon's machinery again at each rebuild.
    fn record_slices(&mut self, views: &[View], count: usize, draw: &DrawSlice<'_>) {
        let (first, slices) = (self.used(), count.div_ceil(SLICE).max(1));
        for &view in views {
            self.push_layer(view, slices);
        }
        let fill = |(index, canvas): (usize, &mut Canvas)| {
            let start = index % slices * SLICE;
            draw(canvas, index / slices, start..count.min(start + SLICE));
            canvas.reset_state();
        };
        let canvases = &mut self.canvases[first..][..views.len() * slices];
        #[cfg(feature = "parallel")]
        if views.len() * count > SLICE {
            use rayon::prelude::*;
            return canvases.par_iter_mut().enumerate().for_each(fill);
        }
        canvases.iter_mut().enumerate().for_each(fill);
    }

    fn push_layer(&mut self, view: View, canvases: usize) {
        let canvases = self.used()..self.used() + canvases;
        if self.canvases.len() < canvases.end {
            self.canvases.resize_with(canvases.end, Canvas::default);
        }
        let visible = view.visible_area(self.screen);
        self.canvases[canvases.clone()].iter_mut().for_each(|canvas| canvas.reset(visible));
        self.layers.push(Layer { view, canvases });
    }

    #[inline]
    fn used(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.canvases.end)
    }
}

type DrawSlice<'a> = dyn Fn(&mut Canvas, usize, Range<usize>) + Sync + 'a;

/// Draws on the latest layer. If there is none yet, a full-screen overlay is started.
impl Paint for DrawList {
    #[inline]
    fn canvas(&mut self) -> &mut Canvas {
        if self.layers.is_empty() {
            self.push_layer(View::default(), 1);
        }
        let last = self.used() - 1;
        &mut self.canvases[last]
    }
}
