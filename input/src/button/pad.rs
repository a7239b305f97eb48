use glam::Vec2;

use crate::Side;

buttons! {
    /// A gamepad button, by its position: `South` is A on an Xbox pad and cross on a PlayStation's.
    ///
    /// `Left`, `Right`, `Up` and `Down` are the d-pad. A trigger or a direction of a stick goes
    /// down at half of its travel and comes up under 0.4, so a hand that trembles presses it once.
    PadButton, "Pad" {
        South = 0xC0, East = 0xC1, West = 0xC2, North = 0xC3,
        LeftBumper = 0xC4, RightBumper = 0xC5, LeftTrigger = 0xC6, RightTrigger = 0xC7,
        Select = 0xC8, Start = 0xC9, Guide = 0xCA, LeftStickClick = 0xCB, RightStickClick = 0xCC,
        Left = 0xCD, Right = 0xCE, Up = 0xCF, Down = 0xD0,
        LeftStickLeft = 0xD1, LeftStickRight = 0xD2, LeftStickUp = 0xD3, LeftStickDown = 0xD4,
        RightStickLeft = 0xD5, RightStickRight = 0xD6, RightStickUp = 0xD7, RightStickDown = 0xD8,
    }
}

impl PadButton {
    /// The trigger that this stands for.
    pub(crate) fn trigger(self) -> Option<Side> {
        match self {
            Self::LeftTrigger => Some(Side::Left),
            Self::RightTrigger => Some(Side::Right),
            _ => None,
        }
    }

    /// The stick that this stands for, and the way it is pushed.
    pub(crate) fn stick(self) -> Option<(Side, Vec2)> {
        Some(match self {
            Self::LeftStickLeft => (Side::Left, Vec2::NEG_X),
            Self::LeftStickRight => (Side::Left, Vec2::X),
            Self::LeftStickUp => (Side::Left, Vec2::NEG_Y),
            Self::LeftStickDown => (Side::Left, Vec2::Y),
            Self::RightStickLeft => (Side::Right, Vec2::NEG_X),
            Self::RightStickRight => (Side::Right, Vec2::X),
            Self::RightStickUp => (Side::Right, Vec2::NEG_Y),
            Self::RightStickDown => (Side::Right, Vec2::Y),
            _ => return None,
        })
    }
}
