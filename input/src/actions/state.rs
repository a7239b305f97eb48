use glam::Vec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Action, MAX_ACTIONS, MAX_AXES, index_of};
use crate::units::Tilt;

/// What one player does in one step: which actions are held, which were held the step before, and
/// where the axes point. It is 48 bytes in memory and, in a compact format, usually under 10.
///
/// [`Input::player`](crate::Input::player) gives it from the bindings, and a bot builds its own.
///
/// ```
/// # use bluetick_input::{Action, Actions, glam::Vec2};
/// # #[derive(Clone, Copy, Debug, PartialEq)]
/// # enum Act { Move, Fire }
/// # impl Action for Act { const ALL: &[Self] = &[Self::Move, Self::Fire]; }
/// let first = Actions::default().with_held(Act::Fire, true).with_axis2(Act::Move, Vec2::X);
/// assert!(first.pressed(Act::Fire));
/// assert_eq!(first.axis2(Act::Move), Vec2::X);
///
/// let second = Actions::default().after(first);
/// assert!(second.released(Act::Fire));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Actions {
    pub(super) held: u64,
    pub(super) before: u64,
    /// The axes that are not at rest, sorted by action, then zeros: equal states have equal bits.
    axes: [u8; MAX_AXES],
    tilts: [Tilt; MAX_AXES],
}

impl Actions {
    /// Whether `action` is held now and was not in the last step.
    pub fn pressed(&self, action: impl Action) -> bool {
        self.held & !self.before & bit(action) != 0
    }

    /// Whether any button bound to `action` is down.
    pub fn held(&self, action: impl Action) -> bool {
        self.held & bit(action) != 0
    }

    /// Whether `action` was held in the last step and is not now.
    pub fn released(&self, action: impl Action) -> bool {
        !self.held & self.before & bit(action) != 0
    }

    /// A one-dimensional axis, from -1 to 1 in thousandths. Of two dimensions, this is x.
    pub fn axis(&self, action: impl Action) -> f32 {
        self.axis2(action).x
    }

    /// A two-dimensional axis: y down, length at most 1, in thousandths.
    pub fn axis2(&self, action: impl Action) -> Vec2 {
        let index = index_of(action);
        self.moving().find(|axis| axis.0 == index).map_or(Vec2::ZERO, |axis| axis.1.value())
    }

    /// Holds `action` or lets it go.
    #[must_use]
    pub fn with_held(self, action: impl Action, held: bool) -> Self {
        Self { held: if held { self.held | bit(action) } else { self.held & !bit(action) }, ..self }
    }

    /// Sets a one-dimensional axis, as [`with_axis2`](Self::with_axis2) sets two.
    #[must_use]
    pub fn with_axis(self, action: impl Action, value: f32) -> Self {
        self.with_axis2(action, Vec2::new(value, 0.0))
    }

    /// Sets a two-dimensional axis. A value longer than 1 is shortened, and NaN is 0.
    ///
    /// # Panics
    /// If more than six axes would be away from rest.
    #[must_use]
    pub fn with_axis2(self, action: impl Action, value: Vec2) -> Self {
        let moved = self.with_tilt(index_of(action), Tilt::new(value));
        moved.expect("a player can move at most 6 axes at once")
    }

    /// Takes presses and releases from a comparison with `previous`, the last step's actions.
    #[must_use]
    pub fn after(self, previous: Self) -> Self {
        Self { before: previous.held, ..self }
    }

    /// What is held and where the axes point, in a fixed size, to send. What was held before is left
    /// out, so that a repeat of the bytes repeats no press. The first bytes change most often.
    pub fn pack(self) -> [u8; 38] {
        let axes = self.axes.into_iter().zip(self.tilts).flat_map(|(index, tilt)| {
            let [[a, b], [c, d]] = tilt.units().map(|it| (it as i16).to_le_bytes());
            [a, b, c, d, index]
        });
        let mut bytes = [0; _];
        bytes
            .iter_mut()
            .zip(self.held.to_le_bytes().into_iter().chain(axes))
            .for_each(|(to, it)| *to = it);
        bytes[2..13].rotate_left(6);
        bytes
    }

    /// The reverse of [`pack`](Self::pack). An axis that could not have been packed is left at rest.
    pub fn unpack(mut bytes: [u8; 38]) -> Self {
        bytes[2..13].rotate_right(6);
        let held = u64::from_le_bytes(std::array::from_fn(|at| bytes[at]));
        let add = |actions: Self, &[a, b, c, d, index]: &[u8; 5]| {
            let [x, y] = [[a, b], [c, d]].map(|it| i16::from_le_bytes(it).into());
            let tilt = Tilt::from_units(x, y).filter(|_| usize::from(index) < MAX_ACTIONS);
            tilt.map_or(actions, |tilt| actions.with_push(index, tilt))
        };
        bytes[8..].as_chunks().0.iter().fold(Self { held, ..Self::default() }, add)
    }

    pub(crate) fn with_bit(self, index: u8) -> Self {
        Self { held: self.held | 1 << index, ..self }
    }

    /// Moves an axis that is at rest, if there is room for it.
    pub(crate) fn with_push(self, index: u8, tilt: Tilt) -> Self {
        let is_free = self.moving().all(|axis| axis.0 != index);
        self.with_tilt(index, tilt).filter(|_| is_free).unwrap_or(self)
    }

    /// Adds what `other` holds and pushes.
    pub(super) fn union(self, other: Self) -> Self {
        let held = Self { held: self.held | other.held, ..self };
        other.moving().fold(held, |all, (index, tilt)| all.with_push(index, tilt))
    }

    /// `None` if there is no room for another axis.
    pub(super) fn with_tilt(self, index: u8, tilt: Tilt) -> Option<Self> {
        let earlier = self.moving().filter(|axis| axis.0 < index);
        let later = self.moving().filter(|axis| axis.0 > index);
        let own = (tilt != Tilt::ZERO).then_some((index, tilt));
        let mut next = Self { held: self.held, before: self.before, ..Self::default() };
        for (at, axis) in earlier.chain(own).chain(later).enumerate() {
            (*next.axes.get_mut(at)?, next.tilts[at]) = axis;
        }
        Some(next)
    }

    fn moving(&self) -> impl Iterator<Item = (u8, Tilt)> {
        self.axes.into_iter().zip(self.tilts).take_while(|axis| axis.1 != Tilt::ZERO)
    }
}

fn bit(action: impl Action) -> u64 {
    1 << index_of(action)
}

/// The bits held, the bits held before, and a list of `(action, x, y)` in thousandths.
impl Serialize for Actions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let axes: [_; MAX_AXES] = std::array::from_fn(|at| {
            let [x, y] = self.tilts[at].units();
            (self.axes[at], x, y)
        });
        (self.held, self.before, &axes[..self.moving().count()]).serialize(serializer)
    }
}

/// Refuses an axis longer than 1, so that a packet cannot make a player faster.
impl<'de> Deserialize<'de> for Actions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (held, before, axes): (_, _, Vec<(u8, i32, i32)>) = <_>::deserialize(deserializer)?;
        let add = |actions: Self, &(index, x, y): &(u8, i32, i32)| {
            let tilt = Tilt::from_units(x, y).filter(|_| usize::from(index) < MAX_ACTIONS)?;
            actions.with_tilt(index, tilt)
        };
        (axes.iter().try_fold(Self { held, before, ..Self::default() }, add))
            .ok_or_else(|| D::Error::custom("expected at most 6 axes, each of length 1 at most"))
    }
}
