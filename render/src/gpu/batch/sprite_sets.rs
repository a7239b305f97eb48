//! Quads for a batch of sprites from one set. Each kind of sprite has its style written once.

use glam::{Affine2, Mat2, Vec2};

use super::Batcher;
use crate::gpu::atlas::{Atlas, PageId};
use crate::gpu::device::Gpu;
use crate::gpu::pipeline::Shader;
use crate::gpu::quad::Quad;
use crate::list::{Missing, Resolved, crop};
use crate::{Assets, Color, SpriteSet};

/// Sprites whose numbers differ by a multiple of this take each other's place.
const KNOWN: usize = 1 << 14;
/// A quad and a picture's style.
const MOST_CELLS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Known {
    number: u32,
    /// It holds only while this is the table's.
    generation: u64,
    color: u32,
    style: u32,
    /// `None` if it draws nothing.
    draw: Option<(Shader, Option<PageId>)>,
}

#[derive(Default)]
pub(super) struct KnownSprites {
    table: Vec<Known>,
    generation: u64,
    /// The address of the set that the table is for, and how it is drawn.
    key: Option<(usize, Mat2, Color)>,
}

impl KnownSprites {
    pub fn forget(&mut self) {
        self.key = None;
    }
}

impl Batcher {
    pub(super) fn add_set(
        &mut self,
        run: &Resolved<'_, '_, '_>,
        set: &dyn SpriteSet,
        sprites: &[(Vec2, u32)],
        assets: &Assets,
        atlas: &mut Atlas,
        gpu: &Gpu,
    ) {
        let (batch, linear) = (run.instances[0], run.style.linear);
        let place = Affine2::from_mat2_translation(linear, batch.position);
        let key = (std::ptr::from_ref(set).addr(), linear, batch.color);
        self.known.generation += u64::from(self.known.key.replace(key) != Some(key));
        let (mut table, generation) =
            (std::mem::take(&mut self.known.table), self.known.generation);
        table.resize(KNOWN, Known::default());
        let room = self.capacity.saturating_sub(self.styles.len() + self.quads.len()) / MOST_CELLS;

        let (mut start, mut draw) = (self.quads.len(), None);
        for &(at, number) in sprites.iter().take(room).take_while(|_| place.is_finite()) {
            let known = &mut table[number as usize % KNOWN];
            if (known.number, known.generation) != (number, generation) {
                let learnt = self.learn(run, set, number, assets, atlas, gpu);
                *known = Known { number, generation, ..learnt.unwrap_or_default() };
            }
            if known.draw != draw {
                let Some(next) = known.draw else { continue };
                if let Some((shader, page)) = draw.replace(next) {
                    self.join(std::mem::replace(&mut start, self.quads.len()), shader, page);
                }
            } else if draw.is_none() {
                continue;
            }
            let at = place.transform_point2(at);
            self.quads.push([at.x.to_bits(), at.y.to_bits(), known.color, known.style]);
        }
        if let Some((shader, page)) = draw {
            self.join(start, shader, page);
        }
        self.known.table = table;
        if sprites.len() > room {
            self.report_overflow();
        }
    }

    #[inline(never)]
    fn learn(
        &mut self,
        run: &Resolved<'_, '_, '_>,
        set: &dyn SpriteSet,
        number: u32,
        assets: &Assets,
        atlas: &mut Atlas,
        gpu: &Gpu,
    ) -> Option<Known> {
        let sprite = set.get(number)?;
        let picture = assets.picture(sprite.texture);
        let Some(picture) = picture.filter(|it| it.image.size().max_element() <= gpu.max_size)
        else {
            let problem = picture.map_or("is not loaded", |_| "is too large for this device");
            self.warn(Missing::Texture(sprite.texture), problem);
            return None;
        };
        let (source, area) = crop(&sprite.region(), picture.image.size().as_vec2())?;
        let place = Affine2::from_mat2(run.style.linear)
            * Affine2::from_mat2_translation(sprite.sides, sprite.corner);
        let (slot, filter) = (atlas.picture(gpu, picture)?, assets.default_filter());
        let (quad, style) =
            (Quad::picture(area, place, slot, source, [false; 2], filter), self.styles.len());
        quad.write(run.style.blend, &mut self.styles);
        Some(Known {
            color: u32::from_le_bytes(sprite.color(run.instances[0].color).to_array()),
            style: style as u32,
            draw: Some((quad.shader, quad.page)),
            ..Known::default()
        })
    }
}
