//! Stands in for `matches` in a build without the `rollback` feature.

use super::{Host, Runner};
use crate::config::RunConfig;
use crate::driver::Live;
use crate::game::{Effects, Entry, MatchState, Mode, StepInput};
use crate::record::Start;
use crate::{Error, Result};
use bluetick_input::Script;

pub(super) struct Matches;

impl Matches {
    pub fn new(_: &mut RunConfig, _: &mut Entry, _: &mut Option<Script>, _: &Live) -> Result<Self> {
        Ok(Self)
    }

    pub fn for_recording(
        _: &RunConfig,
        start: &Start,
        first: Entry,
    ) -> Result<(Entry, MatchState)> {
        match start.seating {
            Some(_) => Err(Error::new(
                "the recording is of a match, and this build has no `rollback` feature",
            )),
            None => Ok((first, MatchState::default())),
        }
    }

    pub fn is_traced(&self) -> bool {
        true
    }

    pub fn is_waiting(&self) -> bool {
        false
    }

    pub fn pace(&self) -> Option<f64> {
        None
    }

    pub fn take_requests(&mut self, _: &mut Effects) {}

    pub fn catch_up(&mut self, _: &mut StepInput) {}
}

impl Runner {
    pub(super) fn step_match(&mut self, _: &mut dyn Host) -> Result<Option<Mode>> {
        Ok(None)
    }

    pub(super) fn finish_match(&mut self) -> Result {
        Ok(())
    }
}
