//! Real windows, browsers, sound and gamepads for tests, with no hardware. They run on Linux.
//!
//! A rig is a private server that lives as long as its value. Its `apply` method points a
//! [`Command`](std::process::Command) at it, and rigs combine freely:
//!
//! ```no_run
//! use bluetick_rigs::{Desktop, Process, Sink};
//! use std::process::Command;
//!
//! let (desktop, sink) = (Desktop::start(), Sink::start());
//! let recorder = sink.record();
//! let mut game = Process::spawn(desktop.apply(sink.apply(&mut Command::new("minimal"))));
//! let window = desktop.window_of(&mut game);
//! window.activate();
//! desktop.tap("space");
//! assert!(recorder.wait_for_sound(0.1).left.rms() > 0.01);
//! window.close();
//! game.succeed();
//! ```
//!
//! A library's test has no game to start, so it runs a part of itself with [`child`].
//!
//! Everything here panics on failure, which includes a rig that is not installed and a wait that
//! passes [`PATIENCE`]. Mark such tests `#[ignore = "needs ..."]`; `cargo xtask test` installs the
//! rigs and runs them.

mod absent;
mod browser;
mod browser_input;
mod child;
mod desktop;
mod devtools;
mod lan;
mod pads;
mod picture;
mod process;
mod relay;
mod signal;
mod sink;
mod site;
mod trace;
mod wait;
mod wayland;
mod window;

pub use absent::{no_display, no_gpu, no_sound};
pub use browser::{Browser, Graphics};
pub use child::child;
pub use desktop::{Desktop, MouseButton};
pub use lan::Lan;
pub use pads::{PadAxis, PadButton, Pads};
pub use picture::Picture;
pub use process::Process;
pub use relay::Relay;
pub use signal::{Signal, Stereo};
pub use sink::{Recorder, Sink};
pub use site::Site;
pub use trace::{Frame, Step, Synced, Trace};
pub use wait::{PATIENCE, wait_for, wait_for_some};
pub use wayland::Wayland;
pub use window::Window;

fn scratch() -> tempfile::TempDir {
    tempfile::tempdir().expect("cannot make a temporary folder")
}
