//! Ready-made screens. They use nothing that a game could not.

#[cfg(feature = "rollback")]
mod lobby;
mod options;
mod pause;
mod rebinding;
mod settings;

#[cfg(feature = "rollback")]
pub use lobby::Lobby;
pub use options::Options;
pub use pause::Pause;
pub use settings::Settings;
