use crate::TransportError;
use sha2::{Digest, Sha256};

/// A key as 32 bytes, which differ for each `purpose`. No key is a key that everyone knows.
pub(crate) fn digest(purpose: &str, key: Option<&str>) -> Result<[u8; 32], TransportError> {
    // An editor may put a byte order mark before a key, and a line end after it.
    match key.map(|key| key.trim_start_matches('\u{feff}').trim()) {
        Some("") => Err(TransportError::EmptyKey),
        key => Ok(Sha256::digest(format!("Bluetick {purpose}:{}", key.unwrap_or_default())).into()),
    }
}
