use std::io::Cursor;

use glam::UVec2;
use image_webp::WebPDecoder;

use super::packed::number;
use super::{check_size, cut_short, damaged, finish};
use crate::{Image, RenderError};

/// Of an animation, the first frame.
pub(super) fn decode(name: &str, bytes: &[u8], limit: u32) -> Result<Image, RenderError> {
    let failed = |error| damaged(name, error);
    let chunks = number(bytes, 4, 4).and_then(|length| bytes[8..].get(4..length as usize));
    let chunks = chunks.ok_or_else(|| cut_short(name))?;
    let bytes = &bytes[..12 + chunks.len()];
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(failed)?;
    decoder.set_memory_limit(bytes.len());
    let size = UVec2::from(decoder.dimensions());
    check_size(name, size, limit)?;
    check_frames(chunks, size, true).ok_or_else(|| damaged(name, "its sizes disagree"))?;

    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.read_image(&mut samples).map_err(failed)?;
    if !decoder.has_alpha() {
        samples = samples.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    }
    let exif = decoder.exif_metadata().ok().flatten();
    let exif = exif.as_deref().map(|exif| exif.strip_prefix(b"Exif\0\0").unwrap_or(exif));
    finish(name, size, samples, exif)
}

/// A lossy frame states its size again. The decoder takes memory by that before it compares the
/// two, and in an animation with alpha it never compares them, and can panic.
fn check_frames(mut chunks: &[u8], size: UVec2, outermost: bool) -> Option<()> {
    let mut after_alpha = false;
    while let Some(length) = number(chunks, 4, 4) {
        let (kind, body) = (&chunks[..4], chunks[8..].get(..length as usize)?);
        let pair = |at, width| {
            Some(UVec2::new(number(body, at, width)?, number(body, at + width, width)?))
        };
        match kind {
            b"VP8 " if pair(6, 2)? & 0x3fff != size => return None,
            b"VP8 " => {}
            _ if after_alpha && !outermost => return None,
            b"ANMF" if outermost => check_frames(body.get(16..)?, pair(6, 3)? + 1, false)?,
            _ => {}
        }
        after_alpha = kind == b"ALPH";
        chunks = chunks.get(8 + body.len().next_multiple_of(2)..).unwrap_or_default();
    }
    Some(())
}
