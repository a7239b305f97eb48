use glam::Vec2;

use crate::actions::index_of;
use crate::{Action, Button, Key, MouseButton};

/// Units in the whole of a screen's side.
pub(super) const SIDE: f32 = 10_000.0;

/// Sticks and buttons on the screen, which work the actions of player 0, or keys.
///
/// The first stick or d-pad goes at the bottom left, and a second at the bottom right. Buttons go
/// up the right side, two abreast.
///
/// ```
/// use bluetick_input::{Action, Key, TouchControls, glam::vec2};
/// # #[derive(Clone, Copy, Debug, PartialEq)]
/// # enum Act { Move, Fire, Pause }
/// # impl Action for Act { const ALL: &[Self] = &[Self::Move, Self::Fire, Self::Pause]; }
///
/// let for_actions = TouchControls::new()
///     .stick(Act::Move)
///     .button("Fire", Act::Fire)
///     .button("II", Act::Pause)
///     .at(vec2(0.95, 0.1));
/// let for_keys = TouchControls::new()
///     .dpad([Key::Left, Key::Right, Key::Up, Key::Down])
///     .button("Jump", Key::Space);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TouchControls {
    pub(super) entries: Vec<Entry>,
    pub(super) is_always_shown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub control: Control,
    /// As parts of a [`SIDE`], where the game has chosen them.
    pub center: Option<[i16; 2]>,
    pub radius: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Button(String, Target),
    Stick(u8),
    /// Left, right, up and down.
    DPad([Target; 4]),
}

/// What a control on the screen holds: an [`Action`], a [`Key`] or a [`MouseButton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchTarget(Target);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Button(Button),
    Action(u8),
}

impl TouchControls {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an analogue stick, for an action that is read with [`axis2`](crate::Actions::axis2) or
    /// [`axis`](crate::Actions::axis).
    pub fn stick(self, action: impl Action) -> Self {
        self.with(Control::Stick(index_of(action)))
    }

    /// Adds a pad that holds left, right, up or down, or two of them on a diagonal.
    pub fn dpad(self, ways: [impl Into<TouchTarget>; 4]) -> Self {
        self.with(Control::DPad(ways.map(|way| way.into().0)))
    }

    /// Adds a button with a word on it.
    pub fn button(self, label: impl Into<String>, target: impl Into<TouchTarget>) -> Self {
        self.with(Control::Button(label.into(), target.into().0))
    }

    /// Puts the middle of the last control here, where (0, 0) is the screen's top left and (1, 1)
    /// its bottom right.
    ///
    /// # Panics
    /// If there is no control yet.
    #[track_caller]
    pub fn at(mut self, place: Vec2) -> Self {
        self.last().center = Some(place.to_array().map(to_units));
        self
    }

    /// Sets the last control's radius, as a part of the screen's shorter side. Otherwise a stick or
    /// a d-pad has 0.16, and a button 0.08.
    ///
    /// # Panics
    /// If there is no control yet.
    #[track_caller]
    pub fn radius(mut self, radius: f32) -> Self {
        self.last().radius = Some(to_units(radius).max(1));
        self
    }

    /// Shows them from the start. Otherwise they show from the first touch, until a real key or
    /// button is pressed.
    pub fn always_shown(self) -> Self {
        Self { is_always_shown: true, ..self }
    }

    fn with(mut self, control: Control) -> Self {
        self.entries.push(Entry { control, center: None, radius: None });
        self
    }

    #[track_caller]
    fn last(&mut self) -> &mut Entry {
        self.entries.last_mut().expect("add a stick, a d-pad or a button before placing it")
    }
}

fn to_units(part: f32) -> i16 {
    (part.clamp(0.0, 1.0) * SIDE).round() as i16
}

impl Control {
    /// What it holds with a finger on it, pushed this far.
    pub fn held(&self, tilt: Vec2) -> impl Iterator<Item = Target> {
        let is_pushed = tilt != Vec2::ZERO;
        let held = match *self {
            Self::Button(_, target) => [Some(target), None, None, None],
            Self::Stick(action) => [is_pushed.then_some(Target::Action(action)), None, None, None],
            Self::DPad(ways) => {
                // A diagonal gets 30 degrees and a straight way 60, so a thumb can be careless.
                let amounts = [-tilt.x, tilt.x, -tilt.y, tilt.y];
                std::array::from_fn(|way| (amounts[way] > tilt.length() / 2.0).then_some(ways[way]))
            }
        };
        held.into_iter().flatten()
    }
}

impl<A: Action> From<A> for TouchTarget {
    fn from(action: A) -> Self {
        Self(Target::Action(index_of(action)))
    }
}

impl From<Key> for TouchTarget {
    fn from(key: Key) -> Self {
        Self(Target::Button(key.into()))
    }
}

impl From<MouseButton> for TouchTarget {
    fn from(button: MouseButton) -> Self {
        Self(Target::Button(button.into()))
    }
}
