use super::{Pilot, Seat, Shield, layer, map};
use crate::Act;
use crate::show::figures;
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

const GRIP: f32 = 2000.0;
const DASH_SPEED: f32 = 860.0;
const DASH_TICKS: u32 = 9;
const DASH_RECHARGE: u32 = 80;

/// A hull that flies where its player's actions say. It only moves: its health and its weapon are
/// its [`Pilot`]'s.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ship {
    /// Whose it is.
    pub seat: Seat,
    /// The player whose actions it obeys.
    pub player: usize,
    /// In units a second.
    pub velocity: Vec2,
    /// The angle of its gun. The hull's own is the way of travel.
    pub aim: f32,
    /// Runs from one dash until the next is ready.
    pub dash: Timer,
}

impl Ship {
    /// The radius of the hull.
    pub const RADIUS: f32 = 19.0;
    /// Units a second, short of a dash.
    pub const SPEED: f32 = 290.0;

    pub(super) fn new(seat: Seat, aim: f32) -> Self {
        Self { seat, player: seat.index(), velocity: Vec2::ZERO, aim, dash: Timer::default() }
    }

    /// Whether it is in the burst of a dash.
    pub fn is_dashing(&self) -> bool {
        self.dash.remaining() > DASH_RECHARGE - DASH_TICKS
    }
}

impl Object for Ship {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(Self::RADIUS).layers(layer::ship(self.seat)))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(self.player);
        let (steer, aim) = (actions.axis2(Act::Move), actions.axis2(Act::Aim));

        self.dash.tick();
        if actions.pressed(Act::Dash) && self.dash.is_finished() {
            self.dash = Timer::after(DASH_RECHARGE);
            self.velocity = steer.normalize_or(me.forward()) * DASH_SPEED;
        } else if !self.is_dashing() {
            self.velocity = self.velocity.move_towards(steer * Self::SPEED, GRIP * me.dt());
        }
        self.velocity = me.move_and_slide(self.velocity * me.dt()).clip(self.velocity);

        if steer != Vec2::ZERO {
            me.turn_by(0.2 * math::turn(me.rotation(), steer.to_angle()));
        }
        if let Some(direction) = aim.try_normalize().or(steer.try_normalize()) {
            self.aim = direction.to_angle();
        }
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.separate(contact);
    }

    fn on_owner_move(&mut self, me: &mut Me<Self>, to: Transform) {
        // The host may take two of a client's steps at once, and contacts push a little further.
        let reach = 3.0 * DASH_SPEED * me.dt();
        if to.position.distance(me.previous_position()) < reach && map::is_open(to.position) {
            me.set_position(to.position);
            me.set_rotation(to.rotation);
        }
    }

    fn on_sync(&mut self, me: &mut Me<Self>, new: Self) {
        // What the host knows of the flight is a round trip old, so the owner keeps its own.
        *self = if me.is_mine() { Self { player: new.player, ..*self } } else { new };
    }

    fn draw(&self, canvas: &mut Draw) {
        figures::hull(canvas, self.seat.color(), self.velocity.length() / Self::SPEED);
        if let Some((handle, pilot)) = canvas.iter::<Pilot>().find(|it| it.1.seat == self.seat) {
            let shielded = canvas.behaviour::<Shield>(handle).is_some();
            figures::condition(canvas.upright(), pilot, shielded);
        }
    }

    fn extent(&self) -> Option<Rect> {
        Some(Rect::centered(Vec2::ZERO, Vec2::splat(140.0)))
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self);
    }
}
