//! Telling the panels of the run, and doing what they ask.

use super::search::Searching;
use super::{Debugger, Debugging};
use crate::Result;
use crate::driver::catch_panic;
use crate::game::WindowControl;
use crate::runner::{Host, Runner};
use bluetick_inspector::{Command, Motion, Run};
use bluetick_render::{Assets, Rect, Screen};
use bluetick_scene::{Services, Tuning};
use std::time::Duration;

/// What is kept from frame to frame.
#[derive(Default)]
pub(super) struct Window {
    was_open: bool,
    is_cursor_hidden: bool,
    is_cursor_captured: bool,
    /// The tick whose drawing panicked.
    undrawable: Option<u64>,
    /// Those received and sent since the last frame.
    pub packets: [usize; 2],
    pub frame_time: Duration,
    /// A step of the driver's, which cannot be taken while the debugger is lent out.
    pub wants_step: bool,
}

impl Debugging {
    pub fn game_area(&self) -> Option<Rect> {
        self.0.as_ref()?.inspector.game_area()
    }

    pub fn note_window(&mut self, requests: &WindowControl) {
        let Some(Debugger { window, .. }) = self.0.as_deref_mut() else { return };
        requests.cursor_visible.inspect(|&visible| window.is_cursor_hidden = !visible);
        requests.cursor_captured.inspect(|&captured| window.is_cursor_captured = captured);
    }

    pub fn note_frame(&mut self, took: Duration) {
        self.0.iter_mut().for_each(|debugger| debugger.window.frame_time = took);
    }
}

impl Debugger {
    pub(super) fn follow_panels(&mut self, runner: &mut Runner, host: &mut dyn Host) -> Result {
        let is_open = self.inspector.is_open;
        if std::mem::replace(&mut self.window.was_open, is_open) != is_open {
            self.is_attended = true;
            self.load_recording(runner, 0)?;
            self.lend_cursor(runner, host, is_open);
            if !is_open && self.failure.is_none() {
                self.playing.motion = Motion::Forwards;
            }
        }
        self.inspector.ask(runner.game.step_mut().probe_mut());
        let mut commands = self.inspector.take_commands().into_iter();
        commands.try_for_each(|command| self.carry_out(runner, host, command))
    }

    /// The panels need the cursor, whatever the game has done with it.
    fn lend_cursor(&self, runner: &Runner, host: &mut dyn Host, is_open: bool) {
        let requests = WindowControl {
            cursor_visible: self.window.is_cursor_hidden.then_some(is_open),
            cursor_captured: self.window.is_cursor_captured.then_some(!is_open),
            ..WindowControl::default()
        };
        host.apply_requests(requests, &[], &runner.game);
    }

    pub(super) fn carry_out(
        &mut self,
        runner: &mut Runner,
        host: &dyn Host,
        command: Command,
    ) -> Result {
        if self.is_online(runner) || runner.has_quit {
            return Ok(());
        }
        let tick = self.goal.unwrap_or(runner.game.ticks());
        if matches!(command, Command::Seek(_) | Command::Step { .. } | Command::RunBack(_)) {
            (self.playing.motion, self.search) = (Motion::Paused, None);
            self.step_away(runner);
        }
        match command {
            Command::Seek(goal) if goal == tick => {}
            Command::Seek(goal) => self.set_goal(runner, host, goal)?,
            Command::Step { is_forwards: true } => self.window.wants_step = true,
            Command::Step { .. } => self.set_goal(runner, host, tick.saturating_sub(1))?,
            Command::Move(motion) => {
                self.playing.motion = motion;
                self.step_away(runner);
            }
            Command::SetSpeed(speed) => self.playing.speed = speed,
            Command::Loop(looped) => {
                self.playing.looped.clone_from(&looped);
                if let Some(looped) = looped {
                    self.step_away(runner);
                    self.playing.motion = Motion::Forwards;
                    if !looped.contains(&tick)
                        && self.rewind.snapshots.at_or_before(looped.start).is_some()
                    {
                        self.set_goal(runner, host, looped.start)?;
                    }
                }
            }
            Command::TakeOver => self.take_over(runner)?,
            Command::Tune(tunable, value) => {
                self.tune(runner, host, Tuning::new(tunable, value))?
            }
            Command::Export(export) => match self.export(runner, export) {
                Ok(path) => self.inspector.tell(format!("Saved {}", path.display())),
                Err(error) => self.inspector.warn(error.to_string()),
            },
            Command::RunBack(search) => self.search = Some(Searching::new(search, tick)),
            Command::Trace if self.is_away => self.trace(runner),
            Command::Trace => {}
        }
        Ok(())
    }

