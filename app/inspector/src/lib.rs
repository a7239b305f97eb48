//! The panels of Bluetick's debugger. Events and a description of the run go in, and a drawing and
//! commands come out. Nothing here can change a game.
//!
//! The items are for the `bluetick` crate, and may change in any release.
#![doc(hidden)]
#![allow(missing_docs)]

mod events;
mod inspector;
mod lanes;
mod overlays;
mod painter;
mod panels;
mod run;
#[cfg(not(target_family = "wasm"))]
mod watcher;

pub use inspector::Inspector;
pub use lanes::Lanes;
pub use overlays::TRAIL;
pub use run::{Command, Export, Motion, Playing, Run, Search};
#[cfg(not(target_family = "wasm"))]
pub use watcher::Watcher;

/// A type's name without its modules.
pub fn short_name(type_name: &str) -> &str {
    let path = type_name.split('<').next().unwrap_or_default();
    &type_name[path.rfind("::").map_or(0, |colons| colons + 2)..]
}
