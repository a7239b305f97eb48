//! What a pilot can do, and how the people at this screen say it.

use crate::world::{Seat, pilot_of, ship_of};
use bluetick::prelude::*;
use serde::Serialize;

/// What a pilot can do. People and bots alike play through these alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// Where to fly.
    Move,
    /// Where to point the gun. At rest, it points the way of travel.
    Aim,
    /// Shoots for as long as it is held.
    Fire,
    /// A burst of speed.
    Dash,
    /// Starts the next match, once one is won.
    Rematch,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Aim, Self::Fire, Self::Dash, Self::Rematch];
}

/// The value of `--players`.
pub struct Players(pub usize);

impl std::str::FromStr for Players {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = text.parse().ok().filter(|count| (1..=Seat::ALL.len()).contains(count));
        count.map(Self).ok_or("a screen seats from 1 to 4 players")
    }
}

/// The keyboard is bound as a player apart from the pads, so that either can be dealt to a seat.
const KEYBOARD: usize = 31;

pub fn bindings() -> Bindings<Act> {
    let keys = Bindings::new()
        .bind_for(KEYBOARD, Act::Move, Binding::WASD)
        .bind_for(KEYBOARD, Act::Aim, Binding::ARROWS)
        .bind_for(KEYBOARD, Act::Fire, Binding::ARROWS)
        .bind_for(KEYBOARD, Act::Fire, Key::Space)
        .bind_for(KEYBOARD, Act::Fire, MouseButton::Left)
        .bind_for(KEYBOARD, Act::Dash, Key::ShiftLeft)
        .bind_for(KEYBOARD, Act::Dash, MouseButton::Right)
        .bind_for(KEYBOARD, Act::Rematch, Key::Enter);
    (0..Seat::ALL.len()).fold(keys, |bindings, pad| {
        bindings
            .bind_for(pad, Act::Move, Binding::LEFT_STICK)
            .bind_for(pad, Act::Move, Binding::DPAD)
            .bind_for(pad, Act::Aim, Binding::RIGHT_STICK)
            .bind_for(pad, Act::Fire, PadButton::RightTrigger)
            .bind_for(pad, Act::Fire, PadButton::RightBumper)
            .bind_for(pad, Act::Dash, PadButton::LeftTrigger)
            .bind_for(pad, Act::Dash, PadButton::LeftBumper)
            .bind_for(pad, Act::Rematch, PadButton::South)
    })
}

/// The people at this screen. The first has the keyboard and the mouse.
#[derive(Clone, Default, Serialize)]
pub struct Couch {
    /// Their seats, in the order of their views.
    pub seats: Vec<Seat>,
    /// Whether the mouse was the last thing that the first of them aimed with.
    pub aims_by_mouse: bool,
    cursor: Vec2,
    /// Whether there has ever been a pad for everybody. One that is unplugged moves no other.
    pads_for_all: bool,
}

impl Couch {
    /// The slot of a person's pad. The first goes without unless there is one for everybody.
    pub fn pad_of(&self, person: usize) -> Option<usize> {
        person.checked_sub(usize::from(!self.pads_for_all))
    }

    /// Gives each of their seats its actions for this step.
    pub fn steer(&mut self, ctx: &mut Context, scene: &Scene) {
        let input = ctx.input();
        let connected = |slot| input.pad(slot).connected();
        self.pads_for_all |= self.seats.len().checked_sub(1).is_some_and(connected);
        let pads = Seat::ALL.map(|seat| input.player(seat.index()));
        for person in 0..self.seats.len() {
            let pad = self.pad_of(person).map(|slot| pads[slot]).unwrap_or_default();
            let actions = if person == 0 { self.first(pad, ctx, scene) } else { pad };
            if let Some((_, pilot)) = pilot_of(scene, self.seats[person]) {
                ctx.set_player(pilot.player(), actions);
            }
        }
    }

    fn first(&mut self, pad: Actions, ctx: &Context, scene: &Scene) -> Actions {
        let (keys, cursor) = (ctx.input().player(KEYBOARD), ctx.input().mouse_position());
        let uses_pad = Act::ALL.iter().any(|&act| pad.held(act) || pad.axis2(act) != Vec2::ZERO);
        self.aims_by_mouse |= std::mem::replace(&mut self.cursor, cursor) != cursor;
        self.aims_by_mouse &= !uses_pad && !keys.held(Act::Aim);

        match ship_of(scene, self.seats[0]) {
            _ if uses_pad => pad,
            Some((position, _)) if self.aims_by_mouse => {
                let target = scene.view(0).screen_to_world(cursor, ctx.screen());
                keys.with_axis2(Act::Aim, (target - position).normalize_or_zero())
            }
            _ => keys,
        }
    }
}
