//! What a player can do, and the keys, pad buttons and touches that do it.

use bluetick::input::TouchControls;
use bluetick::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Run,
    Jump,
    Drop,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Run, Self::Jump, Self::Drop];
}

pub fn bindings() -> Bindings<Act> {
    use PadButton as Pad;
    let keys = [[Key::Left, Key::Right, Key::Space, Key::Down], [Key::A, Key::D, Key::W, Key::S]];
    let mut bindings = Bindings::new();
    for (player, [left, right, jump, drop]) in keys.into_iter().enumerate() {
        bindings = bindings
            .bind_for(player, Act::Run, Binding::axis(left, right))
            .bind_for(player, Act::Run, Binding::axis(Pad::LeftStickLeft, Pad::LeftStickRight))
            .bind_for(player, Act::Run, Binding::axis(Pad::Left, Pad::Right))
            .bind_for(player, Act::Jump, jump)
            .bind_for(player, Act::Jump, Pad::South)
            .bind_for(player, Act::Drop, drop)
            .bind_for(player, Act::Drop, Pad::LeftStickDown)
            .bind_for(player, Act::Drop, Pad::Down);
    }
    bindings.bind(Act::Jump, Key::Up)
}

pub fn touch() -> TouchControls {
    (TouchControls::new().stick(Act::Run).button("↑", Act::Jump).button("↓", Act::Drop))
        .button("II", Key::Escape)
        .at(vec2(0.95, 0.1))
        .radius(0.055)
}
