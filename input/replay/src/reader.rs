use std::io::Read;

use crate::chunk::ChunkReader;
use crate::item::{self, take_array};
use crate::{Header, Note, ReplayError, Step};

/// How a recording stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// With the mark that [`Writer::finish`](crate::Writer::finish) writes.
    Finished,
    /// With a step that the game never came out of, as after a panic.
    Unfinished,
    /// With no mark: the game was killed or the file was cut. Every step that was read is whole.
    Truncated,
}

/// What [`Reader::check`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    steps: u64,
    ending: Ending,
}

impl Summary {
    /// How many steps can be played, counting an unfinished one.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How the recording stops.
    pub fn ending(&self) -> Ending {
        self.ending
    }
}

/// Reads a recording a step at a time, holding one chunk in memory however long the file is.
///
/// ```
/// use bluetick_replay::{Header, Reader, Writer};
///
/// let mut writer = Writer::new(Vec::new(), &Header::new("pong", "1.0").with_seed(7))?;
/// writer.note(1, b"the high score")?;
/// let file = writer.finish()?;
///
/// let mut reader = Reader::new(&file[..])?;
/// assert_eq!(reader.header().seed(), 7);
/// assert_eq!(reader.start_notes()[0].bytes(), b"the high score");
/// assert_eq!(reader.next_step()?, None);
/// # Ok::<(), bluetick_replay::ReplayError>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    chunks: ChunkReader<R>,
    header: Header,
    start_notes: Vec<Note>,
    tick: u64,
    /// Empty steps that remain of the current run.
    run: u8,
    state: State,
}

#[derive(Debug)]
enum State {
    Reading,
    Ended(Ending),
    /// Holds the error until it has been reported.
    Failed(Option<ReplayError>),
}

impl<R: Read> Reader<R> {
    /// Reads as far as the first step. Refuses what is not a recording, is in a newer format, or is
    /// damaged or cut before that point.
    pub fn new(source: R) -> Result<Self, ReplayError> {
        let (mut chunks, format) = ChunkReader::new(source)?;
        chunks.advance()?.then_some(()).ok_or(ReplayError::Truncated)?;
        let header = chunks.take(|bytes| Header::decode(std::mem::take(bytes), format))?;
        chunks.advance()?.then_some(()).ok_or(ReplayError::Truncated)?;
        let start = chunks.take(|bytes| {
            Step::decode(bytes).filter(|start| start.changes.is_empty() && bytes.is_empty())
        })?;
        Ok(Self {
            chunks,
            header,
            start_notes: start.notes,
            tick: 0,
            run: 0,
            state: State::Reading,
        })
    }

    /// Refuses a recording of any game but `game`.
    pub fn for_game(self, game: &str) -> Result<Self, ReplayError> {
        if self.header.game() == game {
            return Ok(self);
        }
        let found = self.header.game().chars().take(80).collect();
        Err(ReplayError::OtherGame { found, expected: game.to_owned() })
    }

    /// The header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The notes given before the first step began, in order.
    pub fn start_notes(&self) -> &[Note] {
        &self.start_notes
    }

    /// The next step, or `None` after the last, when [`ending`](Self::ending) says why. After an
    /// error it gives no more steps.
    pub fn next_step(&mut self) -> Result<Option<Step>, ReplayError> {
        let mut step = None;
        if let Err(error) = self.read_step(&mut step) {
            self.state = State::Failed(Some(error));
        }
        // Looking past a step can meet damage. The step is whole, so the error waits for its turn.
        match (&step, &mut self.state) {
            (None, State::Failed(error)) => error.take().map_or(Ok(None), Err),
            _ => Ok(step),
        }
    }

    /// How the recording stops. It is known as soon as the last step has been given.
    pub fn ending(&self) -> Option<Ending> {
        match self.state {
            State::Ended(ending) => Some(ending),
            _ => None,
        }
    }

    /// Reads all that is left, so that damage anywhere is found before a second reader plays it.
    pub fn check(mut self) -> Result<Summary, ReplayError> {
        while self.next_step()?.is_some() {}
        let ending = self.ending().ok_or_else(|| self.chunks.damaged("it could not be read"))?;
        Ok(Summary { steps: self.tick, ending })
    }

    fn read_step(&mut self, found: &mut Option<Step>) -> Result<(), ReplayError> {
        if self.tick == 0 {
            self.look_for_end()?;
        }
        if !matches!(self.state, State::Reading) {
            return Ok(());
        }
        let step = found.insert(self.chunks.take(|bytes| take_step(bytes, &mut self.run))?);
        step.tick = self.tick;
        self.tick += 1;
        if !step.is_finished() {
            self.chunks.expect_end()?;
            self.state = State::Ended(Ending::Unfinished);
        } else if self.run == 0 {
            if self.peek()? == Some(item::FULL_CHECKSUM) {
                let [_tag, checksum @ ..] = self.chunks.take(take_array::<9>)?;
                step.full_checksum = Some(u64::from_le_bytes(checksum));
            }
            self.look_for_end()?;
        }
        Ok(())
    }

    fn look_for_end(&mut self) -> Result<(), ReplayError> {
        if self.peek()? == Some(item::END) {
            self.chunks.take(take_array::<1>)?;
            self.chunks.expect_end()?;
            self.state = State::Ended(Ending::Finished);
        }
        Ok(())
    }

    /// The first byte of the next item, from the next chunk if need be.
    fn peek(&mut self) -> Result<Option<u8>, ReplayError> {
        while matches!(self.state, State::Reading) {
            if let Some(&tag) = self.chunks.rest().first() {
                return Ok(Some(tag));
            }
            if !self.chunks.advance()? {
                self.state = State::Ended(Ending::Truncated);
            }
        }
        Ok(None)
    }
}

fn take_step(bytes: &mut &[u8], run: &mut u8) -> Option<Step> {
    let mut step = Step::default();
    if *run > 0 {
        *run -= 1;
    } else {
        step = Step::decode(bytes)?;
        match take_array(bytes)? {
            [item::UNFINISHED] => return Some(step),
            [tag] => *run = tag.checked_sub(item::RUN)?,
        }
    }
    step.short_checksum = Some(u16::from_le_bytes(take_array(bytes)?));
    Some(step)
}
