use std::io::{self, Write};

use bluetick_input::Change;

use crate::chunk::ChunkWriter;
use crate::error::within;
use crate::item::{self, MAX_BYTES_OF_NOTES, MAX_CHANGES, MAX_NOTES};
use crate::{Header, MAX_NOTE_BYTES, ReplayError};

/// A chunk this long is written without waiting for its second to end.
const FULL_CHUNK: usize = 256 << 10;

/// Writes a recording.
///
/// It writes and flushes a chunk for each second of steps, so a game that is killed loses no more
/// than that. Dropping it, as a panic does, writes the rest, with a step that has begun and not
/// ended. Once the stream has failed nothing more is written, and the file reads as truncated.
///
/// ```
/// use bluetick_replay::{Ending, Header, Reader, Writer};
///
/// let mut file = Vec::new();
/// let mut writer = Writer::new(&mut file, &Header::new("pong", "1.0"))?;
/// writer.begin_step(&[])?;
/// drop(writer);
/// assert_eq!(Reader::new(&file[..])?.check()?.ending(), Ending::Unfinished);
/// # Ok::<(), bluetick_replay::ReplayError>(())
/// ```
#[derive(Debug)]
pub struct Writer<W: Write> {
    /// Gone once the stream has failed.
    chunks: Option<ChunkWriter<W>>,
    steps_a_second: u64,
    ticks: u64,
    phase: Phase,
    /// Whole steps that are not written yet, and where its last run is if that can still grow.
    chunk: Vec<u8>,
    open_run: Option<usize>,
    /// The items of the step that has not ended, and the number and size of the notes among them.
    step: Vec<u8>,
    notes: usize,
    note_bytes: usize,
    /// The last step's checksum, if only its short form is stored.
    shortened: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    BeforeSteps,
    InStep,
    BetweenSteps,
}

impl<W: Write> Writer<W> {
    /// Writes the header to `out`, which needs no buffer of its own.
    pub fn new(out: W, header: &Header) -> Result<Self, ReplayError> {
        let bytes = header.encode()?;
        let mut chunks = ChunkWriter::new(out, header.format())?;
        chunks.write(&bytes)?;
        let (numerator, denominator) = header.step_length();
        Ok(Self {
            chunks: Some(chunks),
            steps_a_second: (denominator / numerator).max(1),
            ticks: 0,
            phase: Phase::BeforeSteps,
            chunk: Vec::new(),
            open_run: None,
            step: Vec::new(),
            notes: 0,
            note_bytes: 0,
            shortened: None,
        })
    }

    /// Begins a step whose input changed by `changes`, of which there can be 8,192.
    ///
    /// # Panics
    /// If the last step has not ended.
    pub fn begin_step(&mut self, changes: &[Change]) -> Result<(), ReplayError> {
        assert!(self.phase != Phase::InStep, "end_step must come before the next begin_step");
        within(changes.len(), MAX_CHANGES, "changes of input in a step")?;
        let started = self.write_start_notes();
        self.phase = Phase::InStep;
        changes.iter().for_each(|change| change.encode(&mut self.step));
        started
    }

    /// Stores `bytes` with the step in progress, or else with the next one; if no next one comes,
    /// they are left out. Notes from before the first step are kept apart, as the start notes.
    ///
    /// A note can be [`MAX_NOTE_BYTES`] long, and a step can have 65,536 that total 32 MiB.
    pub fn note(&mut self, kind: u8, bytes: &[u8]) -> Result<(), ReplayError> {
        within(bytes.len(), MAX_NOTE_BYTES, "bytes in one value")?;
        within(self.notes + 1, MAX_NOTES, "values in a step")?;
        within(self.note_bytes + bytes.len(), MAX_BYTES_OF_NOTES, "bytes of values in a step")?;
        self.notes += 1;
        self.note_bytes += bytes.len();
        item::append(&mut self.step, &(item::NOTE, kind, bytes.len()));
        self.step.extend_from_slice(bytes);
        Ok(())
    }

