//! 2D collision: shapes in, contacts out.
//!
//! Put [`Body`] values in a [`Space`], move them, and ask for [`Contact`]s. The space also answers
//! point, area, ray and shape queries, and moves characters through a level. Every result, and its order,
//! is the same on every platform and with any number of threads.
//!
//! ```
//! use bluetick_collision::{Body, Space, Vec2};
//!
//! let mut space = Space::new();
//! let ball = space.insert(Body::circle(5.0), Vec2::ZERO, 0.0, 1)?;
//! space.insert(Body::rect(Vec2::new(100.0, 10.0)).fixed(), Vec2::new(0.0, 20.0), 0.0, 2)?;
//!
//! let mut contacts = Vec::new();
//! space.set_position(ball, Vec2::new(0.0, 12.0));
//! space.find_contacts(&mut contacts);
//! assert_eq!(contacts[0].tags(), (1, 2));
//! assert_eq!((contacts[0].normal(), contacts[0].depth()), (Vec2::Y, 2.0));
//! # Ok::<(), bluetick_collision::CollisionError>(())
//! ```

mod aabb;
mod body;
mod broad;
mod contact;
#[doc(hidden)]
pub mod cow;
mod error;
mod format1;
mod grid;
mod hull;
mod index;
mod narrow;
mod outline;
mod parts;
mod path;
mod pieces;
mod pool;
mod query;
mod ranks;
mod ray;
mod record;
mod region;
mod rtree;
mod separate;
mod shape_cast;
mod silhouette;
mod slide;
#[doc(hidden)]
pub mod solver;
mod space;
mod sparse;
mod tree;

pub use body::Body;
pub use contact::Contact;
pub use error::CollisionError;
#[doc(hidden)]
pub use format1::set_format_1_rules;
pub use glam::{self, Vec2};
pub use grid::Cell;
#[doc(hidden)]
pub use grid::{CellShape, Grid};
pub use query::{Found, QueryFilter};
pub use ray::RayHit;
pub use shape_cast::ShapeHit;
pub use slide::{Slide, SlideOptions};
pub use space::{BodyId, Space};
