//! Textures and fonts, kept in ordinary memory.

mod decode;
mod folder;
mod handle;
mod image;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use glam::{UVec2, Vec2};

pub use self::folder::AssetFolder;
pub use self::handle::{Font, Texture};
pub use self::image::Image;
use crate::text::{Face, Layout, LayoutCache, Setting};
use crate::{Filter, RenderError, Text};

/// The textures and fonts of a game. It needs no GPU, so loading and measuring work headless, and
/// a renderer that loses its device takes everything from here again.
///
/// A handle is a hash of the asset's name. A file's name is its path inside the
/// [asset folder](AssetFolder), with `/` between the parts.
///
/// ```
/// use bluetick_render::{Assets, Color, Image, Texture, glam::vec2};
///
/// const DOT: Texture = Texture::named("dot");
///
/// let mut assets = Assets::new();
/// assets.texture_from_image("dot", Image::from_fn(4, 4, |_, _| Color::WHITE))?;
/// assert_eq!(assets.texture_size(DOT), Some(vec2(4.0, 4.0)));
/// # Ok::<(), bluetick_render::RenderError>(())
/// ```
#[derive(Clone)]
pub struct Assets {
    folder: AssetFolder,
    pictures: HashMap<Texture, Picture>,
    faces: HashMap<Font, Face>,
    fallback: Face,
    layouts: Arc<Mutex<LayoutCache>>,
    texture_limit: u32,
    default_filter: Filter,
}

/// A loaded texture.
#[derive(Clone)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) struct Picture {
    pub image: Arc<Image>,
    pub serial: u64,
}

/// Tells one load from every other, so that caches notice an asset that was replaced.
pub(crate) fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Default for Assets {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets")
            .field("folder", &self.folder)
            .field("textures", &self.pictures.len())
            .field("fonts", &self.faces.len())
            .finish_non_exhaustive()
    }
}

impl Assets {
    /// The longest side, in pixels, that a texture can ever have.
    pub const MAX_TEXTURE_SIZE: u32 = 16_384;

    /// Holds only the default font, and loads files from the default [`AssetFolder`].
    pub fn new() -> Self {
        let fallback = Face::built_in();
        Self {
            folder: AssetFolder::default(),
            pictures: HashMap::default(),
            faces: HashMap::from_iter([(Font::DEFAULT, fallback.clone())]),
            fallback,
            layouts: Arc::default(),
            texture_limit: Self::MAX_TEXTURE_SIZE,
            default_filter: Filter::Linear,
        }
    }

    /// Where files are loaded from.
    pub fn folder(&self) -> &AssetFolder {
        &self.folder
    }

    /// Changes where later files are loaded from.
    pub fn set_folder(&mut self, folder: AssetFolder) {
        self.folder = folder;
    }

    /// Refuses later textures with a longer side than this, such as a renderer's
    /// `max_texture_size`. It is never more than [`MAX_TEXTURE_SIZE`](Self::MAX_TEXTURE_SIZE).
    pub fn set_max_texture_size(&mut self, pixels: u32) {
        self.texture_limit = pixels.min(Self::MAX_TEXTURE_SIZE);
    }

    /// The filter of sprites that do not choose one. It starts as [`Filter::Linear`].
    pub fn default_filter(&self) -> Filter {
        self.default_filter
    }

    /// Sets the filter of sprites that do not choose one. Pixel art wants [`Filter::Nearest`].
    pub fn set_default_filter(&mut self, filter: Filter) {
        self.default_filter = filter;
    }

    /// Loads a PNG or JPEG from the asset folder. A path that is already loaded is not read again.
    ///
    /// # Errors
    /// If the file is missing, damaged, of another type, or too large.
    pub fn load_texture(&mut self, path: impl AsRef<Path>) -> Result<Texture, RenderError> {
        let name = folder::stable_name(path.as_ref());
        let texture = Texture::named(&name);
        if !self.pictures.contains_key(&texture) {
            let (found, bytes) = self.folder.read(&name)?;
            self.texture_from_image(&name, decode::decode(&found, &bytes, self.texture_limit)?)?;
        }
        Ok(texture)
    }

