use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Action, Binding, BindingTable, index_of};
use crate::InputError;
use crate::text_file::same_name;

/// Which buttons do each of a game's actions, for each player.
///
/// Player N uses the keyboard, the mouse and the pad in slot N. If only player 0 has bindings, any
/// pad will do. An action can have 16 bindings, and six of a player's actions can be axes.
///
/// ```
/// use bluetick_input::{Action, Binding, Bindings, Input, InputEvent, InputQueue, Key, PadButton};
/// # #[derive(Clone, Copy, Debug, PartialEq)]
/// # enum Act { Move, Fire }
/// # impl Action for Act { const ALL: &[Self] = &[Self::Move, Self::Fire]; }
///
/// let bindings = Bindings::new()
///     .bind(Act::Move, Binding::WASD)
///     .bind(Act::Fire, Key::Space)
///     .bind_for(1, Act::Move, Binding::LEFT_STICK)
///     .bind_for(1, Act::Fire, PadButton::South);
///
/// let (mut queue, mut input) = (InputQueue::default(), Input::default());
/// input.set_bindings(&bindings);
/// queue.push(InputEvent::down(Key::Space));
/// input.apply(queue.step());
/// assert!(input.player(0).pressed(Act::Fire));
/// assert!(!input.player(1).pressed(Act::Fire));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings<A> {
    pub(super) table: BindingTable,
    actions: PhantomData<fn() -> A>,
}

impl<A: Action> Bindings<A> {
    /// No bindings yet.
    pub fn new() -> Self {
        let names = A::ALL.iter().map(|action| format!("{action:?}"));
        Self { table: BindingTable::new(names), actions: PhantomData }
    }

    /// Adds a binding for player 0, as [`bind_for`](Self::bind_for) does for any.
    #[must_use]
    #[track_caller]
    pub fn bind(self, action: A, binding: impl Into<Binding>) -> Self {
        self.bind_for(0, action, binding)
    }

    /// Binds several keys, or several of anything else, to one action of player 0.
    #[must_use]
    #[track_caller]
    pub fn bind_all(self, action: A, bindings: impl IntoIterator<Item: Into<Binding>>) -> Self {
        bindings.into_iter().fold(self, |all, binding| all.bind(action, binding))
    }

    /// Adds a binding for `player`, counted from 0.
    ///
    /// # Panics
    /// Past a limit on players, axes or bindings. [`add`](Self::add) returns the error instead.
    #[must_use]
    #[track_caller]
    pub fn bind_for(mut self, player: usize, action: A, binding: impl Into<Binding>) -> Self {
        if let Err(error) = self.add(player, action, binding) {
            panic!("cannot bind {action:?} for player {player}: {error}");
        }
        self
    }

    /// Adds a binding, unless it is there already. Fails past a limit on players, axes or bindings.
    pub fn add(
        &mut self,
        player: usize,
        action: A,
        binding: impl Into<Binding>,
    ) -> Result<(), InputError> {
        self.table.add(player, index_of(action), binding.into())
    }

    /// Takes one binding away from an action, if it has it.
    pub fn remove(&mut self, player: usize, action: A, binding: impl Into<Binding>) {
        let binding = binding.into();
        self.table.remove(player, index_of(action), |bound| bound == binding);
    }

    /// Takes every binding away from an action.
    pub fn clear(&mut self, player: usize, action: A) {
        self.table.remove(player, index_of(action), |_| true);
    }

    /// The bindings of an action, oldest first.
    pub fn get(&self, player: usize, action: A) -> impl Iterator<Item = Binding> {
        self.table.get(player, index_of(action))
    }

    /// The action that a file calls `name`.
    pub(super) fn action(&self, name: &str) -> Result<A, InputError> {
        let names = self.table.names();
        let index = (names.iter().position(|known| known == name))
            .or_else(|| names.iter().position(|known| same_name(known, name)));
        let unknown = || InputError::word(name, format!("an action ({})", names.join(", ")));
        index.map(|index| A::ALL[index]).ok_or_else(unknown)
    }
}

impl<A: Action> Default for Bindings<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A> From<&Bindings<A>> for BindingTable {
    fn from(bindings: &Bindings<A>) -> Self {
        bindings.table.clone()
    }
}

impl<A> From<Bindings<A>> for BindingTable {
    fn from(bindings: Bindings<A>) -> Self {
        bindings.table
    }
}

/// Gives a table its type back, matching actions by name. Fails on a name that `A` lacks.
impl<A: Action> TryFrom<&BindingTable> for Bindings<A> {
    type Error = InputError;

    fn try_from(table: &BindingTable) -> Result<Self, InputError> {
        let mut bindings = Self::new();
        for row in table.rows() {
            let action = bindings.action(&table.names()[usize::from(row.action)])?;
            bindings.add(row.player.into(), action, row.binding)?;
        }
        Ok(bindings)
    }
}

/// A list with a map for each player, from the name of an action to its bindings.
impl<A: Action> Serialize for Bindings<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut players = vec![BTreeMap::<&str, Vec<Binding>>::new(); self.table.players()];
        for row in self.table.rows() {
            let name = &self.table.names()[usize::from(row.action)];
            players[usize::from(row.player)].entry(name).or_default().push(row.binding);
        }
        players.serialize(serializer)
    }
}

impl<'de, A: Action> Deserialize<'de> for Bindings<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let players = Vec::<BTreeMap<String, Vec<Binding>>>::deserialize(deserializer)?;
        let mut bindings = Self::new();
        for (player, actions) in players.into_iter().enumerate() {
            for (name, list) in actions {
                let action = bindings.action(&name).map_err(D::Error::custom)?;
                for binding in list {
                    bindings.add(player, action, binding).map_err(D::Error::custom)?;
                }
            }
        }
        Ok(bindings)
    }
}
