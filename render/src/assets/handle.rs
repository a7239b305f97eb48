use std::path::Path;

use const_fnv1a_hash::fnv1a_hash_str_64;
use serde::{Deserialize, Serialize};

use crate::Material;

/// A picture in [`Assets`](crate::Assets).
///
/// The handle is the 64-bit FNV-1a hash of the picture's name, so it means the same on every
/// machine and in every run. One that is not loaded draws nothing, with one warning.
///
/// ```
/// use bluetick_render::{Assets, Color, Image, Texture};
///
/// const SKY: Texture = Texture::named("sky");
///
/// let mut assets = Assets::new();
/// assert_eq!(assets.texture_size(SKY), None);
/// assets.texture_from_image(SKY, Image::from_fn(1, 1, |_, _| Color::SKY_BLUE))?;
/// assert!(assets.unload_texture(SKY));
/// # Ok::<(), bluetick_render::RenderError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Texture(u64);

impl Texture {
    /// The handle that a texture of this name has, whether or not it is loaded yet. Write a
    /// file's name in its plain form: `"art/ship.png"`, not `"./art\\ship.png"`.
    pub const fn named(name: &str) -> Self {
        Self(fnv1a_hash_str_64(name))
    }

    /// Of a target that the game has not named.
    pub(crate) const fn of_pass(pass: usize) -> Self {
        Self(pass as u64)
    }
}

/// A typeface in [`Assets`](crate::Assets). Like a [`Texture`], it is a hash of its name.
///
/// ```
/// use bluetick_render::{Assets, Font, Text};
///
/// const MONO: Font = Font::named("mono");
///
/// let mut assets = Assets::new();
/// # let bytes = dejavu::sans_mono::regular();
/// assets.font_from_bytes(MONO, bytes)?;
/// let width = |text| assets.measure(&Text::new(text).font(MONO)).x;
/// assert_eq!(width("iii"), width("WWW"));
/// # Ok::<(), bluetick_render::RenderError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Font(u64);

impl Font {
    /// The font of text that chooses none. It starts as DejaVu Sans, which is built in and also
    /// supplies the characters that another font lacks.
    pub const DEFAULT: Self = Self(0);

    /// The handle that a font of this name has, whether or not it is loaded yet.
    pub const fn named(name: &str) -> Self {
        Self(fnv1a_hash_str_64(name))
    }
}

impl Default for Font {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a texture, font or material is loaded under: a name, as any kind of string or path, or the handle
/// `H` that was made from one.
///
/// A handle does not hold its name. Given one, a loader of files searches the asset folder for the
/// name that fits, and an error tells the line of the call in place of the name.
///
/// ```
/// use bluetick_render::{Assets, Texture};
///
/// const DOT: Texture = Texture::named("dot");
///
/// let mut assets = Assets::new();
/// assets.texture_from_pixels(DOT, 1, 1, &[255; 4])?;
/// assert_eq!(assets.texture_from_pixels("dot", 1, 1, &[255; 4])?, DOT);
/// # Ok::<(), bluetick_render::RenderError>(())
/// ```
pub trait AssetName<H>: sealed::Sealed<H> {
    /// The handle.
    fn to_handle(&self) -> H;

    /// The name, unless this is only its hash.
    fn as_name(&self) -> Option<&Path>;
}

macro_rules! impl_asset_name {
    ($handle:ident) => {
        impl AssetName<Self> for $handle {
            fn to_handle(&self) -> Self {
                *self
            }

            fn as_name(&self) -> Option<&Path> {
                None
            }
        }

        impl<P: AsRef<Path>> AssetName<$handle> for P {
            fn to_handle(&self) -> $handle {
                $handle::named(&self.as_ref().to_string_lossy())
            }

            fn as_name(&self) -> Option<&Path> {
                Some(self.as_ref())
            }
        }
    };
}
impl_asset_name!(Texture);
impl_asset_name!(Font);
impl_asset_name!(Material);

mod sealed {
    pub trait Sealed<H> {}

    impl Sealed<Self> for crate::Texture {}
    impl Sealed<Self> for crate::Font {}
    impl Sealed<Self> for crate::Material {}
    impl<P: AsRef<std::path::Path>> Sealed<crate::Material> for P {}
    impl<P: AsRef<std::path::Path>> Sealed<crate::Texture> for P {}
    impl<P: AsRef<std::path::Path>> Sealed<crate::Font> for P {}
}
