//! Plans a frame's passes. Layers on the pixel grid get small ones of their own.

use glam::{Affine2, Mat2, UVec2, Vec2};

use super::state::{DrawState, PlannedPass};
use super::{Batcher, NOT_LOADED, Run, Sources};
use crate::gpu::atlas::{Atlas, PageId, Slot};
use crate::gpu::device::Gpu;
use crate::gpu::pipeline::Shader;
use crate::gpu::quad::{Flags, Quad};
use crate::list::{Instance, Layer, Library, Pass, RoundedBox};
use crate::view::Grid;
use crate::{Assets, Color, DrawList, Filter, ItemKind, Rect, Screen};

/// A target's sides are multiples of this, so that one whose size wavers is not made anew.
const TARGET_STEP: u32 = 32;

impl Batcher {
    pub(in crate::gpu) fn build(
        &mut self,
        list: &DrawList,
        assets: &Assets,
        size: UVec2,
        atlas: &mut Atlas,
        gpu: &Gpu,
    ) {
        self.quads.clear();
        self.styles.clear();
        self.batches.clear();
        self.passes.clear();
        self.size = size;
        for (index, pass, is_last) in list.passes() {
            let sources =
                &mut Sources { library: Library { list, assets, pass: index }, atlas, gpu };
            self.add_grid_passes(pass, sources);
            let size = if is_last { size } else { target_size(pass.screen.physical_size(), gpu) };
            if pass.is_opaque && pass.clear != Color::BLACK {
                self.add_bars(pass.screen, size);
            }
            for (number, layer, joins_last) in shown_layers(sources.library) {
                let (screen, pixels) = (layer.screen, layer.view.viewport.pixels(layer.screen));
                match DrawState::whole(size)
                    .clipped(screen.content())
                    .and_then(|it| it.clipped(pixels))
                {
                    Some(state) if !layer.is_on_grid => self.add_layer(
                        layer,
                        DrawState { to_pixels: layer.view.to_pixels(screen), ..state },
                        sources,
                    ),
                    Some(state) if !joins_last => {
                        self.add_enlarged(layer, grid_target(list, number), state)
                    }
                    _ => {}
                }
            }
            self.end_pass((!is_last).then_some(index), size, pass.clear);
        }
    }

    fn end_pass(&mut self, target: Option<usize>, size: UVec2, clear: Color) {
        let batches = self.passes.last().map_or(0, |pass| pass.batches.end)..self.batches.len();
        self.passes.push(PlannedPass { target, size, clear, batches });
    }

    fn add_layer(&mut self, layer: &Layer, state: DrawState, sources: &mut Sources<'_>) {
        let (Library { list, assets, .. }, mut order) =
            (sources.library, std::mem::take(&mut self.order));
        self.set_state(state);
        self.is_on_grid = layer.is_on_grid;
        self.known.forget();
        list.resolve(layer, assets, &mut order, |run| match run {
            Ok(run) => self.add_run(run, sources),
            Err(missing) => self.warn(missing, NOT_LOADED),
        });
        self.order = order;
    }

    /// Draws each view that is on the grid at its own resolution, with the camera on a whole pixel.
    fn add_grid_passes(&mut self, pass: &Pass, sources: &mut Sources<'_>) {
        let list = sources.library.list;
        for (place, (number, layer, joins_last)) in
            shown_layers(sources.library).enumerate().filter(|(_, it)| it.1.is_on_grid)
        {
            let (span, (to_pixels, _)) = (grid_size(layer), grid_placement(layer));
            let size = target_size(span.as_uvec2(), sources.gpu);
            // The lowest has the clear colour under it, so that it can be lit and multiplied.
            let (mut target, mut clear) = (
                Some(grid_target(list, number)),
                if place == 0 { pass.clear } else { Color::TRANSPARENT },
            );
            if joins_last && let Some(last) = self.passes.pop() {
                (target, clear) = (last.target, last.clear);
            }
            if let Some(state) =
                DrawState::whole(size).clipped(Rect::from_corners(Vec2::ZERO, span))
            {
                self.add_layer(
                    layer,
                    DrawState { to_pixels, has_hard_edges: true, ..state },
                    sources,
                );
            }
            self.end_pass(target, size, clear);
        }
    }

