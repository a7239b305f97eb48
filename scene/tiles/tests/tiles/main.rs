//! Tests of the public API. The files that they load are written as they run.

mod aseprite;
mod aseprite_writer;
mod clips;
mod colliding;
mod drawing;
mod ldtk;
mod paths;
mod pixels;
mod storing;
mod support;
mod tiled_faults;
mod tiled_layers;
mod tiled_objects;
