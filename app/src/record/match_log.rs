use super::{Noted, Recorder, Start, StepRecord};
use crate::Result;
use std::path::{Path, PathBuf};

/// By ticks and not by the clock, so that every machine writes the same bytes.
const FLUSH_EVERY: usize = 60;

/// A match's confirmed ticks. They are kept whether or not it is being recorded, for a desync.
pub(crate) struct MatchLog {
    start: Start,
    noted: Noted,
    checksums: Vec<u64>,
    /// Only those in which a player changed or an asset was read, each with its tick.
    eventful: Vec<(u64, StepRecord)>,
    file: Option<(Recorder, PathBuf)>,
}

impl MatchLog {
    pub fn new(start: Start, noted: Noted, path: Option<&Path>) -> Result<Self> {
        let mut log =
            Self { start, noted, checksums: Vec::new(), eventful: Vec::new(), file: None };
        path.map_or(Ok(()), |path| log.record_to(path))?;
        Ok(log)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(_, path)| path.as_path())
    }

    /// Starts a file, with all the ticks so far.
    pub fn record_to(&mut self, path: &Path) -> Result {
        let mut recorder = Recorder::create(path, &self.start, &self.noted)?;
        (0..self.checksums.len() as u64)
            .try_for_each(|tick| recorder.write_step(&self.step(tick)))?;
        self.file = Some((recorder, path.into()));
        Ok(())
    }

    pub fn push(&mut self, step: StepRecord) -> Result {
        self.checksums.push(step.checksum);
        if let Some((recorder, _)) = &mut self.file {
            recorder.write_step(&step)?;
            if self.checksums.len().is_multiple_of(FLUSH_EVERY) {
                recorder.flush()?;
            }
        }
        if !(step.input.players.is_empty() && step.noted.assets.is_empty()) {
            self.eventful.push((self.len() - 1, step));
        }
        Ok(())
    }

    pub fn len(&self) -> u64 {
        self.checksums.len() as u64
    }

    pub fn step(&self, tick: u64) -> StepRecord {
        match self.eventful.binary_search_by_key(&tick, |it| it.0) {
            Ok(place) => self.eventful[place].1.clone(),
            Err(_) => {
                StepRecord { checksum: self.checksums[tick as usize], ..StepRecord::default() }
            }
        }
    }

    pub fn finish(&mut self) -> Result {
        self.file.take().map_or(Ok(()), |(recorder, _)| recorder.finish())
    }
}
