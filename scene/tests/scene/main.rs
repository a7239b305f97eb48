//! The scene through its public API, with no window.

mod behaviours;
mod cameras;
mod checksums;
mod collision;
mod contact_changes;
mod drawing;
mod events;
mod hierarchy;
mod interpolation;
mod lifetime;
mod memory;
mod model;
mod motion;
mod moving;
mod objects;
mod particles;
mod random;
mod riding;
mod rig;
mod saving;
mod state_checksum;
