//! Keeps a scene in step between a server and its clients.
//!
//! A [`Protocol`] lists the types that are shared. A [`Session`] is one machine's part in a game:
//! it takes and gives [`Traffic`], and never touches a socket or a clock. Game code sees the
//! network through [`Online`] and [`NetEvent`].
//!
//! ```
//! use bluetick_scene::prelude::*;
//! use bluetick_sync::{Protocol, Session};
//!
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Coin(u32);
//! impl Object for Coin {}
//!
//! let protocol = Protocol::new().object::<Coin>();
//! let [mut here, mut there] = [(); 2].map(|()| (Scene::new(), Step::default()));
//! let mut server = Session::host(&protocol, &mut here.1)?;
//! let mut client = Session::join(&protocol, &mut there.1)?;
//! let coin = here.0.add(Coin(5), vec2(10.0, 20.0));
//!
//! let mut traffic = Vec::new();
//! for _ in 0..2 {
//!     for (session, (scene, step)) in [(&mut client, &mut there), (&mut server, &mut here)] {
//!         step.begin(step.tick().next());
//!         session.begin_step(Some(scene), step, &traffic)?;
//!         scene.tick(step)?;
//!         traffic = session.end_step(Some(scene), step)?;
//!     }
//! }
//! assert_eq!(there.0.position_of(coin), Some(vec2(10.0, 20.0)));
//! # Ok::<(), bluetick_sync::SyncError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `udp` (default) | `Udp`, which carries the traffic over a socket, encrypted, and `Carrier` for other transports |

mod blocks;
#[cfg(feature = "udp")]
mod carrier;
mod client;
mod error;
mod event;
mod format1;
mod link;
mod online;
mod protocol;
mod record;
mod server;
mod session;
mod types;
#[cfg(feature = "udp")]
mod udp;
mod unsent;
mod update;
mod wire;

pub use error::SyncError;
pub use event::{DisconnectReason, FromPlayer, NetEvent};
pub use online::{Online, OnlineStatus};
pub use protocol::Protocol;
pub use session::{Session, Traffic};
pub use unsent::Unsent;
#[cfg(feature = "udp")]
pub use {carrier::Carrier, udp::Udp};

/// The most bytes in a packet that a [`Session`] gives or takes. Encryption adds up to 25.
pub const MAX_PACKET_BYTES: usize = 1250;

/// The most bytes in one of a game's messages, as it is encoded.
pub const MAX_MESSAGE_BYTES: usize = 64 << 10;

/// The most bytes in the whole shared world, as it is encoded.
pub const MAX_WORLD_BYTES: usize = 16 << 20;

/// The most objects, shared or not, that the server's shared scene can hold at once.
pub const MAX_OBJECTS: usize = 1 << 20;

/// The most objects that one client can own.
pub const MAX_OWNED: usize = 32;
