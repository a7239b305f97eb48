//! What a live game's questions about its machine are put to.

use crate::game::Machine;
use bluetick_files::Store;
use std::path::Path;

/// A test gets no more of the real one than it asks for.
pub(crate) fn machine(game: &str, store: Option<&Path>, in_harness: bool) -> Machine {
    Machine {
        store: match store {
            Some(folder) => Store::at(folder),
            None if in_harness => Store::in_memory(),
            None => Store::of_game(game),
        },
        #[cfg(feature = "rollback")]
        lobby: Default::default(),
        #[cfg(feature = "ui")]
        languages: if in_harness { Vec::new } else { || sys_locale::get_locales().collect() },
        #[cfg(feature = "ui")]
        clipboard: if in_harness { String::new } else { clipboard },
    }
}

/// In a page, the browser pastes by typing.
#[cfg(feature = "ui")]
fn clipboard() -> String {
    std::cfg_select! {
        any(unix, windows) => match arboard::Clipboard::new().and_then(|mut it| it.get_text()) {
            Ok(text) => text,
            Err(arboard::Error::ContentNotAvailable) => String::new(),
            Err(error) => {
                log::warn!("cannot paste: {error}");
                String::new()
            }
        },
        _ => String::new(),
    }
}
