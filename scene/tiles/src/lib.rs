//! Tile maps, and levels and sprites from Tiled, LDtk and Aseprite.
//!
//! A [`TileMap`] is one object in a scene, however many cells it has. The loaders of [`Import`]
//! give plain data, which a game turns into its own objects.
//!
//! ```no_run
//! use bluetick_scene::prelude::*;
//! use bluetick_tiles::Import;
//!
//! #[derive(Clone)]
//! struct Coin {
//!     worth: u32,
//! }
//! impl Object for Coin {}
//!
//! let (mut scene, mut step) = (Scene::new(), Step::default());
//! let level = step.load_level("caves.tmx")?;
//! scene.add(level.tiles(), Vec2::ZERO);
//! for thing in level.objects().iter().filter(|thing| thing.class() == "coin") {
//!     scene.add(Coin { worth: thing.property("worth")? }, thing.center());
//! }
//! # Ok::<(), bluetick_tiles::TilesError>(())
//! ```

mod animator;
mod aseprite;
mod clip;
mod error;
mod import;
mod ldtk;
mod level;
mod map;
mod object;
mod picture;
mod properties;
mod shape;
mod sort;
mod sprite;
mod tile;
mod tile_set;
mod tiled;

pub use animator::Animator;
pub use bluetick_collision::Cell;
pub use clip::{AnimationClip, Direction};
pub use error::TilesError;
pub use import::Import;
pub use level::{Level, Neighbour};
pub use map::{Layer, LayerCollision, LayerStyle, PathOptions, TileMap};
pub use object::{LevelObject, ObjectShape};
pub use picture::TilePicture;
pub use properties::{FromProperty, Properties, Property, Reference};
pub use shape::TileShape;
pub use sort::SortByY;
pub use sprite::{AnimatedSprite, Slice};
pub use tile::Tile;
pub use tile_set::{TileSet, TileType};