    /// Makes a texture from the bytes of a PNG or JPEG file, replacing any of that name.
    ///
    /// # Errors
    /// If the picture is damaged, of another type, or too large.
    pub fn texture_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<Texture, RenderError> {
        self.texture_from_image(name, decode::decode(name, bytes, self.texture_limit)?)
    }

    /// Makes a texture from rows of RGBA bytes, top row first, replacing any of that name.
    ///
    /// # Errors
    /// If it is empty or too large, or there are not four bytes for each pixel.
    pub fn texture_from_pixels(
        &mut self,
        name: &str,
        width: u32,
        height: u32,
        rgba: &[u8],
    ) -> Result<Texture, RenderError> {
        decode::check_size(name, UVec2::new(width, height), self.texture_limit)?;
        let image = Image::from_pixels(width, height, rgba.to_vec()).ok_or_else(|| {
            let (needed, given) = (width * height * 4, rgba.len());
            let cause = format!("{width}x{height} RGBA pixels are {needed} bytes, not {given}");
            RenderError::BadImage { name: name.into(), cause }
        })?;
        self.texture_from_image(name, image)
    }

    /// Makes a texture from an image, replacing any of that name.
    ///
    /// # Errors
    /// If the image is empty or too large.
    pub fn texture_from_image(&mut self, name: &str, image: Image) -> Result<Texture, RenderError> {
        decode::check_size(name, image.size(), self.texture_limit)?;
        let texture = Texture::named(name);
        self.pictures.insert(texture, Picture { image: Arc::new(image), serial: next_serial() });
        Ok(texture)
    }

    /// Frees a texture, and says whether it was loaded. Its handle draws nothing until the same
    /// name is loaded again.
    pub fn unload_texture(&mut self, texture: Texture) -> bool {
        self.pictures.remove(&texture).is_some()
    }

    /// A texture's size in pixels, if it is loaded.
    pub fn texture_size(&self, texture: Texture) -> Option<Vec2> {
        self.texture_image(texture).map(|image| image.size().as_vec2())
    }

    /// A texture's pixels, if it is loaded.
    pub fn texture_image(&self, texture: Texture) -> Option<&Image> {
        self.picture(texture).map(|picture| &*picture.image)
    }

    /// Loads a TTF or OTF from the asset folder. A path that is already loaded is not read again.
    ///
    /// # Errors
    /// If the file is missing, damaged or of another type.
    pub fn load_font(&mut self, path: impl AsRef<Path>) -> Result<Font, RenderError> {
        let name = folder::stable_name(path.as_ref());
        let font = Font::named(&name);
        if !self.faces.contains_key(&font) {
            let (found, bytes) = self.folder.read(&name)?;
            self.faces.insert(font, Face::parse(&found, bytes)?);
        }
        Ok(font)
    }

    /// Makes a font from the bytes of a TTF or OTF file, replacing any of that name.
    ///
    /// # Errors
    /// If the font is damaged or of another type.
    pub fn font_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<Font, RenderError> {
        let font = Font::named(name);
        self.faces.insert(font, Face::parse(name, bytes.to_vec())?);
        Ok(font)
    }

    /// Frees a font, and says whether it was loaded. The default font stays.
    pub fn unload_font(&mut self, font: Font) -> bool {
        font != Font::DEFAULT && self.faces.remove(&font).is_some()
    }

    /// The width of the text's longest line and the height of all its lines, in the units of its
    /// size. The answer is the same on every machine and screen, and zero if the font is not loaded.
    pub fn measure(&self, text: &Text<'_>) -> Vec2 {
        let layout = self.layout(text.string, &text.setting);
        layout.map_or(Vec2::ZERO, |layout| layout.size * text.setting.size)
    }

    pub(crate) fn picture(&self, texture: Texture) -> Option<&Picture> {
        self.pictures.get(&texture)
    }

    pub(crate) fn layout(&self, string: &str, setting: &Setting) -> Option<Arc<Layout>> {
        let face = self.faces.get(&setting.font).filter(|_| setting.size > 0.0)?;
        let mut layouts = self.layouts.lock().unwrap_or_else(PoisonError::into_inner);
        Some(layouts.get(string, setting, [face, &self.fallback]))
    }
}
