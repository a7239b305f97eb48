use gif::{ColorOutput, DecodeOptions};
use glam::UVec2;

use super::{check_size, damaged, finish};
use crate::{Image, RenderError};

/// The first frame, in its place on a clear canvas.
pub(super) fn decode(name: &str, bytes: &[u8], limit: u32) -> Result<Image, RenderError> {
    let failed = |error| damaged(name, error);
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(failed)?;
    let canvas = pair(decoder.width(), decoder.height());
    let frame = decoder.next_frame_info().map_err(failed)?;
    let frame = frame.ok_or_else(|| damaged(name, "it has no frame"))?;
    let (corner, part) = (pair(frame.left, frame.top), pair(frame.width, frame.height));
    // As in a browser, a canvas that is too small grows to hold the frame.
    let size = canvas.max(corner + part);
    check_size(name, size, limit)?;
    check_size(name, part, limit)?;

    let bytes_in = |pixels: u32| pixels as usize * 4;
    let mut pixels = vec![0; bytes_in(part.element_product())];
    decoder.read_into_buffer(&mut pixels).map_err(failed)?;
    if part == size {
        return finish(name, size, pixels, None);
    }
    let mut rgba = vec![0; bytes_in(size.element_product())];
    let rows = rgba.chunks_mut(bytes_in(size.x)).skip(corner.y as usize);
    for (row, drawn) in rows.zip(pixels.chunks(bytes_in(part.x))) {
        row[bytes_in(corner.x)..][..drawn.len()].copy_from_slice(drawn);
    }
    finish(name, size, rgba, None)
}

fn pair(x: u16, y: u16) -> UVec2 {
    UVec2::new(x.into(), y.into())
}
