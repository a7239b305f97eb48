//! Windows bitmaps: 1 to 32 bits a pixel, with a palette, bit masks or run lengths.

use glam::UVec2;

use super::packed::{
    BGRA_5551, BGRA_8888, flip_rows, ignore_empty_alpha, number, opaque, unpack, value,
};
use super::{bad, check_size, cut_short, finish};
use crate::{Image, RenderError};

const PLAIN: u32 = 0;
const RLE_8: u32 = 1;
const RLE_4: u32 = 2;
const MASKS: u32 = 3;
const ALPHA_MASKS: u32 = 6;

struct Bitmap<'a> {
    size: UVec2,
    top_down: bool,
    bits: usize,
    compression: u32,
    masks: [u32; 4],
    palette: Vec<[u8; 4]>,
    data: &'a [u8],
}

pub(super) fn decode(name: &str, bytes: &[u8], limit: u32) -> Result<Image, RenderError> {
    let bitmap = Bitmap::parse(bytes).ok_or_else(|| cut_short(name))?;
    let read = match (bitmap.compression, bitmap.bits) {
        (PLAIN, 1 | 2 | 4 | 8 | 16 | 24 | 32) | (MASKS | ALPHA_MASKS, 16 | 32) => Bitmap::rows,
        (RLE_8, 8) | (RLE_4, 4) => Bitmap::runs,
        _ => return Err(bad(name, "it is damaged, or a rare kind of BMP; save it as a PNG")),
    };
    check_size(name, bitmap.size, limit)?;
    let mut pixels = read(&bitmap).ok_or_else(|| cut_short(name))?;
    if (bitmap.compression, bitmap.bits) == (PLAIN, 32) {
        ignore_empty_alpha(&mut pixels);
    }
    if !bitmap.top_down {
        flip_rows(&mut pixels, bitmap.size.x);
    }
    finish(name, bitmap.size, pixels.into_flattened(), None)
}

impl<'a> Bitmap<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let field = |at, width| number(bytes, at, width);
        let (start, header) = (field(10, 4)? as usize, field(14, 4)? as usize);
        // The oldest header has narrower fields and palette entries.
        let (width, height, bits, entry) = match header {
            12 => (field(18, 2)?, field(20, 2)? as i32, field(24, 2)?, 3),
            _ => (field(18, 4)?, field(22, 4)? as i32, field(28, 2)?, 4),
        };
        let compression = if header < 20 { PLAIN } else { field(30, 4)? };
        let masks = match (compression, bits) {
            (MASKS | ALPHA_MASKS, _) => {
                let has_alpha = compression == ALPHA_MASKS || header >= 56;
                let alpha = if has_alpha { field(66, 4)? } else { 0 };
                [field(54, 4)?, field(58, 4)?, field(62, 4)?, alpha]
            }
            (_, 16) => opaque(BGRA_5551),
            (_, 32) => BGRA_8888,
            _ => opaque(BGRA_8888),
        };
        let entries = bytes.get(14..start)?.get(header..)?.chunks_exact(entry).take(256);
        Some(Self {
            size: UVec2::new(width, height.unsigned_abs()),
            top_down: height < 0,
            bits: bits as usize,
            compression,
            masks,
            palette: entries.map(|entry| [entry[2], entry[1], entry[0], u8::MAX]).collect(),
            data: &bytes[start..],
        })
    }

    /// The colour of the `x`th of the palette indices that are packed into `bytes`.
    fn indexed(&self, bytes: &[u8], x: usize) -> [u8; 4] {
        let bit = x * self.bits;
        let index = bytes[bit / 8] << (bit % 8) >> (8 - self.bits);
        self.palette.get(usize::from(index)).copied().unwrap_or([0, 0, 0, u8::MAX])
    }

    fn rows(&self) -> Option<Vec<[u8; 4]>> {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let used = (width * self.bits).div_ceil(8);
        let stride = used.next_multiple_of(4);
        // Some programs leave the last row unpadded.
        let data = self.data.get(..stride * (height - 1) + used)?;
        let mut pixels = Vec::with_capacity(width * height);
        for row in data.chunks(stride) {
            if self.bits <= 8 {
                pixels.extend((0..width).map(|x| self.indexed(row, x)));
            } else {
                let packed = row[..used].chunks(self.bits / 8);
                pixels.extend(packed.map(|pixel| unpack(value(pixel), self.masks)));
            }
        }
        Some(pixels)
    }

    /// Pixels that the runs skip are clear.
    fn runs(&self) -> Option<Vec<[u8; 4]>> {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let (mut pixels, mut data, mut x, mut y) = (vec![[0; 4]; width * height], self.data, 0, 0);
        while y < height {
            let row = &mut pixels[y * width..][x.min(width)..width];
            match *data.split_off(..2)? {
                [0, 0] => (x, y) = (0, y + 1),
                [0, 1] => break,
                [0, 2] => {
                    let step = data.split_off(..2)?;
                    (x, y) = (x.min(width) + usize::from(step[0]), y + usize::from(step[1]));
                }
                [0, count] => {
                    let count = usize::from(count);
                    let indices = data.split_off(..(count * self.bits).div_ceil(16) * 2)?;
                    (0..count).zip(row).for_each(|(n, pixel)| *pixel = self.indexed(indices, n));
                    x = x.min(width) + count;
                }
                [count, indices] => {
                    let colors = [0, 8 / self.bits - 1].map(|n| self.indexed(&[indices], n));
                    (0..usize::from(count)).zip(row).for_each(|(n, pixel)| *pixel = colors[n % 2]);
                    x = x.min(width) + usize::from(count);
                }
                _ => return None,
            }
        }
        Some(pixels)
    }
}
