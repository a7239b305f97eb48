//! Menus, dialogue and translation, for players.
//!
//! A [`Ui`] is a plain value that a state keeps. Its widgets are called in the step, so they replay
//! and roll back. Keys, pads, the mouse and touch all work them.
//!
//! ```
//! use bluetick_scene::prelude::*;
//! use bluetick_ui::Ui;
//!
//! let (mut ui, mut step, mut zoom) = (Ui::new(), Step::default(), 1.0);
//! let mut menu = ui.menu(&mut step, "Paused");
//! let is_closed = menu.button("Resume") || menu.cancelled();
//! menu.slider("Zoom", &mut zoom, 1.0..=3.0);
//! assert_eq!((is_closed, ui.focus()), (false, Some("Resume")));
//! ```

mod controls;
mod dialogue;
mod field;
mod focus;
mod host;
mod layout;
mod menu;
mod paint;
mod pointer;
mod prompt;
mod sounds;
mod theme;
mod translation;
mod tree;
mod ui;

pub use controls::{MenuAction, MenuControls};
#[doc(hidden)]
pub use host::LayoutAnswer;
pub use host::MenuHost;
pub use menu::Menu;
pub use prompt::Prompt;
pub use theme::{Skin, Theme};
pub use translation::{Argument, Phrase, Translate, TranslationError, Translations};
pub use ui::Ui;
