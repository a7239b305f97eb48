use glam::UVec2;
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm, Rgba8UnormSrgb};
use wgpu::TextureUsages;

use super::device::{Gpu, graphics, rows};
use crate::{Image, RenderError};

/// A picture on the GPU that can be drawn on, drawn from and read back.
pub(super) struct Offscreen {
    pub texture: wgpu::Texture,
}

impl Offscreen {
    /// The one in `kept`, which is made anew unless it has this size and format.
    pub fn fit<'a>(kept: &'a mut Option<Self>, gpu: &Gpu, size: UVec2, srgb: bool) -> &'a Self {
        // Mesa's software rasteriser is much faster with blue first, which OpenGL cannot offer.
        let plain = if gpu.backend == wgpu::Backend::Vulkan { Bgra8Unorm } else { Rgba8Unorm };
        let format = if srgb { Rgba8UnormSrgb } else { plain };
        kept.take_if(|old| old.size() != size || old.texture.format() != format);
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC;
        kept.get_or_insert_with(|| Self { texture: gpu.texture(size, format, usage) })
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }

    pub fn read(&self, gpu: &Gpu) -> Result<Image, RenderError> {
        let size = self.size();
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer =
            &gpu.buffer(u64::from(stride) * u64::from(size.y), wgpu::BufferUsages::MAP_READ);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let target = wgpu::TexelCopyBufferInfo { buffer, layout: rows(0, stride) };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), target, self.texture.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.wait();
        gpu.check()?;

        let padded = buffer.get_mapped_range(..).map_err(graphics)?;
        let lines: Vec<_> =
            padded.chunks(stride as usize).map(|line| &line[..size.x as usize * 4]).collect();
        let mut rgba = lines.concat();
        if self.texture.format() == Bgra8Unorm {
            rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(Image::from_pixels(size.x, size.y, rgba).expect("each line is whole"))
    }
}