    /// Draws a grid's picture, moved by the part of a pixel that its camera was denied.
    fn add_enlarged(&mut self, layer: &Layer, target: usize, state: DrawState) {
        let (scale, source) =
            (layer.screen.scale(), Rect::from_corners(Vec2::ZERO, grid_size(layer)));
        let position = layer.view.viewport.pixels(layer.screen).min()
            + (grid_placement(layer).1 * scale).round();
        let (place, slot) = (
            Affine2::from_scale(Vec2::splat(scale)),
            Slot { page: PageId::Target(target), corner: Vec2::ZERO },
        );
        let quad = Quad::picture(source, place, slot, source, [false; 2], Filter::Nearest);
        self.set_state(state);
        self.add_one(
            &Instance { position, color: Color::WHITE },
            quad.shader,
            quad.page,
            |_, styles| quad.write(Flags::default(), styles),
        );
    }

    /// Moves the quads from `start` on so that their corners are on whole pixels or, if they are
    /// turned, their origins.
    #[inline(never)]
    pub(super) fn snap(&mut self, start: usize, run: &Run<'_>) {
        let (axes, linear) = (self.state.to_pixels.matrix2, run.style.linear);
        let is_upright = (linear.x_axis.x * linear.x_axis.y).abs() < 1e-4;
        let corner = if is_upright { linear * run.bounds.min() } else { Vec2::ZERO };
        for quad in &mut self.quads[start..] {
            let position = Vec2::new(f32::from_bits(quad[0]), f32::from_bits(quad[1]));
            [quad[0], quad[1]] =
                (snapped(axes, position + corner) - corner).to_array().map(f32::to_bits);
        }
    }

    /// The bars are less to fill than what is between them, so it is they that are drawn.
    fn add_bars(&mut self, screen: Screen, size: UVec2) {
        self.set_state(DrawState::whole(size));
        let (inner, end) = (screen.content(), screen.physical_size().as_vec2());
        for [from, to] in [
            [Vec2::ZERO, end.with_x(inner.min().x)],
            [Vec2::ZERO, end.with_y(inner.min().y)],
            [Vec2::X * inner.max(), end],
            [Vec2::Y * inner.max(), end],
        ] {
            if from.cmplt(to).all() {
                let bar = RoundedBox {
                    kind: ItemKind::Rectangle,
                    size: to - from,
                    radius: 0.0,
                    outline: None,
                };
                let instance = Instance { position: from.midpoint(to), color: Color::BLACK };
                self.add_one(&instance, Shader::Shapes, None, |_, styles| {
                    Quad::write_rounded_box(&bar, Mat2::IDENTITY, Flags::default(), styles)
                });
            }
        }
    }
}

/// The nearest point that `axes` takes to a whole pixel.
pub(super) fn snapped(axes: Mat2, point: Vec2) -> Vec2 {
    axes.inverse() * (axes * point + 0.5).floor()
}

/// The layers of a pass that have something on them. Each has its number, and whether it shares
/// its place on the grid with the one before.
fn shown_layers<'a>(
    Library { list, pass, .. }: Library<'a, 'a>,
) -> impl Iterator<Item = (usize, &'a Layer, bool)> {
    let shown = list
        .layers()
        .iter()
        .enumerate()
        .filter(move |(_, it)| it.pass == pass && !list.is_blank(it));
    shown.scan(None, |last: &mut Option<&Layer>, (number, layer)| {
        let joins =
            last.replace(layer).is_some_and(|last| last.is_on_grid && last.view == layer.view);
        Some((number, layer, joins))
    })
}

fn target_size(pixels: UVec2, gpu: &Gpu) -> UVec2 {
    pixels.map(|side| side.clamp(1, gpu.max_size).next_multiple_of(TARGET_STEP).min(gpu.max_size))
}

fn grid_target(list: &DrawList, layer: usize) -> usize {
    list.passes().count() + layer
}

/// A pixel more than the view, for the one that is partly in at each side.
fn grid_size(layer: &Layer) -> Vec2 {
    layer.view.size(layer.screen).ceil() + 1.0
}

/// From the world to a grid's picture, and where that picture's top left is in the view.
fn grid_placement(layer: &Layer) -> (Affine2, Vec2) {
    let Affine2 { matrix2, mut translation } = layer.view.to_view(layer.screen);
    if layer.screen.grid() == Some(Grid::Stepping) {
        translation = (translation + 0.5).floor();
    }
    (Affine2 { matrix2, translation: translation.ceil() }, translation - translation.ceil())
}
