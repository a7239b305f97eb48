//! The format of one save.

use super::StoreError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::any::type_name;
use std::sync::Arc;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: u32,
    version: u32,
    data: T,
}

/// A value as JSON, with the game's own version number. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    text: Arc<str>,
    format: u32,
    version: u32,
}

impl Save {
    /// The longest text, in bytes: 4 MiB.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Fails for a value that would not read back, such as one with a NaN or an infinity.
    pub fn of<T: Serialize + DeserializeOwned>(
        value: &T,
        version: u32,
    ) -> Result<Self, StoreError> {
        let fault =
            |cause: String| StoreError::new("save", format_args!("a {}", type_name::<T>()), cause);
        let text = serde_json::to_string_pretty(&Envelope { format: FORMAT, version, data: value });
        let text = text.map_err(|why| fault(why.to_string()))? + "\n";
        check_size(text.len()).map_err(fault)?;
        let save = Self { text: text.into(), format: FORMAT, version };
        save.value::<T>().map_err(|why| {
            fault(format!("it would not load again ({}); JSON has no NaN or infinity", why.cause))
        })?;
        Ok(save)
    }

    /// From a file's bytes, however an editor has saved them. The error is the cause alone.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (text, is_malformed) = crate::decode_text(bytes);
        check_size(text.len())?;
        if text.trim_matches(|it: char| it == '\0' || it.is_whitespace()).is_empty() {
            return Err("it is blank".into());
        } else if is_malformed {
            return Err("it is not UTF-8 text".into());
        }
        let Envelope::<&RawValue> { format, version, .. } =
            serde_json::from_str(&text).map_err(|why| why.to_string())?;
        Ok(Self { text: text.into(), format, version })
    }

    /// The text of its file.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The game's version number that it was made with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Its value. A field that the type lacks is passed over.
    pub fn value<T: DeserializeOwned>(&self) -> Result<T, StoreError> {
        let fault = |cause: String| {
            StoreError::new("read", format_args!("it as a {}", type_name::<T>()), cause)
        };
        if self.format != FORMAT {
            return Err(fault(format!(
                "it is of format {}, and this build reads {FORMAT}",
                self.format
            )));
        }
        serde_json::from_str::<Envelope<T>>(&self.text)
            .map(|it| it.data)
            .map_err(|why| fault(why.to_string()))
    }
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > Save::MAX_BYTES { Err("it is over the limit of 4 MiB".into()) } else { Ok(()) }
}
