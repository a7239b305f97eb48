//! The texture atlas: packs small textures and glyphs into one page, so that they share a draw.

use std::sync::{Arc, Weak};

use etagere::{AtlasAllocator, size2};
use foldhash::HashMap;
use glam::{UVec2, Vec2};
use wgpu::{BindingResource, TextureUsages};

use super::device::{Gpu, extent, rows};
use super::glyph::GlyphKey;
use super::mip::Mip;
use crate::Image;
use crate::assets::Picture;

/// A texture with a longer side than this gets a page to itself.
pub(super) const LARGEST_SHARED: u32 = 1024;
/// The shared page doubles freely up to the second size, and to the third only under pressure.
const SIDES: [u32; 3] = [256, 2048, 4096];
const MOST_PAGES: usize = 16;
/// Filling up again within this many frames counts as pressure.
const SOON: u32 = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PageId {
    Shared(usize),
    Own(u64),
    /// A texture that an earlier pass of the frame drew.
    Target(usize),
}

/// Where a picture's top left is.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub page: PageId,
    pub corner: Vec2,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Picture(u64),
    Glyph(GlyphKey),
    Mip(u64, Mip),
}

pub(super) struct Page {
    pub texture: wgpu::Texture,
    bindings: wgpu::BindGroup,
}

pub(super) struct Atlas {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// For a batch of shapes alone.
    blank: wgpu::BindGroup,
    shared: Vec<(Page, AtlasAllocator)>,
    own: HashMap<u64, (Page, Weak<Image>)>,
    targets: Vec<Option<Page>>,
    slots: HashMap<Key, Slot>,
    side: u32,
    largest_side: u32,
    pages_allowed: usize,
    frames_since_emptied: u32,
    full: bool,
}