    /// Ends the step with the game's checksum so far: 16 bits of it, and once a second all 64.
    ///
    /// # Panics
    /// If no step has begun.
    pub fn end_step(&mut self, checksum: u64) -> Result<(), ReplayError> {
        assert!(self.phase == Phase::InStep, "begin_step must come before end_step");
        self.phase = Phase::BetweenSteps;
        match self.open_run {
            Some(at) if self.step.is_empty() && self.chunk[at] < u8::MAX => self.chunk[at] += 1,
            _ => {
                self.close_step();
                self.open_run = Some(self.chunk.len());
                self.chunk.push(item::RUN);
            }
        }
        self.chunk.extend(item::short_checksum(checksum).to_le_bytes());
        self.shortened = Some(checksum);
        self.ticks += 1;
        let second_is_over = self.ticks.is_multiple_of(self.steps_a_second);
        if second_is_over {
            self.store_full_checksum();
        }
        if second_is_over || self.chunk.len() >= FULL_CHUNK { self.flush() } else { Ok(()) }
    }

    /// Writes out every step that has ended.
    pub fn flush(&mut self) -> Result<(), ReplayError> {
        if self.chunk.is_empty() { Ok(()) } else { self.write_chunk() }
    }

    /// What dropping the writer would add to the stream now, once a step has begun.
    ///
    /// Put it at the end of a file before each step, and cut it off before the writer next writes:
    /// then the recording of a game that is killed has the step that it was in.
    #[doc(hidden)]
    pub fn unwritten(&self) -> Result<Vec<u8>, ReplayError> {
        let mut body = self.chunk.clone();
        body.extend(self.shortened.into_iter().flat_map(full_checksum));
        if self.phase == Phase::InStep {
            body.extend(self.step.iter().chain(&[item::UNFINISHED]));
        }
        let chunks = self.chunks.as_ref().ok_or_else(already_failed)?;
        Ok(if body.is_empty() { body } else { chunks.preview(&body)? })
    }

    /// The stream. What is written to it directly must be taken back before the writer goes on.
    #[doc(hidden)]
    pub fn stream_mut(&mut self) -> Option<&mut W> {
        self.chunks.as_mut().map(|chunks| &mut chunks.out)
    }

    /// Writes the rest and the end mark, and gives the stream back. A step in progress is stored as
    /// unfinished.
    pub fn finish(mut self) -> Result<W, ReplayError> {
        self.write_rest(Some(item::END))?;
        Ok(self.chunks.take().ok_or_else(already_failed)?.out)
    }

    fn write_rest(&mut self, mark: Option<u8>) -> Result<(), ReplayError> {
        self.write_start_notes()?;
        self.store_full_checksum();
        if self.phase == Phase::InStep {
            self.close_step();
            self.chunk.push(item::UNFINISHED);
        } else {
            self.chunk.extend(mark);
        }
        self.flush()
    }

    fn write_start_notes(&mut self) -> Result<(), ReplayError> {
        if self.phase != Phase::BeforeSteps {
            return Ok(());
        }
        self.phase = Phase::BetweenSteps;
        self.close_step();
        self.write_chunk()
    }

    fn close_step(&mut self) {
        self.chunk.append(&mut self.step);
        (self.notes, self.note_bytes) = (0, 0);
    }

    fn store_full_checksum(&mut self) {
        self.chunk.extend(self.shortened.take().into_iter().flat_map(full_checksum));
    }

    fn write_chunk(&mut self) -> Result<(), ReplayError> {
        // More bytes after half a chunk would turn a truncated file into a damaged one.
        let chunks = self.chunks.take().ok_or_else(already_failed);
        let written = chunks.and_then(|mut chunks| chunks.write(&self.chunk).map(|()| chunks));
        self.chunk.clear();
        self.open_run = None;
        self.chunks = Some(written?);
        Ok(())
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        if self.chunks.is_some() {
            // There is nobody to tell; the file will read as truncated.
            _ = self.write_rest(None);
        }
    }
}

fn full_checksum(checksum: u64) -> impl Iterator<Item = u8> {
    [item::FULL_CHECKSUM].into_iter().chain(checksum.to_le_bytes())
}

fn already_failed() -> io::Error {
    io::Error::other("an earlier write to the recording failed")
}
