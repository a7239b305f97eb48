//! What the player means, apart from the buttons that they say it with.

mod binding;
mod bindings;
mod file;
mod players;
mod state;
mod table;

use std::fmt::Debug;

pub use binding::Binding;
pub use bindings::Bindings;
pub(crate) use players::Players;
pub use state::Actions;
pub use table::BindingTable;

/// The most actions that a game can have: one for each bit of a `u64`.
const MAX_ACTIONS: usize = 64;
/// The most actions of one player that can be axes.
const MAX_AXES: usize = 6;

/// The enum of what a player can do in a game. Files name each action as `Debug` prints it.
///
/// ```
/// use bluetick_input::Action;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Act {
///     Move,
///     Fire,
/// }
///
/// impl Action for Act {
///     const ALL: &[Self] = &[Self::Move, Self::Fire];
/// }
/// ```
pub trait Action: Copy + Debug + PartialEq + 'static {
    /// Every action, 64 at most. Packets and recordings know an action by its place here, so add
    /// new ones at the end. Using an action that is left out panics.
    const ALL: &'static [Self];
}

#[inline]
#[track_caller]
pub(crate) fn index_of<A: Action>(action: A) -> u8 {
    const { assert!(A::ALL.len() <= MAX_ACTIONS, "a game can have at most 64 actions") };
    match A::ALL.iter().position(|&listed| listed == action) {
        Some(index) => index as u8,
        None => panic!("the action {action:?} must be listed in Action::ALL"),
    }
}
