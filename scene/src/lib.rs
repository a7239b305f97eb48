//! Game objects, stored by type and stepped in phases.
//!
//! An [`Object`] is a plain struct with hooks. Its [`Scene`] owns its transform, so collision,
//! interpolation, culling and checksums are the scene's work. The scene changes shape only at the
//! end of a tick, and every order in it is defined, so the same input always gives the same game.
//!
//! ```
//! use bluetick_scene::prelude::*;
//!
//! #[derive(Clone)]
//! struct Ball {
//!     velocity: Vec2,
//! }
//!
//! impl Object for Ball {
//!     fn update(&mut self, me: &mut Me<Self>) {
//!         me.move_by(self.velocity * me.dt());
//!     }
//! }
//!
//! let (mut scene, mut step) = (Scene::new(), Step::default());
//! let ball = scene.add(Ball { velocity: vec2(60.0, 0.0) }, Vec2::ZERO);
//! scene.end_tick(&mut step)?;
//!
//! scene.tick(&mut step)?;
//! assert_eq!(scene.position_of(ball), Some(vec2(1.0, 0.0)));
//! # Ok::<(), SceneError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `decode` (default) | loading sound files from the asset folder |
//! | `inspect` | what the engine's debugger needs |
//! | `parallel` (default) | threads for the drawing and the collision of a large scene |

mod access;
mod checksum;
mod contact;
mod draw;
mod erased;
mod error;
mod frame;
mod handle;
mod lighting;
pub mod math;
pub mod motion;
mod object;
#[cfg(not(feature = "inspect"))]
#[path = "no_probe.rs"]
mod probe;
#[cfg(feature = "inspect")]
#[doc(hidden)]
pub mod probe;
mod rng;
mod scene;
#[doc(hidden)]
pub mod sharing;
#[doc(hidden)]
pub mod solving;
mod step;
mod transform;
mod tunable;
mod vtable;
mod world;

pub use access::{Me, Node, NodeMut, Objects, Placed, PlacedMut};
pub use checksum::Checksum;
#[doc(hidden)]
pub use checksum::details::ChecksumDetails;
#[doc(hidden)]
pub use checksum::summary::DetailsSummary;
pub use contact::{Contact, Matches, RayHit, ShapeHit};
pub use draw::Draw;
pub use error::SceneError;
pub use frame::Frame;
pub use glam;
pub use handle::{Handle, ObjectId};
pub use object::{Behaviour, Object};
pub use rng::{RandomRange, Rng};
pub use scene::Scene;
pub use step::{Event, SavedStep, Services, Step};
pub use transform::Transform;
pub use tunable::Tunable;
#[doc(hidden)]
pub use tunable::Tuning;

/// The names that game code uses, from this crate and those under it.
pub mod prelude {
    pub use crate::{
        Behaviour, Checksum, Contact, Draw, Event, Frame, Handle, Me, Object, ObjectId, Objects,
        Placed, PlacedMut, Rng, Scene, SceneError, Services, Step, Transform, math,
    };
    pub use bluetick_audio::{Bus, Playback, Sound, Voice};
    pub use bluetick_clock::{Tick, Timer};
    pub use bluetick_collision::{Body, QueryFilter, SlideOptions};
    pub use bluetick_input::{
        Action, Actions, Binding, Bindings, Input, Key, MouseButton, PadButton, Rumble, Side,
    };
    pub use bluetick_render::{
        Align, Animation, Blend, Camera, Circle, Color, Filter, Follow, Font, Image, Line, Paint,
        Polygon, Rect, Rectangle, Resolution, Sprite, SpriteSheet, Text, Texture, View, Viewport,
    };
    pub use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
    pub use std::time::Duration;
}
