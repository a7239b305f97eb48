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
//! | `materials` | loading shaders written in WGSL | |
//! | `net` | online play, from `App::online` | |
//! | `physics` | rigid bodies and joints | |
//! | `rollback` | online matches with rollback, from `App::rollback` | |
//! | `inspector` | the debugger, and reloading | |
//! | `tiles` | tile maps, and the files of Tiled, LDtk and Aseprite | |
//! | `ui` | menus, dialogue, translation, and pause and options screens | |
//! | `webrtc` | rooms, in which pages and desktops play online together | |

mod config;
mod driver;
mod error;
mod game;
mod host;
mod output_file;
mod record;
mod runner;
#[cfg(feature = "ui")]
mod screens;

#[cfg(feature = "webrtc")]
pub use bluetick_transport::IceServers;
pub use config::App;
pub use error::{Error, Result};
pub use game::{
    Answer, Context, PausedClock, Poster, State, StoreFailed, WindowControl, WindowEvent,
};
pub use host::Harness;
pub use runner::{Outcome, SavedGame};

pub use bluetick_scene::{math, motion};
pub use glam;

// Each module is the part of one crate that a game needs. What drives that crate from a loop or a
// device is left out, and with it every foreign type.

/// Sounds, voices and buses.
pub mod audio {
    pub use bluetick_audio::{
        Audio, AudioError, Bus, Mixer, Playback, Reverb, Sound, SoundName, Voice,
    };
}

/// Ticks, timers and timings.
pub mod clock {
    pub use bluetick_clock::{CatchUp, ClockError, Interval, Rate, Stats, Tick, Timer};
}

/// Bodies, and the settings of slides and queries.
pub mod collision {
    pub use bluetick_collision::{
        Body, Cell, CollisionError, Found, QueryFilter, Slide, SlideOptions,
    };
}

/// Keys, the mouse, gamepads, touches and actions.
pub mod input {
    pub use bluetick_input::{
        Action, Actions, Binding, BindingTable, Bindings, Button, Device, Input, InputError,
        InputEvent, Key, MAX_PADS, MAX_PLAYERS, MAX_TOUCHES, MouseButton, Pad, PadButton, Rumble,
        Side, Touch, TouchControl, TouchControlKind, TouchControls, TouchTarget,
    };
}

/// Sprites, shapes, text, cameras, assets, materials, lights and particles.
pub mod render {
    pub use bluetick_render::{
        Align, Animation, AssetFolder, AssetName, Assets, Blend, Bloom, Blur, Camera, Canvas,
        Circle, Color, Drawable, Effect, Filter, Follow, Font, Gradient, Grading, Image, Item,
        ItemKind, Light, Lighting, Line, Material, Mesh, NineSlice, Occluder, Paint, Particles,
        Pattern, Polygon, Polyline, Rect, Rectangle, RenderError, Resolution, RichText, Screen,
        Sprite, SpriteSheet, Text, Texture, Transition, Uniform, Vertex, View, Viewport, Vignette,
        WithMaterial,
    };
}

/// Objects, behaviours and the scenes that hold them.
pub mod scene {
    pub use bluetick_scene::{
        Behaviour, Checksum, Contact, Draw, Event, Frame, Handle, Matches, Me, Node, NodeMut,
        Object, ObjectId, Objects, Placed, PlacedMut, RandomRange, RayHit, Rng, Scene, SceneError,
        Services, ShapeHit, Step, Transform, Tunable,
    };
}

/// What a game shares online, and its messages.
#[cfg(feature = "net")]
pub mod sync {
    pub use bluetick_sync::{
        DisconnectReason, FromPlayer, MAX_MESSAGE_BYTES, MAX_OBJECTS, MAX_OWNED, MAX_WORLD_BYTES,
        NetEvent, Online, OnlineStatus, Protocol, SyncError,
    };
}

/// Rigid bodies and joints.
#[cfg(feature = "physics")]
pub mod physics {
    pub use bluetick_physics::{
        Drag, Joint, JointBroken, JointId, JointState, Physics, PhysicsError, Rigid, RigidBody,
        RigidMut, Simulate,
    };
}

/// Online matches with rollback.
#[cfg(feature = "rollback")]
pub mod rollback {
    pub use crate::config::Rollback;
    pub use crate::game::{LobbyStatus, MatchStatus, PlayerLeft};
    pub use crate::host::Peers;
    #[cfg(feature = "ui")]
    pub use crate::screens::Lobby;
    pub use bluetick_transport::Link;
}

/// Tile maps, and levels and sprites from Tiled, LDtk and Aseprite.
#[cfg(feature = "tiles")]
pub mod tiles {
    pub use bluetick_tiles::*;
}

/// Menus, dialogue and translation, and ready-made screens.
#[cfg(feature = "ui")]
pub mod ui {
    pub use crate::screens::{Options, Pause, Settings};
    pub use bluetick_ui::{
        Argument, Menu, MenuAction, MenuControls, MenuHost, Phrase, Prompt, Skin, Theme, Translate,
        TranslationError, Translations, Ui,
    };
}

/// The names that game code uses.
pub mod prelude {
    pub use crate::{
        Answer, App, Context, Error, Harness, PausedClock, Result, State, WindowEvent,
    };
    #[cfg(feature = "physics")]
    pub use bluetick_physics::{Rigid as _, RigidMut as _, Simulate as _};
    pub use bluetick_scene::prelude::*;
    #[cfg(feature = "net")]
    pub use bluetick_sync::{
        DisconnectReason, FromPlayer, NetEvent, Online, OnlineStatus, Protocol,
    };
    #[cfg(feature = "tiles")]
    pub use bluetick_tiles::Import as _;
    #[cfg(feature = "ui")]
    pub use bluetick_ui::Translate as _;
    pub use std::process::ExitCode;
}
