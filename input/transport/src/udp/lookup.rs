//! Finds a host's address on a thread, since a name server may take seconds to answer.

use crate::TransportError;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(super) struct Lookup(Arc<OnceLock<Result<SocketAddr, String>>>);

impl Lookup {
    pub fn start(
        find: impl FnOnce() -> Result<SocketAddr, TransportError> + Send + 'static,
    ) -> Self {
        let lookup = Self::default();
        let answer = lookup.0.clone();
        let thread = std::thread::Builder::new().name("name lookup".into());
        if let Err(why) = thread.spawn(move || answer.set(find().map_err(|why| why.to_string()))) {
            _ = lookup.0.set(Err(format!("cannot start a thread to look up the host: {why}")));
        }
        lookup
    }

    pub fn answer(&self) -> Option<Result<SocketAddr, String>> {
        self.0.get().cloned()
    }
}
