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

/// The first player has the keyboard and the mouse, and each can have a pad.
pub fn bindings() -> Bindings<Act> {
    let keys = Bindings::new()
        .bind(Act::Move, Binding::WASD)
        .bind(Act::Aim, Binding::ARROWS)
        .bind_all(Act::Fire, [Binding::ARROWS, Key::Space.into(), MouseButton::Left.into()])
        .bind(Act::Dash, Key::ShiftLeft)
        .bind(Act::Dash, MouseButton::Right)
        .bind(Act::Rematch, Key::Enter);
    (0..Seat::ALL.len()).fold(keys, |bindings, player| {
        bindings
            .bind_for(player, Act::Move, Binding::LEFT_STICK)
            .bind_for(player, Act::Move, Binding::DPAD)
            .bind_for(player, Act::Aim, Binding::RIGHT_STICK)
            .bind_for(player, Act::Fire, PadButton::RightTrigger)
            .bind_for(player, Act::Fire, PadButton::RightBumper)
            .bind_for(player, Act::Dash, PadButton::LeftTrigger)
            .bind_for(player, Act::Dash, PadButton::LeftBumper)
            .bind_for(player, Act::Rematch, PadButton::South)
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

    fn deal_pads(&mut self, ctx: &mut Context) {
        let connected = |slot| ctx.input().pad(slot).is_connected();
        self.pads_for_all |= self.seats.len().checked_sub(1).is_some_and(connected);
        (0..Seat::ALL.len()).for_each(|person| ctx.set_pad_of(person, self.pad_of(person)));
    }

    /// Gives each of their seats its actions for this step.
    pub fn steer(&mut self, ctx: &mut Context, scene: &Scene) {
        self.deal_pads(ctx);
        for person in 0..self.seats.len() {
            let actions = ctx.input().player(person);
            let actions = if person == 0 { self.with_mouse(actions, ctx, scene) } else { actions };
            if let Some((_, pilot)) = pilot_of(scene, self.seats[person]) {
                ctx.set_player(pilot.player(), actions);
            }
        }
    }

    /// The mouse aims from when it moves until the arrows or a stick are used.
    fn with_mouse(&mut self, actions: Actions, ctx: &Context, scene: &Scene) -> Actions {
        let (input, cursor) = (ctx.input(), ctx.input().mouse_position());
        let steers_by_stick =
            input.pad_of(0).is_some_and(|pad| input.pad(pad).stick(Side::Left) != Vec2::ZERO);
        self.aims_by_mouse |= std::mem::replace(&mut self.cursor, cursor) != cursor;
        self.aims_by_mouse &= !steers_by_stick && actions.axis2(Act::Aim) == Vec2::ZERO;

        match ship_of(scene, self.seats[0]) {
            Some((position, _)) if self.aims_by_mouse => {
                let target = scene.view(0).screen_to_world(cursor, ctx.screen());
                actions.with_axis2(Act::Aim, (target - position).normalize_or_zero())
            }
            _ => actions,
        }
    }
}
