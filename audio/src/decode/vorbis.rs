//! Where Ogg Vorbis starts and ends, by appendix A.2 of the Vorbis I specification.
//!
//! A page's granule position is the time of its end. A file that was cut, or taken from a video,
//! need not start at 0, and the positions within it may have been rounded.

use std::io::{self, Read};
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

/// A page holds up to 255 packets of up to 4,096 frames.
pub(super) const MAX_PAGE_FRAMES: u64 = 255 * 4096;

const HEADER_BYTES: usize = 27;
const END_OF_STREAM: u8 = 4;

/// Trims what lies before time 0 or after `end`, the last granule position. symphonia keeps the
/// first, and trims at the end of every page.
pub(super) fn correct_trims(packet: &mut Packet, end: Option<u64>) {
    let start = packet.pts.saturating_add(packet.trim_start).get();
    let stop = start.saturating_add_unsigned(packet.dur.get());
    if end.is_some_and(|end| i128::from(stop) < i128::from(end)) {
        packet.dur = packet.dur.saturating_add(packet.trim_end);
        packet.trim_end = Duration::ZERO;
    }
    let early = Duration::new(start.min(0).unsigned_abs()).min(packet.dur);
    packet.trim_start = packet.trim_start.saturating_add(early);
    packet.dur = packet.dur.saturating_sub(early);
}

/// Whether every page of the stream `serial` is there and intact. symphonia skips those that are
/// not, and granule positions cannot tell that from a late start.
pub(super) fn has_every_page(mut file: impl Read, serial: u32) -> io::Result<bool> {
    let (mut page, mut previous) = (Vec::new(), None::<u32>);
    loop {
        page.clear();
        let segments = usize::from(append(&mut file, &mut page, HEADER_BYTES)?[HEADER_BYTES - 1]);
        let body = append(&mut file, &mut page, segments)?.iter().map(|&n| usize::from(n)).sum();
        append(&mut file, &mut page, body)?;

        let field = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|n| page[at + n]));
        let (stream, sequence, checksum) = (field(14), field(18), field(22));
        page[22..26].fill(0);
        let mut crc = Crc32::new(0);
        crc.process_buf_bytes(&page);
        if !page.starts_with(b"OggS") || crc.crc() != checksum {
            return Ok(false);
        }
        if stream == serial {
            if previous.replace(sequence).is_some_and(|last| last.wrapping_add(1) != sequence) {
                return Ok(false);
            }
            if page[5] & END_OF_STREAM != 0 {
                return Ok(true);
            }
        }
    }
}

/// Reads `count` more bytes of a page, and returns them.
fn append<'a>(file: &mut impl Read, page: &'a mut Vec<u8>, count: usize) -> io::Result<&'a [u8]> {
    let start = page.len();
    page.resize(start + count, 0);
    file.read_exact(&mut page[start..])?;
    Ok(&page[start..])
}
