//! Stands in for `socket` in a build without the `net` feature.

use crate::game::{Traffic, Unsent};

#[derive(Clone)]
pub(crate) struct Socket;

impl Socket {
    pub fn new(_is_headless: bool, _in_harness: bool) -> Self {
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
