//! The game in a rollback match. Its shared part sees only the players' actions. This machine's
//! devices are kept beside it, for its own players and its local states.

mod lobby;
mod status;
mod stepping;

pub use lobby::LobbyStatus;
pub(crate) use lobby::Request;
pub use status::{MatchStatus, PlayerLeft};

use super::{Context, Seating, State, StepInput, decode};
use crate::{Error, Result};
use bluetick_input::{Actions, BindingTable, Input};
use bluetick_rollback::MAX_PLAYERS;
use bluetick_scene::Services;
use serde::de::DeserializeOwned;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct MatchState {
    /// The local part has it too.
    seating: Option<Rc<Seating>>,
    is_shared: bool,
    pub(super) seats: Seats,
    /// A replay has none.
    pub(super) devices: Option<Box<Input>>,
}

/// What each player last did, or `None` for an empty seat.
pub(super) type Seats = [Option<Actions>; MAX_PLAYERS];

impl MatchState {
    pub fn new(seating: Seating, devices: Option<Input>) -> Self {
        let seats = std::array::from_fn(|seat| (seat < seating.players).then(Actions::default));
        Self {
            seating: Some(seating.into()),
            is_shared: true,
            seats,
            devices: devices.map(Box::new),
        }
    }

    /// Whether this is the shared part of a match.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub(super) fn for_local_part(&self) -> Self {
        Self { seating: self.seating.clone(), ..Self::default() }
    }
}

/// # In a match
impl Context {
    /// Whether this is a rollback match, a replay of one, or a local state over one.
    pub fn is_in_match(&self) -> bool {
        self.match_state.seating.is_some()
    }

    /// What the host gave to [`set_start_value`](Self::set_start_value), such as a level or a save.
    /// It is `None` outside a match, and if the host gave nothing.
    pub fn start_value<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let seating = self.match_state.seating.as_ref();
        seating.and_then(|seating| seating.value.as_deref()).map(decode).transpose()
    }

    /// Opens a [local state](Self::push_local) if this machine's devices ask for it. It is the one way
    /// for a match to read a key, since the match cannot tell the answer.
    ///
    /// ```
    /// # use bluetick::prelude::*;
    /// # #[derive(Default)] struct Map;
    /// # impl State for Map {}
    /// # fn update(ctx: &mut Context) {
    /// ctx.push_local_if(|input| input.pressed(Key::Tab), Map::default);
    /// # }
    /// ```
    pub fn push_local_if<S: State>(&mut self, is_asked: fn(&Input) -> bool, state: fn() -> S) {
        let MatchState { is_shared, devices, .. } = &self.match_state;
        let input = if *is_shared { devices.as_deref() } else { Some(self.input()) };
        if input.is_some_and(is_asked) {
            self.push_local(state());
        }
    }

    pub(super) fn enter_match(&mut self) {
        if let Some(seating) = self.match_state.seating.clone() {
            self.step.input_mut().seal();
            self.covered_input.seal();
            if self.try_data::<MatchStatus>().is_none() {
                self.set_data(MatchStatus::of_replay(seating.players));
            }
            Input::take_sealed_read();
        }
    }

    pub(super) fn seat_players(&mut self, input: &StepInput) {
        if !self.match_state.is_shared {
            return;
        }
        Input::take_sealed_read();
        for &(player, actions) in input.players.iter().filter(|it| it.0 < MAX_PLAYERS) {
            self.match_state.seats[player] = actions;
            if actions.is_none() {
                self.raise(PlayerLeft { player });
            }
        }
        for (player, actions) in self.match_state.seats.into_iter().enumerate() {
            self.set_player(player, actions.unwrap_or_default());
        }
    }

    pub(super) fn check_device_reads(&self) -> Result {
        match self.match_state.is_shared.then(Input::take_sealed_read).flatten() {
            Some(device) => Err(Error::new(format!(
                "a match read {device}, which only one machine has, so the players' games would \
                 differ: read input().player(n), and open menus with push_local_if"
            ))),
            None => Ok(()),
        }
    }

    /// Bindings are each machine's own. Those that the player came with outrank the game's first.
    pub(super) fn bind_in_match(&mut self, table: BindingTable) {
        let old = self.step.input().bindings();
        if let Some(devices) = &mut self.match_state.devices {
            let came_with = old.action_names().is_empty()
                && devices.bindings().action_names() == table.action_names();
            if !came_with && *old != table {
                devices.set_bindings(table.clone());
            }
        }
        self.step.input_mut().set_bindings(table);
    }
}
