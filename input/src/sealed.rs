//! A snapshot that has only players' actions, and notices a read of anything else.

use crate::Input;
use std::cell::Cell;

thread_local!(static READ: Cell<Option<&'static str>> = const { Cell::new(None) });

/// For `bluetick` alone.
#[doc(hidden)]
impl Input {
    pub fn seal(&mut self) {
        self.is_sealed = true;
    }

    pub fn is_sealed(&self) -> bool {
        self.is_sealed
    }

    /// The first device that this thread has read of a sealed snapshot since the last call.
    pub fn take_sealed_read() -> Option<&'static str> {
        READ.take()
    }

    #[inline]
    pub(crate) fn note_read(&self, device: &'static str) {
        if self.is_sealed {
            std::hint::cold_path();
            READ.set(READ.get().or(Some(device)));
        }
    }
}
