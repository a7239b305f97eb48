//! PNG and JPEG files to pixels.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::{jpeg::JpegDecoder, png::PngDecoder};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat};

use crate::{Image, RenderError};

/// The type is taken from the contents, since files are often given the wrong extension.
pub(super) fn decode(name: &str, bytes: &[u8], limit: u32) -> Result<Image, RenderError> {
    let bad = |cause| RenderError::BadImage { name: name.into(), cause };
    let damaged = |error| bad(format!("it is damaged or cut short ({error})"));
    let mut decoder: Box<dyn ImageDecoder> = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => Box::new(PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?),
        Ok(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => Err(bad("it is cut short".into()))?,
        Ok(ImageFormat::Jpeg) => Box::new(JpegDecoder::new(Cursor::new(bytes)).map_err(damaged)?),
        Ok(other) => Err(bad(format!("it is a {other:?} file; save it as a PNG or JPEG")))?,
        Err(_) if bytes.is_empty() => Err(bad("it is empty".into()))?,
        Err(_) => Err(bad("it is not a PNG or JPEG file".into()))?,
    };
    check_size(name, decoder.dimensions().into(), limit)?;

    // Cameras store a photograph as the sensor saw it, with a note of which way is up.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let (width, height) = (picture.width(), picture.height());
    let rgba = picture.into_rgba8().into_raw();
    Ok(Image::from_pixels(width, height, rgba).expect("RGBA has four bytes a pixel"))
}

pub(super) fn check_size(name: &str, size: UVec2, limit: u32) -> Result<(), RenderError> {
    if size.min_element() == 0 {
        Err(RenderError::BadImage { name: name.into(), cause: "it has no pixels".into() })
    } else if size.max_element() > limit {
        Err(RenderError::ImageTooLarge { name: name.into(), width: size.x, height: size.y, limit })
    } else {
        Ok(())
    }
}

/// The decoder paints the missing part of a JPEG grey and reports nothing, so look for the marker
/// that ends the picture. Segments are stepped over because a thumbnail in one has its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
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
