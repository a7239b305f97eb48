//! Changing a run: taking it over, and tuning its numbers.

use super::Debugger;
use crate::Result;
use crate::runner::{Host, Runner};
use bluetick_inspector::{Lanes, Motion};
use bluetick_scene::{Services, Tunable, Tuning};

impl Debugger {
    /// A run that is changed no longer follows its recording, so the rest of that goes on the tape
    /// and the live driver takes over.
    pub(super) fn leave_recording(&mut self, runner: &mut Runner) -> Result {
        self.load_recording(runner, 0)?;
        self.step_away(runner);
        if let Some(live) = self.spare_driver.take() {
            runner.driver = Box::new(live);
            runner.last_tick = self.config.arguments.ticks.unwrap_or(u64::MAX);
        }
        runner.game.replace_outside(runner.driver.outside());
        runner.timeline.note_edit();
        (self.frontier, self.are_files_stale) = (self.rewind.tape.borrow().len(), true);
        Ok(())
    }

    pub(super) fn take_over(&mut self, runner: &mut Runner) -> Result {
        self.leave_recording(runner)?;
        let tick = runner.game.ticks();
        self.rewind.tape.borrow_mut().truncate(tick);
        self.rewind.snapshots.forget_from(tick + 1);
        (self.frontier, self.goal, self.failure) = (tick, None, None);
        (self.playing.motion, self.playing.looped) = (Motion::Forwards, None);
        self.inspector.lanes = Lanes::default();
        self.inspector.clear_notice();
        Ok(())
    }

    /// Shows the present tick anew, now that this step and those after it may come out differently.
    pub(super) fn redo_from(
        &mut self,
        runner: &mut Runner,
        host: &dyn Host,
        step: u64,
        tick: u64,
    ) -> Result {
        self.rewind.snapshots.forget_from(step + 1);
        (self.is_edited, self.failure) = (true, None);
        if step < tick { self.set_goal(runner, host, tick) } else { Ok(()) }
    }

    /// The step from which a change is to hold.
    pub(super) fn anchor(&self, tick: u64) -> u64 {
        self.playing.looped.as_ref().map_or(tick, |looped| looped.start)
    }

    pub(super) fn tune(&mut self, runner: &mut Runner, host: &dyn Host, tuning: Tuning) -> Result {
        let tick = self.goal.unwrap_or(runner.game.ticks());
        let step = self.anchor(tick);
        if !self.is_live(&runner.game) || step < tick {
            self.leave_recording(runner)?;
        }
        if step >= self.rewind.tape.borrow().len() {
            tuning.put_in(&mut runner.pending.tunings);
            return Ok(());
        }
        runner.pending.tunings.retain(|it| it.name != tuning.name);
        self.rewind.tape.borrow_mut().tune(step, tuning);
        self.redo_from(runner, host, step, tick)
    }

    /// What its slider shows: the value that the next step will see.
    pub(super) fn tuned(&self, runner: &Runner, tunable: Tunable) -> f32 {
        let tape = self.rewind.tape.borrow();
        let next = tape.input(self.anchor(runner.game.ticks())).map_or(&[][..], |it| &it.tunings);
        let coming = runner.pending.tunings.iter().chain(next).find(|it| it.is_of(tunable));
        coming.map_or_else(|| runner.game.context().tuned(tunable), |it| it.value)
    }
}

impl Runner {
    pub fn tune(&mut self, tunable: Tunable, value: f32, host: &mut dyn Host) -> Result {
        let tuning = Tuning::new(tunable, value);
        if self.debugging.0.is_none() {
            tuning.put_in(&mut self.pending.tunings);
            return Ok(());
        }
        self.with_debugger(|debugger, runner| debugger.tune(runner, host, tuning))?;
        self.catch_up(host, None)
    }

    pub fn take_over(&mut self) -> Result {
        self.require_debugger()?;
        self.with_debugger(Debugger::take_over)
    }
}