    fn describe(&mut self, runner: &mut Runner, host: &dyn Host) -> Run {
        let (tape, lanes) = (self.rewind.tape.borrow(), &mut self.inspector.lanes);
        for step in lanes.steps()..tape.len() {
            lanes.push(tape.input(step).map_or(&[], |input| &input.changes));
        }
        let tunables =
            Vec::from_iter(runner.game.step_mut().probe_mut().tunables.values().copied());
        let (game, packets) = (&runner.game, std::mem::take(&mut self.window.packets));
        let mut figures = vec![
            ("frame, ms", self.window.frame_time.as_secs_f32() * 1e3),
            ("draws", host.draw_calls() as f32),
            ("voices", game.context().audio().voices().count() as f32),
        ];
        if game.is_online() {
            figures.extend([("packets in", packets[0] as f32), ("packets out", packets[1] as f32)]);
        }
        #[cfg(feature = "rollback")]
        if let Some(status) = game.context().try_data::<crate::game::MatchStatus>() {
            figures.push(("ping, ms", status.ping().as_secs_f32() * 1e3));
            figures.push(("rollback depth", status.rollback_depth() as f32));
        }
        let states =
            game.entries().map(|it| (it.name, it.state.inspect().map(|it| format!("{it:#?}"))));
        Run {
            tick: game.ticks(),
            ticks: tape.first_tick()..=tape.len(),
            playing: self.playing.clone(),
            is_live: self.is_live(game),
            can_rewind: !self.is_online(runner),
            states: states.collect(),
            tunables: tunables.into_iter().map(|it| (it, self.tuned(runner, it))).collect(),
            figures,
        }
    }
}

impl Runner {
    /// Offers it an event whose position is in physical pixels.
    #[cfg(feature = "window")]
    pub fn debugger_takes(&mut self, event: &bluetick_input::InputEvent) -> bool {
        self.debugging.0.as_mut().is_some_and(|it| it.inspector.receive(event, &it.playing))
    }

    /// Records a frame, and gives what it is to be rendered with, if not the game's own assets.
    pub(in crate::runner) fn draw_with_debugger(
        &mut self,
        window: Screen,
        alpha: f32,
        host: &dyn Host,
    ) -> Option<Assets> {
        let tick = self.game.ticks();
        let (is_attended, undrawable) = self
            .debugging
            .0
            .as_ref()
            .map_or((false, None), |it| (it.is_attended, it.window.undrawable));
        let mut draw = || {
            self.draw_with_driver(window, alpha);
            Ok(())
        };
        let drawn = match undrawable == Some(tick) {
            true => None,
            false => Some(if is_attended { catch_panic(draw) } else { draw() }),
        };
        if !matches!(drawn, Some(Ok(()))) {
            self.list.begin(window);
        }
        let assets = self.with_debugger(|debugger, runner| {
            if let Some(Err(error)) = drawn {
                debugger.window.undrawable = Some(tick);
                debugger.step_away(runner);
                debugger.show_failure(&format!("Tick {tick} cannot be drawn, because {error}"));
            }
            let run = match debugger.inspector.is_open {
                true => debugger.describe(runner, host),
                false => Run { is_live: debugger.is_live(&runner.game), ..Run::default() },
            };
            debugger.inspector.draw(&run, runner.game.step_mut().probe_mut(), &mut runner.list);
            Ok(debugger.inspector.assets(runner.game.assets()))
        });
        assets.ok().flatten()
    }

    /// Does at once what the panels might ask, and gives their message.
    #[cfg(test)]
    pub fn command(
        &mut self,
        command: Option<Command>,
        host: &mut dyn Host,
    ) -> Result<Option<String>> {
        self.with_debugger(|debugger, runner| {
            debugger.is_attended = true;
            command.map_or(Ok(()), |command| debugger.carry_out(runner, host, command))
        })?;
        while self.run_debugger(host)? {}
        Ok(self.inspector().notice().map(String::from))
    }

    #[cfg(test)]
    pub fn inspector(&mut self) -> &mut bluetick_inspector::Inspector {
        &mut self.debugging.0.as_mut().expect("it keeps its history").inspector
    }
}
