//! Turns a draw list into quads, and groups them into as few draws as their order allows.

mod sprite_sets;

use std::ops::Range;

use foldhash::HashSet;
use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};

use super::atlas::{Atlas, PageId};
use super::device::Gpu;
use super::glyph::GlyphPlacer;
use super::pipeline::Shader;
use super::quad::{Cell, Quad, cell};
use crate::list::{Geometry, Instance, Missing, Resolved, RoundedBox, SortKey};
use crate::{Assets, Blend, Color, DrawList, ItemKind, Rect, Screen};

/// This many quads in a row are worth a draw of their own, if it gives them a cheaper shader.
const LARGE_BATCH: usize = 2048;

/// The pixels that a layer is drawn on, and how it maps to them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PixelViewport {
    to_pixels: Affine2,
    /// The top left corner and the size.
    pub scissor: [UVec2; 2],
}

/// One draw.
pub(super) struct Batch {
    pub viewport: PixelViewport,
    pub shader: Shader,
    /// Shapes read no page, so they join any batch.
    pub page: Option<PageId>,
    pub quads: Range<usize>,
    /// How many of the latest quads could do with a cheaper shader.
    cheaper_quads: usize,
}

impl Batch {
    pub fn uniforms(&self, frame: &Batcher) -> [Cell; 3] {
        let Affine2 { matrix2, translation } = self.viewport.to_pixels;
        let [first, end] =
            [self.quads.start, self.quads.end].map(|at| (frame.styles.len() + at) as u32);
        [
            cell(matrix2.x_axis, matrix2.y_axis),
            cell(translation, 2.0 / frame.size.as_vec2()),
            [first, end, 0, 0],
        ]
    }
}

#[derive(Default)]
pub(super) struct Batcher {
    /// Each is a position, a colour, and where its style starts.
    pub quads: Vec<Cell>,
    pub styles: Vec<Cell>,
    pub batches: Vec<Batch>,
    pub size: UVec2,
    /// The cells that the device's table can hold.
    capacity: usize,
    viewport: PixelViewport,
    order: Vec<SortKey>,
    corners: Vec<Vec2>,
    warned: HashSet<Missing>,
    overflowed: bool,
    known: sprite_sets::KnownSprites,
}

impl Batcher {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub fn build(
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
        self.known.forget();
        self.size = size;
        let (screen, mut order) = (list.screen(), std::mem::take(&mut self.order));
        if list.clear_color() != Color::BLACK {
            self.add_bars(screen);
        }
        let end = screen.content().max().min(size.as_vec2());
        for layer in list.layers() {
            let pixels = layer.view.viewport.pixels(screen);
            let (first, last) = (pixels.min().max(screen.content().min()), pixels.max().min(end));
            if !first.cmplt(last).all() {
                continue;
            }
            let scissor = [first.as_uvec2(), (last - first).as_uvec2()];
            self.viewport = PixelViewport { to_pixels: layer.view.to_pixels(screen), scissor };
            list.resolve(layer, assets, &mut order, |run| match run {
                Ok(run) => self.add_run(run, assets, atlas, gpu),
                Err(missing) => self.warn(missing, "is not loaded"),
            });
        }
        self.order = order;
    }

    /// The bars are less to fill than what is between them, so it is they that are drawn.
    fn add_bars(&mut self, screen: Screen) {
        self.viewport =
            PixelViewport { to_pixels: Affine2::IDENTITY, scissor: [UVec2::ZERO, self.size] };
        let (inner, end) = (screen.content(), screen.physical_size().as_vec2());
        for [from, to] in [
            [Vec2::ZERO, end.with_x(inner.min().x)],
            [Vec2::ZERO, end.with_y(inner.min().y)],
            [Vec2::X * inner.max(), end],
            [Vec2::Y * inner.max(), end],
        ] {
            if from.cmplt(to).all() {
                let start = self.quads.len();
                self.quads.push(
                    self.quad(&Instance { position: from.midpoint(to), color: Color::BLACK }),
                );
                let rounded_box = RoundedBox {
                    kind: ItemKind::Rectangle,
                    size: to - from,
                    radius: 0.0,
                    outline: None,
                };
                Quad::write_rounded_box(
                    &rounded_box,
                    Mat2::IDENTITY,
                    Blend::Normal,
                    &mut self.styles,
                );
                self.join(start, Shader::Shapes, None);
            }
        }
    }

    #[inline]
    fn add_run(
        &mut self,
        run: &Resolved<'_, '_, '_>,
        assets: &Assets,
        atlas: &mut Atlas,
        gpu: &Gpu,
    ) {
        let (start, blend) = (self.quads.len(), run.style.blend);
        let to_pixels = self.viewport.to_pixels.matrix2 * run.style.linear;
        match *run.geometry {
            Geometry::Sprite { region, picture, .. }
                if picture.image.size().max_element() > gpu.max_size =>
            {
                self.warn(Missing::Texture(region.texture), "is too large for this device");
            }
            Geometry::Text { .. } => self.add_text(run, to_pixels, atlas, gpu),
            Geometry::Batch { set, sprites } => self.add_set(run, set, sprites, assets, atlas, gpu),
            _ if !self.add_instances(run) => {}
            Geometry::Sprite { region, picture, source } => {
                let Some(slot) = atlas.picture(gpu, picture) else {
                    return self.quads.truncate(start);
                };
                let filter = region.filter.unwrap_or(assets.default_filter());
                let place = Affine2::from_mat2(run.style.linear);
                let quad = Quad::picture(run.bounds, place, slot, source, region.flip, filter);
                quad.write(blend, &mut self.styles);
                self.join(start, quad.shader, quad.page);
            }
            Geometry::RoundedBox(rounded_box) => {
                Quad::write_rounded_box(rounded_box, to_pixels, blend, &mut self.styles);
                self.join(start, Shader::Shapes, None);
            }
            Geometry::Polygon { corners, outline } => {
                self.corners.clear();
                self.corners.extend(corners.iter().map(|&corner| to_pixels * corner));
                let outline = outline.map(|width| width * to_pixels.determinant().abs().sqrt());
                Quad::write_polygon(&self.corners, outline, blend, &mut self.styles);
                self.join(start, Shader::Polygons, None);
            }
        }
    }

