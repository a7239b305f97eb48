//! The ID3v2 tag, which some programs put in front of a file of any format.

use std::io::{self, SeekFrom};
use symphonia::core::io::MediaSource;

const HEADER_BYTES: u64 = 10;
const HAS_FOOTER: u8 = 0x10;

/// Moves a file from its start to just after its tag, if it has one. Returns that position.
pub(super) fn skip(file: &mut dyn MediaSource) -> io::Result<u64> {
    let mut header = [0; HEADER_BYTES as usize];
    file.read_exact(&mut header)?;
    let [b'I', b'D', b'3', _, _, flags, size @ ..] = header else {
        return file.seek(SeekFrom::Start(0));
    };
    let size = size.iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f));
    let footer = if flags & HAS_FOOTER == 0 { 0 } else { HEADER_BYTES };
    file.seek(SeekFrom::Start(HEADER_BYTES + size + footer))
}
