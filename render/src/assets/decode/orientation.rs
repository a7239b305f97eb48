//! Cameras store a photograph as the sensor saw it, with a note of which way is up.

use exif::{In, Reader, Tag};

use crate::Image;

/// Turns and mirrors a picture as its EXIF data asks.
pub(super) fn upright(image: Image, exif: &[u8]) -> Image {
    let Some(code @ 2..=8) = code(exif) else { return image };
    let (transposed, width, height) = (code >= 5, image.width(), image.height());
    let (mirrors_x, mirrors_y) = (matches!(code, 2 | 3 | 7 | 8), matches!(code, 3 | 4 | 6 | 7));
    let stored = |x, y| {
        let x = if mirrors_x { width - 1 - x } else { x };
        image.pixel(x, if mirrors_y { height - 1 - y } else { y })
    };
    match transposed {
        true => Image::from_fn(height, width, |x, y| stored(y, x)),
        false => Image::from_fn(width, height, stored),
    }
}

/// Editors often leave other entries broken, so those are passed over.
fn code(exif: &[u8]) -> Option<u32> {
    let read = Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let entries = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    entries.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)
}
