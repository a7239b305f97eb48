//! Everything that can be down or up, with the names and codes that files use for it.

use std::fmt;

/// Declares an enum of buttons. Each has a code that recordings store, so a code never changes.
macro_rules! buttons {
    ($(#[$doc:meta])* $name:ident, $prefix:literal { $($variant:ident = $code:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(into = "super::Button", try_from = "super::Button")]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!("`", $prefix, stringify!($variant), "` in files.")] $variant = $code,)*
        }

        impl $name {
            /// All of them, in the order of their codes.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name in scripts, traces and bindings files. It never changes.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($prefix, stringify!($variant)),)*
                }
            }

            pub(crate) const fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::InputError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                name.parse::<super::Button>()?.try_into()
            }
        }
    };
}

mod key;
mod mouse;
mod names;
mod pad;
mod set;

pub use key::Key;
pub use mouse::MouseButton;
pub use pad::PadButton;
pub(crate) use set::{ButtonSet, Edges};

use crate::InputError;

/// A key, a mouse button or a pad button. Each of those converts into this.
///
/// It prints and parses as its name. Parsing ignores letter case and knows common other spellings.
///
/// ```
/// use bluetick_input::{Button, Key, PadButton};
///
/// assert_eq!(Button::from(PadButton::South).to_string(), "PadSouth");
/// assert_eq!("esc".parse::<Button>()?, Key::Escape.into());
/// # Ok::<(), bluetick_input::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A pad button.
    Pad(PadButton),
}

impl Button {
    /// The name in scripts, traces and bindings files. It never changes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(button) => button.name(),
            Self::Pad(button) => button.name(),
        }
    }

    pub(crate) const fn code(self) -> u8 {
        match self {
            Self::Key(key) => key as u8,
            Self::Mouse(button) => button as u8,
            Self::Pad(button) => button as u8,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        (Key::from_code(code).map(Self::Key))
            .or_else(|| MouseButton::from_code(code).map(Self::Mouse))
            .or_else(|| PadButton::from_code(code).map(Self::Pad))
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

macro_rules! conversions {
    ($($variant:ident($kind:ty) is $expected:literal),*) => {$(
        impl From<$kind> for Button {
            fn from(button: $kind) -> Self {
                Self::$variant(button)
            }
        }

        impl TryFrom<Button> for $kind {
            type Error = InputError;

            fn try_from(button: Button) -> Result<Self, InputError> {
                match button {
                    Button::$variant(button) => Ok(button),
                    other => Err(InputError::word(other.name(), $expected)),
                }
            }
        }
    )*};
}

conversions!(Key(Key) is "a key", Mouse(MouseButton) is "a mouse button", Pad(PadButton) is "a pad button");
