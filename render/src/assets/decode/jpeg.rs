use glam::UVec2;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

use super::{check_size, cut_short, damaged, finish};
use crate::{Image, RenderError};

pub(super) fn decode(name: &str, bytes: &[u8], limit: u32) -> Result<Image, RenderError> {
    if !is_whole(bytes) {
        return Err(cut_short(name));
    }
    let damaged = |error| damaged(name, error);
    // The size is checked here, for a better message.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = UVec2::new(width as u32, height as u32);
    check_size(name, size, limit)?;

    let rgb = decoder.decode().map_err(damaged)?;
    let rgba = rgb.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    finish(name, size, rgba, decoder.exif().map(Vec::as_slice))
}

/// The decoder paints the missing part of a JPEG grey and reports nothing, so look for the marker
/// that ends the picture. Segments are stepped over because a thumbnail in one has its own.
fn is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = &bytes[2..];
    while let &[0xff, marker, high, low, ..] = rest
        && !matches!(marker, START_OF_SCAN | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
