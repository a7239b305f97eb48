//! Truevision TGA: colour, grey or a palette, plain or in runs, from any corner.

use glam::UVec2;

use super::packed::{
    BGRA_5551, BGRA_8888, flip_rows, ignore_empty_alpha, number, opaque, unpack, value,
};
use super::{check_size, cut_short, damaged, finish};
use crate::{Image, RenderError};

const HEADER_BYTES: usize = 18;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Indexed,
    Color,
    Gray,
}

pub(super) struct Header {
    kind: Kind,
    has_runs: bool,
    comment_bytes: usize,
    first_index: usize,
    palette_length: usize,
    palette_bits: usize,
    size: UVec2,
    bits: usize,
    has_alpha: bool,
    right_to_left: bool,
    top_down: bool,
}

impl Header {
    /// The format has no signature, so a file is a TGA if its header makes sense as one.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let bytes = bytes.get(..HEADER_BYTES)?;
        let (has_palette, palette_bits, bits, flags) = (bytes[1], bytes[7], bytes[16], bytes[17]);
        let kind = match (has_palette, bytes[2] & !8, bits) {
            (1, 1, 8 | 16) => Kind::Indexed,
            (0 | 1, 2, 15 | 16 | 24 | 32) => Kind::Color,
            (0 | 1, 3, 8 | 16) => Kind::Gray,
            _ => return None,
        };
        if flags >= 0x40 || has_palette == 1 && !matches!(palette_bits, 15 | 16 | 24 | 32) {
            return None;
        }
        Some(Self {
            kind,
            has_runs: bytes[2] & 8 != 0,
            comment_bytes: bytes[0].into(),
            first_index: number(bytes, 3, 2)? as usize,
            palette_length: number(bytes, 5, 2)? as usize * usize::from(has_palette),
            palette_bits: palette_bits.into(),
            size: UVec2::new(number(bytes, 12, 2)?, number(bytes, 14, 2)?),
            bits: bits.into(),
            has_alpha: flags & 0xf != 0,
            right_to_left: flags & 0x10 != 0,
            top_down: flags & 0x20 != 0,
        })
    }

    fn masks(&self, bits: usize) -> [u32; 4] {
        match bits {
            16 if self.has_alpha => BGRA_5551,
            15 | 16 => opaque(BGRA_5551),
            24 => opaque(BGRA_8888),
            _ => BGRA_8888,
        }
    }

    /// `None` for an index that is outside the palette.
    fn color(&self, pixel: &[u8], palette: &[u8]) -> Option<[u8; 4]> {
        Some(match self.kind {
            Kind::Color => unpack(value(pixel), self.masks(self.bits)),
            Kind::Gray => [pixel[0], pixel[0], pixel[0], *pixel.get(1).unwrap_or(&u8::MAX)],
            Kind::Indexed => {
                let index = (value(pixel) as usize).checked_sub(self.first_index)?;
                let width = self.palette_bits.div_ceil(8);
                unpack(number(palette, index * width, width)?, self.masks(self.palette_bits))
            }
        })
    }
}

pub(super) fn decode(
    name: &str,
    header: &Header,
    mut bytes: &[u8],
    limit: u32,
) -> Result<Image, RenderError> {
    let &Header { size, has_runs, .. } = header;
    check_size(name, size, limit)?;
    let mut take = |count: usize| bytes.split_off(..count).ok_or_else(|| cut_short(name));
    take(HEADER_BYTES + header.comment_bytes)?;
    let palette = take(header.palette_length * header.palette_bits.div_ceil(8))?;
    let outside = || damaged(name, "a colour is outside its palette");
    let color = |pixel| header.color(pixel, palette).ok_or_else(outside);

    let (total, width) = (size.element_product() as usize, header.bits.div_ceil(8));
    let mut pixels = Vec::new();
    while pixels.len() < total {
        let packet = if has_runs { Some(take(1)?[0]) } else { None };
        let count = packet.map_or(total, |packet| usize::from(packet & 0x7f) + 1);
        let count = count.min(total - pixels.len());
        if packet.is_some_and(|packet| packet & 0x80 != 0) {
            pixels.resize(pixels.len() + count, color(take(width)?)?);
        } else {
            for pixel in take(count * width)?.chunks(width) {
                pixels.push(color(pixel)?);
            }
        }
    }
    pixels.shrink_to_fit();

    if !header.has_alpha {
        ignore_empty_alpha(&mut pixels);
    }
    if header.right_to_left {
        pixels.chunks_mut(size.x as usize).for_each(<[_]>::reverse);
    }
    if !header.top_down {
        flip_rows(&mut pixels, size.x);
    }
    finish(name, size, pixels.into_flattened(), None)
}
