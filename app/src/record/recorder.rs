use super::{Noted, Start, StepRecord, notes};
use crate::Result;
use crate::error::cannot;
use crate::game::{RecordedValue, StepInput, encode};
use bluetick_replay::Writer;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

/// A recording that is being written.
///
/// Dropping it writes out a step that never ended, which is how a panic gets into its recording.
pub(crate) struct Recorder {
    writer: Writer<File>,
    path: PathBuf,
    /// Each is written once, in the step that first reads it.
    assets: BTreeSet<(String, u32)>,
}

impl Recorder {
    /// Replaces the file with the recording of a game that has started.
    pub fn create(path: &Path, start: &Start, noted: &Noted) -> Result<Self> {
        let open = || -> Result<_> { Ok(Writer::new(File::create(path)?, &start.to_header()?)?) };
        let writer = open().map_err(cannot("record to", path))?;
        let mut recorder = Self { writer, path: path.into(), assets: BTreeSet::new() };
        recorder.write_noted(noted)?;
        Ok(recorder)
    }

    pub fn begin_step(&mut self, input: &StepInput) -> Result {
        self.write(|writer| {
            writer.begin_step(&input.changes)?;
            notes::write_input(input, |kind, bytes| Ok(writer.note(kind, bytes)?))
        })
    }

    pub fn write_answer(&mut self, answer: &RecordedValue) -> Result {
        self.write(|writer| Ok(writer.note(notes::number_of(answer.kind), &answer.bytes)?))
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
        self.begin_step(&step.input)?;
        self.write_noted(&step.noted)?;
        self.end_step(step.checksum)
    }

    pub fn flush(&mut self) -> Result {
        self.write(|writer| Ok(writer.flush()?))
    }

    pub fn finish(self) -> Result {
        self.writer.finish().map(drop).map_err(cannot("record to", &self.path))
    }

    fn write_noted(&mut self, noted: &Noted) -> Result {
        noted.answers.iter().try_for_each(|answer| self.write_answer(answer))?;
        noted.assets.iter().try_for_each(|asset| self.write_asset(asset))
    }

    fn write(&mut self, write: impl FnOnce(&mut Writer<File>) -> Result) -> Result {
        write(&mut self.writer).map_err(cannot("record to", &self.path))
    }
}