impl Atlas {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            blank: bind(gpu, layout, &sampler, &page_texture(gpu, UVec2::ONE)),
            layout: layout.clone(),
            sampler,
            shared: Vec::new(),
            own: HashMap::default(),
            targets: Vec::new(),
            slots: HashMap::default(),
            side: SIDES[0],
            largest_side: SIDES[2].min(gpu.max_size),
            pages_allowed: 1,
            frames_since_emptied: 0,
            full: false,
        }
    }

    pub fn begin_frame(&mut self) {
        self.frames_since_emptied = self.frames_since_emptied.saturating_add(1);
        self.own.retain(|_, (_, image)| image.strong_count() > 0);
    }

    /// If something did not fit, empties the shared pages and perhaps grows them, and says that
    /// the frame must be built again. Only what it uses then comes back.
    pub fn make_room(&mut self) -> bool {
        if !std::mem::take(&mut self.full) {
            return false;
        }
        let pressed = self.side < SIDES[1] || self.frames_since_emptied < SOON;
        if pressed && self.side < self.largest_side {
            self.side *= 2;
        } else if self.frames_since_emptied == 0 {
            if self.pages_allowed == MOST_PAGES {
                log::warn!("one frame uses more small textures and glyphs than fit on the GPU");
                return false;
            }
            self.pages_allowed *= 2;
        }
        self.shared.clear();
        self.slots.clear();
        self.frames_since_emptied = 0;
        true
    }

    /// The picture must be no larger than the device allows.
    #[inline]
    pub fn picture(&mut self, gpu: &Gpu, picture: &Picture) -> Option<Slot> {
        let (image, serial) = (&picture.image, picture.serial);
        if image.size().max_element() <= LARGEST_SHARED {
            return self.share(gpu, Key::Picture(serial), image.size(), || {
                premultiplied(image.as_bytes())
            });
        }
        if !self.own.contains_key(&serial) {
            let page = self.page(gpu, image.size());
            // In strips, so that a huge picture is not copied whole.
            let strips = image.as_bytes().chunks(image.width() as usize * 4 * 256);
            for (top, strip) in (0..).step_by(256).zip(strips) {
                write(gpu, &page, UVec2::new(0, top), image.width(), &premultiplied(strip));
            }
            self.own.insert(serial, (page, Arc::downgrade(image)));
        }
        Some(Slot { page: PageId::Own(serial), corner: Vec2::ZERO })
    }

    /// A smaller copy of a part of a picture. If it is too large to share a page, it must be of
    /// the whole.
    pub fn mip(&mut self, gpu: &Gpu, picture: &Picture, mip: Mip) -> Option<Slot> {
        let (image, size) = (&picture.image, mip.size());
        if size.max_element() <= LARGEST_SHARED {
            return self.share(gpu, Key::Mip(picture.serial, mip), size, || mip.pixels(image));
        }
        let key = picture.serial | u64::from(mip.levels.x) << 48 | u64::from(mip.levels.y) << 56;
        if !self.own.contains_key(&key) {
            let page = self.page(gpu, size);
            write(gpu, &page, UVec2::ZERO, size.x, &mip.pixels(image));
            self.own.insert(key, (page, Arc::downgrade(image)));
        }
        Some(Slot { page: PageId::Own(key), corner: Vec2::ZERO })
    }

    /// Keeps the targets of the last frame that this one can use, makes the rest, and frees the others.
    pub fn fit_targets(
        &mut self,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        sizes: impl Iterator<Item = (usize, UVec2)>,
    ) {
        let mut spare = std::mem::take(&mut self.targets);
        for (index, size) in sizes {
            let fits = |page: &mut Page| {
                page.texture.size() == extent(size) && page.texture.format() == format
            };
            let page = spare.iter_mut().find_map(|it| it.take_if(fits)).unwrap_or_else(|| {
                let texture = gpu.texture(
                    size,
                    format,
                    TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
                );
                Page { bindings: self.bind(gpu, &texture), texture }
            });
            self.targets.resize_with(self.targets.len().max(index + 1), || None);
            self.targets[index] = Some(page);
        }
    }

    pub fn target(&self, index: usize) -> &Page {
        self.targets[index].as_ref().expect("each of a frame's targets is made before it is drawn")
    }

    pub fn glyph(
        &mut self,
        gpu: &Gpu,
        key: GlyphKey,
        size: UVec2,
        rgba: impl FnOnce() -> Vec<u8>,
    ) -> Option<Slot> {
        self.share(gpu, Key::Glyph(key), size, rgba)
    }

    #[inline]
    fn share(
        &mut self,
        gpu: &Gpu,
        key: Key,
        size: UVec2,
        rgba: impl FnOnce() -> Vec<u8>,
    ) -> Option<Slot> {
        if let Some(&slot) = self.slots.get(&key) {
            return Some(slot);
        }
        let (page, corner) = self.allocate(gpu, size)?;
        write(gpu, &self.shared[page].0, corner, size.x, &rgba());
        let slot = Slot { page: PageId::Shared(page), corner: corner.as_vec2() };
        self.slots.insert(key, slot);
        Some(slot)
    }

    /// Nothing is padded, since the shader never reads outside a picture.
    fn allocate(&mut self, gpu: &Gpu, size: UVec2) -> Option<(usize, UVec2)> {
        while !self.full {
            for (page, (_, space)) in self.shared.iter_mut().enumerate() {
                if let Some(found) = space.allocate(size2(size.x as i32, size.y as i32)) {
                    return Some((page, found.rectangle.min.to_u32().to_array().into()));
                }
            }
            self.full = self.shared.len() == self.pages_allowed;
            if !self.full {
                let space = AtlasAllocator::new(size2(self.side as i32, self.side as i32));
                self.shared.push((self.page(gpu, UVec2::splat(self.side)), space));
            }
        }
        None
    }

    fn page(&self, gpu: &Gpu, size: UVec2) -> Page {
        let texture = page_texture(gpu, size);
        Page { bindings: self.bind(gpu, &texture), texture }
    }

    pub fn bind(&self, gpu: &Gpu, texture: &wgpu::Texture) -> wgpu::BindGroup {
        bind(gpu, &self.layout, &self.sampler, texture)
    }

    pub fn bindings(&self, page: Option<PageId>) -> &wgpu::BindGroup {
        match page {
            Some(PageId::Shared(index)) => &self.shared[index].0.bindings,
            Some(PageId::Own(serial)) => &self.own[&serial].0.bindings,
            Some(PageId::Target(index)) => &self.target(index).bindings,
            None => &self.blank,
        }
    }
}

fn page_texture(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    gpu.texture(size, wgpu::TextureFormat::Rgba8Unorm, usage)
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    sampler: &wgpu::Sampler,
    texture: &wgpu::Texture,
) -> wgpu::BindGroup {
    let view = texture.create_view(&Default::default());
    gpu.bind(layout, [BindingResource::TextureView(&view), BindingResource::Sampler(sampler)])
}

fn write(gpu: &Gpu, page: &Page, corner: UVec2, width: u32, rgba: &[u8]) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    let target = wgpu::TexelCopyTextureInfo { origin, ..page.texture.as_image_copy() };
    let size = UVec2::new(width, rgba.len() as u32 / 4 / width);
    gpu.queue.write_texture(target, rgba, rows(0, width * 4), extent(size));
}

/// Filtering straight alpha would let the colour of unseen pixels fringe the edges.
fn premultiplied(rgba: &[u8]) -> Vec<u8> {
    let pixels = rgba.as_chunks().0.iter().map(|&[r, g, b, a]: &[u8; 4]| {
        let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
        [scale(r), scale(g), scale(b), a]
    });
    pixels.collect::<Vec<_>>().into_flattened()
}
