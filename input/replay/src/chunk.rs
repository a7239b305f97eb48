//! The outer layer: a preamble, then chunks. A chunk's length is checked before it is believed,
//! which is what tells a file that was cut short from one that was altered.

use std::io::{self, Read, Write};

use crate::{FORMAT_VERSION, ReplayError};

/// As in PNG, a transfer that changes line ends or drops the top bit spoils these.
const MAGIC: [u8; 8] = *b"\x89BTK\r\n\x1a\n";
/// Room for the largest step behind a second's worth of small ones.
const MAX_BYTES: usize = 33 << 20;

/// Each check goes on from the one before, so a chunk that is missing or out of place fails too.
fn next_check(previous: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(previous);
    hasher.update(bytes);
    hasher.finalize()
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]))
}

#[derive(Debug)]
pub(crate) struct ChunkWriter<W> {
    pub out: W,
    check: u32,
}

impl<W: Write> ChunkWriter<W> {
    pub fn new(out: W, format: u32) -> io::Result<Self> {
        let mut writer = Self { out, check: 0 };
        writer.write_checked(&[&MAGIC[..], &format.to_le_bytes()].concat())?;
        Ok(writer)
    }

    pub fn write(&mut self, body: &[u8]) -> io::Result<()> {
        let head = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
        self.write_checked(head.as_flattened())?;
        self.out.write_all(body)?;
        self.out.flush()
    }

    /// The bytes that `write` would write.
    pub fn preview(&self, body: &[u8]) -> io::Result<Vec<u8>> {
        let mut copy = ChunkWriter { out: Vec::with_capacity(body.len() + 12), check: self.check };
        copy.write(body).map(|()| copy.out)
    }

    fn write_checked(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.check = next_check(self.check, bytes);
        self.out.write_all(bytes)?;
        self.out.write_all(&self.check.to_le_bytes())
    }
}

#[derive(Debug)]
pub(crate) struct ChunkReader<R> {
    source: R,
    check: u32,
    /// Where the current chunk starts, and how much of the stream has been read.
    start: u64,
    offset: u64,
    /// The current chunk's body, and how much of it has been taken.
    bytes: Vec<u8>,
    taken: usize,
}

impl<R: Read> ChunkReader<R> {
    /// Also gives the version of the format.
    pub fn new(source: R) -> Result<(Self, u32), ReplayError> {
        let mut reader = Self { source, check: 0, start: 0, offset: 0, bytes: vec![], taken: 0 };
        let whole = reader.read(16)?;
        if reader.bytes.is_empty() || reader.bytes.iter().zip(&MAGIC).any(|(a, b)| a != b) {
            return Err(ReplayError::NotARecording);
        }
        if !whole {
            return Err(ReplayError::Truncated);
        }
        reader.verify()?;
        match word(&reader.bytes, 8) {
            0 => Err(reader.damaged("there is no format 0")),
            version @ 1..=FORMAT_VERSION => Ok((reader, version)),
            version => Err(ReplayError::Newer { version }),
        }
    }

    /// Moves to the next chunk. False if the stream ends before that is whole.
    pub fn advance(&mut self) -> Result<bool, ReplayError> {
        self.start = self.offset;
        if !self.read(12)? {
            return Ok(false);
        }
        self.verify()?;
        let (length, crc) = (word(&self.bytes, 0) as usize, word(&self.bytes, 4));
        if length > MAX_BYTES {
            return Err(self.damaged("it is longer than a chunk can be"));
        }
        if !self.read(length)? {
            return Ok(false);
        }
        if crc32fast::hash(&self.bytes) != crc {
            return Err(self.damaged("its contents fail their check"));
        }
        self.taken = 0;
        Ok(true)
    }

    /// What is left of the current chunk.
    pub fn rest(&self) -> &[u8] {
        &self.bytes[self.taken..]
    }

    /// Runs `parse` on what is left of the current chunk, and moves past what it took.
    pub fn take<T>(
        &mut self,
        parse: impl FnOnce(&mut &[u8]) -> Option<T>,
    ) -> Result<T, ReplayError> {
        let mut rest = self.rest();
        let value = parse(&mut rest).ok_or_else(|| self.damaged("its contents make no sense"))?;
        self.taken = self.bytes.len() - rest.len();
        Ok(value)
    }

    pub fn expect_end(&mut self) -> Result<(), ReplayError> {
        if !self.rest().is_empty() || self.read(1)? {
            return Err(self.damaged("something follows the end mark"));
        }
        Ok(())
    }

    /// Memory grows with what arrives, not with what a length claims. None of it is to be taken.
    fn read(&mut self, length: usize) -> io::Result<bool> {
        self.bytes.clear();
        self.taken = 0;
        self.taken = self.source.by_ref().take(length as u64).read_to_end(&mut self.bytes)?;
        self.offset += self.taken as u64;
        Ok(self.taken == length)
    }

    fn verify(&mut self) -> Result<(), ReplayError> {
        let end = self.bytes.len() - 4;
        self.check = next_check(self.check, &self.bytes[..end]);
        if self.check != word(&self.bytes, end) {
            return Err(self.damaged("its header fails its check"));
        }
        Ok(())
    }

    pub fn damaged(&self, cause: &'static str) -> ReplayError {
        ReplayError::Damaged { offset: self.start, cause }
    }
}
