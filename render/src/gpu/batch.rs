//! Turns a draw list into quads, and groups them into as few draws as their order allows.

use std::ops::Range;

use foldhash::HashSet;
use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};

use super::atlas::{Atlas, PageId};
use super::device::Gpu;
use super::glyph::Pen;
use super::pipeline::Shader;
use super::quad::{Cell, Quad, cell};
use crate::list::{Figure, Mark, Missing, Rank, Resolved, Slab};
use crate::{Assets, Blend, Color, DrawList, ItemKind, Rect, Screen};

/// This many quads in a row are worth a draw of their own, if it gives them a cheaper shader.
const CROWD: usize = 2048;

/// The pixels that a layer is drawn on, and how it maps to them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Window {
    to_pixels: Affine2,
    /// The top left corner and the size.
    pub scissor: [UVec2; 2],
}

/// One draw.
pub(super) struct Batch {
    pub window: Window,
    pub shader: Shader,
    /// Shapes read no page, so they join any batch.
    pub page: Option<PageId>,
    pub quads: Range<usize>,
    /// How many of the latest quads could do with a cheaper shader.
    overserved: usize,
}

impl Batch {
    pub fn uniforms(&self, frame: &Batcher) -> [Cell; 3] {
        let Affine2 { matrix2, translation } = self.window.to_pixels;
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
    window: Window,
    order: Vec<Rank>,
    corners: Vec<Vec2>,
    warned: HashSet<Missing>,
    overflowed: bool,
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
            self.window = Window { to_pixels: layer.view.to_pixels(screen), scissor };
            list.resolve(layer, assets, &mut order, |run| match run {
                Ok(run) => self.add_run(run, assets, atlas, gpu),
                Err(missing) => self.warn(missing, "is not loaded"),
            });
        }
        self.order = order;
    }

    /// The bars are less to fill than what is between them, so it is they that are drawn.
    fn add_bars(&mut self, screen: Screen) {
        self.window = Window { to_pixels: Affine2::IDENTITY, scissor: [UVec2::ZERO, self.size] };
        let (inner, end) = (screen.content(), screen.physical_size().as_vec2());
        for [from, to] in [
            [Vec2::ZERO, end.with_x(inner.min().x)],
            [Vec2::ZERO, end.with_y(inner.min().y)],
            [Vec2::X * inner.max(), end],
            [Vec2::Y * inner.max(), end],
        ] {
            if from.cmplt(to).all() {
                let start = self.quads.len();
                self.quads
                    .push(self.quad(&Mark { position: from.midpoint(to), color: Color::BLACK }));
                let slab =
                    Slab { kind: ItemKind::Rectangle, size: to - from, radius: 0.0, outline: None };
                Quad::write_slab(&slab, Mat2::IDENTITY, Blend::Normal, &mut self.styles);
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
        let to_pixels = self.window.to_pixels.matrix2 * run.style.linear;
        match *run.figure {
            Figure::Sprite { cutout, picture, .. }
                if picture.image.size().max_element() > gpu.max_size =>
            {
                self.warn(Missing::Texture(cutout.texture), "is too large for this device");
            }
            Figure::Text { .. } => self.add_text(run, to_pixels, atlas, gpu),
            _ if !self.add_marks(run) => {}
            Figure::Sprite { cutout, picture, source } => {
                let Some(slot) = atlas.picture(gpu, picture) else {
                    return self.quads.truncate(start);
                };
                let filter = cutout.filter.unwrap_or(assets.default_filter());
                let place = Affine2::from_mat2(run.style.linear);
                let quad = Quad::picture(run.bounds, place, slot, source, cutout.flip, filter);
                quad.write(blend, &mut self.styles);
                self.join(start, quad.shader, quad.page);
            }
            Figure::Slab(slab) => {
                Quad::write_slab(slab, to_pixels, blend, &mut self.styles);
                self.join(start, Shader::Shapes, None);
            }
            Figure::Polygon { corners, outline } => {
                self.corners.clear();
                self.corners.extend(corners.iter().map(|&corner| to_pixels * corner));
                let outline = outline.map(|width| width * to_pixels.determinant().abs().sqrt());
                Quad::write_polygon(&self.corners, outline, blend, &mut self.styles);
                self.join(start, Shader::Polygons, None);
            }
        }
    }

    /// Adds a quad for each mark in view, with the style that is written next. Says if there was any.
    #[inline]
    fn add_marks(&mut self, run: &Resolved<'_, '_, '_>) -> bool {
        let (start, style, keep) = (self.quads.len(), self.styles.len() as u32, run.keep);
        if let [mark] = run.marks {
            self.quads.extend(keep.contains(mark.position).then(|| quad(mark, style)));
            return self.quads.len() > start;
        }
        // Most of a crowd is all in view, and a loop without a branch copies it much faster.
        let sides = Vec4::from((keep.min(), -keep.max()));
        for marks in run.marks.chunks(256) {
            let (before, mut all_seen) = (self.quads.len(), Vec4::ZERO.is_finite_mask());
            self.quads.extend(marks.iter().map(|mark| {
                // All four sides in one comparison, which a NaN fails.
                let point = mark.position;
                all_seen &= Vec4::from((point, -point)).cmpgt(sides);
                quad(mark, style)
            }));
            if !all_seen.all() {
                self.quads.truncate(before);
                let seen = marks.iter().filter(|mark| keep.contains(mark.position));
                self.quads.extend(seen.map(|mark| quad(mark, style)));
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
        let Figure::Text { ref layout, size, corner, .. } = *run.figure else { return };
        let pen = Pen::new(to_pixels * size);
        let [first, span] = self.window.scissor;
        let clip = Rect::from_corners(first.as_vec2(), (first + span).as_vec2());
        for mark in run.marks.iter().filter(|mark| run.keep.contains(mark.position)) {
            let anchor = self.window.to_pixels.transform_point2(mark.position);
            let points = [anchor, anchor + to_pixels * corner];
            for glyph in &layout.glyphs {
                let face = &layout.faces[usize::from(glyph.face)];
                if let Some(quad) = pen.place((glyph, face), points, clip, atlas, gpu) {
                    self.quads.push(self.quad(mark));
                    quad.write(run.style.blend, &mut self.styles);
                    self.join(self.quads.len() - 1, quad.shader, quad.page);
                }
            }
        }
    }

    fn quad(&self, mark: &Mark) -> Cell {
        quad(mark, self.styles.len() as u32)
    }

    /// Puts the quads from `start` on in the last batch if they can share its draw, or in a new one.
    #[inline]
    fn join(&mut self, start: usize, shader: Shader, page: Option<PageId>) {
        if self.styles.len() + self.quads.len() > self.capacity {
            return self.overflow(start);
        }
        let quads = start..self.quads.len();
        if let Some(last) = self.batches.last_mut()
            && last.window == self.window
            && last.page.or(page) == page.or(last.page)
        {
            last.overserved = if shader < last.shader { last.overserved + quads.len() } else { 0 };
            let would_slow_a_crowd = shader > last.shader && last.quads.len() >= CROWD;
            if last.overserved < CROWD && !would_slow_a_crowd {
                last.quads.end = quads.end;
                last.shader = last.shader.max(shader);
                last.page = last.page.or(page);
                return;
            }
        }
        self.batches.push(Batch { window: self.window, shader, page, quads, overserved: 0 });
    }

    #[cold]
    fn overflow(&mut self, start: usize) {
        self.styles.truncate(self.quads[start][3] as usize);
        self.quads.truncate(start);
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
fn quad(mark: &Mark, style: u32) -> Cell {
    let Mark { position, color } = mark;
    [position.x.to_bits(), position.y.to_bits(), u32::from_le_bytes(color.to_array()), style]
}
