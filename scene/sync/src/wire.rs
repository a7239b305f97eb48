//! All that the two ends say to each other, but for the world's updates. It is all postcard.

use crate::record::Pose;
use bluetick_input::Actions;
use bluetick_scene::ObjectId;
use serde::{Deserialize, Serialize};

/// Raised with any change to the wire. It opens the first message, and a refusal never changes.
pub(crate) const FORMAT: u32 = 2;

/// What can stand before an update, or in its place, from format 2. It follows a zero, with which no
/// update begins, so that every packet of format 1 reads as it did.
#[derive(Serialize, Deserialize)]
pub(crate) enum Prefix<'a> {
    /// The update is of the server's scene with this number. With no prefix, that is 0.
    Scene(u32),
    /// The client is being dropped, and why. It is sent unreliably, since the reliable channel may be why.
    Dropped(&'a str),
}

impl<'a> Prefix<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        write(&(0_u8, self))
    }

    /// Takes one off the front, if there is one.
    pub fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        bytes.starts_with(&[0]).then(|| take::<(u8, Self)>(bytes)).flatten().map(|(_, it)| it)
    }
}

/// A snapshot's sequence number: the server's tick count plus one, so that 0 can stand for a world
/// with nothing in it.
pub(crate) type Sequence = u64;

/// A client's first message. After it, each is the kind of a game's message and its bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub format: u32,
    pub game: String,
    pub version: String,
    pub step_length: (u64, u64),
    pub types: Vec<String>,
}

/// A server's message, which follows the sequence number of the world that it belongs with.
#[derive(Serialize, Deserialize)]
pub(crate) enum ServerMessage<'a> {
    Refused(&'a str),
    Welcome { player: u8, precision: f32 },
    Joined(u8),
    Left(u8),
    Message(usize, &'a [u8]),
}

/// What a client sends, unreliably, after each step.
#[derive(Serialize, Deserialize)]
pub(crate) struct InputPacket {
    /// The newest update that has arrived whole.
    pub ack: Sequence,
    /// The number of the first of `inputs`.
    pub latest: u64,
    /// The last few, newest first, so that a lost packet loses none.
    pub inputs: Vec<ClientInput>,
}

/// What a client did in one step.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ClientInput {
    pub actions: Actions,
    pub owned_transforms: Vec<OwnedTransform>,
}

/// Where a client has an object that it owns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct OwnedTransform {
    pub id: ObjectId,
    /// The last grant or correction that the client has seen.
    pub epoch: u8,
    pub teleport: bool,
    pub pose: Pose,
}

/// Appends a value of the game's.
#[inline]
pub(crate) fn try_put(bytes: &mut Vec<u8>, value: &impl Serialize) -> postcard::Result<()> {
    postcard::serialize_with_flavor(value, Append(bytes))
}

/// postcard's own way to extend a `Vec` moves it in and out, and copies a byte at a time.
struct Append<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// The same as `!=`, which for two empty slices calls a `memcmp` that some processors are very slow
/// at, since the pointers dangle.
#[inline]
pub(crate) fn differ(a: &[u8], b: &[u8]) -> bool {
    a.len() != b.len() || (!a.is_empty() && a != b)
}

/// Appends a value of this crate's.
#[inline]
pub(crate) fn put(bytes: &mut Vec<u8>, value: &impl Serialize) {
    try_put(bytes, value).expect("plain data can always be encoded");
}

pub(crate) fn write(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes, value);
    bytes
}

/// Takes a value off the front.
#[inline]
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

/// Reads a value that is all of `bytes`.
pub(crate) fn read<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Option<T> {
    take(&mut bytes).filter(|_| bytes.is_empty())
}
