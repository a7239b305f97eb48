//! Tests of the public API.

mod allocation;
mod bodies;
mod broad_phase;
mod characters;
mod compounds;
mod contacts;
mod hero;
mod levels;
mod narrow_phase;
mod pieces;
mod platforms;
mod promises;
mod queries;
mod separating;
mod shape_casts;
mod sliding;
mod support;
mod sweeps;
