//! Stands in for `matches` in a build without the `rollback` feature.

use super::{Context, StepInput};
use crate::Result;
use bluetick_input::{BindingTable, Input};

pub(crate) type Request = ();

#[derive(Default)]
pub(crate) struct MatchState {
    pub(super) seats: Seats,
    pub(super) devices: Option<Box<Input>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Seats;

impl MatchState {
    pub fn is_shared(&self) -> bool {
        false
    }

    pub(super) fn for_local_part(&self) -> Self {
        Self::default()
    }
}

impl Context {
    pub(super) fn enter_match(&mut self) {}

    pub(super) fn seat_players(&mut self, _: &StepInput) {}

    pub(super) fn check_device_reads(&self) -> Result {
        Ok(())
    }

    pub(super) fn bind_in_match(&mut self, _: BindingTable) {}
}
