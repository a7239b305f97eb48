//! A 2D game engine built round a fixed step.
//!
//! A game advances in steps of one length, reads input once at the start of each, and is drawn
//! apart from them, smoothly at any refresh rate. So no press is lost, any run replays exactly,
//! and the whole game runs in `cargo test`.
//!
//! ```no_run
//! use bluetick::prelude::*;
//!
//! struct Game(Vec2);
//!
//! impl State for Game {
//!     fn update(&mut self, ctx: &mut Context) -> Result {
//!         self.0 += ctx.input().direction() * 400.0 * ctx.dt();
//!         Ok(())
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.circle(self.0, 24.0, Color::GOLD);
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     App::new("Hello").run(|| Game(vec2(640.0, 360.0)))
//! }
//! ```
//!
//! Start with [`App`], [`State`] and [`Context`], then [`Scene`](scene::Scene) and
//! [`Object`](scene::Object), and test with [`Harness`]. The [`prelude`] has what game code names.
//!
//! | Feature | Adds | Needs on Linux |
//! |---|---|---|
//! | `window` (default) | the window and the GPU; without it a game runs only headless | |
//! | `audio` (default) | the sound device | ALSA |
//! | `gamepads` (default) | gamepads | udev |
//! | `net` | online play, from `App::online` | |

mod app;
mod command_line;
mod error;
mod game;
mod harness;
#[cfg(doctest)]
mod manual;
mod record;
mod run;
#[cfg(feature = "window")]
mod window;

pub use app::App;
pub use error::{Error, Result};
pub use game::{Answer, Context, PausedClock, Poster, State, WindowControl, WindowEvent};
pub use harness::Harness;
pub use run::{Outcome, SavedGame};

pub use bluetick_audio as audio;
pub use bluetick_clock as clock;
pub use bluetick_collision as collision;
pub use bluetick_render as render;
pub use bluetick_scene as scene;
pub use bluetick_scene::math;
#[cfg(feature = "net")]
pub use bluetick_sync as sync;
pub use glam;

/// Keys, the mouse, gamepads and actions: all of `bluetick-input` but its platform adapters.
pub mod input {
    pub use bluetick_input::{
        Action, Actions, Binding, BindingTable, Bindings, Button, Change, Input, InputError,
        InputEvent, InputQueue, Key, MAX_PADS, MAX_PLAYERS, MouseButton, Pad, PadButton, Rumble,
        Script, Side,
    };
}

/// The names that game code uses.
pub mod prelude {
    pub use crate::{
        Answer, App, Context, Error, Harness, PausedClock, Result, State, WindowEvent,
    };
    pub use bluetick_scene::prelude::*;
    #[cfg(feature = "net")]
    pub use bluetick_sync::{DisconnectReason, FromPlayer, NetEvent, Online, Protocol};
    pub use std::{process::ExitCode, time::Duration};
}
