//! Rigid-body physics for a scene, in pixels and with y down.
//!
//! The scene still owns the transforms, and an object's [`Body`](bluetick_collision::Body) is its
//! shape. So drawing, queries, contacts and saving work as they do without physics, and a clone of
//! the scene goes on exactly as the original would.
//!
//! ```
//! use bluetick_physics::prelude::*;
//! use bluetick_scene::prelude::*;
//!
//! #[derive(Clone)]
//! struct Ball;
//!
//! impl Object for Ball {
//!     fn body(&self) -> Option<Body> {
//!         Some(Body::circle(8.0))
//!     }
//!
//!     fn on_add(&mut self, me: &mut Me<Self>) {
//!         me.set_rigid_body(RigidBody::dynamic().bounce(0.6));
//!     }
//! }
//!
//! let (mut scene, mut step) = (Scene::new(), Step::default());
//! scene.set_physics(Physics::new().gravity(vec2(0.0, 600.0)));
//! let ball = scene.add(Ball, Vec2::ZERO);
//! scene.end_tick(&mut step)?;
//!
//! scene.tick(&mut step)?;
//! assert_eq!(scene.node(ball).unwrap().velocity().round(), vec2(0.0, 10.0));
//! # Ok::<(), SceneError>(())
//! ```

mod drag;
mod error;
mod joint;
mod rigid;
mod rigid_body;
mod settings;
mod simulate;
mod solver;

pub use drag::Drag;
pub use error::PhysicsError;
pub use joint::{Joint, JointBroken, JointId, JointState};
pub use rigid::{Rigid, RigidMut};
pub use rigid_body::RigidBody;
pub use settings::Physics;
pub use simulate::Simulate;

/// The names that game code uses.
pub mod prelude {
    pub use crate::{Joint, JointId, Physics, Rigid, RigidBody, RigidMut, Simulate};
}
