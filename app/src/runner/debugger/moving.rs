//! Going to a tick, and playing from the tape.

use super::Debugger;
use crate::Result;
use crate::game::{HostEvent, Mode, StepInput};
use crate::runner::{Host, Runner};
use bluetick_inspector::Motion;
use bluetick_scene::Services;
use std::time::Duration;

impl Debugger {
    /// Puts the rest of the driver's recording on the tape. Checksums from `comparable` on are not
    /// to be compared with.
    pub(super) fn load_recording(&mut self, runner: &mut Runner, comparable: u64) -> Result {
        let Some(playback) = runner.driver.playback() else { return Ok(()) };
        let mut tape = self.rewind.tape.borrow_mut();
        for step in tape.len()..playback.steps() {
            let mut input = StepInput::default();
            let (noted, stored) = playback.read_step_at(step, &runner.game, &mut input)?;
            let is_comparable = step < comparable && !playback.is_format_1();
            tape.push_recorded(&input, noted, stored.short_checksum().filter(|_| is_comparable));
        }
        Ok(())
    }

    /// From here on the devices go on without the game.
    pub(super) fn step_away(&mut self, runner: &mut Runner) {
        if !std::mem::replace(&mut self.is_away, true) && !self.is_replaying() {
            runner.pending.devices.start_skipping(runner.game.context().input());
        }
        runner.schedule.clock_mut().resume();
    }

    /// Tells the game how things really stand, and brings the files to where it is.
    pub(super) fn go_live(&mut self, runner: &mut Runner, host: &dyn Host) -> Result {
        if !self.is_live(&runner.game) {
            return Ok(());
        }
        if std::mem::take(&mut self.is_away) {
            let Runner { game, pending, .. } = runner;
            pending.devices.set_seen(game.context().input());
            let window = host.screen().filter(|&it| it != game.screen().with_resolution(None));
            pending.events.extend(window.map(HostEvent::Screen));
            pending.events.extend(game.is_online().then_some(HostEvent::Disconnect));
        }
        self.rewrite_files(runner)
    }

    /// Sets out for a tick, which is then reached by running at least one step, so that there is
    /// something to show of it. A game that cannot be restored is launched again.
    pub(super) fn set_goal(&mut self, runner: &mut Runner, host: &dyn Host, tick: u64) -> Result {
        self.load_recording(runner, 0)?;
        self.step_away(runner);
        let tape = self.rewind.tape.borrow();
        let (goal, now) = (tick.clamp(tape.first_tick(), tape.len()), runner.game.ticks());
        drop(tape);
        // The step that failed would only fail again.
        let goal = self.failure.as_ref().map_or(goal, |(step, _)| goal.min(*step));
        let from = goal.saturating_sub(1);
        let is_nearer = self.rewind.snapshots.at_or_before(from).is_some_and(|(it, _)| it > now);
        (self.goal, self.is_going_back) = (Some(goal), goal <= now && now - goal <= 1);
        if goal > now && !is_nearer {
            return Ok(());
        }
        runner.rollback_check.iter_mut().for_each(|check| check.forget());
        match self.rewind.restore(&mut runner.game, from) {
            Err(_) if goal > now => Ok(()),
            Err(error) => self.go_back_by_relaunch(runner, host, goal, error),
            Ok(()) => Ok(()),
        }
    }

    /// Runs the next step from the tape.
    fn step(&mut self, runner: &mut Runner, mode: Mode) -> Result {
        let (step, game) = (runner.game.ticks(), &mut runner.game);
        self.rewind.keep(game, self.goal.filter(|_| self.is_going_back));
        self.running = Some(step);
        if self.rewind.step(game, mode)? {
            self.note_difference(step);
        }
        self.running = None;
        self.failure.take_if(|(failed, _)| *failed == step);
        if self.inspector.is_open {
            self.inspector.note_step(game.ticks(), game.step_mut().probe_mut());
        }
        Ok(())
    }

    fn note_difference(&mut self, step: u64) {
        (self.are_files_stale, self.first_difference) = (true, Some(step));
        let text = format!("Tick {step} is the first that came out differently");
        if std::mem::take(&mut self.is_edited) {
            return self.inspector.tell(text);
        }
        self.inspector.warn(format!(
            "{text}, though nothing was changed: a step reads something that is not saved. \
             --check-rollback names it."
        ));
    }

