//! The crate's tests, through its public API.

mod allocation;
#[cfg(feature = "decode")]
mod bad_files;
mod clicks;
#[cfg(feature = "device")]
mod device;
mod effects;
#[cfg(feature = "decode")]
mod files;
#[cfg(feature = "decode")]
mod flac;
mod harness;
mod loading;
mod loop_points;
mod mixing;
mod properties;
mod rollback;
mod steps;
#[cfg(feature = "decode")]
mod streams;
#[cfg(feature = "decode")]
mod vorbis;
#[cfg(feature = "decode")]
mod wav;
