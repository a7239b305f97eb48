//! Opens the transport that an address asks for, for world sync and matches alike.

use crate::config::RunConfig;
use crate::error::cannot;
use crate::game::Opening;
use crate::{Error, Result};
use bluetick_transport::{Transport, Udp, is_room};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

/// What a run's settings say of its connections.
#[derive(Clone, Default)]
pub(crate) struct Connector {
    /// From `--room`: a host on UDP is there too.
    room: Option<String>,
    #[cfg(feature = "webrtc")]
    servers: bluetick_transport::IceServers,
}

pub(crate) struct Opened {
    pub transport: Box<dyn Transport + Send>,
    /// `0.0.0.0:0` in a room.
    #[cfg_attr(not(feature = "net"), expect(dead_code, reason = "a match shows `place`"))]
    pub bound: SocketAddr,
    /// Where others can join, in words.
    pub place: String,
}

impl Connector {
    pub fn new(config: &RunConfig) -> Self {
        Self {
            room: config.arguments.room.clone(),
            #[cfg(feature = "webrtc")]
            servers: config.app.ice_servers.clone(),
        }
    }

    pub fn open(&self, opening: Opening, address: &str, key: Option<&str>) -> Result<Opened> {
        if is_room(address) || opening == Opening::Meet {
            let transport = Box::new(self.enter(opening, address, key)?);
            let bound = (Ipv4Addr::UNSPECIFIED, 0).into();
            return Ok(Opened { transport, bound, place: address.trim().into() });
        } else if cfg!(target_family = "wasm") {
            return Err(Error::new("a browser has no UDP: give a room, as ws://SERVER:PORT/NAME"));
        }
        let udp = match opening {
            Opening::Host => Udp::host(address, key)?,
            Opening::Join => Udp::join(address, key)?,
            _ => Udp::join_in_background(address, key)?,
        };
        let bound = udp.address();
        let transport: Box<dyn Transport + Send> = match &self.room {
            Some(room) if opening == Opening::Host => {
                Box::new(bluetick_transport::Combined::new(udp, self.enter(opening, room, key)?))
            }
            _ => Box::new(udp),
        };
        Ok(Opened { transport, bound, place: bound.to_string() })
    }

    #[cfg(feature = "webrtc")]
    fn enter(
        &self,
        opening: Opening,
        address: &str,
        key: Option<&str>,
    ) -> Result<bluetick_transport::Room> {
        use bluetick_transport::{Role, Room};
        let role = match opening {
            Opening::Host => Role::Host,
            Opening::Join | Opening::JoinInBackground => Role::Client,
            Opening::Meet => Role::Either,
        };
        Ok(Room::enter(address, key, role, &self.servers)?)
    }

    #[cfg(not(feature = "webrtc"))]
    fn enter(&self, _: Opening, address: &str, _: Option<&str>) -> Result<Udp> {
        Err(Error::new(format!("cannot enter {address:?}: this build has no `webrtc` feature")))
    }
}

/// A page has fetched the file already.
pub(crate) fn read_key(path: &Path) -> Result<String> {
    if cfg!(target_family = "wasm") {
        let bytes = bluetick_files::AssetFile::at(path).read()?;
        return String::from_utf8(bytes.to_vec()).map_err(cannot("read the key in", path));
    }
    std::fs::read_to_string(path).map_err(cannot("read the key in", path))
}
