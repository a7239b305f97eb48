use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text_file::same_name;
use crate::{Button, InputError, Key, PadButton};

/// One way to do an action: a button, or buttons that make an axis. Any button converts into this.
///
/// In an axis, a trigger or a stick's direction gives its analogue value. The action is also held
/// while any button of the axis is.
///
/// ```
/// use bluetick_input::{Binding, PadButton};
///
/// let steer = Binding::axis(PadButton::LeftStickLeft, PadButton::LeftStickRight);
/// assert_eq!(steer.to_string(), "axis(PadLeftStickLeft, PadLeftStickRight)");
/// assert_eq!("wasd".parse::<Binding>()?, Binding::WASD);
/// # Ok::<(), bluetick_input::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding(Shape);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Button(Button),
    Amount(Button),
    Axis([Button; 2]),
    Axis2([Button; 4]),
}

/// What each shape is called in text, at its code. A lone button is written bare.
const SHAPES: [&str; 4] = ["button", "amount", "axis", "axis2"];

const NAMED: [(&str, Binding); 5] = [
    ("Arrows", Binding::ARROWS),
    ("WASD", Binding::WASD),
    ("DPad", Binding::DPAD),
    ("LeftStick", Binding::LEFT_STICK),
    ("RightStick", Binding::RIGHT_STICK),
];

macro_rules! four_ways {
    ($device:ident, $kind:ident: $($way:ident),*) => {
        Binding(Shape::Axis2([$(Button::$device($kind::$way)),*]))
    };
}

impl Binding {
    /// The arrow keys, as a two-dimensional axis.
    pub const ARROWS: Self = four_ways!(Key, Key: Left, Right, Up, Down);
    /// The keys where a US keyboard has W, A, S and D, as a two-dimensional axis.
    pub const WASD: Self = four_ways!(Key, Key: A, D, W, S);
    /// The d-pad, as a two-dimensional axis.
    pub const DPAD: Self = four_ways!(Pad, PadButton: Left, Right, Up, Down);
    /// The left stick, as a two-dimensional axis.
    pub const LEFT_STICK: Self =
        four_ways!(Pad, PadButton: LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown);
    /// The right stick, as a two-dimensional axis.
    pub const RIGHT_STICK: Self =
        four_ways!(Pad, PadButton: RightStickLeft, RightStickRight, RightStickUp, RightStickDown);

    /// An axis from 0 to 1: how far `button` is pushed, as for a throttle on a trigger.
    pub fn amount(button: impl Into<Button>) -> Self {
        Self(Shape::Amount(button.into()))
    }

    /// An axis from -1 to 1.
    pub fn axis(negative: impl Into<Button>, positive: impl Into<Button>) -> Self {
        Self(Shape::Axis([negative.into(), positive.into()]))
    }

    /// A two-dimensional axis.
    pub fn axis2(
        left: impl Into<Button>,
        right: impl Into<Button>,
        up: impl Into<Button>,
        down: impl Into<Button>,
    ) -> Self {
        Self(Shape::Axis2([left.into(), right.into(), up.into(), down.into()]))
    }

    /// Its buttons, in the order that they were given.
    pub fn buttons(&self) -> &[Button] {
        match &self.0 {
            Shape::Button(button) | Shape::Amount(button) => std::slice::from_ref(button),
            Shape::Axis(buttons) => buttons,
            Shape::Axis2(buttons) => buttons,
        }
    }

    /// The same kind of binding, with each button changed.
    #[must_use]
    pub fn map(self, mut change: impl FnMut(Button) -> Button) -> Self {
        Self(match self.0 {
            Shape::Button(button) => Shape::Button(change(button)),
            Shape::Amount(button) => Shape::Amount(change(button)),
            Shape::Axis(buttons) => Shape::Axis(buttons.map(change)),
            Shape::Axis2(buttons) => Shape::Axis2(buttons.map(change)),
        })
    }

    pub(crate) fn is_axis(self) -> bool {
        !matches!(self.0, Shape::Button(_))
    }

    /// The buttons that push left, right, up and down.
    pub(crate) fn ways(self) -> [Option<Button>; 4] {
        match self.0 {
            Shape::Button(_) => [None; 4],
            Shape::Amount(button) => [None, Some(button), None, None],
            Shape::Axis([negative, positive]) => [Some(negative), Some(positive), None, None],
            Shape::Axis2(buttons) => buttons.map(Some),
        }
    }

    fn code(self) -> u8 {
        match self.0 {
            Shape::Button(_) => 0,
            Shape::Amount(_) => 1,
            Shape::Axis(_) => 2,
            Shape::Axis2(_) => 3,
        }
    }

    fn from_code(code: u8, buttons: &[Button]) -> Option<Self> {
        Some(Self(match (code, buttons) {
            (0, &[button]) => Shape::Button(button),
            (1, &[button]) => Shape::Amount(button),
            (2, _) => Shape::Axis(buttons.try_into().ok()?),
            (3, _) => Shape::Axis2(buttons.try_into().ok()?),
            _ => return None,
        }))
    }
}

impl<B: Into<Button>> From<B> for Binding {
    fn from(button: B) -> Self {
        Self(Shape::Button(button.into()))
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|named| named.1 == *self) {
            return f.write_str(name);
        }
        if let Shape::Button(button) = self.0 {
            return button.fmt(f);
        }
        let names: Vec<_> = self.buttons().iter().map(|button| button.name()).collect();
        write!(f, "{}({})", SHAPES[usize::from(self.code())], names.join(", "))
    }
}

impl FromStr for Binding {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        let Some((shape, list)) = text.split_once('(') else {
            let named = NAMED.iter().find(|named| same_name(named.0, text));
            return named.map_or_else(|| text.parse::<Button>().map(Self::from), |it| Ok(it.1));
        };
        let misshapen = || {
            InputError::word(
                text,
                "amount(BUTTON), axis(LESS, MORE) or axis2(LEFT, RIGHT, UP, DOWN)",
            )
        };
        let code = SHAPES.iter().position(|name| same_name(name, shape)).ok_or_else(misshapen)?;
        let names = list.strip_suffix(')').ok_or_else(misshapen)?.split(',');
        let buttons: Vec<_> =
            names.take(5).map(|it| it.trim().parse()).collect::<Result<_, _>>()?;
        Self::from_code(code as u8, &buttons).ok_or_else(misshapen)
    }
}

/// Its text in formats that people read, and the codes of its shape and buttons in the others.
impl Serialize for Binding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (self.code(), self.buttons()).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return String::deserialize(deserializer)?.parse().map_err(D::Error::custom);
        }
        let (code, buttons): (u8, Vec<Button>) = <_>::deserialize(deserializer)?;
        Self::from_code(code, &buttons).ok_or_else(|| D::Error::custom("not a kind of binding"))
    }
}
