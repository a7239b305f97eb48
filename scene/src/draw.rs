use crate::step::data::never_set;
use crate::transform::blend;
use crate::world::store::{self, Pass};
use crate::world::table::{Table, When, flag};
use crate::world::views::SceneView;
use crate::world::{Address, World};
use crate::{Behaviour, Frame, Handle, Object, ObjectId, Transform};
use bluetick_clock::Tick;
use bluetick_render::{Assets, Canvas, Paint, Rect, View};
use glam::{Affine2, Mat2, Vec2};
use smallvec::SmallVec;
use std::ops::Range;

/// An object's canvas, and its read-only way to the rest of the game.
///
/// The calls of [`Paint`] draw in the object's own coordinates, at its interpolated transform.
/// Other objects' places are interpolated too, so a line between two of them never comes loose.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Rope {
///     tied_to: ObjectId,
/// }
///
/// impl Object for Rope {
///     fn draw(&self, canvas: &mut Draw) {
///         if let Some(end) = canvas.position_of(self.tied_to) {
///             canvas.line(Vec2::ZERO, canvas.to_local(end), 2.0, Color::WHITE);
///         }
///     }
/// }
/// ```
pub struct Draw<'a> {
    canvas: &'a mut Canvas,
    pass: &'a Pass<'a>,
    at: Address,
}

impl<'a> Draw<'a> {
    /// This object's id.
    pub fn id(&self) -> ObjectId {
        self.pass.world.id(self.at)
    }

    /// Where in the world this object is being drawn.
    pub fn transform(&self) -> Transform {
        snapped(place_at(self.pass.world, self.at, self.pass.alpha), self.pass.grid)
    }

    /// A point of the world in this object's coordinates.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        self.transform().to_local(point)
    }

    /// Draws what follows in world coordinates.
    pub fn in_world(&mut self) -> &mut Self {
        self.canvas.set_transform(Affine2::IDENTITY);
        self
    }

    /// Draws what follows at the object's position but neither turned nor scaled, as a health bar
    /// is.
    pub fn upright(&mut self) -> &mut Self {
        self.canvas.set_translation(self.transform().position);
        self
    }

    /// Where in the world another object is being drawn.
    pub fn transform_of(&self, object: impl Into<ObjectId>) -> Option<Transform> {
        place_of(self.pass, object.into())
    }

    /// The position of [`transform_of`](Self::transform_of).
    pub fn position_of(&self, object: impl Into<ObjectId>) -> Option<Vec2> {
        self.transform_of(object).map(|transform| transform.position)
    }

    /// Another object's struct.
    pub fn get<T: Object>(&self, object: impl Into<Handle<T>>) -> Option<&'a T> {
        store::get(self.pass.world, &(), self.pass.world.slots.find(object.into().id())?)
    }

    /// The objects of a type, in the order that they were added.
    pub fn iter<T: Object>(&self) -> impl Iterator<Item = (Handle<T>, &'a T)> + use<'a, T> {
        store::iter(self.pass.world, &())
    }

    /// The `B` that was last attached to an object.
    pub fn behaviour<B: Behaviour>(&self, object: impl Into<ObjectId>) -> Option<&'a B> {
        self.pass.world.behaviours.get(object.into())
    }

    /// The game-wide value of this type, if one has been set.
    pub fn try_data<T: 'static>(&self) -> Option<&'a T> {
        self.pass.data.get()
    }

    /// The game-wide value of this type.
    ///
    /// # Panics
    /// If none has been set.
    #[track_caller]
    pub fn data<T: 'static>(&self) -> &'a T {
        let Some(value) = self.try_data() else { never_set::<T>() };
        value
    }

    /// The textures and fonts, to get sizes and measure text.
    pub fn assets(&self) -> &'a Assets {
        self.pass.assets
    }

    /// How far between its last two ticks the scene is drawn, for fields of your own that move.
    #[inline]
    pub fn alpha(&self) -> f32 {
        self.pass.alpha
    }

    /// The last step that ran.
    pub fn tick(&self) -> Tick {
        self.pass.tick
    }

    /// The game's time in seconds at this frame. It moves smoothly, for effects that only look.
    pub fn time(&self) -> f64 {
        self.pass.time
    }

    /// Which of the scene's views this is for, counted from 0.
    pub fn view_index(&self) -> usize {
        self.pass.view
    }

    /// The part of the world that the view shows.
    pub fn visible_area(&self) -> Rect {
        self.canvas.visible_area()
    }
}

impl Paint for Draw<'_> {
    #[inline]
    fn canvas(&mut self) -> &mut Canvas {
        self.canvas
    }
}