    /// Takes the loop's turn, unless that is the driver's.
    fn take_turn(&mut self, runner: &mut Runner, host: &mut dyn Host) -> Result<Option<Mode>> {
        let (tick, looped) = (runner.game.ticks(), self.playing.looped.clone());
        let is_at_end = self.holds_the_end() && tick >= runner.last_tick;
        match (self.playing.motion, looped) {
            _ if self.goal.is_some() || self.search.is_some() => {}
            (Motion::Paused, _) => {}
            (Motion::Backwards, Some(looped)) if tick <= looped.start => {
                self.set_goal(runner, host, looped.end)?;
            }
            (Motion::Backwards, _) if tick <= self.rewind.tape.borrow().first_tick() => {
                self.playing.motion = Motion::Paused;
            }
            (Motion::Backwards, _) => self.set_goal(runner, host, tick - 1)?,
            (Motion::Forwards, Some(looped)) if tick >= looped.end => {
                self.set_goal(runner, host, looped.start)?;
            }
            (Motion::Forwards, looped) if tick < self.frontier => {
                self.step(runner, Mode::Live)?;
                // The player may not be ready to go on.
                if self.inspector.is_open && looped.is_none() && self.is_live(&runner.game) {
                    self.playing.motion = Motion::Paused;
                }
                return Ok(Some(Mode::Live));
            }
            _ if is_at_end => self.playing.motion = Motion::Paused,
            _ => return Ok(None),
        }
        Ok(Some(Mode::Rerun))
    }
}

impl Runner {
    #[inline]
    pub(in crate::runner) fn step_debugger(&mut self, host: &mut dyn Host) -> Result<Option<Mode>> {
        if !self.debugging.0.as_ref().is_some_and(|it| it.is_away || it.holds_the_end()) {
            return Ok(None);
        }
        // The game is not to act on it in a past that has been played already.
        self.has_quit |= self.pending.events.contains(&HostEvent::Close);
        let mode = self.with_debugger(|debugger, runner| debugger.take_turn(runner, host))?;
        if mode.is_some() {
            self.pending.devices.skip_step(&[]);
            self.catch_up(host, Some(crate::runner::pass::BURST))?;
        }
        Ok(mode)
    }

    /// Runs steps towards the goal, for so long at most.
    pub(super) fn catch_up(&mut self, host: &mut dyn Host, limit: Option<Duration>) -> Result {
        let goal = |runner: &Self| runner.debugging.0.as_ref()?.goal;
        if goal(self).is_none() {
            return Ok(());
        }
        let deadline = limit.map(|limit| host.now() + limit);
        while !self.has_quit && goal(self).is_some_and(|goal| self.game.ticks() < goal) {
            if self.game.ticks().is_multiple_of(16) && deadline.is_some_and(|it| host.now() > it) {
                return Ok(());
            }
            self.step_unheard(host).or_else(|error| self.stop_before(error, host))?;
        }
        self.schedule.clock_mut().reset_elapsed_time();
        self.with_debugger(|debugger, runner| {
            debugger.goal = None;
            debugger.announce_resumed(runner.game.ticks());
            Ok(())
        })
    }

    fn step_unheard(&mut self, host: &mut dyn Host) -> Result {
        if self.debugging.0.as_ref().is_some_and(|it| self.game.ticks() < it.frontier) {
            return self.with_debugger(|debugger, runner| debugger.step(runner, Mode::Rerun));
        }
        self.game.audio_mut().set_silenced(true);
        let outcome = self.step_driver(host);
        self.game.audio_mut().set_silenced(false);
        outcome.map(drop)
    }

    /// Takes one step at once, from the tape or the driver, and stays paused.
    pub(super) fn step_once(&mut self, host: &mut dyn Host) -> Result {
        if self.game.ticks() >= self.last_tick {
            return Ok(());
        }
        self.step_unheard(host).or_else(|error| self.stop_before(error, host))?;
        self.with_debugger(|debugger, runner| {
            debugger.step_away(runner);
            Ok(())
        })
    }

    /// For a test, which goes on from there as it steps.
    pub fn seek(&mut self, tick: u64, host: &mut dyn Host) -> Result {
        self.require_debugger()?;
        self.with_debugger(|debugger, runner| debugger.set_goal(runner, host, tick))?;
        self.has_quit = false;
        self.catch_up(host, None)
    }

    pub(super) fn require_debugger(&self) -> Result {
        let why = "the game keeps no history: start it with the argument --inspect";
        self.debugging.0.as_ref().map(drop).ok_or_else(|| crate::Error::new(why))
    }
}
