//! Fingers on a screen, and the mouse and the controls that they work.

mod controls;
mod finger;
mod layout;

use std::sync::Arc;

use glam::Vec2;

pub use controls::{TouchControls, TouchTarget};
pub use finger::Touch;
pub use layout::{TouchControl, TouchControlKind};

use crate::button::{ButtonSet, Edges};
use crate::change::Delta;
use crate::units::{PIXEL, Pair, Tilt, to_vec2};
use crate::{Actions, MAX_TOUCHES, MouseButton};
use controls::{Control, Target};
use finger::{Phase, Role};

/// The furthest that a finger can be from the corner on either axis, in sixteenths of a pixel.
pub(crate) const MAX_PLACE: i32 = 16_000_000;

/// A recording holds only the fingers. The rest is worked out from them, in the step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Touchscreen {
    pub fingers: [Option<Touch>; MAX_TOUCHES],
    pub is_not_mouse: bool,
    controls: Option<Arc<TouchControls>>,
    /// The size of the screen that the controls are laid out on.
    size: Pair,
    /// Whether the player has touched the screen since they last pressed a real button.
    is_in_use: bool,
    /// Where a finger left the cursor, until the mouse moves.
    pub cursor: Option<Pair>,
    /// The keys and mouse buttons that fingers hold.
    pub buttons: Edges,
    /// The actions of player 0 that controls work directly.
    pub actions: Actions,
}

impl Touchscreen {
    /// Gives whether there was a finger in the last step.
    pub fn begin_step(&mut self) -> bool {
        self.buttons.begin_step();
        let had_finger = self.all().next().is_some();
        if had_finger {
            self.fingers.iter_mut().for_each(|finger| *finger = finger.and_then(Touch::next));
        }
        had_finger
    }

    pub fn apply(&mut self, delta: Delta) {
        match delta {
            Delta::TouchDown(finger, place) => {
                self.is_in_use = true;
                self.fingers[usize::from(finger)] =
                    Some(Touch::new(finger, place, self.role_at(place)));
            }
            Delta::TouchMoved(finger, place) => self.change(finger, |touch| touch.place = place),
            Delta::TouchUp(finger) => self.change(finger, |it| it.phase = Phase::Lifted),
            Delta::TouchCancelled(finger) => self.change(finger, |it| it.phase = Phase::Cancelled),
            Delta::Button(_, true) | Delta::PadButton(_, _, true) => self.is_in_use = false,
            Delta::Cursor(_) => self.cursor = None,
            _ => {}
        }
    }

    fn change(&mut self, finger: u8, change: impl FnOnce(&mut Touch)) {
        self.fingers[usize::from(finger)].as_mut().map(change);
    }

    /// What a finger that lands there is for, until it lifts.
    fn role_at(&self, place: Pair) -> Role {
        match self.control_at(place) {
            Some((_, Control::Button(..))) => Role::Buttons,
            Some((index, _)) => Role::Stick(index),
            None if self.is_not_mouse || self.mouse().is_some() => Role::Plain,
            None => Role::Mouse,
        }
    }

    fn control_at(&self, place: Pair) -> Option<(usize, &Control)> {
        self.controls.as_ref()?.nearest(to_vec2(place, PIXEL), to_vec2(self.size, PIXEL))
    }

    /// Works out what the fingers hold, once they stand as this step has them.
    pub fn update(&mut self) {
        let (mut held, mut actions) = (ButtonSet::default(), Actions::default());
        let mut hold = |target: Target, actions: &mut Actions| match target {
            Target::Button(button) => held.set(button, true),
            Target::Action(action) => *actions = actions.with_bit(action),
        };
        for touch in self.all().filter(Touch::held) {
            let worked = self.worked_by(touch);
            if let Some((_, &Control::Stick(action), tilt)) = worked {
                actions = actions.with_push(action, Tilt::new(tilt));
            }
            if !touch.is_ignored {
                let own = worked.into_iter().flat_map(|(_, control, tilt)| control.held(tilt));
                let left = Target::Button(MouseButton::Left.into());
                let mouse = (touch.role == Role::Mouse).then_some(left);
                own.chain(mouse).for_each(|target| hold(target, &mut actions));
            }
        }
        (self.buttons.held, self.actions) = (held, actions);
        self.cursor = self.mouse().map(|touch| touch.place).or(self.cursor);
    }

