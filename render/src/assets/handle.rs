use const_fnv1a_hash::fnv1a_hash_str_64;
use serde::{Deserialize, Serialize};

/// A picture in [`Assets`](crate::Assets).
///
/// The handle is the 64-bit FNV-1a hash of the picture's name, so it means the same on every
/// machine and in every run. One that is not loaded draws nothing, with one warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Texture(u64);

impl Texture {
    /// The handle that a texture of this name has, whether or not it is loaded yet. Write a
    /// file's name in its plain form: `"art/ship.png"`, not `"./art\\ship.png"`.
    pub const fn named(name: &str) -> Self {
        Self(fnv1a_hash_str_64(name))
    }
}

/// A typeface in [`Assets`](crate::Assets). Like a [`Texture`], it is a hash of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Font(u64);

impl Font {
    /// DejaVu Sans, which is built in. It also supplies the characters that another font lacks.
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
