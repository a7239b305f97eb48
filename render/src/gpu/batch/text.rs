//! Quads for a text: its shadow, its outline, and then its glyphs and icons.

use glam::{Affine2, Mat2, Vec2};

use super::passes::snapped;
use super::{Batcher, NOT_LOADED, Run, Sources};
use crate::gpu::glyph::GlyphPlacer;
use crate::gpu::quad::Quad;
use crate::list::{Decoration, Geometry, Instance, crop};
use crate::text::{BitmapFont, Glyph, Glyphs, Layout};
use crate::{Color, Filter, Rect, Sprite};

/// One drawing of all of a text's glyphs.
#[derive(Clone, Copy)]
struct Coat {
    /// In the text's units.
    offset: Vec2,
    border: f32,
    /// With none, the glyphs have their own colours and the icons are drawn.
    color: Option<Color>,
}

/// A text on the screen, in pixels.
struct Placed<'a> {
    layout: &'a Layout,
    decoration: Option<&'a Decoration>,
    anchor: Vec2,
    /// Its top left.
    corner: Vec2,
    /// From its own units.
    axes: Mat2,
    size: f32,
}

impl Batcher {
    pub(super) fn add_text(&mut self, run: &Run<'_>, sources: &mut Sources<'_>) {
        let Geometry::Text { ref layout, size, corner, decoration, .. } = *run.geometry else {
            return;
        };
        let (axes, anchor) = (
            self.state.to_pixels.matrix2 * run.style.linear,
            self.state.to_pixels.transform_point2(run.instances[0].position),
        );
        let corner = anchor + axes * corner;
        let corner = if self.is_on_grid { snapped(Mat2::IDENTITY, corner) } else { corner };
        let text = Placed { layout, decoration, anchor, corner, axes, size };

        let (outline, shadow) =
            (decoration.and_then(|it| it.outline), decoration.and_then(|it| it.shadow));
        let border = outline.map_or(0.0, |(width, _)| width);
        for (offset, color) in
            shadow.into_iter().chain(outline.map(|(_, color)| (Vec2::ZERO, color)))
        {
            // Pixels cannot be stroked, so their outline is a copy on each side and at each corner.
            if border > 0.0 && (self.is_on_grid || layout.faces[0].outlines().is_none()) {
                for side in (0..9_u8)
                    .filter(|&it| it != 4)
                    .map(|it| Vec2::new(f32::from(it % 3), f32::from(it / 3)) - 1.0)
                {
                    self.add_coat(
                        run,
                        &text,
                        Coat { offset: offset + side * border, border: 0.0, color: Some(color) },
                        sources,
                    );
                }
            } else {
                self.add_coat(run, &text, Coat { offset, border, color: Some(color) }, sources);
            }
        }
        self.add_coat(run, &text, Coat { offset: Vec2::ZERO, border: 0.0, color: None }, sources);
    }

