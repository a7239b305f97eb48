use std::io::Cursor;

use glam::UVec2;
use png::{ColorType, Decoder, Transformations};

use super::{check_size, damaged, finish};
use crate::{Image, RenderError};

pub(super) fn decode(name: &str, bytes: &[u8], limit: u32) -> Result<Image, RenderError> {
    let damaged = |error| damaged(name, error);
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let size = UVec2::from(decoder.read_header_info().map_err(damaged)?.size());
    check_size(name, size, limit)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    if reader.next_frame(&mut samples).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
        let pixels = samples.as_chunks().0.iter();
        samples = pixels.flat_map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    finish(name, size, samples, reader.info().exif_metadata.as_deref())
}
