//! Ready-made screens. They use nothing that a game could not.

mod options;
mod pause;
mod rebinding;
mod settings;

pub use options::Options;
pub use pause::Pause;
pub use settings::Settings;
