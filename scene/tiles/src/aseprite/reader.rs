//! Reading a file's little-endian values, with the place of a fault.

use crate::error::{Result, TilesError, in_file};
use flate2::read::ZlibDecoder;
use std::fmt::{self, Display};
use std::io::Read;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    name: &'a str,
    rest: &'a [u8],
    offset: usize,
}

/// Its place, for messages.
impl Display for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, byte {}", self.name, self.offset)
    }
}

impl<'a> Reader<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, rest: bytes, offset: 0 }
    }

    pub fn error(&self, cause: impl Display) -> TilesError {
        in_file(self, cause)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let bytes = self.rest.split_off(..count).ok_or_else(|| self.error("it is cut short"))?;
        self.offset += count;
        Ok(bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i32> {
        self.array().map(i16::from_le_bytes).map(i32::from)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.bytes(length.into())?).into())
    }

    /// A frame or a chunk, which begins with its whole size.
    pub fn section(&mut self) -> Result<Self> {
        let size = (self.dword()? as usize).checked_sub(4);
        let (offset, size) = (self.offset, size.ok_or_else(|| self.error("a size is too small"))?);
        Ok(Self { name: self.name, rest: self.bytes(size)?, offset })
    }

    /// So many bytes from the zlib data that comes next.
    pub fn inflate(&self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match ZlibDecoder::new(self.rest).take(count as u64 + 1).read_to_end(&mut bytes) {
            Ok(read) if read == count => Ok(bytes),
            Ok(_) => Err(self.error("a picture's data is not of its size")),
            Err(why) => Err(self.error(format_args!("a picture's data is damaged: {why}"))),
        }
    }
}
