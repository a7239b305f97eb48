//! Quads for a batch of sprites from one set. Each kind of sprite has its style written once.

use glam::{Affine2, Mat2, Vec2};

use super::passes::snapped;
use super::{Batcher, NOT_LOADED, Run, Sources};
use crate::gpu::atlas::PageId;
use crate::gpu::pipeline::Shader;
use crate::gpu::quad::{Flags, Quad};
use crate::list::crop;
use crate::{Color, SpriteSet};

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
    key: Option<(usize, Mat2, Color, Flags)>,
}

impl KnownSprites {
    pub fn forget(&mut self) {
        self.key = None;
    }
}

impl Batcher {
    pub(super) fn add_set(
        &mut self,
        run: &Run<'_>,
        set: &dyn SpriteSet,
        sprites: &[(Vec2, u32)],
        sources: &mut Sources<'_>,
    ) {
        let (batch, linear) = (run.instances[0], run.style.linear);
        let origin = if self.is_on_grid {
            snapped(self.state.to_pixels.matrix2, batch.position)
        } else {
            batch.position
        };
        let place = Affine2::from_mat2_translation(linear, origin);
        let key = (std::ptr::from_ref(set).addr(), linear, batch.color, self.flags);
        self.known.generation += u64::from(self.known.key.replace(key) != Some(key));
        let (mut table, generation) =
            (std::mem::take(&mut self.known.table), self.known.generation);
        table.resize(KNOWN, Known::default());
        let room = self.room() / MOST_CELLS;

        let (mut start, mut draw) = (self.quads.len(), None);
        for &(at, number) in sprites.iter().take(room).take_while(|_| place.is_finite()) {
            let known = &mut table[number as usize % KNOWN];
            if (known.number, known.generation) != (number, generation) {
                let learnt = self.learn(run, set, number, sources);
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
        run: &Run<'_>,
        set: &dyn SpriteSet,
        number: u32,
        sources: &mut Sources<'_>,
    ) -> Option<Known> {
        let sprite = set.get(number)?;
        let pixels = sources
            .library
            .pixels(sprite.texture)
            .inspect_err(|&missing| self.warn(missing, NOT_LOADED))
            .ok()?;
        let (source, area) = crop(&sprite.region(), pixels.size().as_vec2())?;
        let place = Affine2::from_mat2(run.style.linear)
            * Affine2::from_mat2_translation(sprite.sides, sprite.corner);
        let (filter, sides) = (
            sources.library.assets.default_filter(),
            place.matrix2 * Mat2::from_diagonal(area.size()),
        );
        let (slot, source) =
            self.sampled(sprite.texture, pixels, source, filter, sides, sources)?;
        let (quad, style) =
            (Quad::picture(area, place, slot, source, [false; 2], filter), self.styles.len());
        quad.write(self.flags, &mut self.styles);
        Some(Known {
            color: u32::from_le_bytes(sprite.color(run.instances[0].color).to_array()),
            style: style as u32,
            draw: Some((quad.shader, quad.page)),
            ..Known::default()
        })
    }
}
