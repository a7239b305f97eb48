//! Physics, through a scene as a game uses it.

mod bodies;
mod characters;
mod contacts;
mod faults;
mod ground;
mod joints;
mod online;
mod restoring;
mod support;
