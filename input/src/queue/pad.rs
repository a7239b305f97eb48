use glam::Vec2;

use super::buttons::Backlog;
use crate::change::Delta;
use crate::units::{TRAVEL, Tilt};
use crate::{Button, PadButton, Side};

/// The travel at which a trigger or a stick's direction goes down, and under which it comes up.
const PRESS_AT: f32 = 0.5;
const RELEASE_UNDER: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Connection {
    /// A script or a test may use the slot without connecting a pad first.
    #[default]
    Unused,
    Connected,
    Disconnected,
}

/// One slot's pad between two steps.
#[derive(Clone, Debug, Default)]
pub(super) struct PadQueue {
    pub buttons: Backlog,
    connection: Connection,
    /// As the device reports them.
    sticks: [Vec2; 2],
    triggers: [f32; 2],
    /// As the steps know them.
    sent_connected: bool,
    sent_sticks: [Tilt; 2],
    sent_triggers: [i16; 2],
}

impl PadQueue {
    pub fn connect(&mut self) {
        self.connection = Connection::Connected;
    }

    pub fn disconnect(&mut self) {
        self.connection = Connection::Disconnected;
        self.rest();
    }

    pub fn rest(&mut self) {
        (self.sticks, self.triggers) = Default::default();
        self.buttons.release_all();
    }

    pub fn set_button(&mut self, button: PadButton, down: bool) {
        if let Some(side) = button.trigger() {
            self.pull_trigger(side, f32::from(down));
        } else if let Some((side, way)) = button.stick() {
            let stick = self.sticks[side as usize];
            let along = stick.dot(way);
            let wanted = if down { 1.0 } else { along.min(0.0) };
            self.move_stick(side, stick + way * (wanted - along));
        } else if self.accepts_events() {
            self.buttons.set(button.into(), down);
        }
    }

    pub fn move_stick(&mut self, side: Side, value: Vec2) {
        if value.is_finite() && self.accepts_events() {
            self.sticks[side as usize] = value.clamp(Vec2::NEG_ONE, Vec2::ONE);
        }
    }

    pub fn pull_trigger(&mut self, side: Side, value: f32) {
        if value.is_finite() && self.accepts_events() {
            self.triggers[side as usize] = value.clamp(0.0, 1.0);
        }
    }

    /// Runs after every event, not every step, so that a flick between two steps is a tap.
    pub fn press_analogue_buttons(&mut self, dead_zone: f32) {
        for &button in PadButton::ALL {
            let (travel, live) = match (button.trigger(), button.stick()) {
                (Some(side), _) => (self.triggers[side as usize], true),
                (_, Some((side, way))) => {
                    let stick = self.sticks[side as usize];
                    (stick.dot(way), stick.length() > dead_zone)
                }
                _ => continue,
            };
            let down = match self.buttons.is_down(button.into()) {
                true => travel >= RELEASE_UNDER,
                false => travel >= PRESS_AT && live,
            };
            self.buttons.set(button.into(), down);
        }
    }

    pub fn step(&mut self, slot: u8, dead_zone: f32, emit: &mut impl FnMut(Delta)) {
        if self.connection == Connection::Unused {
            return;
        }
        if set_if_changed(&mut self.sent_connected, self.connection == Connection::Connected) {
            emit(Delta::Connected(slot, self.sent_connected));
        }
        self.buttons.step(|button, down| {
            if let Button::Pad(button) = button {
                emit(Delta::PadButton(slot, button, down));
            }
        });
        for side in [Side::Left, Side::Right] {
            let tilt = Tilt::new(past_dead_zone(self.sticks[side as usize], dead_zone));
            if set_if_changed(&mut self.sent_sticks[side as usize], tilt) {
                emit(Delta::Stick(slot, side, tilt));
            }
            let pull = (self.triggers[side as usize] * f32::from(TRAVEL)).round() as i16;
            if set_if_changed(&mut self.sent_triggers[side as usize], pull) {
                emit(Delta::Trigger(slot, side, pull));
            }
        }
    }

    fn accepts_events(&mut self) -> bool {
        if self.connection == Connection::Unused {
            self.connect();
        }
        self.connection == Connection::Connected
    }
}

fn set_if_changed<T: Copy + PartialEq>(sent: &mut T, now: T) -> bool {
    std::mem::replace(sent, now) != now
}

fn past_dead_zone(stick: Vec2, radius: f32) -> Vec2 {
    let length = stick.length();
    if length <= radius {
        return Vec2::ZERO;
    }
    stick / length * ((length.min(1.0) - radius) / (1.0 - radius))
}
