//! The inner layer: what a chunk of steps is made of. An item's first byte says what it is, and one
//! under 0x80 begins a change of the input.

use serde::Serialize;

/// Then a kind, a length and that many bytes.
pub const NOTE: u8 = 0x80;
/// Then the whole checksum of the step that just ended.
pub const FULL_CHECKSUM: u8 = 0x81;
/// Ends a step that the game never came out of.
pub const UNFINISHED: u8 = 0x82;
/// Ends the recording.
pub const END: u8 = 0x83;
/// `RUN + n` ends a step and `n` empty ones after it; then a short checksum for each.
pub const RUN: u8 = 0xC0;

// What one step can hold. These bound a reader's memory.
pub const MAX_CHANGES: usize = 8192;
pub const MAX_NOTES: usize = 65_536;
pub const MAX_BYTES_OF_NOTES: usize = 32 << 20;

pub fn short_checksum(checksum: u64) -> u16 {
    (checksum ^ checksum >> 16 ^ checksum >> 32 ^ checksum >> 48) as u16
}

pub fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("a Vec takes any bytes");
}

pub fn take_array<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}
