//! Questions about buttons that span the keyboard, the mouse and the pads.

use glam::Vec2;

use crate::button::{ButtonSet, Edges};
use crate::touch::Touchscreen;
use crate::units::Tilt;
use crate::{Binding, Button, MAX_PADS, Pad};

/// The buttons of every device.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Devices {
    /// The keyboard and the mouse.
    pub keyboard_mouse: Edges,
    pub pads: [Pad; MAX_PADS],
    pub touchscreen: Touchscreen,
}

impl Devices {
    pub fn any(&self, button: Button, which: impl Fn(&Edges) -> ButtonSet) -> bool {
        match button {
            Button::Pad(_) => self.all(which).contains(button),
            _ => which(&self.keys()).contains(button),
        }
    }

    pub fn all(&self, which: impl Fn(&Edges) -> ButtonSet) -> ButtonSet {
        self.pads.iter().fold(which(&self.keys()), |all, pad| all.union(which(&pad.buttons)))
    }

    /// The keyboard and the mouse, with what fingers hold in their place.
    fn keys(&self) -> Edges {
        self.keyboard_mouse.union(self.touchscreen.buttons)
    }

    pub fn direction(&self) -> Tilt {
        let ways = [Binding::ARROWS, Binding::WASD, Binding::DPAD, Binding::LEFT_STICK];
        Tilt::new(self.for_player(None).tilt(ways))
    }

    /// The keyboard and mouse with the pad in `slot`, or with every pad.
    pub fn for_player(&self, slot: Option<usize>) -> PlayerDevices<'_> {
        let pads = slot.map_or(&self.pads[..], |slot| self.pads.get(slot..=slot).unwrap_or(&[]));
        PlayerDevices { keyboard_mouse: self.keys().held, pads }
    }
}

/// The devices that one player can reach.
pub(crate) struct PlayerDevices<'a> {
    keyboard_mouse: ButtonSet,
    pads: &'a [Pad],
}

impl PlayerDevices<'_> {
    pub fn held(&self, button: Button) -> bool {
        match button {
            Button::Pad(button) => self.pads.iter().any(|pad| pad.held(button)),
            _ => self.keyboard_mouse.contains(button),
        }
    }

    /// Each way takes the binding that pushes it furthest, so two keys for right are no stronger
    /// than one, and opposite ways cancel.
    pub fn tilt(&self, bindings: impl IntoIterator<Item = Binding>) -> Vec2 {
        let mut amounts = [0.0; 4];
        for binding in bindings {
            for (amount, button) in amounts.iter_mut().zip(binding.ways()) {
                *amount = button.map_or(*amount, |button| self.amount(button).max(*amount));
            }
        }
        let [left, right, up, down] = amounts;
        Vec2::new(right - left, down - up)
    }

    fn amount(&self, button: Button) -> f32 {
        match button {
            Button::Pad(button) => (self.pads.iter().filter(|pad| pad.connected))
                .fold(0.0, |most, pad| pad.amount(button).max(most)),
            _ => f32::from(self.keyboard_mouse.contains(button)),
        }
    }
}
