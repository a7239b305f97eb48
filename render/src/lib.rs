//! Views, cameras and draw lists as plain data, and a backend that draws them.
//!
//! A frame is recorded into a [`DrawList`] with the calls of [`Paint`]. Textures and fonts live in
//! [`Assets`]. Neither needs a GPU, so a test can assert on what a frame shows. With the `gpu`
//! feature, a `Renderer` draws the list in a window or into an [`Image`].
//!
//! x is right, y is down and angles are in radians, clockwise. Colours are sRGB, and blend as they
//! do in art tools.
//!
//! ```
//! use bluetick_render::{Assets, Color, DrawList, ItemKind, Paint, Screen, glam::vec2};
//!
//! let mut list = DrawList::new();
//! list.begin(Screen::new(320, 180));
//! list.circle(vec2(160.0, 90.0), 40.0, Color::GOLD);
//! list.circle(vec2(900.0, 90.0), 40.0, Color::RED); // out of view
//!
//! let items = list.items(&Assets::new());
//! assert_eq!(items.len(), 1);
//! assert_eq!((items[0].kind(), items[0].color()), (ItemKind::Circle, Color::GOLD));
//! ```

mod assets;
mod color;
mod effect;
mod error;
mod format1;
#[cfg(feature = "gpu")]
mod gpu;
mod light;
mod list;
mod material;
mod paint;
mod rect;
mod text;
mod view;

pub use glam;

pub use crate::assets::{AssetFolder, AssetName, Assets, Font, Image, Texture};
pub use crate::color::Color;
pub use crate::effect::{Bloom, Blur, Effect, Grading, Transition, Vignette};
pub use crate::error::RenderError;
#[cfg(all(feature = "gpu", target_family = "wasm"))]
pub use crate::gpu::WebApi;
#[cfg(feature = "gpu")]
pub use crate::gpu::{Fault, Rendered, Renderer};
#[doc(hidden)]
pub use crate::light::Occluders;
pub use crate::light::{Light, Lighting, Occluder};
pub use crate::list::{Canvas, DrawList, Item, ItemKind};
pub use crate::material::{Gradient, Material, Uniform};
pub use crate::paint::{
    Align, Animation, Blend, Circle, Drawable, Filter, Line, Mesh, NineSlice, Paint, Particles,
    Pattern, Polygon, Polyline, Rectangle, RichText, Sprite, SpriteSheet, Text, Vertex,
    WithMaterial,
};
#[doc(hidden)]
pub use crate::paint::{Emission, SetSprite, SpriteSet};
pub use crate::rect::Rect;
pub use crate::view::{Camera, Follow, Resolution, Screen, View, Viewport};
