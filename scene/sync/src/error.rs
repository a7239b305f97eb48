use crate::{MAX_OBJECTS, MAX_OWNED, MAX_WORLD_BYTES};
use bluetick_scene::SceneError;

/// Something that this machine cannot do online. Trouble with another machine is a
/// [`DisconnectReason`](crate::DisconnectReason) instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SyncError {
    /// A setting of the [`Protocol`](crate::Protocol) is out of range.
    #[error("the protocol's {0}")]
    Setting(&'static str),
    /// An object, a behaviour or a message cannot be sent.
    #[error("a {name} cannot be sent: {cause}")]
    #[non_exhaustive]
    Unsendable {
        /// Its type.
        name: &'static str,
        /// Why not.
        cause: String,
    },
    /// The shared scene holds more than [`MAX_OBJECTS`].
    #[error("the shared scene holds over {MAX_OBJECTS} objects: keep local ones in another scene")]
    TooManyObjects,
    /// The shared world is over [`MAX_WORLD_BYTES`].
    #[error("the shared world takes {0} bytes, which is over the limit of {MAX_WORLD_BYTES}")]
    WorldTooLarge(usize),
    /// This player has been granted more than [`MAX_OWNED`] objects.
    #[error("player {0} has been granted more than the {MAX_OWNED} objects that a client can own")]
    TooManyOwned(usize),
    /// An address cannot be read, found or bound.
    #[error("cannot use the address {address:?}: {cause}")]
    #[non_exhaustive]
    Address {
        /// The address, as it was given.
        address: String,
        /// Why not.
        cause: String,
    },
    /// The key has nothing in it.
    #[error("the key is empty: give a long random one, or none")]
    EmptyKey,
    /// The scene cannot be shared, or cannot take what was sent.
    #[error(transparent)]
    Scene(#[from] SceneError),
}

impl SyncError {
    pub(crate) fn unsendable<T>(cause: impl ToString) -> Self {
        Self::Unsendable { name: std::any::type_name::<T>(), cause: cause.to_string() }
    }
}
