use super::{Kind, RecordedValue};
use crate::{Error, Result};
use bluetick_files::Store;

/// Answers what a step asks. Live, it asks the world and notes the answer. In a replay or a rerun,
/// it gives the one that was noted.
pub(crate) trait Outside {
    fn answer(&mut self, question: Question) -> Result<RecordedValue>;

    /// Assets are read again and never noted, but for their hash.
    fn note_asset(&mut self, _name: String, _hash: u32) -> Result {
        Ok(())
    }
}

/// What a live game can ask of the machine that it is on.
pub(crate) struct Machine {
    pub store: Store,
    #[cfg(feature = "rollback")]
    pub lobby: std::cell::RefCell<super::LobbyStatus>,
    #[cfg(feature = "ui")]
    pub languages: fn() -> Vec<String>,
    #[cfg(feature = "ui")]
    pub clipboard: fn() -> String,
}

type Read<'a> = Box<dyn FnOnce(&Machine) -> Result<RecordedValue> + 'a>;

pub(crate) enum Question<'a> {
    Value {
        kind: Kind,
        /// The game's own way to ask the world.
        read: Read<'a>,
        /// Whether some bytes are an answer to this.
        fits: &'a dyn Fn(&[u8]) -> bool,
    },
    /// The answer is a postcard `Result<(SocketAddr, bool), String>`: the address that was bound
    /// and whether the run is headless, or why there is no socket.
    #[cfg(feature = "net")]
    Connect(super::Endpoint<'a>),
}

impl Question<'_> {
    /// Whether a noted value could be the answer.
    pub fn accepts(&self, value: &RecordedValue) -> bool {
        match self {
            Self::Value { kind, fits, .. } => *kind == value.kind && fits(&value.bytes),
            #[cfg(feature = "net")]
            Self::Connect(_) => value.kind == Kind::Network,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Value { kind, .. } => *kind,
            #[cfg(feature = "net")]
            Self::Connect(_) => Kind::Network,
        }
    }
}

/// Gives the answers of an earlier run in order, and no others.
impl Outside for std::collections::VecDeque<RecordedValue> {
    fn answer(&mut self, question: Question) -> Result<RecordedValue> {
        self.pop_front().filter(|value| value.kind == question.kind()).ok_or_else(|| {
            Error::new("the game asked for an outside value that the first run did not")
        })
    }
}

/// How a connection is opened.
#[cfg(any(feature = "net", feature = "rollback"))]
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(all(feature = "net", feature = "rollback")), allow(dead_code))]
pub(crate) enum Opening {
    Host,
    Join,
    JoinInBackground,
    /// Whoever came first to a room hosts.
    Meet,
}
