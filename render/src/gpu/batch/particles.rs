//! The cells from which particles.wgsl works out each particle.

use glam::Vec2;

use super::{Batcher, Run, Sources};
use crate::gpu::pipeline::Shader;
use crate::gpu::quad::cell;
use crate::list::{Pixels, crop};
use crate::paint::{GROUP, Look};
use crate::{Color, Emission, Filter, Particles};

impl Batcher {
    pub(super) fn add_particles(
        &mut self,
        run: &Run<'_>,
        kind: &Particles,
        emissions: &[Emission],
        pixels: Option<Pixels<'_>>,
        sources: &mut Sources<'_>,
    ) -> Option<()> {
        let (mut texels, mut aspect, mut page) = ([0; 4], 1.0, None);
        let look = match kind.look {
            Look::Disc => 0,
            Look::Square => 1,
            Look::Glow => 2,
            Look::Picture(region) => {
                let (source, _) = crop(&region, pixels?.size().as_vec2())?;
                let slot = self.slot(region.texture, pixels?, sources)?;
                let (min, max, flip) =
                    (source.min() + slot.corner, source.max() + slot.corner, region.flip.into());
                texels = cell(Vec2::select(flip, max, min), Vec2::select(flip, min, max));
                (aspect, page) = (source.size().y / source.size().x, Some(slot.page));
                3 + u32::from(
                    region.filter.unwrap_or(sources.library.assets.default_filter())
                        == Filter::Linear,
                )
            }
        };
        let (style, start, linear) = (self.styles.len() as u32, self.quads.len(), run.style.linear);
        let (pair, packed) = (
            |a: [f32; 2], b: [f32; 2]| cell(a.into(), b.into()),
            |color: Color| u32::from_le_bytes(color.to_array()),
        );
        let counts = [
            kind.speed_curve.count,
            kind.size_curve.count,
            kind.spin_curve.count,
            kind.color_curve.count,
        ];
        self.styles.extend([
            pair(kind.life, kind.speed),
            pair(kind.direction, kind.size),
            pair(kind.rotation, kind.spin),
            pair(kind.gravity.into(), [kind.drag, aspect]),
            cell(kind.area.min(), kind.area.max()),
            texels,
            [packed(kind.colors[0]), packed(kind.colors[1]), look, self.flags.0],
            cell(linear.x_axis, linear.y_axis),
            pair(run.instances[0].position.into(), [kind.radius, kind.streak.unwrap_or(0.0)]),
            counts.map(|count| count as u32),
        ]);
        self.styles.extend((0..counts.into_iter().max()?).map(|key| {
            let [speed, size, spin] = [&kind.speed_curve, &kind.size_curve, &kind.spin_curve]
                .map(|it| it.keys[key].to_bits());
            [speed, size, spin, packed(kind.color_curve.keys[key])]
        }));

        for &Emission { from, to, duration, rotation, age, count, seed } in emissions {
            let (at, count) = (self.styles.len() as u32, count.min(Particles::MAX_BURST));
            if count.div_ceil(GROUP) as usize + 2 > self.room() {
                self.report_overflow();
                break;
            }
            self.styles.extend([
                cell(from, to),
                [rotation.to_bits(), age.to_bits(), duration.to_bits(), seed],
            ]);
            self.quads
                .extend((0..count.div_ceil(GROUP)).map(|group| [group * GROUP, count, at, style]));
        }
        (self.quads.len() > start).then(|| self.join(start, Shader::Polygons, page))
    }
}
