//! Stands in for `debugger` in a build without the `inspector` feature.

use super::{Host, Runner};
use crate::config::{App, Arguments, RunConfig};
use crate::driver::Live;
use crate::game::{Effects, Entry, Game, Mode, StepInput, WindowControl};
use crate::record::{Noted, Start};
use crate::{Error, Result};
use bluetick_render::{Assets, Rect, Screen};
use bluetick_scene::{Tunable, Tuning};

#[derive(Default)]
pub(super) struct Debugging(());

pub(super) struct Plan;

impl Plan {
    pub fn new(_: &mut App, arguments: &mut Arguments) -> Result<Option<Self>> {
        match arguments.inspect {
            true => Err(Error::usage("this build has no `inspector` feature: leave out --inspect")),
            false => Ok(None),
        }
    }

    pub fn prepare(self, _: &Entry, _: &Live) -> Self {
        self
    }
}

impl Debugging {
    pub fn new(
        _: Option<Plan>,
        _: &RunConfig,
        _: (&Start, &Noted),
        _: &mut Runner,
    ) -> Result<Self> {
        Ok(Self(()))
    }

    pub fn is_open(&self) -> bool {
        false
    }

    pub fn is_still(&self) -> bool {
        false
    }

    pub fn holds_the_end(&self) -> bool {
        false
    }

    pub fn speed(&self) -> f64 {
        1.0
    }

    pub fn game_area(&self) -> Option<Rect> {
        None
    }

    pub fn note_frame(&mut self, _: std::time::Duration) {}

    pub fn note_window(&mut self, _: &WindowControl) {}

    #[inline]
    pub fn run_step(&mut self, game: &mut Game, input: &StepInput, mode: Mode) -> Result<Effects> {
        game.step(input, mode)
    }

    #[inline]
    pub fn end_step(&mut self, _: &Game, _: &Noted, _: &mut Effects) {}
}

impl Runner {
    #[cfg(feature = "window")]
    pub fn debugger_takes(&mut self, _: &bluetick_input::InputEvent) -> bool {
        false
    }

    pub fn tune(&mut self, tunable: Tunable, value: f32, _: &mut dyn Host) -> Result {
        Tuning::new(tunable, value).put_in(&mut self.pending.tunings);
        Ok(())
    }

    pub(super) fn run_debugger(&mut self, _: &mut dyn Host) -> Result<bool> {
        Ok(false)
    }

    #[inline]
    pub(super) fn step_debugger(&mut self, _: &mut dyn Host) -> Result<Option<Mode>> {
        Ok(None)
    }

    #[inline]
    pub(super) fn prepare_step(&mut self, _: &dyn Host) -> Result {
        Ok(())
    }

    pub(super) fn stop_before(&mut self, error: Error, _: &mut dyn Host) -> Result {
        Err(error)
    }

    pub(super) fn draw_with_debugger(
        &mut self,
        window: Screen,
        alpha: f32,
        _: &dyn Host,
    ) -> Option<Assets> {
        self.draw_with_driver(window, alpha);
        None
    }

    /// Says whether the game is to be launched again.
    pub(super) fn finish_debugging(&mut self) -> Result<bool> {
        Ok(false)
    }
}
