use super::{Noted, Recorder};
use crate::Result;
use crate::game::RecordedValue;
use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

/// What passes between the loop and the game's `Outside` while a step runs.
#[derive(Default)]
pub(crate) struct Journal {
    /// The answers that this step was given when it was first run, and has yet to ask for.
    pub earlier: VecDeque<RecordedValue>,
    /// What this step has been given so far.
    pub noted: Noted,
    /// Every asset that the run has read, with its hash.
    pub assets: BTreeSet<(String, u32)>,
    /// It is written to as the step asks, so that one which never ends still has its answers.
    pub recorder: Option<Recorder>,
    /// Whether a failure to record, as on a full disk, only ends the recording.
    pub is_recorder_optional: bool,
}

/// The game owns its `Outside`, so the journal has two owners. Neither holds it while game code runs.
pub(crate) type SharedJournal = Rc<RefCell<Journal>>;

impl Journal {
    pub fn note_answer(&mut self, answer: RecordedValue) -> Result<RecordedValue> {
        self.record(|recorder| recorder.write_answer(&answer))?;
        self.noted.answers.push(answer.clone());
        Ok(answer)
    }

    pub fn note_asset(&mut self, name: String, hash: u32) -> Result {
        let asset = (name, hash);
        self.record(|recorder| recorder.write_asset(&asset))?;
        self.assets.insert(asset.clone());
        self.noted.assets.push(asset);
        Ok(())
    }

    /// Ends a step, or the game's start, and gives what was noted in it.
    pub fn take_noted(&mut self) -> Noted {
        self.earlier.clear();
        std::mem::take(&mut self.noted)
    }

    pub fn record(&mut self, write: impl FnOnce(&mut Recorder) -> Result) -> Result {
        let written = self.recorder.as_mut().map_or(Ok(()), write);
        self.excuse(written)
    }

    pub fn start_recording(&mut self, recorder: Result<Recorder>) -> Result {
        let started = recorder.map(|recorder| self.recorder = Some(recorder));
        self.excuse(started)
    }

    pub fn finish_recording(&mut self) -> Result {
        let finished = self.recorder.take().map_or(Ok(()), Recorder::finish);
        self.excuse(finished)
    }

    #[inline]
    fn excuse(&mut self, outcome: Result) -> Result {
        match outcome {
            Err(error) if self.is_recorder_optional => {
                log::warn!("the game goes on unrecorded: {error}");
                self.recorder = None;
                Ok(())
            }
            outcome => outcome,
        }
    }
}
