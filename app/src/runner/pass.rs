//! The loop in real time: the steps that are owed, then a frame.

use super::trace::Trace;
use super::{Host, Runner};
use crate::Result;
use crate::driver::Pace;
use crate::game::{HostEvent, Mode};
use std::time::Duration;

/// How long to leave a window that would not take a frame.
const RETRY_AFTER: Duration = Duration::from_millis(16);
/// How often a recording is written out, however slowly steps come.
const FLUSH_EVERY: Duration = Duration::from_millis(900);
/// How long to step at full speed before the window is heard again.
pub(super) const BURST: Duration = Duration::from_millis(50);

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

    pub fn note(&mut self, event: HostEvent) {
        match event {
            HostEvent::Visible(visible) => self.hidden = !visible,
            HostEvent::Close => self.closing = true,
            _ => {}
        }
    }
}

#[cfg_attr(not(feature = "window"), allow(dead_code))]
impl Runner {
    /// Does what is due, and gives the time to call again, or `None` once the game is over.
    /// Calling early does no harm.
    pub fn pass(&mut self, host: &mut dyn Host) -> Result<Option<Duration>> {
        if self.run_debugger(host).inspect_err(|_| self.has_quit = true)? {
            return Ok((!self.is_over()).then(|| host.now()));
        }
        let now = host.now();
        if self.pace() == Pace::FullSpeed && !self.debugging.is_still() {
            while !self.is_over() && self.pace() == Pace::FullSpeed && host.now() < now + BURST {
                self.step(host)?;
            }
            return Ok((!self.is_over()).then_some(now));
        }
        let can_draw = self.can_draw(host);
        if self.pacing.closing || now >= self.schedule.next_wake(can_draw) {
            let asleep =
                self.pacing.hidden && self.pacing.pause_when_hidden && !self.needs_real_time();
            if asleep {
                self.schedule.clock_mut().reset_elapsed_time();
            }
            let draw = self.schedule.wake(now, can_draw);
            self.read_controls(host)?;
            while !self.is_over() && self.take_due_step() {
                self.step(host)?;
                self.outputs.write_ahead()?;
            }
            let held = asleep || self.schedule.clock().is_paused() || self.debugging.is_still();
            self.game.audio_mut().set_held(held);
            if draw && !self.is_over() {
                self.show_frame(host, now)?;
            }
            self.flush_files(now)?;
            self.outputs.trace.as_mut().map_or(Ok(()), Trace::flush)?;
        }
        Ok((!self.is_over()).then(|| self.schedule.next_wake(self.can_draw(host))))
    }

    fn can_draw(&self, host: &dyn Host) -> bool {
        let waiting = self.game.ticks() == 0 && !self.debugging.is_open()
            || host.now() < self.pacing.retry_at;
        !waiting && !self.pacing.hidden && host.canvas().is_some()
    }

    /// A request to close gets a step at once, even from a clock that is paused or very slow.
    fn take_due_step(&mut self) -> bool {
        std::mem::take(&mut self.pacing.closing) | self.schedule.clock_mut().next_tick().is_some()
    }

    fn show_frame(&mut self, host: &mut dyn Host, due: Duration) -> Result {
        let Some(window) = host.canvas() else { return Ok(()) };
        let (began, alpha) = (host.now(), self.schedule.clock().alpha());
        let assets = self.draw_with_debugger(window, alpha, host);
        if !host.present(&self.list, assets.as_ref().unwrap_or(self.game.assets())) {
            self.pacing.retry_at = host.now() + RETRY_AFTER;
            return Ok(());
        }
        let took = host.now() - began;
        self.stats.record_frame(due, took);
        self.debugging.note_frame(took);
        self.outputs.trace.as_mut().map_or(Ok(()), |trace| trace.frame(began, alpha))
    }
}

impl Runner {
    pub fn flush_files(&mut self, now: Duration) -> Result {
        if now < self.pacing.flush_at {
            return Ok(());
        }
        self.pacing.flush_at = now + FLUSH_EVERY;
        self.outputs.flush()
    }

    /// For a test, which has no wall time: one step, if the game's pause allows it.
    pub fn pass_without_time(&mut self, host: &mut dyn Host) -> Result<Option<Mode>> {
        self.read_controls(host)?;
        let running = !self.schedule.clock().is_paused();
        let is_due = !self.is_over() && (self.take_due_step() || running);
        is_due.then(|| self.step(host)).transpose()
    }

    /// Lets a replay's viewer, or the state that paused the clock, read the devices.
    fn read_controls(&mut self, host: &mut dyn Host) -> Result {
        let (devices, paused) = (&mut self.pending.devices, self.schedule.clock().is_paused());
        host.poll(&mut |event| devices.push(event));
        let control = self.driver.read_controls(&self.game, devices, paused);
        // The keys of a replay's viewer are then the debugger's.
        if let Some(control) = control.filter(|_| paused || !self.debugging.is_open()) {
            self.control(control);
        }
        self.set_time_scale()
    }
}
