//! Values from outside the game, as they are stored. A live game reads these too, so that it sees
//! exactly what its replay will.

mod skipped;

use crate::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::any::type_name;

/// What was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Bindings,
    Outside,
    Network,
    Store,
    /// The system's languages, or the clipboard.
    System,
    Layout,
    Lobby,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordedValue {
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value)
        .map_err(|why| Error::new(format!("a value cannot be stored: {why}")))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|why| {
        Error::new(format!("a stored {} cannot be read back: {why}", type_name::<T>()))
    })
}

/// For a value of the game's. Fields are stored by position, with no names or types, which some of
/// serde's attributes cannot do without. Those are refused here, or they would be read back wrongly.
pub(super) fn encode_checked<T: Serialize>(
    value: &T,
    read_back: ReadBack,
    limit: usize,
) -> Result<Vec<u8>> {
    let refuse = |why: &str| {
        let name = type_name::<T>();
        Error::new(format!(
            "a {name} cannot be recorded: {why}; pass its text or bytes in its place, and parse them in the step"
        ))
    };
    if let Some(field) = skipped::first_field(value) {
        return Err(refuse(&format!("`skip_serializing_if` leaves out its field `{field}`")));
    }
    let bytes = postcard::to_allocvec(value).map_err(|error| match error {
        postcard::Error::SerializeSeqLengthUnknown => {
            refuse("it does not know its own length, as with `#[serde(flatten)]`")
        }
        other => refuse(&other.to_string()),
    })?;
    if bytes.len() > limit {
        let size = bytes.len();
        return Err(Error::new(format!(
            "an outside value of {size} bytes is over the 8 MiB limit"
        )));
    }
    match read_back(&bytes) {
        Ok(true) => Ok(bytes),
        Err(postcard::Error::WontImplement) => Err(refuse(
            "it needs a format that describes itself, as a `serde_json::Value`, an untagged or \
             internally tagged enum and `#[serde(flatten)]` do",
        )),
        Ok(false) => Err(refuse("it reads one field as another, as with `skip_deserializing`")),
        Err(other) => Err(refuse(&format!("it cannot read what it writes ({other})"))),
    }
}

/// Reads a value of some type, and says whether its fields were read from their own places.
pub(super) type ReadBack = fn(&[u8]) -> postcard::Result<bool>;

pub(super) fn read_back<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> postcard::Result<bool> {
    let (value, rest) = postcard::take_from_bytes::<T>(bytes)?;
    // Leaving only the last fields unread does no harm.
    let read = &bytes[..bytes.len() - rest.len()];
    Ok(rest.is_empty() || postcard::to_allocvec(&value)?.starts_with(read))
}
