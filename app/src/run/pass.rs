//! The loop in real time: the steps that are owed, then a frame.

use super::trace::Trace;
use super::{Host, Runner};
use crate::Result;
use crate::game::{Choice, PausedClock};
use crate::record::Arrival;
use bluetick_scene::Services;
use std::time::Duration;

/// How long to leave a window that would not take a frame.
const RETRY_AFTER: Duration = Duration::from_millis(16);
/// How often a recording is written out, however slowly steps come.
const FLUSH_EVERY: Duration = Duration::from_millis(900);

#[derive(Clone)]
pub(super) struct Pacing {
    pause_when_hidden: bool,
    hidden: bool,
    /// Whether the player has closed the window, and no step has seen that yet.
    closing: bool,
    retry_at: Duration,
    flush_at: Duration,
}

impl Pacing {
    pub fn new(pause_when_hidden: bool) -> Self {
        let (retry_at, flush_at) = (Duration::ZERO, FLUSH_EVERY);
        Self { pause_when_hidden, hidden: false, closing: false, retry_at, flush_at }
    }

    pub fn note(&mut self, arrival: &Arrival) {
        match *arrival {
            Arrival::Visible(visible) => self.hidden = !visible,
            Arrival::Close => self.closing = true,
            _ => {}
        }
    }
}

#[cfg_attr(not(feature = "window"), allow(dead_code))]
impl Runner {
    /// Does what is due, and gives the time to call again, or `None` once the game is over.
    /// Calling early does no harm.
    pub fn pass(&mut self, host: &mut dyn Host) -> Result<Option<Duration>> {
        let now = host.now();
        let can_draw = self.can_draw(host);
        if self.pacing.closing || now >= self.schedule.next_wake(can_draw) {
            let asleep =
                self.pacing.hidden && self.pacing.pause_when_hidden && !self.is_live_online();
            if asleep {
                self.schedule.clock_mut().reset_elapsed_time();
            }
            let draw = self.schedule.wake(now, can_draw);
            self.read_controls(host)?;
            while !self.is_over() && self.take_due_step() {
                self.step(host)?;
            }
            let held = asleep || self.schedule.clock().is_paused();
            self.game.ctx.audio_mut().set_held(held);
            if draw && !self.is_over() {
                self.show_frame(host, now)?;
            }
            self.flush_recording(now)?;
            self.trace.as_mut().map_or(Ok(()), Trace::flush)?;
        }
        Ok((!self.is_over()).then(|| self.schedule.next_wake(self.can_draw(host))))
    }

    fn can_draw(&self, host: &dyn Host) -> bool {
        let waiting = self.game.ticks() == 0 || host.now() < self.pacing.retry_at;
        !waiting && !self.pacing.hidden && host.canvas().is_some()
    }

    /// A request to close gets a step at once, even from a clock that is paused or very slow.
    fn take_due_step(&mut self) -> bool {
        std::mem::take(&mut self.pacing.closing) | self.schedule.clock_mut().next_tick().is_some()
    }

    fn show_frame(&mut self, host: &mut dyn Host, due: Duration) -> Result {
        let Some(window) = host.canvas() else { return Ok(()) };
        let (began, clock) = (host.now(), self.schedule.clock());
        let (alpha, paused) = (clock.alpha(), clock.is_paused());
        self.draw(window, alpha);
        if let Some((playback, viewer)) = &self.replay {
            viewer.draw(&mut self.list, self.game.ticks(), playback.steps(), paused);
        }
        if !host.present(&self.list, self.game.ctx.assets()) {
            self.pacing.retry_at = host.now() + RETRY_AFTER;
            return Ok(());
        }
        self.stats.record_frame(due, host.now() - began);
        self.trace.as_mut().map_or(Ok(()), |trace| trace.frame(began, alpha))
    }
}

impl Runner {
    pub fn flush_recording(&mut self, now: Duration) -> Result {
        if now < self.pacing.flush_at {
            return Ok(());
        }
        self.pacing.flush_at = now + FLUSH_EVERY;
        self.game.ctx.journal.flush()
    }

    /// For a test, which has no wall time: one step, if the game's pause allows it.
    pub fn pass_without_time(&mut self, host: &mut dyn Host) -> Result {
        self.read_controls(host)?;
        let running = !self.schedule.clock().is_paused();
        if !self.is_over() && (self.take_due_step() || running) { self.step(host) } else { Ok(()) }
    }

    /// Lets a replay's viewer, or the state that paused the clock, read the devices.
    fn read_controls(&mut self, host: &mut dyn Host) -> Result {
        let Self { game, devices, .. } = self;
        let paused = self.schedule.clock().is_paused();
        if !paused && self.replay.is_none() {
            devices.stop_reading_aside();
            return Ok(());
        }
        host.poll(&mut |event| devices.push(event));
        let choice = match &mut self.replay {
            Some((_, viewer)) => viewer.read(devices.read_aside(&Default::default()), paused),
            None => {
                let input = devices.read_aside(game.ctx.input());
                let mut clock = PausedClock { input, choice: None };
                game.stack.entries[game.stack.top()].state.on_clock_paused(&mut clock);
                clock.choice
            }
        };
        let Some(choice) = choice else { return self.set_pace() };
        devices.catch_up();
        match choice {
            Choice::Pause => self.schedule.clock_mut().pause(),
            Choice::Resume => self.schedule.clock_mut().resume(),
            Choice::SingleStep => self.schedule.clock_mut().single_step(),
            Choice::Quit => game.ctx.quit(),
        }
        self.set_pace()
    }
}
