use crate::Result;
use crate::error::cannot;
use crate::game::{Endpoint, Key, Kind, Opening, RecordedValue, Traffic, Unsent, encode};
use bluetick_sync::Udp;
use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use std::thread::JoinHandle;

/// A live game's socket, while it has one. The game's `Outside` opens it, and the driver uses it.
#[derive(Clone)]
pub(crate) struct Socket {
    udp: Rc<RefCell<Option<Udp>>>,
    /// The threads that keep earlier sockets open for their last messages.
    closing: Rc<RefCell<Vec<JoinHandle<()>>>>,
    is_headless: bool,
    in_harness: bool,
}

impl Socket {
    pub fn new(is_headless: bool, in_harness: bool) -> Self {
        Self { udp: Rc::default(), closing: Rc::default(), is_headless, in_harness }
    }

    /// A failure to open is an answer too, so that a replay meets it again.
    pub(super) fn open(&self, endpoint: &Endpoint) -> Result<RecordedValue> {
        self.close(None);
        let opened = bind(endpoint).map_err(|error| error.to_string()).map(|udp| {
            if endpoint.opening == Opening::Host && endpoint.is_from_flags && !self.in_harness {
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

    /// Says goodbye: at once, or when what is `unsent` has arrived.
    pub(super) fn close(&self, unsent: Option<Unsent>) {
        if let (Some(udp), Some(unsent)) = (self.udp.take(), unsent) {
            let thread = std::thread::Builder::new().name("last messages".into());
            let mut closing = self.closing.borrow_mut();
            closing.retain(|thread| !thread.is_finished());
            closing.extend(thread.spawn(move || udp.close_after(unsent)).ok());
        }
    }

    /// A test does not wait, since it may have to step the server.
    pub(super) fn wait_until_closed(&self) {
        if !self.in_harness {
            self.closing.take().into_iter().for_each(|thread| _ = thread.join());
        }
    }
}

fn bind(endpoint: &Endpoint) -> Result<Udp> {
    if cfg!(target_family = "wasm") {
        return Err(crate::Error::new("a page cannot play online, since a browser has no UDP"));
    }
    let key = match endpoint.key {
        Some(Key::InFile(path)) => {
            Some(std::fs::read_to_string(path).map_err(cannot("read the key in", path))?)
        }
        Some(Key::Text(key)) => Some(key.into()),
        None => None,
    };
    let open = match endpoint.opening {
        Opening::Host => Udp::host,
        Opening::Join => Udp::join,
        Opening::JoinInBackground => Udp::join_in_background,
    };
    Ok(open(endpoint.address, key.as_deref())?)
}