pub(crate) fn draw_world(world: &World, frame: &mut Frame, alpha: f32) {
    let (is_on_grid, first_layer) = (frame.list.is_on_pixel_grid(), frame.list.layer_count());
    let mut views: SmallVec<[View; 8]> =
        world.views.list.iter().map(|view| drawn_view(world, view, alpha, is_on_grid)).collect();
    frame.step.probe.move_cameras(&mut views);
    crate::probe::report(world, &views, frame);
    let (step, tick, time) = (frame.step, frame.tick(), frame.time());
    let (assets, data) = (&step.assets, &step.state.data);
    let pass = |view: usize| {
        let grid = is_on_grid.then(|| views[view].camera.zoom());
        Pass { world, assets, data, tick, time, alpha, view, grid }
    };

    // The tables' rows are numbered end to end, so that a slice of them may span several.
    let count = world.tables.iter().map(|table| table.rows.settled).sum();
    frame.list.record(&views, count, |canvas, view, slice| {
        let (pass, mut first) = (pass(view), 0);
        for (index, table) in world.tables.iter().enumerate() {
            let row_of = |item: usize| item.saturating_sub(first).min(table.rows.settled);
            let rows = row_of(slice.start)..row_of(slice.end);
            if !rows.is_empty() {
                (table.vtable.draw)(&pass, canvas, index, rows);
            }
            first += table.rows.settled;
        }
        if let Some(draw_particles) = world.emitters.draw.filter(|_| slice.end == count) {
            draw_particles(&pass, canvas);
        }
    });
    if let Some((lighting, light_layer)) = world.lighting {
        (0..views.len())
            .for_each(|view| light_layer(lighting, &pass(view), frame.list, first_layer + view));
    }
    frame.has_layer = false;
}

/// A world that is about to emit, which is given the code that draws particles.
pub(crate) fn with_particles(world: &mut World) -> &mut World {
    world.emitters.draw = Some(|pass, canvas| {
        pass.world.emitters.record(canvas, pass.alpha, |id| place_of(pass, id))
    });
    world
}

pub(crate) fn drawn_view(
    world: &World,
    scene_view: &SceneView,
    alpha: f32,
    is_on_grid: bool,
) -> View {
    let mut view = scene_view.drawn(alpha);
    if let Some((id, axes)) = scene_view.subject.filter(|_| is_on_grid)
        && let Some(at) = world.slots.find(id)
    {
        let exact = place_at(world, at, alpha).position;
        view.camera.move_by(Vec2::select(
            axes,
            on_grid(exact, view.camera.zoom()) - exact,
            Vec2::ZERO,
        ));
    }
    view
}

/// Where any object is drawn.
pub(crate) fn place_of(pass: &Pass, object: ObjectId) -> Option<Transform> {
    Some(snapped(place_at(pass.world, pass.world.slots.find(object)?, pass.alpha), pass.grid))
}

fn place_at(world: &World, at: Address, alpha: f32) -> Transform {
    let table = &world.tables[at.table];
    let place = if at.row >= table.rows.settled {
        world.transform(at)
    } else {
        drawn(table, at.row, alpha)
    };
    Transform { position: place.position + world.correction(at, alpha), ..place }
}

fn snapped(place: Transform, grid: Option<f32>) -> Transform {
    Transform {
        position: grid.map_or(place.position, |zoom| on_grid(place.position, zoom)),
        ..place
    }
}

/// Cold, so that the loop over objects keeps its registers in a game with no grid.
#[cold]
#[inline(never)]
fn on_grid(position: Vec2, zoom: f32) -> Vec2 {
    (position * zoom + 0.5).floor() / zoom
}

#[inline]
pub(crate) fn draw_rows<T: Object>(
    pass: &Pass,
    canvas: &mut Canvas,
    index: usize,
    rows: Range<usize>,
) {
    let table = &pass.world.tables[index];
    let (visible, alpha, shaped) = (canvas.visible_area(), pass.alpha, table.is_shaped());
    let is_adjusted = pass.grid.is_some() || !pass.world.corrections.offsets.is_empty();
    let objects = &store::objects::<T>(table)[rows.clone()];
    let positions = &table.position.current.values()[rows.clone()];
    // Plain slices, since the columns' own accessors would read the table again after each hook.
    let (flags, depths) = (table.flags.values(), table.depth.values());
    let (settled, previous) = table.position.saved_rows();

    for (row, (object, now)) in rows.zip(objects.iter().zip(positions)) {
        let hidden = flags.get(row).is_some_and(|flags| flags & flag::HIDDEN != 0);
        let Some(object) = object.as_ref().filter(|_| !hidden) else { continue };
        let linear = if shaped { drawn_linear(table, row, alpha) } else { Mat2::IDENTITY };
        let to = settled.get(row).unwrap_or(now);
        let position = blend(*previous.get(row).unwrap_or(to), *to, alpha);
        let position = if is_adjusted {
            adjusted(pass, Address { table: index, row }, position)
        } else {
            position
        };
        let place = Affine2::from_mat2_translation(linear, position);
        if object.extent().is_none_or(|extent| extent.transformed(place).overlaps(visible)) {
            canvas.set_transform(place);
            canvas.set_depth(depths.get(row).copied().unwrap_or_default());
            object.draw(&mut Draw { canvas, pass, at: Address { table: index, row } });
        }
    }
}

#[cold]
#[inline(never)]
fn adjusted(pass: &Pass, at: Address, position: Vec2) -> Vec2 {
    let position = position + pass.world.correction(at, pass.alpha);
    pass.grid.map_or(position, |zoom| on_grid(position, zoom))
}

/// A row's turn and scale. Out of line, it is compiled once for all types.
#[inline(never)]
fn drawn_linear(table: &Table, row: usize, alpha: f32) -> Mat2 {
    let Transform { rotation, scale, .. } = drawn(table, row, alpha);
    Mat2::from_scale_angle(scale, rotation)
}

#[inline]
fn drawn(table: &Table, row: usize, alpha: f32) -> Transform {
    table.transform(row, When::Previous).blend(&table.transform(row, When::Settled), alpha)
}

impl std::fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Draw").field("id", &self.id()).finish_non_exhaustive()
    }
}