    /// The control that a finger works, with its place among them, and how far it is pushed.
    fn worked_by(&self, touch: Touch) -> Option<(usize, &Control, Vec2)> {
        match touch.role {
            Role::Buttons => match self.control_at(touch.place)? {
                (index, button @ Control::Button(..)) => Some((index, button, Vec2::ZERO)),
                _ => None,
            },
            Role::Stick(index) => {
                let (controls, size) = (self.controls.as_ref()?, to_vec2(self.size, PIXEL));
                let (control, disc) = controls.laid_out(size).nth(index)?;
                Some((index, control, disc.tilt(touch.position())))
            }
            Role::Plain | Role::Mouse | Role::Stale => None,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Touch> + '_ {
        self.fingers.iter().flatten().copied()
    }

    #[inline]
    pub fn has_controls(&self) -> bool {
        self.controls.as_ref().is_some_and(|controls| !controls.entries.is_empty())
    }

    /// The finger that stands in for the mouse.
    pub fn mouse(&self) -> Option<Touch> {
        self.all().find(|touch| touch.role == Role::Mouse)
    }

    pub fn set_controls(&mut self, controls: TouchControls) {
        if self.controls.as_deref() != Some(&controls) {
            self.controls = Some(controls.into());
            let fingers = self.fingers.iter_mut().flatten();
            fingers.filter(|touch| touch.is_on_control()).for_each(|it| it.role = Role::Stale);
        }
    }

    pub fn set_size(&mut self, size: Vec2) {
        self.size = (size * PIXEL).to_array().map(|units| units as i32);
    }

    pub fn shows_controls(&self) -> bool {
        self.controls.as_ref().is_some_and(|controls| self.is_in_use || controls.is_always_shown)
    }

    pub fn controls(&self) -> impl Iterator<Item = TouchControl<'_>> {
        let size = to_vec2(self.size, PIXEL);
        let controls = self.controls.iter().flat_map(move |controls| controls.laid_out(size));
        controls.enumerate().map(|(index, (control, disc))| {
            let mut worked = self.all().filter(Touch::held).filter_map(|it| self.worked_by(it));
            let tilt = worked.find(|worked| worked.0 == index).map(|worked| worked.2);
            TouchControl { control, disc, tilt }
        })
    }

    pub fn forget_held(&mut self) {
        let fingers = self.fingers.iter_mut().flatten();
        fingers.filter(|touch| touch.held()).for_each(|touch| touch.is_ignored = true);
        self.buttons.forget_held();
        self.update();
    }

    /// A finger that was down in `earlier`, and has gone, is cancelled in this step.
    pub fn release_since(&mut self, earlier: &Self) {
        self.buttons.release_since(&earlier.buttons);
        for touch in earlier.all().filter(|touch| touch.held() && touch.is_seen()) {
            let gone = Touch { phase: Phase::Cancelled, role: Role::Plain, ..touch };
            self.fingers[touch.finger()].get_or_insert(Touch { before: touch.place, ..gone });
        }
    }

    /// What puts the fingers where they are in `other`.
    pub fn deltas_to(&self, other: &Self) -> impl Iterator<Item = Delta> {
        let place = |touch: &Option<Touch>| touch.filter(Touch::held).map(|touch| touch.place);
        let pairs = (0..).zip(self.fingers.iter().zip(&other.fingers));
        pairs.filter_map(move |(finger, (own, theirs))| match (place(own), place(theirs)) {
            (own, theirs) if own == theirs => None,
            (_, None) => Some(Delta::TouchCancelled(finger)),
            (None, Some(place)) => Some(Delta::TouchDown(finger, place)),
            (Some(_), Some(place)) => Some(Delta::TouchMoved(finger, place)),
        })
    }
}
