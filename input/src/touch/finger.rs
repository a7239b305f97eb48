use glam::Vec2;

use crate::units::{PIXEL, Pair, to_vec2};

/// One finger in one step, from [`Input::touches`](crate::Input::touches). Places are in pixels
/// from the top left, to a sixteenth of a pixel.
///
/// ```
/// use bluetick_input::{Input, InputEvent, InputQueue, glam::vec2};
///
/// let (mut queue, mut input) = (InputQueue::default(), Input::default());
/// queue.push(InputEvent::TouchDown { finger: 0, position: vec2(40.0, 30.0) });
/// queue.push(InputEvent::TouchMoved { finger: 0, position: vec2(90.0, 30.0) });
/// queue.push(InputEvent::TouchUp(0));
/// input.apply(queue.step());
/// input.apply(queue.step());
///
/// let swipe = input.touches().find(|touch| touch.released()).unwrap();
/// assert_eq!(swipe.position() - swipe.start(), vec2(50.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub(super) finger: u8,
    pub(super) phase: Phase,
    pub(super) role: Role,
    /// Since [`Input::ignore_held`](crate::Input::ignore_held).
    pub(super) is_ignored: bool,
    pub(super) start: Pair,
    pub(super) before: Pair,
    pub(super) place: Pair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Landed,
    Down,
    Lifted,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    Mouse,
    /// It holds whichever button it is over, so a thumb can slide from one to the next.
    Buttons,
    /// It keeps the stick or d-pad at this place among the controls, however far it strays.
    Stick(usize),
    /// Its control has been taken away.
    Stale,
}

impl Touch {
    /// Which finger, from 0. It keeps its number until it lifts.
    pub fn finger(&self) -> usize {
        self.finger.into()
    }

    /// Where it is. In the step that it is pressed, this is where it landed.
    pub fn position(&self) -> Vec2 {
        to_vec2(self.place, PIXEL)
    }

    /// Where it landed.
    pub fn start(&self) -> Vec2 {
        to_vec2(self.start, PIXEL)
    }

    /// How far it has moved since the last step.
    pub fn motion(&self) -> Vec2 {
        self.position() - to_vec2(self.before, PIXEL)
    }

    /// Whether it landed in this step.
    pub fn pressed(&self) -> bool {
        self.phase == Phase::Landed
    }

    /// Whether it is down. If not, this is its last step.
    pub fn held(&self) -> bool {
        matches!(self.phase, Phase::Landed | Phase::Down)
    }

    /// Whether the player lifted it in this step.
    pub fn released(&self) -> bool {
        self.phase == Phase::Lifted
    }

    /// Whether it ended in this step without being lifted, as when the system takes it for a
    /// gesture or the window loses the focus.
    pub fn cancelled(&self) -> bool {
        self.phase == Phase::Cancelled
    }

    pub(super) fn new(finger: u8, place: Pair, role: Role) -> Self {
        let (start, before) = (place, place);
        Self { finger, phase: Phase::Landed, role, is_ignored: false, start, before, place }
    }

    /// As the next step finds it.
    pub(super) fn next(self) -> Option<Self> {
        self.held().then_some(Self { phase: Phase::Down, before: self.place, ..self })
    }

    pub(super) fn is_on_control(&self) -> bool {
        !matches!(self.role, Role::Plain | Role::Mouse)
    }

    /// Whether the game is shown it.
    pub(crate) fn is_seen(&self) -> bool {
        !self.is_ignored && !self.is_on_control()
    }

    pub(crate) fn is_press(&self) -> bool {
        self.pressed() && !self.is_ignored
    }
}
