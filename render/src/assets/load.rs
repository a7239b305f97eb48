//! The calls that make textures and fonts.

use std::panic::Location;
use std::path::Path;
use std::sync::Arc;

use bluetick_files::{AssetFile, normalize};
use glam::UVec2;

use super::decode::{check_size, decode};
use super::missing::ReadAs;
use super::{Picture, next_serial};
use crate::format1::{self, Rules};
use crate::text::{BitmapFont, Face, Glyphs};
use crate::{AssetName, Assets, Font, Image, RenderError, Texture};

/// # Loading
///
/// Each of these takes a [name or a handle](AssetName), and returns the handle. A file that is
/// loaded already is not read again; anything made from memory replaces what had its name.
impl Assets {
    /// Loads a PNG, JPEG, GIF, BMP, WebP or TGA from the asset folder. Of an animation, it takes the
    /// first frame.
    ///
    /// # Errors
    /// If the file is missing, damaged, of another type, or too large.
    #[track_caller]
    pub fn load_texture(&mut self, name: impl AssetName<Texture>) -> Result<Texture, RenderError> {
        let texture = file_handle(&name, Texture::named);
        if !self.pictures.contains_key(&texture) {
            let file = self.find(&name, |file| Texture::named(file) == texture)?;
            let (path, bytes) = self.read(&file)?;
            self.texture_from_image(texture, self.decode(&path, &bytes)?)?;
        }
        Ok(texture)
    }

    /// Makes a texture from the bytes of a file that [`load_texture`](Self::load_texture) takes.
    ///
    /// # Errors
    /// If the picture is damaged, of another type, or too large.
    #[track_caller]
    pub fn texture_from_bytes(
        &mut self,
        name: impl AssetName<Texture>,
        bytes: &[u8],
    ) -> Result<Texture, RenderError> {
        let (texture, label) = (name.to_handle(), label(&name));
        self.texture_from_image(texture, self.decode(&label, bytes)?)
    }

    /// Makes a texture from rows of RGBA bytes, top row first.
    ///
    /// # Errors
    /// If it is empty or too large, or there are not four bytes for each pixel.
    #[track_caller]
    pub fn texture_from_pixels(
        &mut self,
        name: impl AssetName<Texture>,
        width: u32,
        height: u32,
        rgba: &[u8],
    ) -> Result<Texture, RenderError> {
        let (texture, label) = (name.to_handle(), label(&name));
        check_size(&label, UVec2::new(width, height), self.texture_limit)?;
        let image = Image::from_pixels(width, height, rgba.to_vec()).ok_or_else(|| {
            let (needed, given) = (width * height * 4, rgba.len());
            let cause = format!("{width}x{height} RGBA pixels are {needed} bytes, not {given}");
            RenderError::BadImage { name: label, cause }
        })?;
        self.texture_from_image(texture, image)
    }

    /// Makes a texture from an image.
    ///
    /// # Errors
    /// If the image is empty or too large.
    #[track_caller]
    pub fn texture_from_image(
        &mut self,
        name: impl AssetName<Texture>,
        image: Image,
    ) -> Result<Texture, RenderError> {
        let (texture, label) = (name.to_handle(), label(&name));
        check_size(&label, image.size(), self.texture_limit)?;
        Arc::make_mut(&mut self.pictures)
            .insert(texture, Picture { image: Arc::new(image), serial: next_serial() });
        Ok(texture)
    }

    /// Loads a TTF or OTF from the asset folder, or a BMFont in its text or XML form, with its pages.
    ///
    /// # Errors
    /// If the file is missing, damaged or of another type.
    #[track_caller]
    pub fn load_font(&mut self, name: impl AssetName<Font>) -> Result<Font, RenderError> {
        let font = file_handle(&name, Font::named);
        if !self.faces.contains_key(&font) {
            let file = self.find(&name, |file| Font::named(file) == font)?;
            let (path, bytes) = self.read(&file)?;
            let face = match self.rules == Rules::Current && BitmapFont::is_one(&bytes) {
                true => self.bitmap_font(&file, &path, &bytes)?,
                false => Face::parse(&path, bytes, self.rules)?,
            };
            self.add_face(font, face);
        }
        Ok(font)
    }

    /// Makes a font from the bytes of a TTF or OTF file. Under [`Font::DEFAULT`], it becomes the
    /// font of all text that chooses none.
    ///
    /// # Errors
    /// If the font is damaged or of another type.
    #[track_caller]
    pub fn font_from_bytes(
        &mut self,
        name: impl AssetName<Font>,
        bytes: &[u8],
    ) -> Result<Font, RenderError> {
        let (font, label) = (name.to_handle(), label(&name));
        self.add_face(font, Face::parse(&label, bytes.to_vec(), self.rules)?);
        Ok(font)
    }

    fn decode(&self, name: &str, bytes: &[u8]) -> Result<Image, RenderError> {
        if self.rules == Rules::Format1 {
            format1::check_picture_type(name, bytes)?;
        }
        decode(name, bytes, self.texture_limit)
    }

    fn add_face(&mut self, font: Font, face: Face) {
        let faces = Arc::make_mut(&mut self.faces);
        // In a page with no built-in font, the first to be loaded takes its place.
        faces.entry(Font::DEFAULT).or_insert_with(|| face.clone());
        faces.insert(font, face);
    }

    fn bitmap_font(
        &mut self,
        file: &AssetFile,
        path: &str,
        bytes: &[u8],
    ) -> Result<Face, RenderError> {
        let folder = Path::new(file.name()).parent().unwrap_or(Path::new(""));
        let font = BitmapFont::parse(path, bytes, &mut |page| {
            let file = self.folder.source.find(normalize(folder.join(page.replace('\\', "/"))))?;
            let (path, bytes) = self.read(&file)?;
            self.mark_read(&file, ReadAs::Data);
            Ok(Picture { image: self.decode(&path, &bytes)?.into(), serial: next_serial() })
        })?;
        Ok(Face::new(Glyphs::Bitmaps(font.into())))
    }

    /// `fits` tells the name that a handle was made from.
    #[track_caller]
    pub(super) fn find<H>(
        &self,
        name: &impl AssetName<H>,
        fits: impl Fn(&str) -> bool,
    ) -> Result<AssetFile, RenderError> {
        let is_sound = |file: &str| self.read_as(file) == Some(ReadAs::Sound);
        self.folder.file(name.as_name(), fits).map_err(|error| self.list_unloaded(error, is_sound))
    }

    /// A file's path, for messages, and its contents.
    fn read(&mut self, file: &AssetFile) -> Result<(String, Vec<u8>), RenderError> {
        let bytes = file.read()?;
        self.log_read(file, || Ok(bluetick_files::hash(&bytes)))?;
        Ok((file.path().display().to_string(), bytes))
    }
}

/// A file has one handle, however its path is spelt.
pub(super) fn file_handle<H>(name: &impl AssetName<H>, named: fn(&str) -> H) -> H {
    name.as_name().map_or_else(|| name.to_handle(), |path| named(&normalize(path)))
}

/// What a message calls an asset that is made from memory.
#[track_caller]
pub(super) fn label<H>(name: &impl AssetName<H>) -> String {
    let caller = Location::caller();
    name.as_name().map_or_else(|| format!("given at {caller}"), |name| name.display().to_string())
}
