//! Textures and fonts, kept in ordinary memory.

mod data;
mod decode;
mod folder;
mod handle;
mod image;
mod load;
#[cfg(feature = "materials")]
mod materials;
mod missing;
mod reload;
mod rollback;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use glam::Vec2;

pub use self::folder::AssetFolder;
pub use self::handle::{AssetName, Font, Texture};
pub use self::image::Image;
use self::missing::ReadAs;
use crate::format1::Rules;
use crate::material::{Program, Source};
use crate::text::{Face, Layout, LayoutCache, TextFormat};
use crate::{Filter, Text};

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
/// assets.texture_from_image(DOT, Image::from_fn(4, 4, |_, _| Color::WHITE))?;
/// assert_eq!(assets.texture_size(DOT), Some(vec2(4.0, 4.0)));
/// # Ok::<(), bluetick_render::RenderError>(())
/// ```
#[derive(Clone)]
pub struct Assets {
    folder: AssetFolder,
    /// Shared between copies until one of them loads or unloads, so that a copy allocates nothing.
    pictures: Arc<HashMap<Texture, Picture>>,
    faces: Arc<HashMap<Font, Face>>,
    fallbacks: Arc<HashMap<Font, FontChain>>,
    pub(crate) programs: Arc<HashMap<u64, Arc<Program>>>,
    /// The other files that have been read, by the hashes of their names. Only errors use this.
    other_files: Arc<HashMap<u64, ReadAs>>,
    /// The built-in font, unless a page has left it out.
    fallback: Option<Face>,
    layouts: Arc<Mutex<LayoutCache>>,
    texture_limit: u32,
    default_filter: Filter,
    /// The files read since this was last emptied, if they are being logged.
    reads: Option<Vec<(String, u32)>>,
    pub(crate) rules: Rules,
}

/// A serial, and the fonts.
type FontChain = (u64, Arc<[Font]>);

/// A loaded texture.
#[derive(Clone)]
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

    /// The most fallbacks that a font can have.
    pub const MAX_FALLBACKS: usize = 14;

    /// Holds only the default font, and loads files from the default [`AssetFolder`].
    pub fn new() -> Self {
        let fallback = Face::built_in();
        Self {
            folder: AssetFolder::default(),
            pictures: Arc::default(),
            faces: HashMap::from_iter(fallback.clone().map(|face| (Font::DEFAULT, face))).into(),
            fallbacks: Arc::default(),
            programs: Arc::default(),
            other_files: Arc::default(),
            fallback,
            layouts: Arc::default(),
            texture_limit: Self::MAX_TEXTURE_SIZE,
            default_filter: Filter::Linear,
            reads: None,
            rules: Rules::Current,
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

    /// Frees a texture, and says whether it was loaded. Its handle draws nothing until the same
    /// name is loaded again.
    pub fn unload_texture(&mut self, texture: Texture) -> bool {
        Arc::make_mut(&mut self.pictures).remove(&texture).is_some()
    }

    /// A texture's size in pixels, if it is loaded.
    pub fn texture_size(&self, texture: Texture) -> Option<Vec2> {
        self.texture_image(texture).map(|image| image.size().as_vec2())
    }

    /// A texture's pixels, if it is loaded.
    pub fn texture_image(&self, texture: Texture) -> Option<&Image> {
        self.picture(texture).map(|picture| &*picture.image)
    }

    /// Frees a font, and says whether it was loaded. The default font stays.
    pub fn unload_font(&mut self, font: Font) -> bool {
        font != Font::DEFAULT && Arc::make_mut(&mut self.faces).remove(&font).is_some()
    }

    /// Names the fonts that supply, in this order, the characters that `font` lacks. The built-in
    /// font comes after them all, and one that is not loaded is passed over.
    ///
    /// # Panics
    /// If there are more than [`MAX_FALLBACKS`](Self::MAX_FALLBACKS).
    #[track_caller]
    pub fn set_font_fallbacks(&mut self, font: Font, fallbacks: &[Font]) {
        assert!(fallbacks.len() <= Self::MAX_FALLBACKS, "a font has at most 14 fallbacks");
        Arc::make_mut(&mut self.fallbacks).insert(font, (next_serial(), fallbacks.into()));
    }

    /// The width of the text's longest line and the height of all its lines, in the units of its
    /// size. The answer is the same on every machine and screen, and zero if the font is not loaded.
    pub fn measure(&self, text: &Text<'_>) -> Vec2 {
        let layout = self.layout(text.string, &text.format);
        layout.map_or(Vec2::ZERO, |layout| layout.size * text.format.size)
    }

    pub(crate) fn picture(&self, texture: Texture) -> Option<&Picture> {
        self.pictures.get(&texture)
    }

    pub(crate) fn layout(&self, string: &str, format: &TextFormat) -> Option<Arc<Layout>> {
        let face = self.faces.get(&format.font).filter(|_| format.size > 0.0)?;
        let named = self.fallbacks.get(&format.font).map_or(&[][..], |(_, fonts)| fonts);
        let others = named.iter().filter_map(|font| self.faces.get(font));
        let (mut chain, mut count) = ([face; Self::MAX_FALLBACKS + 2], 1);
        for other in others.chain([self.fallback.as_ref().unwrap_or(face)]) {
            chain[count] = other;
            count += 1;
        }
        let mut layouts = self.layouts.lock().unwrap_or_else(PoisonError::into_inner);
        Some(layouts.get(string, format, &chain[..count], self.rules))
    }

    #[cfg_attr(not(any(feature = "gpu", feature = "materials")), expect(dead_code))]
    pub(crate) fn program(&self, source: Source) -> Option<&Program> {
        match source {
            Source::Named(hash) => self.programs.get(&hash).map(|program| &**program),
            Source::BuiltIn(program) => Some(program),
        }
    }
}
