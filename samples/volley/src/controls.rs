//! What a player can do, and the keys and buttons of each seat.

use bluetick::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// Left and right to run, up to jump, and down to dive.
    Move,
    Jump,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Jump];
}

impl Act {
    pub fn is_used(actions: Actions) -> bool {
        actions.axis2(Self::Move) != Vec2::ZERO || actions.held(Self::Jump)
    }
}

pub fn bindings() -> Bindings<Act> {
    let seats = [
        (Binding::WASD, Key::Space),
        (Binding::ARROWS, Key::Enter),
        (Binding::axis2(Key::J, Key::L, Key::I, Key::K), Key::O),
        (Binding::axis2(Key::Numpad4, Key::Numpad6, Key::Numpad8, Key::Numpad5), Key::Numpad0),
    ];
    seats.into_iter().enumerate().fold(Bindings::new(), |bindings, (seat, (keys, jump))| {
        bindings
            .bind_for(seat, Act::Move, keys)
            .bind_for(seat, Act::Move, Binding::LEFT_STICK)
            .bind_for(seat, Act::Move, Binding::DPAD)
            .bind_for(seat, Act::Jump, jump)
            .bind_for(seat, Act::Jump, PadButton::South)
    })
}
