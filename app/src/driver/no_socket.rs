//! Stands in for `socket` in a build without the `net` feature.

use crate::config::RunConfig;
use crate::game::{Traffic, Unsent};

#[derive(Clone, Default)]
pub(crate) struct Socket;

impl Socket {
    pub fn new(_: &RunConfig) -> Self {
        Self
    }

    pub(super) fn is_open(&self) -> bool {
        false
    }

    pub(super) fn receive(&self) -> Vec<Traffic> {
        Vec::new()
    }

    pub(super) fn send(&self, _: &[Traffic]) {}

    pub(super) fn close(&self, _: Option<Unsent>) {}

    pub(super) fn wait_until_closed(&self) {}
}
