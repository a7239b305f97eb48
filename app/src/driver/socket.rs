use super::transport::{Connector, Opened, read_key};
use crate::Result;
use crate::config::RunConfig;
use crate::game::{self, Endpoint, Key, Kind, RecordedValue, Traffic, Unsent, encode};
use bluetick_sync::Carrier;
use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use std::thread::JoinHandle;

/// A live game's socket, while it has one. The game's `Outside` opens it, and the driver uses it.
#[derive(Clone, Default)]
pub(crate) struct Socket {
    carrier: Rc<RefCell<Option<Carrier>>>,
    connector: Connector,
    /// The threads that keep earlier sockets open for their last messages.
    closing: Rc<RefCell<Vec<JoinHandle<()>>>>,
    is_headless: bool,
    in_harness: bool,
}

impl Socket {
    pub fn new(config: &RunConfig) -> Self {
        let (is_headless, in_harness) = (config.arguments.headless, config.arguments.in_harness);
        Self { connector: Connector::new(config), is_headless, in_harness, ..Self::default() }
    }

    /// A failure to open is an answer too, so that a replay meets it again.
    pub(super) fn open(&self, endpoint: &Endpoint) -> Result<RecordedValue> {
        self.close(None);
        let opened = self.bind(endpoint).map_err(|error| error.to_string()).map(|opened| {
            let hosts = endpoint.opening == game::Opening::Host;
            if hosts && endpoint.is_from_flags && !self.in_harness {
                _ = writeln!(std::io::stderr(), "hosting on {}", opened.place);
            }
            self.carrier.replace(Some(Carrier::new(opened.transport)));
            (opened.bound, self.is_headless)
        });
        Ok(RecordedValue { kind: Kind::Network, bytes: encode(&opened)? })
    }

    fn bind(&self, endpoint: &Endpoint) -> Result<Opened> {
        let key = match endpoint.key {
            Some(Key::InFile(path)) => Some(read_key(path)?),
            Some(Key::Text(key)) => Some(key.into()),
            None => None,
        };
        self.connector.open(endpoint.opening, endpoint.address, key.as_deref())
    }

    pub(super) fn is_open(&self) -> bool {
        self.carrier.borrow().is_some()
    }

    pub(super) fn receive(&self) -> Vec<Traffic> {
        self.carrier.borrow_mut().as_mut().map(Carrier::receive).unwrap_or_default()
    }

    pub(super) fn send(&self, packets: &[Traffic]) {
        self.carrier.borrow_mut().iter_mut().for_each(|it| it.send(packets));
    }

    /// Says goodbye: at once, or when what is `unsent` has arrived.
    pub(super) fn close(&self, unsent: Option<Unsent>) {
        if let (Some(carrier), Some(unsent)) = (self.carrier.take(), unsent) {
            let thread = std::thread::Builder::new().name("last messages".into());
            let mut closing = self.closing.borrow_mut();
            closing.retain(|thread| !thread.is_finished());
            closing.extend(thread.spawn(move || carrier.close_after(unsent)).ok());
        }
    }

    /// A test does not wait, since it may have to step the server.
    pub(super) fn wait_until_closed(&self) {
        if !self.in_harness {
            self.closing.take().into_iter().for_each(|thread| _ = thread.join());
        }
    }
}
