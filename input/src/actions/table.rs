use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Binding, MAX_ACTIONS, MAX_AXES};
use crate::{InputError, MAX_PLAYERS};

/// The most bindings of one player's action.
const MAX_BINDINGS: usize = 16;

/// [`Bindings`](crate::Bindings) with the type of their actions erased, as an
/// [`Input`](crate::Input) holds them and a recording stores them. Cloning it is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BindingTable {
    names: Arc<[String]>,
    /// Sorted by player, then action, then age.
    rows: Arc<Vec<Row>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Row {
    pub player: u8,
    pub action: u8,
    pub binding: Binding,
}

/// # For a screen that rebinds any game's actions
impl BindingTable {
    /// The name of each action. The other methods take an action's place here.
    pub fn action_names(&self) -> &[String] {
        &self.names
    }

    /// One more than the last player who has a binding.
    pub fn player_count(&self) -> usize {
        self.players()
    }

    /// The bindings of a player's action, oldest first.
    pub fn bindings_of(&self, player: usize, action: usize) -> impl Iterator<Item = Binding> {
        self.get(player, action.min(MAX_ACTIONS) as u8)
    }

    /// Replaces them. It fails, and changes nothing, past a limit or if there is no such action.
    pub fn set_bindings_of(
        &mut self,
        player: usize,
        action: usize,
        bindings: impl IntoIterator<Item = Binding>,
    ) -> Result<(), InputError> {
        if action >= self.names.len() {
            return Err(InputError::TooMany { what: "actions", limit: self.names.len() });
        }
        let mut changed = self.clone();
        changed.remove(player, action as u8, |_| true);
        bindings.into_iter().try_for_each(|binding| changed.add(player, action as u8, binding))?;
        *self = changed;
        Ok(())
    }
}

impl BindingTable {
    pub(super) fn new(names: impl IntoIterator<Item = String>) -> Self {
        Self { names: names.into_iter().collect(), rows: Arc::default() }
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// One more than the last player who has a binding.
    pub(super) fn players(&self) -> usize {
        self.rows.last().map_or(0, |row| usize::from(row.player) + 1)
    }

    pub(super) fn get(&self, player: usize, action: u8) -> impl Iterator<Item = Binding> {
        let rows = self.rows_of(player).iter();
        rows.filter(move |row| row.action == action).map(|row| row.binding)
    }

    pub(super) fn add(
        &mut self,
        player: usize,
        action: u8,
        binding: Binding,
    ) -> Result<(), InputError> {
        let too_many = |what, limit| Err(InputError::TooMany { what, limit });
        if player >= MAX_PLAYERS {
            return too_many("players", MAX_PLAYERS);
        }
        if self.get(player, action).any(|bound| bound == binding) {
            return Ok(());
        }
        if self.get(player, action).count() == MAX_BINDINGS {
            return too_many("bindings for one action", MAX_BINDINGS);
        }
        let row = Row { player: player as u8, action, binding };
        let axes = self.rows_of(player).iter().chain([&row]).filter(|row| row.binding.is_axis());
        if axes.fold(0_u64, |bits, row| bits | 1 << row.action).count_ones() as usize > MAX_AXES {
            return too_many("actions with axes for one player", MAX_AXES);
        }
        let at = self.rows.partition_point(|it| (it.player, it.action) <= (row.player, action));
        Arc::make_mut(&mut self.rows).insert(at, row);
        Ok(())
    }

    pub(super) fn remove(&mut self, player: usize, action: u8, which: impl Fn(Binding) -> bool) {
        Arc::make_mut(&mut self.rows).retain(|row| {
            !(usize::from(row.player) == player && row.action == action && which(row.binding))
        });
    }

    fn rows_of(&self, player: usize) -> &[Row] {
        let start = self.rows.partition_point(|row| usize::from(row.player) < player);
        let end = self.rows.partition_point(|row| usize::from(row.player) <= player);
        &self.rows[start..end]
    }
}

/// The names of the actions, then a list of rows: a player, an action's place and a binding.
impl Serialize for BindingTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.names(), self.rows()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BindingTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (names, rows): (Vec<String>, Vec<Row>) = <_>::deserialize(deserializer)?;
        if names.len() > MAX_ACTIONS {
            return Err(D::Error::custom(InputError::TooMany {
                what: "actions",
                limit: MAX_ACTIONS,
            }));
        }
        let mut table = Self::new(names);
        for row in rows {
            if usize::from(row.action) >= table.names.len() {
                return Err(D::Error::custom(format!("action {} has no name", row.action)));
            }
            table.add(row.player.into(), row.action, row.binding).map_err(D::Error::custom)?;
        }
        Ok(table)
    }
}
