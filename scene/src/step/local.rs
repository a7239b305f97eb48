//! The step of a game's local states, which can see the shared step and cannot change it.

use super::Step;

/// For `bluetick` alone.
#[doc(hidden)]
impl Step {
    /// A step with its own generator, events and voices, and the assets of this one.
    pub fn new_local(&self) -> Self {
        // From a copy, so that the shared generator does not depend on whether a menu was opened.
        let seed = self.rng.borrow().clone().bits();
        let mut local = Self { assets: self.assets.clone(), rules: self.rules, ..Self::new(seed) };
        local.audio.set_loaded(self.audio.loaded());
        local.state.tunings.clone_from(&self.state.tunings);
        local.follow_assets(self);
        local
    }

    /// Loads and unloads what the shared step has since the last call.
    pub fn follow_assets(&mut self, shared: &Self) {
        let (assets, sounds) = (&shared.assets, shared.audio.loaded());
        let last = self.state.followed.replace((assets.clone(), sounds.clone()));
        if let Some((old_assets, old_sounds)) = last {
            self.assets.apply_changes(&old_assets, assets);
            self.audio.apply_changes(&old_sounds, sounds);
        }
    }

    /// Takes a copy of the shared step's screen and game-wide data, and keeps its own data of other
    /// types.
    pub fn follow_data(&mut self, shared: &Self) {
        self.state.screen = shared.state.screen;
        self.state.data.copy_from(&shared.state.data);
    }
}
