//! How a game is set up: by its code, and then by the command line.

mod app;
mod command_line;
mod files;
#[cfg(any(target_family = "wasm", test))]
mod query;
#[cfg(feature = "rollback")]
mod rollback;
mod run_config;

pub use app::App;
pub(crate) use command_line::{Arguments, Flags, help};
pub(crate) use files::check_writable;
#[cfg(target_family = "wasm")]
pub(crate) use query::arguments_in_query;
#[cfg(feature = "rollback")]
pub use rollback::Rollback;
pub(crate) use run_config::RunConfig;

pub(crate) const MAX_WINDOW_SIDE: u32 = 16_384;
