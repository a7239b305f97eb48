//! The scene through its public API, with no window.

mod behaviours;
mod checksums;
mod collision;
mod drawing;
mod events;
mod hierarchy;
mod interpolation;
mod lifetime;
mod memory;
mod model;
mod moving;
mod objects;
mod random;
mod rig;
mod saving;
mod state_checksum;
