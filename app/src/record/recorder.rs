use super::tailed_file::TailedFile;
use super::{Noted, Start, StepRecord, notes};
use crate::Result;
use crate::error::cannot;
use crate::game::{RecordedValue, StepInput, encode};
use bluetick_replay::Writer;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The tail is written again for each step, so one this long is made part of the file.
const LONG_TAIL: usize = 16 << 10;
/// And for each of a step's answers, up to this many.
const ANSWERS_WRITTEN_AHEAD: usize = 64;

/// A recording that is being written.
///
/// A step is written ahead of being run, so one that never ends is there however the game dies.
pub(crate) struct Recorder {
    writer: Writer<TailedFile>,
    /// How many the step has been given.
    answers: usize,
    path: PathBuf,
    /// Each is written once, in the step that first reads it.
    assets: BTreeSet<(String, u32)>,
}

impl Recorder {
    /// Replaces the file with the recording of a game that has started.
    pub fn create(path: &Path, start: &Start, noted: &Noted) -> Result<Self> {
        let open =
            || -> Result<_> { Ok(Writer::new(TailedFile::create(path)?, &start.to_header()?)?) };
        let writer = open().map_err(cannot("record to", path))?;
        let mut recorder = Self { writer, answers: 0, path: path.into(), assets: BTreeSet::new() };
        recorder.write_noted(noted)?;
        Ok(recorder)
    }

    pub fn begin_step(&mut self, input: &StepInput) -> Result {
        self.answers = 0;
        self.note_input(input)?;
        self.write_ahead()
    }

    pub fn write_answer(&mut self, answer: &RecordedValue) -> Result {
        self.note_answer(answer)?;
        self.answers += 1;
        if self.answers <= ANSWERS_WRITTEN_AHEAD { self.write_ahead() } else { Ok(()) }
    }

    /// Makes the file end as it would if the recorder were dropped now.
    pub fn write_ahead(&mut self) -> Result {
        self.write(|writer| {
            let mut tail = writer.unwritten()?;
            if tail.len() > LONG_TAIL {
                writer.flush()?;
                tail = writer.unwritten()?;
            }
            Ok(writer.stream_mut().map_or(Ok(()), |file| file.set_tail(&tail))?)
        })
    }

    pub fn write_asset(&mut self, asset: &(String, u32)) -> Result {
        if !self.assets.insert(asset.clone()) {
            return Ok(());
        }
        self.write(|writer| Ok(writer.note(notes::ASSET, &encode(asset)?)?))
    }

    pub fn end_step(&mut self, checksum: u64) -> Result {
        self.write(|writer| Ok(writer.end_step(checksum)?))
    }

    /// All of a step that was taken earlier.
    pub fn write_step(&mut self, step: &StepRecord) -> Result {
        self.note_input(&step.input)?;
        self.write_noted(&step.noted)?;
        self.end_step(step.checksum)
    }

    /// The same for one that never ended, which can only be the last.
    #[cfg(feature = "inspector")]
    pub fn write_unfinished(&mut self, step: &StepRecord) -> Result {
        self.note_input(&step.input)?;
        self.write_noted(&step.noted)?;
        self.write_ahead()
    }

    pub fn flush(&mut self) -> Result {
        self.write(|writer| Ok(writer.flush()?))
    }

    pub fn finish(self) -> Result {
        self.writer.finish().map(drop).map_err(cannot("record to", &self.path))
    }

    fn note_input(&mut self, input: &StepInput) -> Result {
        self.write(|writer| {
            writer.begin_step(&input.changes)?;
            notes::write_input(input, |kind, bytes| Ok(writer.note(kind, bytes)?))
        })
    }

    fn note_answer(&mut self, answer: &RecordedValue) -> Result {
        self.write(|writer| Ok(writer.note(notes::number_of(answer.kind), &answer.bytes)?))
    }

    fn write_noted(&mut self, noted: &Noted) -> Result {
        noted.answers.iter().try_for_each(|answer| self.note_answer(answer))?;
        noted.assets.iter().try_for_each(|asset| self.write_asset(asset))
    }

    fn write(&mut self, write: impl FnOnce(&mut Writer<TailedFile>) -> Result) -> Result {
        write(&mut self.writer).map_err(cannot("record to", &self.path))
    }
}
