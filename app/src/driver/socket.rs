use crate::Result;
use crate::error::cannot;
use crate::game::{Endpoint, Key, Kind, RecordedValue, Traffic, encode};
use bluetick_sync::Udp;
use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

/// A live game's socket, while it has one. The game's `Outside` opens it, and the driver uses it.
#[derive(Clone)]
pub(crate) struct Socket {
    udp: Rc<RefCell<Option<Udp>>>,
    is_headless: bool,
    is_quiet: bool,
}

impl Socket {
    pub fn new(is_headless: bool, is_quiet: bool) -> Self {
        Self { udp: Rc::default(), is_headless, is_quiet }
    }

    /// A failure to open is an answer too, so that a replay meets it again.
    pub(super) fn open(&self, endpoint: &Endpoint) -> Result<RecordedValue> {
        self.close();
        let opened = bind(endpoint).map_err(|error| error.to_string()).map(|udp| {
            if endpoint.hosts && endpoint.is_from_flags && !self.is_quiet {
                _ = writeln!(std::io::stderr(), "hosting on {}", udp.address());
            }
            (self.udp.borrow_mut().insert(udp).address(), self.is_headless)
        });
        Ok(RecordedValue { kind: Kind::Network, bytes: encode(&opened)? })
    }

    pub(super) fn is_open(&self) -> bool {
        self.udp.borrow().is_some()
    }

    pub(super) fn receive(&self) -> Vec<Traffic> {
        self.udp.borrow_mut().as_mut().map(Udp::receive).unwrap_or_default()
    }

    pub(super) fn send(&self, packets: &[Traffic]) {
        self.udp.borrow_mut().iter_mut().for_each(|udp| udp.send(packets));
    }

    pub(super) fn close(&self) {
        self.udp.take();
    }
}

fn bind(endpoint: &Endpoint) -> Result<Udp> {
    let key = match endpoint.key {
        Some(Key::InFile(path)) => {
            Some(std::fs::read_to_string(path).map_err(cannot("read the key in", path))?)
        }
        Some(Key::Text(key)) => Some(key.into()),
        None => None,
    };
    let open = if endpoint.hosts { Udp::host } else { Udp::join };
    Ok(open(endpoint.address, key.as_deref())?)
}
