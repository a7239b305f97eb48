//! FLAC files whose block sizes do not fit their blocking strategy.
//!
//! symphonia takes a frame only if it is marked as of variable size just when STREAMINFO's least
//! and greatest block sizes differ. Old encoders varied the size without the mark, and a marked
//! file may happen to have one size. So symphonia is shown sizes that fit the mark.

use super::id3;
use std::io::{self, Read, Seek, SeekFrom};
use symphonia::core::io::MediaSource;

const MIN_BLOCK_SIZE: u16 = 16;
const LAST_METADATA_BLOCK: u8 = 0x80;

/// STREAMINFO's least and greatest block sizes as they should be read, and where they are.
pub(super) struct Patch {
    offset: u64,
    bytes: [u8; 4],
}

impl Patch {
    /// `None` if the file is not FLAC, or needs no patch. It leaves the file at any position.
    pub fn find(file: &mut dyn MediaSource) -> io::Result<Option<Self>> {
        let start = id3::skip(file)?;
        let [b'f', b'L', b'a', b'C', 0 | LAST_METADATA_BLOCK, _, _, _, a, b, c, d] = read(file)?
        else {
            return Ok(None);
        };
        let (min, max) = (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));

        file.seek(SeekFrom::Start(start + 4))?;
        loop {
            let [kind, a, b, c] = read(file)?;
            file.seek(SeekFrom::Current(u32::from_be_bytes([0, a, b, c]).into()))?;
            if kind & LAST_METADATA_BLOCK != 0 {
                break;
            }
        }
        let (min, max) = match read(file)? {
            [0xff, 0xf8] if min < max => (max, max),
            [0xff, 0xf9] if min == max => (MIN_BLOCK_SIZE, max.max(MIN_BLOCK_SIZE + 1)),
            _ => return Ok(None),
        };
        let bytes = (u32::from(min) << 16 | u32::from(max)).to_be_bytes();
        Ok(Some(Self { offset: start + 8, bytes }))
    }

    pub fn apply(self, file: Box<dyn MediaSource>) -> Box<dyn MediaSource> {
        Box::new(Patched { file, patch: self })
    }
}

fn read<const N: usize>(file: &mut dyn MediaSource) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

struct Patched {
    file: Box<dyn MediaSource>,
    patch: Patch,
}

impl Read for Patched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.file.stream_position()?;
        let count = self.file.read(buffer)?;
        for (offset, byte) in (self.patch.offset..).zip(self.patch.bytes) {
            if (start..start + count as u64).contains(&offset) {
                buffer[(offset - start) as usize] = byte;
            }
        }
        Ok(count)
    }
}

impl Seek for Patched {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl MediaSource for Patched {
    fn is_seekable(&self) -> bool {
        self.file.is_seekable()
    }

    fn byte_len(&self) -> Option<u64> {
        self.file.byte_len()
    }
}
