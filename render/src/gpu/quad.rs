//! Everything on the screen is a quad. This encodes what the shader needs to place and fill one.

use glam::{Affine2, BVec2, Mat2, Vec2};

use super::atlas::{PageId, Slot};
use super::pipeline::Shader;
use crate::list::{RoundedBox, bounding_rect};
use crate::{Blend, Filter, Rect, Vertex};

/// One texel of the table: four words, each an integer or the bits of a float.
pub(super) type Cell = [u32; 4];

pub(super) fn cell(a: Vec2, b: Vec2) -> Cell {
    [a.x, a.y, b.x, b.y].map(f32::to_bits)
}

// The shader has the same numbers.
const NEAREST: u32 = 0;
const LINEAR: u32 = 1;
const SHARPENED: u32 = 2;
const ROUNDED_BOX: u32 = 3;
const POLYGON: u32 = 4;
const TRIANGLE: u32 = 5;
const PATH: u32 = 6;
const PLAIN: u32 = 8;
/// Added to a filter's kind.
const WRAPPED: u32 = 9;
/// Added to that for an x that does not wrap, and twice for a y.
const CLAMPED: u32 = 2;
const ADDITIVE: u32 = 8;
const IN_PIXELS: u32 = 16;
const MATERIAL_SHIFT: u32 = 5;

/// The part of a style's flags that a whole run shares.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Flags(pub u32);

impl Flags {
    #[inline]
    pub fn new(blend: Blend) -> Self {
        Self(if blend == Blend::Additive { ADDITIVE } else { 0 })
    }

    /// With the place of a material's cells.
    pub fn with_material(self, cells: usize) -> Self {
        Self(self.0 | (cells as u32) << MATERIAL_SHIFT)
    }
}

/// What fills a triangle.
#[derive(Clone, Copy)]
pub(super) struct Fill {
    /// The texels at which uv is (0, 0) and (1, 1).
    pub texels: Rect,
    pub filter: Filter,
    pub wraps: BVec2,
}

/// An edge fades over the pixel that it crosses.
const FRINGE: f32 = 0.5;

/// A style for quads, which is three cells, and more for a shape:
///
/// | Cell | Picture | Rounded box | Polygon |
/// |---|---|---|---|
/// | 0 | the two sides | the same | the same |
/// | 1 | first corner, flags, sharpening | first corner, flags | first corner, flags, edges |
/// | 2 | first and last texel | half size, radii | first and last corner |
/// | 3 | | outline widths | outline width |
/// | 4... | | | each edge's normal and distance |
///
/// A path is as a polygon, with each segment's ends. A triangle has two more cells for each corner.
pub(super) struct Quad {
    pub shader: Shader,
    pub page: Option<PageId>,
    sides: Mat2,
    /// From the instance's position.
    corner: Vec2,
    flags: u32,
    extra: u32,
    detail: Cell,
}

impl Quad {
    #[inline]
    fn new(area: Rect, place: Affine2, shader: Shader, flags: u32, detail: Cell) -> Self {
        let (axes, size) = (place.matrix2, area.size());
        let sides = Mat2::from_cols(axes.x_axis * size.x, axes.y_axis * size.y);
        let corner = place.transform_point2(area.min());
        Self { shader, page: None, sides, corner, flags, extra: 0, detail }
    }

    /// Sprites stay in world units until the shader has added the corners, so that tiles which
    /// share an edge in the world share it exactly on the screen.
    #[inline]
    pub fn picture(
        area: Rect,
        place: Affine2,
        slot: Slot,
        source: Rect,
        flip: [bool; 2],
        filter: Filter,
    ) -> Self {
        let (min, max) = (source.min() + slot.corner, source.max() + slot.corner);
        let texels = cell(Vec2::select(flip.into(), max, min), Vec2::select(flip.into(), min, max));
        let (shader, kind) = match filter {
            Filter::Nearest => (Shader::Nearest, NEAREST),
            Filter::Linear => (Shader::Linear, LINEAR),
        };
        Self { page: Some(slot.page), ..Self::new(area, place, shader, kind, texels) }
    }

    /// Narrows the soft edge of a glyph that is magnified this many times.
    pub fn sharpened(self, magnification: f32) -> Self {
        Self { shader: Shader::Shapes, flags: SHARPENED, extra: magnification.to_bits(), ..self }
    }

    pub fn in_pixels(self) -> Self {
        Self { flags: self.flags | IN_PIXELS, ..self }
    }

