//! Carries a frame's quads and batches to the GPU.
//!
//! Quads go in a texture, not a storage buffer, because every backend, WebGL 2 included, can read
//! one in a vertex shader.

use glam::UVec2;
use wgpu::util::StagingBelt;
use wgpu::{BindingResource, BufferSize, TextureUsages};

use super::batch::Batcher;
use super::device::{Gpu, extent, rows};
use super::quad::Cell;

/// Cells in a row. The shader has the same number.
pub(super) const WIDTH: usize = 2048;
const ROW_BYTES: usize = WIDTH * size_of::<Cell>();
/// From one batch's uniforms to the next: the largest alignment that a device may ask for.
pub(super) const BATCH_STRIDE: usize = 256;
pub(super) const BATCH_BYTES: usize = 48;

pub(super) struct Table {
    pub bindings: wgpu::BindGroup,
    cells: wgpu::Texture,
    batches: wgpu::Buffer,
    /// `Queue::write_texture` would allocate a staging buffer each frame.
    belt: StagingBelt,
}

impl Table {
    /// The table in `kept`, which is made anew if the frame has outgrown it.
    pub fn fit<'a>(
        kept: &'a mut Option<Self>,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        frame: &Batcher,
    ) -> &'a mut Self {
        let (height, batch_bytes) = Self::needs(frame);
        kept.take_if(|old| old.cells.height() < height || old.batches.size() < batch_bytes);
        kept.get_or_insert_with(|| {
            let size = UVec2::new(WIDTH as u32, (height + height / 4 + 1).min(gpu.max_size));
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let cells = gpu.texture(size, wgpu::TextureFormat::Rgba32Uint, usage);
            let batches = gpu.buffer(batch_bytes.max(4096) * 2, wgpu::BufferUsages::UNIFORM);
            let one_batch = wgpu::BufferBinding {
                buffer: &batches,
                offset: 0,
                size: BufferSize::new(BATCH_BYTES as u64),
            };
            let view = cells.create_view(&Default::default());
            let bindings = gpu.bind(
                layout,
                [BindingResource::Buffer(one_batch), BindingResource::TextureView(&view)],
            );
            let staging = u64::from(size.y) * ROW_BYTES as u64 + batches.size();
            Self { bindings, cells, batches, belt: StagingBelt::new(gpu.device.clone(), staging) }
        })
    }

    fn needs(frame: &Batcher) -> (u32, u64) {
        let height = (frame.styles.len() + frame.quads.len()).div_ceil(WIDTH);
        (height as u32, (frame.batches.len() * BATCH_STRIDE) as u64)
    }

    /// Styles come first, then quads, then the batches.
    pub fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &Batcher) {
        let (height, batch_bytes) = Self::needs(frame);
        let cell_bytes = height as usize * ROW_BYTES;
        let Some(total) = BufferSize::new(cell_bytes as u64 + batch_bytes) else { return };
        let staging = self.belt.allocate(total, const { BufferSize::new(512).unwrap() });
        let mut bytes = match staging.get_mapped_range_mut() {
            Ok(bytes) => bytes,
            Err(error) => return gpu.fail(error),
        };
        let mut write = |at: usize, cells: &[Cell]| {
            bytes.slice(at..at + size_of_val(cells)).copy_from_slice(bytemuck::cast_slice(cells));
        };
        write(0, &frame.styles);
        write(size_of_val(&*frame.styles), &frame.quads);
        for (index, batch) in frame.batches.iter().enumerate() {
            write(cell_bytes + index * BATCH_STRIDE, &batch.uniforms(frame));
        }
        drop(bytes);

        let (buffer, offset) = (staging.buffer(), staging.offset());
        let source = wgpu::TexelCopyBufferInfo { buffer, layout: rows(offset, ROW_BYTES as u32) };
        let size = extent(UVec2::new(WIDTH as u32, height));
        encoder.copy_buffer_to_texture(source, self.cells.as_image_copy(), size);
        encoder.copy_buffer_to_buffer(
            buffer,
            offset + cell_bytes as u64,
            &self.batches,
            0,
            batch_bytes,
        );
        self.belt.finish_and_recall_on_submit(encoder);
    }
}
