//! Two sets of voices through one mixer: a match's, which are rolled back, and a menu's over it.

use crate::state::AudioState;
use crate::{Audio, SoundBank};

#[derive(Default)]
pub(super) struct Overlay {
    pub state: AudioState,
    pub bank: SoundBank,
    /// Working memory for what is heard of both.
    pub mixed: AudioState,
}

#[doc(hidden)]
impl Audio {
    /// From the next [`update`](Self::update), `other` is heard too, as it is now, and its volumes
    /// apply to both. Nothing that a step can ask of this `Audio` changes.
    pub fn set_overlay(&mut self, other: Option<&Self>) {
        let Some(other) = other else { return self.overlay = None };
        let overlay = self.overlay.get_or_insert_default();
        overlay.state.clone_from(&other.state);
        overlay.bank.clone_from(&other.bank);
    }

    /// Loads and unloads here what another `Audio` has between `old` and `new`.
    pub fn apply_changes(&mut self, old: &SoundBank, new: &SoundBank) {
        self.bank.apply_changes(old, new);
    }
}
