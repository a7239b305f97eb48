//! Little-endian numbers, and colours that are packed into them.

/// The red, green, blue and alpha bits of a 32-bit pixel. A 24-bit one has the first three.
pub(super) const BGRA_8888: [u32; 4] = [0xff_0000, 0xff00, 0xff, 0xff00_0000];
/// The same for 16 bits.
pub(super) const BGRA_5551: [u32; 4] = [0x7c00, 0x3e0, 0x1f, 0x8000];

/// The number in `width` bytes, four at most, unless the file ends first.
pub(super) fn number(bytes: &[u8], at: usize, width: usize) -> Option<u32> {
    bytes.get(at..)?.get(..width).map(value)
}

pub(super) fn value(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// A pixel as RGBA. It is opaque if alpha has no bits.
pub(super) fn unpack(pixel: u32, masks: [u32; 4]) -> [u8; 4] {
    let mut rgba = masks.map(|mask| match u64::from(mask) {
        0 => 0,
        full if full >> mask.trailing_zeros() == 0xff => (pixel >> mask.trailing_zeros()) as u8,
        full => ((u64::from(pixel & mask) * 255 + full / 2) / full) as u8,
    });
    if masks[3] == 0 {
        rgba[3] = u8::MAX;
    }
    rgba
}

pub(super) fn opaque([r, g, b, _]: [u32; 4]) -> [u32; 4] {
    [r, g, b, 0]
}

/// Where a header declares no alpha, some programs put it in the spare byte and others put zero.
pub(super) fn ignore_empty_alpha(pixels: &mut [[u8; 4]]) {
    if pixels.iter().all(|pixel| pixel[3] == 0) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
}

/// Turns a picture upside down.
pub(super) fn flip_rows(pixels: &mut [[u8; 4]], width: u32) {
    let mut rows = pixels.chunks_exact_mut(width as usize);
    while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
        top.swap_with_slice(bottom);
    }
}