    #[inline]
    pub fn write(&self, flags: Flags, styles: &mut Vec<Cell>) {
        let flags = self.flags | flags.0;
        let [x, y] = self.corner.to_array().map(f32::to_bits);
        styles.extend([
            cell(self.sides.x_axis, self.sides.y_axis),
            [x, y, flags, self.extra],
            self.detail,
        ]);
    }

    /// Writes a rounded box's style. `linear` takes its units to pixels.
    #[inline]
    pub fn write_rounded_box(
        rounded_box: &RoundedBox,
        linear: Mat2,
        flags: Flags,
        styles: &mut Vec<Cell>,
    ) {
        let scale = Vec2::new(linear.x_axis.length(), linear.y_axis.length());
        let half = rounded_box.size * 0.5 * scale;
        let radii = rounded_box.radius.min(rounded_box.size.min_element() * 0.5).max(0.0) * scale;
        let axes = Affine2::from_cols(linear.x_axis / scale.x, linear.y_axis / scale.y, Vec2::ZERO);
        let area = Rect::from_corners(-half - FRINGE, half + FRINGE);
        Self::new(area, axes, Shader::Shapes, ROUNDED_BOX | IN_PIXELS, cell(half, radii))
            .write(flags, styles);
        styles.push(cell(
            rounded_box.outline.map_or(half, |width| (width * scale).min(half)),
            Vec2::ZERO,
        ));
    }

    /// Writes a convex polygon's style, given its corners and outline in pixels.
    pub fn write_polygon(
        corners: &[Vec2],
        outline: Option<f32>,
        flags: Flags,
        styles: &mut Vec<Cell>,
    ) {
        let area = bounding_rect(corners).grown(FRINGE);
        let ends = corners.iter().cycle().skip(1);
        // A corner that is given twice, such as the first one again to close the loop, adds no edge.
        let edges = corners.iter().zip(ends).filter(|(from, to)| from.distance(**to) > 1e-3);
        let turn: f32 =
            edges.clone().map(|(&from, &to)| (from - corners[0]).perp_dot(to - from)).sum();

        let span = cell(area.min(), area.max());
        let mut quad =
            Self::new(area, Affine2::IDENTITY, Shader::Polygons, POLYGON | IN_PIXELS, span);
        quad.extra = edges.clone().count() as u32;
        quad.write(flags, styles);
        let width = if turn == 0.0 { 0.0 } else { outline.unwrap_or(f32::INFINITY) };
        styles.push(cell(Vec2::splat(width.min(area.size().max_element())), Vec2::ZERO));
        styles.extend(edges.map(|(&from, &to)| {
            let outward = (from - to).perp().normalize() * turn.signum();
            cell(outward, Vec2::splat(outward.dot(from)))
        }));
    }

    /// Writes the style of a part of a path. `axes` takes its area and segments to pixels, and
    /// `widths` are its outline if it is filled and its stroke if it is not, or 0.
    pub fn write_path(
        area: Rect,
        axes: Mat2,
        segments: &[[Vec2; 2]],
        widths: Vec2,
        flags: Flags,
        styles: &mut Vec<Cell>,
    ) {
        let span = cell(area.min(), area.max());
        let quad =
            Self::new(area, Affine2::from_mat2(axes), Shader::Polygons, PATH | IN_PIXELS, span);
        Self { extra: segments.len() as u32, ..quad }.write(flags, styles);
        styles.push(cell(widths, Vec2::ZERO));
        styles.extend(segments.iter().map(|&[from, to]| cell(from, to)));
    }

    /// Writes a triangle's style. Its corners are in world units from the instance's position.
    pub fn write_triangle(
        corners: [Vertex; 3],
        fill: Option<Fill>,
        flags: Flags,
        styles: &mut Vec<Cell>,
    ) {
        let (kind, texels) =
            fill.map_or((PLAIN, Rect::default()), |Fill { texels, filter, wraps }| {
                let kind = if filter == Filter::Nearest { NEAREST } else { LINEAR };
                let wrapping = WRAPPED + CLAMPED * (!wraps).bitmask();
                (kind + if wraps.any() { wrapping } else { 0 }, texels)
            });
        styles.extend([[0; 4], [0, 0, TRIANGLE | flags.0, kind], cell(texels.min(), texels.max())]);
        for Vertex { position, uv, color } in corners {
            styles.extend([cell(position, uv), [u32::from_le_bytes(color.to_array()), 0, 0, 0]]);
        }
    }
}
