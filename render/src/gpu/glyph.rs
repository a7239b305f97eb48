//! Rasterises glyphs at the size that they have on the screen, so that text is sharp at any zoom.

use glam::{Affine2, Mat2, UVec2, Vec2};
use read_fonts::model::glyph::outline::PathElement;
use zeno::PathBuilder;

use super::atlas::{Atlas, LARGEST_SHARED};
use super::device::Gpu;
use super::quad::Quad;
use crate::text::{Face, Glyph, Outlines};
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
    /// The width of its outline, in eighths of a pixel.
    border: u16,
}

/// How the glyphs of one text are drawn.
pub(super) struct GlyphPlacer {
    /// Ems to pixels.
    linear: Mat2,
    scale: f32,
    exact: bool,
    /// Sizes come in steps, so that a smooth zoom reuses most of its pictures.
    size: f32,
    /// The places within a pixel that a pen can have.
    phases: f32,
    /// The width of the outline that each glyph is grown by, in ems.
    pub border: f32,
}

impl GlyphPlacer {
    pub fn new(linear: Mat2, is_on_grid: bool) -> Self {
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
        Self { linear, scale, exact, size, phases: if is_on_grid { 1.0 } else { 4.0 }, border: 0.0 }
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
        let (outlines, ink) = (face.outlines()?, glyph.ink.grown(self.border));
        let covered = ink.transformed(Affine2::from_mat2_translation(self.linear, pen));
        if !covered.grown(2.0).overlaps(clip) {
            return None;
        }
        let size = self.size.min((LARGEST_SHARED - 8) as f32 / ink.size().max_element());
        let (mut linear, mut filter, mut phase) = (self.linear / size, Filter::Linear, 0.0);
        if self.exact && size == self.size {
            let quarters = (pen.x * self.phases).round() / self.phases;
            pen = Vec2::new(quarters.floor(), pen.y.round());
            (linear, filter, phase) = (Mat2::IDENTITY, Filter::Nearest, quarters - pen.x);
        }

        let shift = Vec2::new(phase, 0.0);
        let border = (self.border * size * 8.0).round() / 8.0;
        let first = (glyph.ink.min() * size + shift - border).floor() - 1.0;
        let last = (glyph.ink.max() * size + shift + border).ceil() + 1.0;
        let pixels = (last - first).as_uvec2();
        let key = GlyphKey {
            face: face.serial,
            id: glyph.id,
            size: size.to_bits(),
            phase: (phase * 4.0) as u8,
            border: (border * 8.0) as u16,
        };
        let slot = atlas.glyph(gpu, key, pixels, || {
            rasterise(outlines, glyph.id, size, border, shift - first, pixels)
        })?;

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
fn rasterise(
    face: &Outlines,
    id: u32,
    size: f32,
    border: f32,
    pen: Vec2,
    pixels: UVec2,
) -> Vec<u8> {
    let at = |x, y| {
        let point = pen + Vec2::new(x, y) * Vec2::new(size, -size) * face.unit();
        // The rasteriser walks every pixel that a path crosses, in the picture or not.
        point.clamp(Vec2::ZERO - 2048.0, pixels.as_vec2() + 2048.0).to_array()
    };
    let mut path: Vec<zeno::Command> = Vec::new();
    for element in face.path(id) {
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
    let render = |style: zeno::Style<'_>| {
        zeno::Mask::new(&path).style(style).size(pixels.x, pixels.y).render().0
    };
    let mut coverage = render(zeno::Fill::NonZero.into());
    if border > 0.0 {
        let stroke = render(zeno::Stroke::new(2.0 * border).join(zeno::Join::Round).into());
        coverage
            .iter_mut()
            .zip(stroke)
            .for_each(|(inner, outer)| *inner = inner.saturating_add(outer));
    }
    coverage.into_iter().flat_map(|alpha| [alpha; 4]).collect()
}
