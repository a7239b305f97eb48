//! Where recordings of format 1 differ from today's. This file is frozen.

use super::Noted;
use super::notes::StoredStart;
use crate::Result;
use crate::game::{Game, Kind, StepInput, decode};

/// The only one that wrote the format.
pub(super) const ENGINE_VERSION: &str = "0.1.0";

/// The header's own bytes ended with the flags.
pub(super) fn read_start(bytes: &[u8]) -> Result<StoredStart> {
    decode(bytes).map(|(screen, flags)| (screen, flags, None, 0))
}

/// A step that began online had its packets as its first answer.
pub(super) fn move_packets(game: &Game, noted: &mut Noted, input: &mut StepInput) -> Result {
    if game.is_online() && noted.answers.first().is_some_and(|first| first.kind == Kind::Network) {
        input.packets = decode(&noted.answers.remove(0).bytes)?;
    }
    Ok(())
}

/// Each step was stored with the run checksum.
pub(super) fn checksum(game: &Game) -> Option<u64> {
    game.checksum()
}
