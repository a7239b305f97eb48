//! Meshes, and patterns, which are two triangles whose texture wraps.

use glam::{Affine2, BVec2, Mat2, Vec2};

use super::{Batcher, Run, Sources};
use crate::gpu::atlas::PageId;
use crate::gpu::pipeline::Shader;
use crate::gpu::quad::{Fill, Quad};
use crate::list::{Pixels, TextureRegion};
use crate::{Color, Filter, Rect, Texture, Vertex};

impl Batcher {
    pub(super) fn add_mesh(
        &mut self,
        run: &Run<'_>,
        vertices: &[Vertex],
        pixels: Option<(Texture, Pixels<'_>)>,
        filter: Option<Filter>,
        sources: &mut Sources<'_>,
    ) -> Option<()> {
        let (mut fill, mut page) = (None, None);
        if let Some((texture, pixels)) = pixels {
            let (slot, filter) = (
                self.slot(texture, pixels, sources)?,
                filter.unwrap_or(sources.library.assets.default_filter()),
            );
            let is_outside = |it: &Vertex| it.uv.cmplt(Vec2::ZERO) | it.uv.cmpgt(Vec2::ONE);
            let wraps = vertices.iter().map(is_outside).fold(BVec2::FALSE, |a, b| a | b);
            (fill, page) = (
                Some(Fill { texels: pixels.whole().moved_by(slot.corner), filter, wraps }),
                Some(slot.page),
            );
        }
        self.add_triangles(run, vertices, fill, page);
        Some(())
    }

    pub(super) fn add_pattern(
        &mut self,
        run: &Run<'_>,
        region: &TextureRegion,
        pixels: Pixels<'_>,
        [source, tile]: [Rect; 2],
        wraps: BVec2,
        sources: &mut Sources<'_>,
    ) -> Option<()> {
        let (linear, filter) =
            (run.style.linear, region.filter.unwrap_or(sources.library.assets.default_filter()));
        let (slot, source) = self.sampled(
            region.texture,
            pixels,
            source,
            filter,
            linear * Mat2::from_diagonal(tile.size()),
            sources,
        )?;
        // Only what is in view is drawn, from the nearest copy, so that a vast area keeps its precision.
        let place = self.state.to_pixels
            * Affine2::from_mat2_translation(linear, run.instances[0].position);
        let area =
            self.state.area().grown(1.0).transformed(place.inverse()).intersection(run.bounds)?;
        let copies = ((area.min() - tile.min()) / tile.size()).floor();
        let [min, max] = [area.min(), area.max()];
        let corners =
            [min, min.with_x(max.x), min.with_y(max.y), min.with_y(max.y), min.with_x(max.x), max]
                .map(|position| {
                    let uv = (position - tile.min()) / tile.size() - copies;
                    Vertex::new(
                        position,
                        Vec2::select(region.flip.into(), 1.0 - uv, uv),
                        Color::WHITE,
                    )
                });
        let fill = Fill { texels: source.moved_by(slot.corner), filter, wraps };
        self.add_triangles(run, &corners, Some(fill), Some(slot.page));
        Some(())
    }

    fn add_triangles(
        &mut self,
        run: &Run<'_>,
        vertices: &[Vertex],
        fill: Option<Fill>,
        page: Option<PageId>,
    ) {
        for triangle in vertices.as_chunks().0 {
            let corners =
                triangle.map(|it| Vertex { position: run.style.linear * it.position, ..it });
            self.add_one(&run.instances[0], Shader::Polygons, page, |flags, styles| {
                Quad::write_triangle(corners, fill, flags, styles)
            });
        }
    }
}
