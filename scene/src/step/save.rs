//! Saving and restoring a step.

use super::{Step, StepState};
use crate::Rng;
use bluetick_audio::{SavedAudio, SoundBank};
use bluetick_render::Assets;

/// What [`Step::save_into`] or [`Step::save_with_assets_into`] keeps.
#[derive(Clone, Default)]
pub struct SavedStep {
    state: StepState,
    rng: Rng,
    audio: SavedAudio,
    loaded: Option<(Assets, SoundBank)>,
}

impl Step {
    /// Copies the step into `saved`, reusing its memory: all but the loaded assets and sounds.
    pub fn save_into(&self, saved: &mut SavedStep) {
        saved.state.clone_from(&self.state);
        saved.rng.clone_from(&self.rng.borrow());
        self.audio.save_into(&mut saved.audio);
        saved.loaded = None;
    }

    /// The same, with what is loaded, which an exact rerun needs. `saved` shares that memory with
    /// the step, and holds it for as long as it lives.
    #[doc(hidden)]
    pub fn save_with_assets_into(&self, saved: &mut SavedStep) {
        self.save_into(saved);
        saved.loaded = Some((self.assets.clone(), self.audio.loaded().clone()));
    }

    /// Puts back what was saved.
    pub fn restore(&mut self, saved: &SavedStep) {
        self.state.clone_from(&saved.state);
        self.rng.get_mut().clone_from(&saved.rng);
        self.audio.restore(&saved.audio);
        if let Some((assets, sounds)) = &saved.loaded {
            self.assets.clone_from(assets);
            self.audio.set_loaded(sounds);
        }
    }
}

impl std::fmt::Debug for SavedStep {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SavedStep").field("tick", &self.state.tick).finish_non_exhaustive()
    }
}
