use crate::{Services, Step};
use bluetick_clock::{Stats, Tick};
use bluetick_input::Input;
use bluetick_render::{
    Assets, Canvas, Color, DrawList, Effect, Lighting, Paint, Screen, Texture, View, Viewport,
};
use glam::Vec2;
use std::sync::LazyLock;

/// One frame, as a state draws it.
///
/// The calls of [`Paint`] draw in logical pixels from the top left, over whatever was drawn before.
/// [`Scene::draw`](crate::Scene::draw) adds the scene's views in their turn.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// # let (scene, step, mut list) = (Scene::new(), Step::default(), bluetick_render::DrawList::new());
/// # let frame = &mut Frame::new(&mut list, &step, 0.5);
/// frame.clear(Color::hex(0x101820));
/// scene.draw(frame);
/// frame.draw(Text::new("Paused").at(frame.size() / 2.0).centered());
/// ```
pub struct Frame<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) step: &'a Step,
    stats: &'a Stats,
    alpha: f32,
    time: f64,
    is_top: bool,
    /// Whether the list's latest layer is one that `Paint` may draw on.
    pub(crate) has_layer: bool,
}

impl<'a> Frame<'a> {
    /// Goes on recording `list`, for the moment `alpha` of the way past the step just run.
    pub fn new(list: &'a mut DrawList, step: &'a Step, alpha: f32) -> Self {
        static NO_STATS: LazyLock<Stats> = LazyLock::new(Stats::default);
        let time = step.tick().time() + f64::from(alpha) * step.tick().rate().seconds_in(1);
        Self { list, step, stats: &NO_STATS, alpha, time, is_top: true, has_layer: false }
    }

    /// The same frame, with timings to show.
    #[must_use]
    pub fn with_stats(self, stats: &'a Stats) -> Self {
        Self { stats, ..self }
    }

    /// The same frame for something that sat out the last step: its [`alpha`](Self::alpha) is 1.
    #[must_use]
    pub fn held_still(self) -> Self {
        Self { alpha: 1.0, ..self }
    }

    /// The same frame for a state that is on top, or under another.
    #[doc(hidden)]
    #[must_use]
    pub fn on_top(self, is_top: bool) -> Self {
        Self { is_top, ..self }
    }

    /// Whether the state being drawn is the top one. A menu that gives way to the next is drawn only
    /// if it is.
    pub fn is_top(&self) -> bool {
        self.is_top
    }

    /// The screen's size in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.screen().size()
    }

    /// The screen that is being drawn on.
    pub fn screen(&self) -> Screen {
        self.list.screen()
    }

    /// How far to draw things from where the last step found them to where it left them, from 0
    /// to 1. A scene does this for its objects.
    pub fn alpha(&self) -> f32 {
        self.alpha
    }

    /// The last step that ran.
    pub fn tick(&self) -> Tick {
        self.step.tick()
    }

    /// The game's time in seconds at this frame. It moves smoothly, under a menu too, for
    /// effects that only look.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The input that the last step saw.
    pub fn input(&self) -> &'a Input {
        self.step.input()
    }

    /// The textures and fonts, to get sizes and measure text.
    pub fn assets(&self) -> &'a Assets {
        self.step.assets()
    }

    /// The game-wide value of this type, if one has been set.
    pub fn try_data<T: 'static>(&self) -> Option<&'a T> {
        self.step.try_data()
    }

    /// The game-wide value of this type.
    ///
    /// # Panics
    /// If none has been set.
    #[track_caller]
    pub fn data<T: 'static>(&self) -> &'a T {
        self.step.data()
    }

    /// How fast the game is running. Only drawing can see this, so it cannot change the game.
    pub fn stats(&self) -> &'a Stats {
        self.stats
    }

    /// Keeps the label of the widget that has the focus, for a test.
    #[doc(hidden)]
    pub fn note_focus(&mut self, label: &str) {
        self.list.note_focus(label);
    }

    /// Sets the colour under everything in the frame, which is black otherwise.
    pub fn clear(&mut self, color: Color) {
        self.list.set_clear_color(color);
    }

    /// Starts a layer that is drawn in world units through a view or a camera. Later calls draw
    /// on it.
    pub fn world(&mut self, view: impl Into<View>) -> &mut Self {
        self.list.world(view);
        self.has_layer = true;
        self
    }

    /// Starts a layer that is drawn in logical pixels from a viewport's top left and is cut off at
    /// its edges, as one player's HUD is. Later calls draw on it.
    pub fn overlay(&mut self, viewport: Viewport) -> &mut Self {
        self.list.overlay(viewport);
        self.has_layer = true;
        self
    }
}

/// # Targets and effects
impl Frame<'_> {
    /// Has `draw` draw into a texture of so many pixels, which starts transparent. For the rest of
    /// this frame the texture can be drawn, or given to a material, as any other.
    pub fn render_to(
        &mut self,
        texture: Texture,
        width: u32,
        height: u32,
        draw: impl FnOnce(&mut Frame),
    ) {
        let Self { step, stats, alpha, time, is_top, .. } = *self;
        self.list.render_to(texture, width, height, |list| {
            draw(&mut Frame { list, step, stats, alpha, time, is_top, has_layer: false })
        });
    }

    /// Puts an [`Effect`] over all that has been drawn so far, by the states below too. Later calls
    /// draw over it, in logical pixels.
    pub fn effect(&mut self, effect: impl Into<Effect>) {
        self.effect_in(Viewport::FULL, effect);
    }

    /// The same within a viewport, such as one player's.
    pub fn effect_in(&mut self, viewport: Viewport, effect: impl Into<Effect>) {
        self.list.effect(viewport, effect);
        self.has_layer = false;
    }

    /// Lights the layer that is being drawn on with the lights on it. A scene has
    /// [`set_lighting`](crate::Objects::set_lighting) instead.
    pub fn light(&mut self, lighting: Lighting) {
        self.canvas();
        self.list.light(lighting);
    }

    /// What `draw` draws keeps off the pixel grid, and has all the window's pixels, as a menu wants.
    pub fn sharp(&mut self, draw: impl FnOnce(&mut Self)) {
        let was_sharp = self.list.set_sharp(true);
        self.has_layer = false;
        draw(self);
        self.list.set_sharp(was_sharp);
        self.has_layer = false;
    }
}

impl Paint for Frame<'_> {
    #[inline]
    fn canvas(&mut self) -> &mut Canvas {
        if !self.has_layer {
            self.overlay(Viewport::FULL);
        }
        self.list.canvas()
    }
}

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Frame")
            .field("tick", &self.tick())
            .field("alpha", &self.alpha)
            .finish_non_exhaustive()
    }
}
