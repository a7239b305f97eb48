//! Everything that lives on one device, and the passes that draw a frame with it.

use glam::UVec2;

use super::atlas::Atlas;
use super::batch::Batcher;
use super::device::Gpu;
use super::materials::Materials;
use super::offscreen::Offscreen;
use super::pipeline::{Output, PassKind, Pipelines, Shader};
use super::table::{BATCH_STRIDE, Table, WIDTH};
use crate::{Assets, Color, DrawList};

/// Quads in the index buffer; a larger batch draws it as several instances. Mesa's software
/// rasteriser is slow with an instance for each quad, and past 1023 indices it cuts a draw in the
/// middle of a quad and no longer sees rectangles. The shader has the same number.
const BLOCK: u32 = 128;

pub(super) struct Painter {
    pub gpu: Gpu,
    pipelines: Pipelines,
    materials: Materials,
    atlas: Atlas,
    batcher: Batcher,
    table: Option<Table>,
    indices: wgpu::Buffer,
    /// Where the frame is blended when the target is sRGB.
    plain: Option<Offscreen>,
    /// The shaders that `warm_up` has yet to come to.
    cold: std::array::IntoIter<Shader, { Shader::ALL.len() }>,
}

impl Painter {
    pub fn new(gpu: Gpu) -> Self {
        let corners = (0..BLOCK as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|c| quad * 4 + c));
        let corners: Vec<_> = corners.collect();
        let indices = gpu.buffer(size_of_val(&*corners) as u64, wgpu::BufferUsages::INDEX);
        gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&corners));
        let pipelines = Pipelines::new(&gpu);
        let atlas = Atlas::new(&gpu, &pipelines.page_layout);
        let batcher = Batcher::new(WIDTH * gpu.max_size as usize);
        Self {
            gpu,
            pipelines,
            atlas,
            batcher,
            table: None,
            indices,
            plain: None,
            cold: Shader::ALL.into_iter(),
            materials: Materials::default(),
        }
    }

    /// Compiles one more of the plain pipelines, if any is left. After each of the first frames, this
    /// spares the very first from waiting for them, and a later one from stopping. It makes an empty draw,
    /// because some drivers put off the work until the first draw.
    pub fn warm_up(&mut self, format: wgpu::TextureFormat) {
        let Self { gpu, pipelines, atlas, table: Some(table), .. } = self else { return };
        let Some(shader) = self.cold.next() else { return };
        let format = self.plain.as_ref().map_or(format, |plain| plain.texture.format());
        let target = gpu.texture(UVec2::ONE, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, &target, Color::BLACK);
        pass.set_pipeline(pipelines.get(
            gpu,
            PassKind::Quads(shader),
            Output { format, multiplies: false },
        ));
        pass.set_bind_group(0, &table.bindings, &[0]);
        pass.set_bind_group(1, atlas.bindings(None), &[]);
        pass.set_scissor_rect(0, 0, 0, 0);
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    /// Does the processor's share of a frame, while the GPU may still be on the last one. Gives
    /// the number of draws and of quads.
    pub fn prepare(&mut self, list: &DrawList, assets: &Assets, size: UVec2) -> (usize, usize) {
        self.materials.update(assets);
        self.atlas.begin_frame();
        loop {
            self.batcher.build(list, assets, size, &mut self.atlas, &self.gpu);
            if !self.atlas.make_room() {
                return (self.batcher.batches.len(), self.batcher.quads.len());
            }
        }
    }

    /// Draws the frame that was last prepared.
    pub fn paint(&mut self, target: &wgpu::Texture) {
        let Self { gpu, pipelines, materials, atlas, batcher, .. } = self;
        // This also frees the staging memory, so one copy of it is enough.
        gpu.wait();
        if gpu.check().is_err() {
            return;
        }
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let table = Table::fit(&mut self.table, gpu, &pipelines.table_layout, batcher);
        table.upload(gpu, &mut encoder, batcher);

        let srgb = target.format().has_srgb_suffix();
        let plain = if srgb {
            &Offscreen::fit(&mut self.plain, gpu, batcher.size, false).texture
        } else {
            target
        };
        let format = plain.format();
        materials.warm_up(gpu, pipelines, Output { format, multiplies: false });
        atlas.fit_targets(
            gpu,
            format,
            batcher.passes.iter().filter_map(|it| Some((it.target?, it.size))),
        );
        for planned in &batcher.passes {
            let texture = planned.target.map_or(plain, |index| &atlas.target(index).texture);
            let mut pass = begin_pass(&mut encoder, texture, planned.clear);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            for index in planned.batches.clone() {
                let batch = &batcher.batches[index];
                let (state, output) =
                    (&batch.state, Output { format, multiplies: batch.state.multiplies });
                if let Some(pipeline) =
                    state.program.and_then(|id| materials.get(gpu, pipelines, id, output))
                {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(2, atlas.bindings(state.pages[0]), &[]);
                    pass.set_bind_group(3, atlas.bindings(state.pages[1]), &[]);
                } else {
                    pass.set_pipeline(pipelines.get(gpu, PassKind::Quads(batch.shader), output));
                }
                let ([corner, size], quads) = (state.scissor, batch.quad_count());
                pass.set_bind_group(0, &table.bindings, &[(index * BATCH_STRIDE) as u32]);
                pass.set_bind_group(1, atlas.bindings(batch.page), &[]);
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                pass.draw_indexed(0..6 * quads.min(BLOCK), 0, 0..quads.div_ceil(BLOCK));
            }
            // On WebGL, wgpu shows only the part of a frame that the last scissor lets through.
            pass.set_scissor_rect(0, 0, texture.width(), texture.height());
        }

        if srgb {
            let mut pass = begin_pass(&mut encoder, target, Color::BLACK);
            pass.set_pipeline(pipelines.get(
                gpu,
                PassKind::Encode,
                Output { format: target.format(), multiplies: false },
            ));
            pass.set_bind_group(0, &table.bindings, &[0]);
            pass.set_bind_group(1, &atlas.bind(gpu, plain), &[]);
            pass.draw(0..3, 0..1);
        }
        gpu.queue.submit([encoder.finish()]);
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    clear: Color,
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = clear.to_array().map(|channel| f64::from(channel) / 255.0);
    let load = wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}
