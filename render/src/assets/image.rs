use std::path::Path;

use glam::UVec2;

use crate::{Assets, Color, RenderError};

/// A picture in memory: a screenshot, or art made in code.
///
/// ```
/// use bluetick_render::{Color, Image};
///
/// let checks = Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { Color::RED } else { Color::BLUE });
/// assert_eq!(checks.pixel(1, 0), Color::BLUE);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Image {
    /// Asks for the colour of each pixel `(x, y)`, row by row from the top left.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let rgba = places.flat_map(|(x, y)| color(x, y).to_array()).collect();
        Self { size: UVec2::new(width, height), rgba }
    }

    /// Takes rows of RGBA bytes, top row first. `None` unless there are four for each pixel.
    pub fn from_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        let fits = rgba.len() as u128 == u128::from(width) * u128::from(height) * 4;
        fits.then_some(Self { size: UVec2::new(width, height), rgba })
    }

    /// Reads a picture of any type that [`Assets::load_texture`] takes, at exactly this path; the
    /// asset folder is not searched.
    ///
    /// # Errors
    /// If the file is missing, damaged, of another type, or too large to be a texture.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RenderError> {
        let path = path.as_ref();
        let bytes = bluetick_files::AssetFile::at(path).read()?;
        super::decode::decode(&path.display().to_string(), &bytes, Assets::MAX_TEXTURE_SIZE)
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Width in pixels.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// Height in pixels.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// The colour of one pixel.
    ///
    /// # Panics
    /// If the pixel is outside the image.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let UVec2 { x: width, y: height } = self.size;
        assert!(x < width && y < height, "pixel ({x}, {y}) is outside a {width}x{height} image");
        self.rgba.as_chunks().0[y as usize * width as usize + x as usize].into()
    }

    /// Every pixel, row by row from the top left.
    pub fn pixels(&self) -> impl ExactSizeIterator<Item = Color> {
        self.rgba.as_chunks().0.iter().map(|&rgba| Color::from(rgba))
    }

    /// The same pixels as RGBA bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.rgba
    }

    /// Writes a PNG file.
    ///
    /// # Errors
    /// If the image is empty or the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), RenderError> {
        let failed = |cause| RenderError::Write { path: path.as_ref().into(), cause };
        let png = self.to_png().map_err(|error| failed(error.to_string()))?;
        bluetick_files::write(&path, &png).map_err(|error| failed(error.to_string()))
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgba)?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}
