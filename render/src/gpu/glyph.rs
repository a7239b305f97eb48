//! Rasterises glyphs at the size that they have on the screen, so that text is sharp at any zoom.

use glam::{Affine2, Mat2, UVec2, Vec2};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use zeno::PathBuilder;

use super::atlas::{Atlas, LARGEST_SHARED};
use super::device::Gpu;
use super::quad::Quad;
use crate::text::{Face, Glyph};
use crate::{Filter, Rect};

/// Pixels to the em up to which upright text is drawn pixel for pixel.
const LARGEST_EXACT: f32 = 256.0;
/// Past this many pixels to the em, a glyph is magnified and its edges are sharpened.
const LARGEST: f32 = 512.0;

/// Names one picture of a glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    face: u64,
    id: u32,
    /// The bits of its pixels to the em.
    size: u32,
    /// Quarters of a pixel that the pen is right of a whole one.
    phase: u8,
}

/// How the glyphs of one text are drawn.
pub(super) struct GlyphPlacer {
    /// Ems to pixels.
    linear: Mat2,
    scale: f32,
    exact: bool,
    /// Sizes come in steps, so that a smooth zoom reuses most of its pictures.
    size: f32,
}

impl GlyphPlacer {
    pub fn new(linear: Mat2) -> Self {
        let scale = linear.x_axis.length().max(linear.y_axis.length());
        let upright = linear.abs_diff_eq(Mat2::from_diagonal(Vec2::splat(scale)), 0.01);
        let exact = upright && (1.0..=LARGEST_EXACT).contains(&scale);
        let size = if exact {
            let steps = if scale < 64.0 { 4.0 } else { 1.0 };
            (scale * steps).round() / steps
        } else {
            // Somewhat larger than it is shown, to make up for the softness of filtering.
            libm::exp2f((libm::log2f(scale) * 4.0 + 2.0).round() / 4.0).clamp(1.0, LARGEST)
        };
        Self { linear, scale, exact, size }
    }

    /// The quad for a glyph of a text whose top left is at the pixel `corner`, in pixels from
    /// `anchor`. `None` if it is outside `clip`, or must wait for room in the atlas.
    pub fn place(
        &self,
        (glyph, face): (&Glyph, &Face),
        [anchor, corner]: [Vec2; 2],
        clip: Rect,
        atlas: &mut Atlas,
        gpu: &Gpu,
    ) -> Option<Quad> {
        let mut pen = corner + self.linear * glyph.position;
        let covered = glyph.ink.transformed(Affine2::from_mat2_translation(self.linear, pen));
        if !covered.grown(2.0).overlaps(clip) {
            return None;
        }
        let size = self.size.min((LARGEST_SHARED - 8) as f32 / glyph.ink.size().max_element());
        let (mut linear, mut filter, mut phase) = (self.linear / size, Filter::Linear, 0.0);
        if self.exact && size == self.size {
            let quarters = (pen.x * 4.0).round() / 4.0;
            pen = Vec2::new(quarters.floor(), pen.y.round());
            (linear, filter, phase) = (Mat2::IDENTITY, Filter::Nearest, quarters - pen.x);
        }

        let shift = Vec2::new(phase, 0.0);
        let first = (glyph.ink.min() * size + shift).floor() - 1.0;
        let last = (glyph.ink.max() * size + shift).ceil() + 1.0;
        let pixels = (last - first).as_uvec2();
        let key = GlyphKey {
            face: face.serial,
            id: glyph.id,
            size: size.to_bits(),
            phase: (phase * 4.0) as u8,
        };
        let slot = atlas
            .glyph(gpu, key, pixels, || rasterise(face, glyph.id, size, shift - first, pixels))?;

        let place = Affine2::from_mat2_translation(linear, pen - anchor);
        let source = Rect::from_corners(Vec2::ZERO, last - first);
        let quad =
            Quad::picture(Rect::from_corners(first, last), place, slot, source, [false; 2], filter);
        Some(
            if filter == Filter::Linear && self.scale > size {
                quad.sharpened(self.scale / size)
            } else {
                quad
            }
            .in_pixels(),
        )
    }
}

/// Premultiplied white. A glyph whose outline is damaged comes out blank.
fn rasterise(face: &Face, id: u32, size: f32, pen: Vec2, pixels: UVec2) -> Vec<u8> {
    let mut outline: Vec<PathElement> = Vec::new();
    if let Some(glyph) = face.font.outline_glyphs().get(id.into())
        && glyph.draw(&DrawOptions::new(), DrawMemory::default(), &mut outline).is_err()
    {
        outline.clear();
    }
    let at = |x, y| {
        let point = pen + Vec2::new(x, y) * Vec2::new(size, -size) * face.unit();
        // The rasteriser walks every pixel that a path crosses, in the picture or not.
        point.clamp(Vec2::ZERO - 2048.0, pixels.as_vec2() + 2048.0).to_array()
    };
    let mut path: Vec<zeno::Command> = Vec::new();
    for element in outline {
        match element {
            PathElement::MoveTo { x, y } => path.move_to(at(x, y)),
            PathElement::LineTo { x, y } => path.line_to(at(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(at(cx0, cy0), at(x, y)),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                path.curve_to(at(cx0, cy0), at(cx1, cy1), at(x, y))
            }
            PathElement::Close => path.close(),
        };
    }
    let (coverage, _) = zeno::Mask::new(&path).size(pixels.x, pixels.y).render();
    coverage.into_iter().flat_map(|alpha| [alpha; 4]).collect()
}