    fn add_coat(
        &mut self,
        run: &Run<'_>,
        text: &Placed<'_>,
        coat: Coat,
        sources: &mut Sources<'_>,
    ) {
        let (own, extras, clip) = (run.instances[0], &run.canvas.extras, self.state.area());
        let (spans, icons) = text.decoration.map_or((&[][..], &[][..]), |it| {
            (&extras.spans[it.spans.clone()], &extras.icons[it.icons.clone()])
        });
        let (corner, ems) = (text.corner + text.axes * coat.offset, text.axes * text.size);
        let mut placer = GlyphPlacer::new(ems, self.is_on_grid);
        placer.border = coat.border / text.size;

        let revealed = text.decoration.map_or(usize::MAX, |it| it.revealed);
        for glyph in text.layout.glyphs.iter().filter(|it| (it.cluster as usize) < revealed) {
            let at = glyph.cluster as usize;
            let span = spans
                .get(spans.partition_point(|(range, _)| range.end <= at))
                .filter(|(range, _)| range.start <= at);
            let mut color = coat.color.or(span.map(|it| it.1));
            let pen = || Affine2::from_mat2_translation(ems, corner + ems * glyph.position);
            let quad = match text
                .layout
                .faces
                .get(usize::from(glyph.face))
                .map(|face| (face, &face.glyphs))
            {
                Some((face, Glyphs::Outlines(_))) => placer.place(
                    (glyph, face),
                    [text.anchor, corner],
                    clip,
                    sources.atlas,
                    sources.gpu,
                ),
                Some((_, Glyphs::Bitmaps(font))) => {
                    self.bitmap_quad(glyph, font, pen(), text.anchor, sources)
                }
                None => icons.iter().find(|it| it.0 == at && coat.color.is_none()).and_then(
                    |(_, icon)| {
                        color = Some(icon.appearance.color);
                        self.icon_quad(glyph.ink, icon, pen(), text.anchor, sources)
                    },
                ),
            };
            if let Some(quad) = quad {
                let color = color
                    .map_or(own.color, |it| it.times(Color::rgba(255, 255, 255, own.color.a())));
                self.add_one(
                    &Instance { color, ..own },
                    quad.shader,
                    quad.page,
                    |flags, styles| quad.write(flags, styles),
                );
            }
        }
    }

    fn bitmap_quad(
        &mut self,
        glyph: &Glyph,
        font: &BitmapFont,
        pen: Affine2,
        anchor: Vec2,
        sources: &mut Sources<'_>,
    ) -> Option<Quad> {
        let bitmap = font.glyphs.get(&glyph.id)?;
        let page = font
            .pages
            .get(bitmap.page)
            .filter(|it| it.image.size().max_element() <= sources.gpu.max_size)?;
        let (slot, is_smooth) = (
            sources.atlas.picture(sources.gpu, page)?,
            font.is_smooth && sources.library.assets.default_filter() == Filter::Linear,
        );
        let filter = if is_smooth { Filter::Linear } else { Filter::Nearest };
        Some(
            Quad::picture(
                bitmap.ink,
                self.on_pixel(pen, bitmap.ink, anchor)?,
                slot,
                bitmap.source,
                [false; 2],
                filter,
            )
            .in_pixels(),
        )
    }

    fn icon_quad(
        &mut self,
        square: Rect,
        icon: &Sprite,
        pen: Affine2,
        anchor: Vec2,
        sources: &mut Sources<'_>,
    ) -> Option<Quad> {
        let region = &icon.region;
        let pixels = sources
            .library
            .pixels(region.texture)
            .inspect_err(|&missing| self.warn(missing, NOT_LOADED))
            .ok()?;
        let (source, _) = crop(region, pixels.size().as_vec2())?;
        let area = Rect::centered(
            square.center(),
            square.size() * source.size() / source.size().max_element(),
        );
        let filter = region.filter.unwrap_or(sources.library.assets.default_filter());
        let sides =
            self.state.to_pixels.matrix2.inverse() * pen.matrix2 * Mat2::from_diagonal(area.size());
        let (slot, source) =
            self.sampled(region.texture, pixels, source, filter, sides, sources)?;
        Some(
            Quad::picture(
                area,
                self.on_pixel(pen, area, anchor)?,
                slot,
                source,
                region.flip,
                filter,
            )
            .in_pixels(),
        )
    }

    /// A pen from the anchor, moved so that an upright picture starts on a whole pixel. `None` if
    /// that is out of view.
    fn on_pixel(&self, pen: Affine2, area: Rect, anchor: Vec2) -> Option<Affine2> {
        let corner = pen.transform_point2(area.min());
        let nudge =
            if pen.x_axis.y == 0.0 { snapped(Mat2::IDENTITY, corner) - corner } else { Vec2::ZERO };
        area.transformed(pen)
            .grown(1.0)
            .overlaps(self.state.area())
            .then(|| Affine2::from_translation(nudge - anchor) * pen)
    }
}
