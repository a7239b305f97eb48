//! The CPU workloads and their measuring, which the peers and Bluetick both compile as a module.
//! It needs only the `libc` crate.
#![allow(dead_code)]

pub mod characters;
pub mod collide;
pub mod measure;
pub mod mix;
pub mod motion;
pub mod rng;
pub mod workload;