    /// Adds a quad for each visible instance, with the style written next. Says if there was any.
    #[inline]
    fn add_instances(&mut self, run: &Resolved<'_, '_, '_>) -> bool {
        let (start, style, cull_rect) = (self.quads.len(), self.styles.len() as u32, run.cull_rect);
        if let [instance] = run.instances {
            self.quads.extend(cull_rect.contains(instance.position).then(|| quad(instance, style)));
            return self.quads.len() > start;
        }
        // Most of a long run is all in view, and a loop without a branch copies it much faster.
        let sides = Vec4::from((cull_rect.min(), -cull_rect.max()));
        for instances in run.instances.chunks(256) {
            let (before, mut all_seen) = (self.quads.len(), Vec4::ZERO.is_finite_mask());
            self.quads.extend(instances.iter().map(|instance| {
                // All four sides in one comparison, which a NaN fails.
                let point = instance.position;
                all_seen &= Vec4::from((point, -point)).cmpgt(sides);
                quad(instance, style)
            }));
            if !all_seen.all() {
                self.quads.truncate(before);
                let seen =
                    instances.iter().filter(|instance| cull_rect.contains(instance.position));
                self.quads.extend(seen.map(|instance| quad(instance, style)));
            }
        }
        self.quads.len() > start
    }

    fn add_text(
        &mut self,
        run: &Resolved<'_, '_, '_>,
        to_pixels: Mat2,
        atlas: &mut Atlas,
        gpu: &Gpu,
    ) {
        let Geometry::Text { ref layout, size, corner, .. } = *run.geometry else { return };
        let placer = GlyphPlacer::new(to_pixels * size);
        let [first, span] = self.viewport.scissor;
        let clip = Rect::from_corners(first.as_vec2(), (first + span).as_vec2());
        for instance in
            run.instances.iter().filter(|instance| run.cull_rect.contains(instance.position))
        {
            let anchor = self.viewport.to_pixels.transform_point2(instance.position);
            let points = [anchor, anchor + to_pixels * corner];
            for glyph in &layout.glyphs {
                let face = &layout.faces[usize::from(glyph.face)];
                if let Some(quad) = placer.place((glyph, face), points, clip, atlas, gpu) {
                    self.quads.push(self.quad(instance));
                    quad.write(run.style.blend, &mut self.styles);
                    self.join(self.quads.len() - 1, quad.shader, quad.page);
                }
            }
        }
    }

    fn quad(&self, instance: &Instance) -> Cell {
        quad(instance, self.styles.len() as u32)
    }

    /// Puts the quads from `start` on in the last batch if they can share its draw, or in a new one.
    #[inline]
    fn join(&mut self, start: usize, shader: Shader, page: Option<PageId>) {
        if self.styles.len() + self.quads.len() > self.capacity {
            return self.overflow(start);
        }
        let quads = start..self.quads.len();
        if let Some(last) = self.batches.last_mut()
            && last.viewport == self.viewport
            && last.page.or(page) == page.or(last.page)
        {
            last.cheaper_quads =
                if shader < last.shader { last.cheaper_quads + quads.len() } else { 0 };
            let would_slow_large_batch = shader > last.shader && last.quads.len() >= LARGE_BATCH;
            if last.cheaper_quads < LARGE_BATCH && !would_slow_large_batch {
                last.quads.end = quads.end;
                last.shader = last.shader.max(shader);
                last.page = last.page.or(page);
                return;
            }
        }
        self.batches.push(Batch { viewport: self.viewport, shader, page, quads, cheaper_quads: 0 });
    }

    #[cold]
    fn overflow(&mut self, start: usize) {
        self.styles.truncate(self.quads[start][3] as usize);
        self.quads.truncate(start);
        self.report_overflow();
    }

    fn report_overflow(&mut self) {
        self.known.forget();
        if !std::mem::replace(&mut self.overflowed, true) {
            log::warn!("a frame has more in view than this device can draw; the rest is left out");
        }
    }

    #[cold]
    fn warn(&mut self, asset: Missing, problem: &str) {
        if self.warned.insert(asset) {
            log::warn!("{asset} {problem}, so it draws nothing");
        }
    }
}

#[inline]
fn quad(instance: &Instance, style: u32) -> Cell {
    let Instance { position, color } = instance;
    [position.x.to_bits(), position.y.to_bits(), u32::from_le_bytes(color.to_array()), style]
}
