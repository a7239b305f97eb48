//! Stands in for `net` in a build without that feature.

use super::{Context, Game, State};
use crate::command_line::Arguments;
use crate::{App, Result};

#[derive(Default)]
pub(crate) struct Net(());

impl Net {
    pub fn new(_: &App, _: &Arguments) -> Self {
        Self(())
    }

    pub fn is_online(&self) -> bool {
        false
    }

    pub fn pace(&self) -> Option<f64> {
        None
    }

    pub fn take_hashes(&mut self) -> Vec<(u64, u64)> {
        Vec::new()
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

impl Game {
    pub(super) fn receive_traffic(&mut self) -> Result {
        Ok(())
    }

    pub(super) fn send_traffic(&mut self) -> Result {
        Ok(())
    }
}
