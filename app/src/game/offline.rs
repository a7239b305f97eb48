//! Stands in for `net` in a build without that feature.

use super::part::Part;
use super::{Context, State};
use crate::Result;
use crate::config::RunConfig;

pub(crate) type Traffic = ();
pub(crate) type Unsent = ();

#[derive(Default)]
pub(super) struct Net(());

impl Net {
    pub fn new(_: &RunConfig) -> Self {
        Self(())
    }

    pub fn is_online(&self) -> bool {
        false
    }

    pub fn pace(&self) -> Option<f64> {
        None
    }

    pub fn leave(&mut self) {}

    pub fn take_unsent(&mut self) -> Option<Unsent> {
        None
    }
}

impl Context {
    pub(super) fn follow_network_flags(&mut self) -> Result {
        Ok(())
    }

    pub(super) fn share_scene_of(&mut self, _: &mut dyn State) -> Result {
        Ok(())
    }
}

impl Part {
    pub fn receive_traffic(&mut self, _: &[Traffic]) -> Result {
        Ok(())
    }

    pub fn send_traffic(&mut self) -> Result {
        Ok(())
    }
}
