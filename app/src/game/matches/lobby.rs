//! Getting into a match from a menu. A request is an effect, and the status is a recorded answer.

use crate::game::value::{encode_checked, read_back};
use crate::game::{Context, Kind};
use crate::{Error, Result};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The rest of a message is left for the seed and the flags.
const MAX_START_VALUE: usize = 400_000;

pub(crate) enum Request {
    /// With no `hosts`, whoever came first to the room does.
    Connect {
        hosts: Option<bool>,
        address: String,
        key: Option<String>,
    },
    SetLocalPlayers(usize),
    SetStartValue(Vec<u8>),
    Start,
    Leave,
}

/// How far this machine has got towards a rollback match, from [`Context::lobby`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LobbyStatus {
    /// It has not tried, or has left.
    #[default]
    Offline,
    /// It has yet to hear from the host.
    Joining,
    /// It is in a lobby.
    #[non_exhaustive]
    Waiting {
        /// How many players are there.
        players: usize,
        /// If this is the host, the address that it has bound.
        address: Option<String>,
        /// Whether this is the host, and there are enough to [start](Context::start_match).
        can_start: bool,
    },
    /// It could not get in, or its match was cut short. This is why, as a sentence for the player.
    Failed(String),
}

/// # Towards a match
///
/// The states that ask for a match wait, unseen, until it is over. It is a game of its own, which
/// begins with the state that [`Rollback::starts_with`](crate::rollback::Rollback::starts_with) names.
impl Context {
    /// Opens a lobby at `host:port`, or at a port alone on loopback. With a key, only those who have it
    /// can join, and traffic is authenticated and encrypted.
    pub fn host_match(&mut self, address: &str, key: Option<&str>) {
        let (address, key) = (address.into(), key.map(String::from));
        self.effects.requests.push(Request::Connect { hosts: Some(true), address, key });
    }

    /// Asks to enter a host's lobby.
    pub fn join_match(&mut self, address: &str, key: Option<&str>) {
        let (address, key) = (address.into(), key.map(String::from));
        self.effects.requests.push(Request::Connect { hosts: Some(false), address, key });
    }

    /// Enters a WebRTC room, such as `ws://SERVER:3536/NAME`, in which whoever came first hosts. Only
    /// those with the same key meet.
    #[cfg(feature = "webrtc")]
    pub fn enter_room(&mut self, address: &str, key: Option<&str>) {
        let (address, key) = (address.into(), key.map(String::from));
        self.effects.requests.push(Request::Connect { hosts: None, address, key });
    }

    /// Sets how many play at this machine, before it hosts or joins. They have the bindings of the
    /// first players, whichever numbers the match gives them.
    pub fn set_local_players(&mut self, players: usize) {
        self.effects.requests.push(Request::SetLocalPlayers(players));
    }

    /// On the host, sets the [`start_value`](Self::start_value) of its matches, of up to 400 kB. It
    /// can be of any type that [`outside`](Self::outside) takes.
    pub fn set_start_value<T: Serialize + DeserializeOwned>(&mut self, value: &T) -> Result {
        let bytes = encode_checked(value, read_back::<T>, usize::MAX)?;
        if bytes.len() > MAX_START_VALUE {
            return Err(Error::new(format!(
                "a start value of {} bytes is over the limit of 400 kB",
                bytes.len()
            )));
        }
        self.effects.requests.push(Request::SetStartValue(bytes));
        Ok(())
    }

    /// On the host, starts the match with those in the lobby, if they are enough.
    pub fn start_match(&mut self) {
        self.effects.requests.push(Request::Start);
    }

    /// Leaves the lobby or, from a local state, the match. If the match itself calls it, it ends for
    /// everybody once that tick is confirmed.
    pub fn leave_match(&mut self) {
        self.effects.requests.push(Request::Leave);
    }

    /// How far this machine has got. It is recorded, as an outside value is.
    pub fn lobby(&mut self) -> Result<LobbyStatus> {
        self.ask_machine(Kind::Lobby, |machine, _| machine.lobby.borrow().clone(), |_| true)
    }
}
