//! A step's two checksums.

use super::Step;
use crate::checksum::details::Owner;
use crate::checksum::state::{Parts, combine, hash, hash_all, hash_debug, hash_with};
use crate::{Checksum, ChecksumDetails};

/// # Checksums
///
/// The *run checksum* is a serial hash of every object's handle, transform and `checksum` hook, and
/// never changes between releases. The *state checksum* covers all that the engine stores and is
/// cached for what did not change. Both run on from step to step, and are the same on every
/// machine. Neither is computed until it is started.
impl Step {
    /// Starts the run checksum, which every scene adds itself to at `end_tick`.
    pub fn start_checksum(&mut self) {
        self.state.checksum = Some(Checksum::default());
    }

    /// The run checksum, if it was started.
    pub fn checksum(&self) -> Option<&Checksum> {
        self.state.checksum.as_ref()
    }

    /// The run checksum, to add to.
    pub fn checksum_mut(&mut self) -> Option<&mut Checksum> {
        self.state.checksum.as_mut()
    }

    /// Starts the state checksum, unless it is running.
    pub fn start_state_checksum(&mut self) {
        self.state.state_checksum.get_or_insert_default();
    }

    /// The state checksum, if it was started.
    pub fn state_checksum(&self) -> Option<u64> {
        self.state.state_checksum.as_ref().map(Checksum::value)
    }

    /// Keeps each part apart until [`take_details`](Self::take_details). That caches nothing.
    ///
    /// ```
    /// # use bluetick_scene::prelude::*;
    /// #[derive(Clone)]
    /// struct Rock;
    /// impl Object for Rock {}
    ///
    /// let [first, second] = [1.0, 2.0].map(|depth| {
    ///     let (mut scene, mut step) = (Scene::new(), Step::default());
    ///     step.start_details();
    ///     let rock = scene.add(Rock, Vec2::ZERO);
    ///     scene.node_mut(rock).unwrap().set_depth(depth);
    ///     scene.tick(&mut step).unwrap();
    ///     step.finish();
    ///     step.take_details()
    /// });
    /// assert!(first.difference(&second).unwrap().starts_with("the depth of"));
    /// ```
    #[doc(hidden)]
    pub fn start_details(&mut self) {
        self.details = Some(Box::default());
    }

    /// What has been kept since [`start_details`](Self::start_details), and stops keeping it.
    #[doc(hidden)]
    pub fn take_details(&mut self) -> ChecksumDetails {
        *self.details.take().unwrap_or_default()
    }

    /// Adds one of the game's states to both checksums, through its `checksum` hook.
    #[doc(hidden)]
    pub fn add_state(&mut self, type_name: &'static str, hook: &dyn Fn(&mut Checksum)) {
        self.checksum_mut().into_iter().for_each(hook);
        self.details.iter_mut().for_each(|details| details.states.push(type_name));
        let mut parts = self.parts();
        if parts.is_wanted() {
            parts.add("fields", Owner::State(type_name), hash_with(hook));
        }
    }

    /// Adds something that a rerun must agree on, and another machine need not.
    #[doc(hidden)]
    pub fn add_detail(&mut self, name: &'static str, value: &dyn std::fmt::Debug) {
        self.parts().add_local(name, Owner::Game, || hash_debug(&value));
    }

    pub(crate) fn parts(&mut self) -> Parts<'_> {
        Parts { sum: self.state.state_checksum.as_mut(), details: self.details.as_deref_mut() }
    }

    pub(super) fn add_value(&mut self, value: &impl serde::Serialize) {
        self.checksum_mut().into_iter().for_each(|sum| sum.add(value));
        if self.parts().is_wanted() {
            self.state.added.add(value);
        }
    }

    /// Adds what the step itself holds, as it ends.
    pub(super) fn finish_checksums(&mut self) {
        let Self { state, rng, audio, assets, details, .. } = self;
        state.checksum.iter_mut().for_each(|sum| sum.add(rng.get_mut()));
        let mut parts =
            Parts { sum: state.state_checksum.as_mut(), details: details.as_deref_mut() };
        if !parts.is_wanted() {
            return;
        }
        let voice = |(voice, sound)| (voice, sound, audio.position(voice), audio.is_paused(voice));
        let (game, added) = (Owner::Game, std::mem::take(&mut state.added));
        parts.add("values given to add_to_checksum", game, added.value());
        parts.add("game's generator", game, hash(rng.get_mut()));
        parts.add("pending events", game, hash(&state.events.len()));
        parts.add("voices", game, hash_all(audio.voices().map(voice)));

        parts
            .add_local("pending events", game, || hash_debug(&Vec::from_iter(state.events.iter())));
        parts.add_local("types of the game-wide data", game, || hash_all(state.data.type_names()));
        parts.add_local("screen", game, || hash_debug(&state.screen));
        parts.add_local("loaded assets", game, || {
            let textures = combine(assets.textures().map(|texture| hash(&texture)));
            let fonts = combine(assets.fonts().map(|font| hash(&font)));
            hash(&(textures, fonts, hash_all(audio.loaded().lengths())))
        });
        if let Some(details) = details {
            details.input.clone_from(&state.input);
            audio.save_into(&mut details.audio);
        }
    }
}
