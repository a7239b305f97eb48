//! A frame as plain data.

mod canvas;
mod extras;
mod geometry;
mod item;
mod pass;
mod record;
mod resolve;

use std::ops::Range;

pub use self::canvas::Canvas;
pub(crate) use self::extras::{Decoration, keep};
pub use self::item::{Item, ItemKind};
use self::pass::Open;
pub(crate) use self::pass::{Pass, Target};
pub(crate) use self::record::{Primitive, RoundedBox, TextureRegion};
#[cfg(feature = "gpu")]
pub(crate) use self::{
    geometry::{Geometry, Library, Missing, Pixels, bounding_rect, crop},
    record::Instance,
    resolve::{Resolved, SortKey},
};
use crate::{Camera, Color, Occluders, Paint, Screen, View, Viewport};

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
    /// In the order that they were begun.
    passes: Vec<Pass>,
    /// In the order that they were finished.
    targets: Vec<Target>,
    open: Open,
    /// Whether new layers keep off the pixel grid.
    is_sharp: bool,
    layers: Vec<Layer>,
    /// Those past the last layer's are spare, kept for their memory.
    canvases: Vec<Canvas>,
    pub(crate) occluders: Occluders,
    /// The label of the widget that has the focus, if `has_focus`.
    focus: String,
    has_focus: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub view: View,
    pub screen: Screen,
    pub pass: usize,
    pub is_on_grid: bool,
    canvases: Range<usize>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for DrawList {
    fn eq(&self, other: &Self) -> bool {
        (&self.passes, &self.targets) == (&other.passes, &other.targets)
            && self.layers == other.layers
            && self.canvases[..self.used()] == other.canvases[..other.used()]
    }
}

impl DrawList {
    /// An empty black frame for the default [`Screen`].
    pub fn new() -> Self {
        let (targets, open, is_sharp, layers, canvases, occluders) = Default::default();
        Self {
            passes: vec![Pass::opaque(Screen::default())],
            targets,
            open,
            is_sharp,
            layers,
            canvases,
            occluders,
            focus: String::new(),
            has_focus: false,
        }
    }

    /// Starts a new frame, with no layers and a black clear colour.
    pub fn begin(&mut self, screen: Screen) {
        self.passes.clear();
        self.passes.push(Pass::opaque(screen));
        self.targets.clear();
        (self.open, self.is_sharp, self.has_focus) = Default::default();
        self.layers.clear();
    }

    /// The screen that the frame is for or, within [`render_to`](Self::render_to), the texture.
    pub fn screen(&self) -> Screen {
        self.passes[self.open.pass].screen
    }

    /// The colour under every layer.
    pub fn clear_color(&self) -> Color {
        self.passes[self.open.base].clear
    }

    /// Sets the colour under every layer. A frame is opaque, so the alpha counts only in a texture.
    pub fn set_clear_color(&mut self, color: Color) {
        let pass = &mut self.passes[self.open.base];
        pass.clear = if pass.is_opaque { color.with_alpha(1.0) } else { color };
    }

    /// Whether a layer started now would be on the [pixel grid](crate::Resolution::pixel_grid).
    #[doc(hidden)]
    pub fn is_on_pixel_grid(&self) -> bool {
        !self.is_sharp && self.screen().grid().is_some()
    }

    /// With `true`, the layers started from now on keep off the pixel grid, and have all the
    /// window's pixels. Gives what it was.
    #[doc(hidden)]
    pub fn set_sharp(&mut self, is_sharp: bool) -> bool {
        std::mem::replace(&mut self.is_sharp, is_sharp)
    }

    /// Keeps the label of the widget that has the focus, for a test.
    #[doc(hidden)]
    pub fn note_focus(&mut self, label: &str) {
        if !self.passes[self.open.pass].is_scratch {
            label.clone_into(&mut self.focus);
            self.has_focus = true;
        }
    }

    /// The last that was noted.
    #[doc(hidden)]
    pub fn focus(&self) -> Option<&str> {
        self.has_focus.then_some(&self.focus)
    }

    /// How many layers have been started.
    #[doc(hidden)]
    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn canvases_of(&self, layer: &Layer) -> &[Canvas] {
        &self.canvases[layer.canvases.clone()]
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn is_blank(&self, layer: &Layer) -> bool {
        self.canvases_of(layer).iter().all(|canvas| canvas.runs.is_empty())
    }

    pub(crate) fn last_canvas_of(&mut self, layer: &Layer) -> &mut Canvas {
        &mut self.canvases[layer.canvases.end - 1]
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

    /// Starts a layer over the whole window, bars included.
    #[doc(hidden)]
    pub fn overlay_window(&mut self) -> &mut Canvas {
        let ([width, height], screen) = (self.screen().physical_size().to_array(), self.screen());
        let window = Screen::new(width, height).with_scale_factor(screen.scale_factor());
        self.push_layer_on(window, View::default(), 1);
        self.canvas()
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
        self.push_layer_on(self.screen(), view, canvases);
    }

    fn push_layer_on(&mut self, screen: Screen, view: View, canvases: usize) {
        let canvases = self.used()..self.used() + canvases;
        if self.canvases.len() < canvases.end {
            self.canvases.resize_with(canvases.end, Canvas::default);
        }
        let (mut visible, is_on_grid) =
            (view.visible_area(screen), !self.is_sharp && screen.grid().is_some());
        if is_on_grid {
            // Snapping can bring in what is just outside.
            visible = visible.grown(2.0 / view.camera.zoom().abs());
        }
        self.canvases[canvases.clone()].iter_mut().for_each(|canvas| canvas.reset(visible));
        self.layers.push(Layer { view, screen, pass: self.open.pass, is_on_grid, canvases });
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
