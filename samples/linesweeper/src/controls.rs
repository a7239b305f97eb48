//! What the player can do, and the keys, pad buttons and touches that do it.

use crate::rules::Buttons;
use bluetick::input::TouchControls;
use bluetick::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Left,
    Right,
    Down,
    Up,
    Drop,
    TurnLeft,
    TurnRight,
    Hold,
    Pause,
    Confirm,
    Back,
}

impl Action for Act {
    const ALL: &[Self] = {
        use Act::*;
        &[Left, Right, Down, Up, Drop, TurnLeft, TurnRight, Hold, Pause, Confirm, Back]
    };
}

pub fn bindings() -> Bindings<Act> {
    use PadButton as Pad;
    let table: [(Act, &[Key], &[Pad]); _] = [
        (Act::Left, &[Key::Left], &[Pad::Left, Pad::LeftStickLeft]),
        (Act::Right, &[Key::Right], &[Pad::Right, Pad::LeftStickRight]),
        (Act::Down, &[Key::Down], &[Pad::Down, Pad::LeftStickDown]),
        (Act::Up, &[Key::Up], &[Pad::Up, Pad::LeftStickUp]),
        // Not on the stick, where a thumb that slips would drop the piece.
        (Act::Drop, &[Key::Space], &[Pad::Up, Pad::North]),
        (Act::TurnLeft, &[Key::Z], &[Pad::East, Pad::West]),
        (Act::TurnRight, &[Key::Up, Key::X], &[Pad::South]),
        (Act::Hold, &[Key::C], &[Pad::LeftBumper, Pad::RightBumper]),
        (Act::Pause, &[Key::Escape, Key::P], &[Pad::Start]),
        (Act::Confirm, &[Key::Enter], &[Pad::South, Pad::Start]),
        (Act::Back, &[Key::Escape], &[Pad::East]),
    ];
    table.into_iter().fold(Bindings::new(), |bindings, (act, keys, buttons)| {
        bindings.bind_all(act, keys.iter().copied()).bind_all(act, buttons.iter().copied())
    })
}

fn dpad(y: f32) -> TouchControls {
    TouchControls::new().dpad([Act::Left, Act::Right, Act::Up, Act::Down]).at(vec2(0.15, y))
}

pub fn touch_for_menus() -> TouchControls {
    dpad(0.62).button("OK", Act::Confirm).at(vec2(0.88, 0.62)).radius(0.1)
}

pub fn touch_for_match() -> TouchControls {
    let column = |y| vec2(0.92, y);
    (dpad(0.49).button("Turn", Act::TurnRight).at(column(0.55)).radius(0.1))
        .button("Drop", Act::Drop)
        .at(column(0.8))
        .button("Hold", Act::Hold)
        .at(column(0.31))
        .button("II", Act::Pause)
        .at(column(0.09))
        .radius(0.055)
}

/// Turns actions into the rules' buttons. A key counts only from a press that this has seen, so
/// one that is still held from a menu does nothing to the match.
#[derive(Clone, Default, Serialize)]
pub struct Controls {
    last: Buttons,
}

impl Controls {
    pub fn read(&mut self, player: Actions) -> Buttons {
        let held = |act, counted: bool| player.pressed(act) || (counted && player.held(act));
        self.last = Buttons {
            left: held(Act::Left, self.last.left),
            right: held(Act::Right, self.last.right),
            soft_drop: held(Act::Down, self.last.soft_drop),
            hard_drop: player.pressed(Act::Drop),
            turn_left: player.pressed(Act::TurnLeft),
            turn_right: player.pressed(Act::TurnRight),
            hold: player.pressed(Act::Hold),
        };
        self.last
    }
}
