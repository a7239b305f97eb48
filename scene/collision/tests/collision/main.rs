//! Tests of the public API.

mod allocation;
mod bodies;
mod broad_phase;
mod contacts;
mod narrow_phase;
mod queries;
mod separating;
mod sliding;
mod support;
mod sweeps;
