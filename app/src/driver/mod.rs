//! The ways of feeding a game its steps. The loop has one, and never asks which.

mod devices;
mod live;
mod replay;
mod resume;
#[cfg(feature = "inspector")]
mod rewind;
#[cfg(feature = "rollback")]
mod rollback;
mod rollback_check;
#[cfg_attr(not(feature = "net"), path = "no_socket.rs")]
mod socket;
mod system;
#[cfg(any(feature = "net", feature = "rollback"))]
mod transport;
mod viewer;

pub(crate) use devices::Devices;
pub(crate) use live::Live;
pub(crate) use replay::Replay;
pub(crate) use resume::Resume;
#[cfg(feature = "inspector")]
pub(crate) use rewind::{Rewind, catch_panic};
#[cfg(feature = "rollback")]
pub(crate) use rollback::{Finish, Match};
pub(crate) use rollback_check::RollbackCheck;
pub(crate) use socket::Socket;
pub(crate) use system::machine;
#[cfg(feature = "rollback")]
pub(crate) use transport::{Connector, Opened, read_key};

use crate::game::{Control, Effects, Game, HostEvent, Outside, StepInput};
use crate::{Error, Result};
use bluetick_render::{DrawList, Resolution, Screen};

pub(crate) trait Driver {
    /// What answers the game's questions.
    fn outside(&self) -> Box<dyn Outside>;

    /// Takes an event from the window, between steps.
    fn receive(&mut self, event: HostEvent, game: &Game, pending: &mut Pending) -> Option<Control>;

    /// Fills in the input of the game's next step.
    fn gather(&mut self, game: &mut Game, pending: &mut Pending, input: &mut StepInput) -> Result;

    /// Comes after each step, and after the game's start. It carries out or drops the effects that
    /// are its own business, and leaves the rest to the loop.
    fn finish_step(&mut self, game: &Game, effects: &mut Effects) -> Result;

    /// Comes once the run is over, unless it failed.
    fn finish(&mut self, _game: &mut Game) -> Result {
        Ok(())
    }

    /// Lets something other than a step read the devices.
    fn read_controls(
        &mut self,
        game: &Game,
        devices: &mut Devices,
        paused: bool,
    ) -> Option<Control>;

    fn pace(&self, game: &Game, pending: &Pending) -> Pace;

    /// Adds what the driver knows to the failure of a step, or with no tick, of the game's start.
    fn explain(&self, error: Error, _tick: Option<u64>) -> Error {
        error
    }

    /// A window as a game that sees `screen` is drawn in it.
    fn fit(&self, window: Screen, screen: Screen) -> Screen {
        window.with_resolution(screen.resolution())
    }

    /// The recording that it follows.
    #[cfg(feature = "inspector")]
    fn playback(&mut self) -> Option<&mut crate::record::Playback> {
        None
    }

    /// Draws over the game's frame.
    fn draw(&self, _list: &mut DrawList, _game: &Game, _paused: bool) {}
}

/// A window that shows exactly a screen, whatever its own size.
pub(crate) fn letterboxed(window: Screen, screen: Screen) -> Screen {
    let whole = Resolution::letterbox(screen.size().x as u32, screen.size().y as u32);
    window.with_resolution(screen.resolution().unwrap_or(whole))
}

/// What waits for the next step. A saved game holds it.
#[derive(Clone)]
pub(crate) struct Pending {
    pub devices: Devices,
    pub events: Vec<HostEvent>,
    pub tunings: Vec<bluetick_scene::Tuning>,
    /// The last time scale that was among the events.
    pub time_scale: f64,
}

impl Pending {
    pub fn new(devices: Devices) -> Self {
        Self { devices, events: Vec::new(), tunings: Vec::new(), time_scale: 1.0 }
    }

    fn note_time_scale(&mut self, input: &StepInput) {
        for event in &input.events {
            if let HostEvent::TimeScale(scale) = *event {
                self.time_scale = scale;
            }
        }
    }
}

/// When steps are to come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pace {
    /// At this time scale where somebody is watching, and otherwise as fast as they can.
    Scaled(f64),
    /// At this time scale even so, because other machines are waiting.
    RealTime(f64),
    /// As fast as they can, with nothing drawn.
    FullSpeed,
}
