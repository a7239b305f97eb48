//! Quads for sprites, and the place on the GPU of each texture.

use glam::{Affine2, Mat2, Vec2};

use super::{Batcher, Run, Sources};
use crate::gpu::atlas::{PageId, Slot};
use crate::gpu::mip::Mip;
use crate::gpu::quad::Quad;
use crate::list::{Missing, Pixels, TextureRegion};
use crate::{Filter, Rect, Texture};

impl Batcher {
    #[inline(always)]
    pub(super) fn add_sprites(
        &mut self,
        run: &Run<'_>,
        region: &TextureRegion,
        pixels: Pixels<'_>,
        source: Rect,
        sources: &mut Sources<'_>,
    ) {
        let (start, linear) = (self.quads.len(), run.style.linear);
        if !self.add_instances(run) {
            return;
        }
        let filter = region.filter.unwrap_or(sources.library.assets.default_filter());
        let sides = linear * Mat2::from_diagonal(run.bounds.size());
        let Some((slot, source)) =
            self.sampled(region.texture, pixels, source, filter, sides, sources)
        else {
            return self.quads.truncate(start);
        };
        if self.is_on_grid {
            self.snap(start, run);
        }
        let quad = Quad::picture(
            run.bounds,
            Affine2::from_mat2(linear),
            slot,
            source,
            region.flip,
            filter,
        );
        quad.write(self.flags, &mut self.styles);
        self.join(start, quad.shader, quad.page);
    }

    /// What to read for a source that is drawn with these sides, in world units: it or a mipmap.
    #[inline(always)]
    pub(super) fn sampled(
        &mut self,
        texture: Texture,
        pixels: Pixels<'_>,
        source: Rect,
        filter: Filter,
        sides: Mat2,
        sources: &mut Sources<'_>,
    ) -> Option<(Slot, Rect)> {
        if let (Filter::Linear, Pixels::Loaded(picture)) = (filter, pixels) {
            let sides = self.state.to_pixels.matrix2 * sides;
            let squares = Vec2::new(sides.x_axis.length_squared(), sides.y_axis.length_squared());
            if (source.size() * source.size()).cmpge(4.0 * squares).any()
                && pixels.size().max_element() <= sources.gpu.max_size
            {
                let mip = Mip::new(source, pixels.size(), source.size() / squares.map(f32::sqrt));
                return Some((sources.atlas.mip(sources.gpu, picture, mip)?, mip.place(source)));
            }
        }
        Some((self.slot(texture, pixels, sources)?, source))
    }

    /// `None` if it is too large, or must wait for room in the atlas.
    #[inline(always)]
    pub(super) fn slot(
        &mut self,
        texture: Texture,
        pixels: Pixels<'_>,
        sources: &mut Sources<'_>,
    ) -> Option<Slot> {
        if pixels.size().max_element() > sources.gpu.max_size {
            self.warn(
                Missing::Texture(texture),
                "is too large for this device, so it draws nothing",
            );
            return None;
        }
        match pixels {
            Pixels::Loaded(picture) => sources.atlas.picture(sources.gpu, picture),
            Pixels::Drawn(target, _) => {
                Some(Slot { page: PageId::Target(target.pass), corner: Vec2::ZERO })
            }
        }
    }
}
