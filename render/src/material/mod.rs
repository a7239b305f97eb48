//! Materials: a WGSL function from a fragment to a colour, and the values that it is given.

#[cfg(feature = "materials")]
mod compile;
mod gradient;
mod program;

use const_fnv1a_hash::fnv1a_hash_str_64;
use glam::{Vec2, Vec3, Vec4};

#[cfg(feature = "materials")]
pub(crate) use self::compile::compile;
pub use self::gradient::Gradient;
pub(crate) use self::program::{Kind, Program, Stage, built_in};
use crate::{Color, Texture};

/// A shader, with values for its parameters. Like a [`Texture`], it goes by the hash of its name.
///
/// Whatever has the same shader and textures shares a draw, even with other values.
///
/// ```
/// use bluetick_render::{Color, DrawList, Material, Paint, Sprite, Texture};
///
/// const FLASH: Material = Material::named("flash.wgsl");
///
/// let hero = Sprite::new(Texture::named("hero.png"));
/// DrawList::new().draw(hero.material(FLASH.with("amount", 0.8).with("color", Color::WHITE)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Material {
    pub(crate) source: Source,
    values: [Option<(&'static str, Value)>; Self::MAX_PARAMETERS],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Named(u64),
    BuiltIn(&'static Program),
}

impl Material {
    /// The most parameters that a shader can have, besides its fragment.
    pub const MAX_PARAMETERS: usize = 8;
    /// How many of those can be textures.
    pub const MAX_TEXTURES: usize = 2;

    /// The material of this name, whether or not it is loaded yet. Until it is, what has it is
    /// drawn without, with one warning.
    pub const fn named(name: &str) -> Self {
        Self::of(Source::Named(fnv1a_hash_str_64(name)))
    }

    pub(crate) const fn of(source: Source) -> Self {
        Self { source, values: [None; Self::MAX_PARAMETERS] }
    }

    /// Gives a parameter a value. One that is given none is zero. A name that the shader lacks, or
    /// a value of the wrong type, gets one warning when it is drawn.
    ///
    /// # Panics
    /// At the ninth name.
    #[track_caller]
    pub fn with(mut self, name: &'static str, value: impl Into<Uniform>) -> Self {
        let place = self.values.iter_mut().find(|it| it.is_none_or(|(own, _)| own == name));
        *place.expect("a material has at most eight parameters") = Some((name, value.into().0));
        self
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn values(&self) -> impl Iterator<Item = &(&'static str, Value)> {
        self.values.iter().flatten()
    }
}

/// A value for a [`Material`]: an `f32`, a `Vec2`, `Vec3` or `Vec4`, a [`Texture`], or a [`Color`],
/// which fills a `vec3f` or a `vec4f` with numbers from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform(pub(crate) Value);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Floats(u8, [f32; 4]),
    Color(Color),
    Texture(Texture),
    /// A range of the canvas's cells. Only the engine's own shaders take one.
    Cells(u32, u32),
}

macro_rules! from {
    ($($name:ident: $kind:ty => $value:expr;)+) => {$(
        impl From<$kind> for Uniform {
            fn from($name: $kind) -> Self {
                Self($value)
            }
        }
    )+};
}

from! {
    value: f32 => Value::Floats(1, [value, 0.0, 0.0, 0.0]);
    value: Vec2 => Value::Floats(2, [value.x, value.y, 0.0, 0.0]);
    value: Vec3 => Value::Floats(3, value.extend(0.0).into());
    value: Vec4 => Value::Floats(4, value.into());
    value: Color => Value::Color(value);
    value: Texture => Value::Texture(value);
}
