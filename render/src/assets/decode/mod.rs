//! Picture files to pixels.
//!
//! The decoders are used directly. The `image` crate wraps the same ones, but its colour management
//! would add a tenth to every game's first build. BMP and TGA are read here: zune-bmp misreads
//! padded rows, and tinytga takes a file that is cut short for a whole one.

mod bmp;
mod gif;
mod jpeg;
mod orientation;
mod packed;
mod png;
mod tga;
mod webp;

use glam::UVec2;
use imagesize::ImageType;

use crate::{Image, RenderError};

/// The type is taken from the contents, since files are often given the wrong extension.
pub(super) fn decode(name: &str, bytes: &[u8], limit: u32) -> Result<Image, RenderError> {
    let other = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => return png::decode(name, bytes, limit),
        Ok(ImageType::Jpeg) => return jpeg::decode(name, bytes, limit),
        Ok(ImageType::Gif) => return gif::decode(name, bytes, limit),
        Ok(ImageType::Bmp) => return bmp::decode(name, bytes, limit),
        Ok(ImageType::Webp) => return webp::decode(name, bytes, limit),
        Ok(ImageType::Heif(_)) => "HEIC or AVIF".into(),
        Ok(other) => format!("{other:?}").to_uppercase(),
        Err(_) if bytes.is_empty() => return Err(bad(name, "it is empty")),
        Err(_) => match tga::Header::parse(bytes) {
            Some(header) => return tga::decode(name, &header, bytes, limit),
            None => {
                return Err(bad(name, "it is not a PNG or JPEG file, nor a GIF, BMP, WebP or TGA"));
            }
        },
    };
    Err(bad(name, format!("its type is {other}; save it as a PNG or JPEG")))
}

pub(super) fn check_size(name: &str, size: UVec2, limit: u32) -> Result<(), RenderError> {
    if size.min_element() == 0 {
        Err(bad(name, "it has no pixels"))
    } else if size.max_element() > limit {
        Err(RenderError::ImageTooLarge { name: name.into(), width: size.x, height: size.y, limit })
    } else {
        Ok(())
    }
}

fn bad(name: &str, cause: impl Into<String>) -> RenderError {
    RenderError::BadImage { name: name.into(), cause: cause.into() }
}

fn cut_short(name: &str) -> RenderError {
    bad(name, "it is cut short")
}

fn damaged(name: &str, error: impl std::fmt::Display) -> RenderError {
    bad(name, format!("it is damaged or cut short ({})", error.to_string().trim()))
}

/// Makes the picture from what a decoder gave.
fn finish(
    name: &str,
    size: UVec2,
    rgba: Vec<u8>,
    exif: Option<&[u8]>,
) -> Result<Image, RenderError> {
    let image = Image::from_pixels(size.x, size.y, rgba);
    let image = image.ok_or_else(|| damaged(name, "its pixels do not fill it"))?;
    Ok(match exif {
        Some(exif) => orientation::upright(image, exif),
        None => image,
    })
}
