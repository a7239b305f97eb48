//! Stopping just before a step that fails.

use super::Debugger;
use crate::runner::{Host, Runner};
use crate::{Error, Result};
use bluetick_inspector::Motion;

impl Debugger {
    pub(super) fn show_failure(&mut self, message: &str) {
        (self.inspector.is_open, self.playing.motion) = (true, Motion::Paused);
        self.inspector.warn(message);
    }

    pub(super) fn hold_before(&mut self, step: u64, message: String) {
        self.show_failure(&format!("Stopped before tick {step}, because {message}"));
        self.failure = Some((step, message));
    }

    /// The step stays on the tape, so that it can be tried again after a change.
    fn stop_before(&mut self, runner: &mut Runner, host: &dyn Host, error: Error) -> Result {
        let step = self.running.take().filter(|_| self.is_attended && !self.is_online(runner));
        let Some(step) = step else { return Err(error) };
        let noted = runner.outputs.journal.borrow_mut().take_noted();
        let mut tape = self.rewind.tape.borrow_mut();
        if step >= self.frontier {
            tape.set_noted(step, noted);
        }
        tape.forget_results(step);
        drop(tape);
        self.rewind.snapshots.forget_from(step + 1);
        self.leave_recording(runner)?;
        log::error!("tick {step} failed: {error}");
        self.hold_before(step, error.to_string());
        self.search = None;
        // Whatever the step left half done goes with the restore.
        self.set_goal(runner, host, step)
    }
}

impl Runner {
    /// Gives the error back unless somebody is debugging.
    pub(in crate::runner) fn stop_before(&mut self, error: Error, host: &mut dyn Host) -> Result {
        match self.debugging.0 {
            Some(_) => self.with_debugger(|it, runner| it.stop_before(runner, host, error)),
            None => Err(error),
        }
    }
}
