use super::trace::Trace;
use crate::config::Arguments;
use crate::game::StepInput;
use crate::record::{Noted, Recorder, ScriptFile, SharedJournal, Start, StepRecord, Timeline};
use crate::{Error, Result};
use bluetick_input::{Input, InputQueue};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The files that a run writes as it goes.
pub(super) struct Outputs {
    /// Holds the recording.
    pub journal: SharedJournal,
    pub trace: Option<Trace>,
    script: Option<ScriptFile>,
    recording_path: Option<PathBuf>,
    script_path: Option<PathBuf>,
    /// A new one, with the game's settings.
    queue: InputQueue,
    is_rate_set: bool,
    /// Whether the game was restored to a place that the files cannot be brought to.
    has_lost_track: bool,
}

impl Outputs {
    pub fn create(
        arguments: &Arguments,
        start: &Start,
        noted: &Noted,
        queue: InputQueue,
        journal: SharedJournal,
    ) -> Result<Self> {
        journal.borrow_mut().is_recorder_optional = arguments.is_record_optional;
        let mut outputs = Self {
            journal,
            trace: arguments.trace.as_deref().map(Trace::create).transpose()?,
            script: None,
            recording_path: arguments.record.clone(),
            script_path: arguments.write_script.clone(),
            queue,
            is_rate_set: arguments.rate.is_some(),
            has_lost_track: false,
        };
        outputs.start(start, noted)?;
        Ok(outputs)
    }

    /// The recording goes last, since it is the worst to lose.
    fn start(&mut self, start: &Start, noted: &Noted) -> Result {
        if let Some(path) = &self.script_path {
            self.script = Some(self.new_script(path, start, noted)?);
        }
        if let Some(path) = &self.recording_path {
            self.journal.borrow_mut().start_recording(Recorder::create(path, start, noted))?;
        }
        Ok(())
    }

    pub fn new_script(&self, path: &Path, start: &Start, noted: &Noted) -> Result<ScriptFile> {
        ScriptFile::create(path, start, noted, self.queue.clone(), self.is_rate_set)
    }

    /// Whether a file is to hold the steps that led to the game as it ends.
    pub fn hold_the_run(&self) -> bool {
        self.recording_path.is_some() || self.script_path.is_some()
    }

    pub fn begin_step(&mut self, input: &StepInput) -> Result {
        self.script.iter_mut().try_for_each(|script| script.begin_step(input))?;
        self.journal.borrow_mut().record(|recorder| recorder.begin_step(input))
    }

    pub fn end_step(&mut self, checksum: u64) -> Result<Noted> {
        let mut journal = self.journal.borrow_mut();
        journal.record(|recorder| recorder.end_step(checksum))?;
        let noted = journal.take_noted();
        self.script.iter_mut().try_for_each(|script| script.end_step(&noted))?;
        Ok(noted)
    }

    pub fn trace_step(
        &mut self,
        tick: u64,
        at: Duration,
        input: &Input,
        synced: &[(u64, u64)],
    ) -> Result {
        let Some(trace) = &mut self.trace else { return Ok(()) };
        trace.step(tick, at, input)?;
        synced.iter().try_for_each(|&(tick, world)| trace.sync(tick, world))
    }

    /// Writes the recording and the script anew, as far as the game has been restored to.
    pub fn follow(&mut self, timeline: &Timeline) -> Result {
        // A step that failed has left its answers.
        self.journal.borrow_mut().take_noted();
        if !self.hold_the_run() {
            return Ok(());
        }
        (self.script, self.journal.borrow_mut().recorder) = (None, None);
        let run = timeline.whole_run();
        self.has_lost_track = run.is_none();
        let Some((start, noted, steps)) = run else { return Ok(()) };
        self.rewrite(start, noted, steps)
    }

    /// Writes them anew, with these steps.
    pub fn rewrite(
        &mut self,
        start: &Start,
        noted: &Noted,
        steps: impl IntoIterator<Item: std::borrow::Borrow<StepRecord>>,
    ) -> Result {
        if !self.hold_the_run() {
            return Ok(());
        }
        (self.script, self.journal.borrow_mut().recorder) = (None, None);
        self.start(start, noted)?;
        for step in steps {
            let step = std::borrow::Borrow::borrow(&step);
            self.journal.borrow_mut().record(|recorder| recorder.write_step(step))?;
            self.script.iter_mut().try_for_each(|script| script.write_step(step))?;
        }
        Ok(())
    }

    /// Comes before a wait, so that a game that is killed in it does not seem to have died in a step.
    pub fn write_ahead(&mut self) -> Result {
        self.journal.borrow_mut().record(Recorder::write_ahead)
    }

    pub fn flush(&mut self) -> Result {
        self.journal.borrow_mut().record(Recorder::flush)?;
        self.script.iter_mut().try_for_each(ScriptFile::flush)
    }

    pub fn finish(&mut self) -> Result {
        self.journal.borrow_mut().finish_recording()?;
        self.script.take().map_or(Ok(()), ScriptFile::finish)?;
        self.trace.iter_mut().try_for_each(Trace::flush)?;
        if self.has_lost_track {
            return Err(Error::new(
                "the recording stops where the game was restored, because the saved game came from a \
                 harness that was not recording",
            ));
        }
        Ok(())
    }
}
