use serde::{Deserialize, Serialize};

/// An sRGB colour with straight (not premultiplied) alpha, eight bits a channel.
///
/// ```
/// use bluetick_render::Color;
///
/// let teal = Color::hex(0x55a09e);
/// assert_eq!(teal, Color::rgb(85, 160, 158));
/// assert_eq!(teal.with_alpha(0.5).to_array(), [85, 160, 158, 128]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Color([u8; 4]);

macro_rules! named {
    ($($name:ident = $hex:literal,)*) => {$(
        #[doc = concat!("`", stringify!($hex), "`")]
        pub const $name: Self = Self::hex($hex);
    )*};
}

impl Color {
    /// No colour at all. This is the default.
    pub const TRANSPARENT: Self = Self([0; 4]);

    named! {
        BLACK = 0x000000,
        DARK_GRAY = 0x404040,
        GRAY = 0x808080,
        LIGHT_GRAY = 0xc0c0c0,
        WHITE = 0xffffff,
        RED = 0xff0000,
        ORANGE = 0xffa500,
        YELLOW = 0xffff00,
        GREEN = 0x00ff00,
        CYAN = 0x00ffff,
        BLUE = 0x0000ff,
        MAGENTA = 0xff00ff,
        PURPLE = 0x8a2be2,
        PINK = 0xff69b4,
        BROWN = 0x8b4513,
        GOLD = 0xffd700,
        SKY_BLUE = 0x87ceeb,
    }

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self([r, g, b, 255])
    }

    /// A colour whose alpha runs from 0 (unseen) to 255 (opaque).
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self([r, g, b, a])
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// An opaque colour from a hue in turns (0 is red, 1/3 green, 1 red again), and a saturation
    /// and value from 0 to 1.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let channel = |offset: f32| {
            let sector = (offset + hue * 6.0).rem_euclid(6.0);
            to_byte(value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0)))
        };
        Self::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// This colour with its alpha replaced, from 0 (unseen) to 1 (opaque).
    #[inline]
    #[must_use]
    pub const fn with_alpha(mut self, alpha: f32) -> Self {
        self.0[3] = to_byte(alpha);
        self
    }

    /// This colour with its alpha multiplied by `factor`, to fade one that is see-through already.
    ///
    /// ```
    /// # use bluetick_render::Color;
    /// assert_eq!(Color::rgba(9, 9, 9, 100).faded(0.5), Color::rgba(9, 9, 9, 50));
    /// ```
    #[inline]
    #[must_use]
    pub const fn faded(self, factor: f32) -> Self {
        self.with_alpha(self.0[3] as f32 / 255.0 * factor)
    }

    /// Mixes each channel, from this colour at `t` = 0 to `other` at 1. `t` is clamped.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * t.clamp(0.0, 1.0) + 0.5) as u8
        }))
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self(
            [0, 1, 2, 3]
                .map(|i| ((u16::from(self.0[i]) * u16::from(other.0[i]) + 127) / 255) as u8),
        )
    }

    /// Red.
    pub const fn r(self) -> u8 {
        self.0[0]
    }

    /// Green.
    pub const fn g(self) -> u8 {
        self.0[1]
    }

    /// Blue.
    pub const fn b(self) -> u8 {
        self.0[2]
    }

    /// Alpha, where 255 is opaque.
    pub const fn a(self) -> u8 {
        self.0[3]
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        self.0
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from(rgba: [u8; 4]) -> Self {
        Self(rgba)
    }
}

/// The cast saturates, and takes NaN to 0.
#[inline]
const fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}
