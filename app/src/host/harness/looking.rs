//! What a test sees and hears.

use super::Harness;
use crate::{Context, Result, State};
use bluetick_audio::{Mixer, Playback, Sound};
use bluetick_render::Item;
use bluetick_scene::Services;
use std::any::{Any, type_name};

/// Looking.
impl Harness {
    /// The topmost state of a type, if there is one on the stack.
    pub fn try_state<S: State>(&self) -> Option<&S> {
        let entries = self.runner.game.entries();
        entries.filter_map(|entry| (&*entry.state as &dyn Any).downcast_ref()).last()
    }

    /// The topmost state of a type.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn state<S: State>(&self) -> &S {
        let Some(state) = self.try_state() else { self.no_such_state::<S>() };
        state
    }

    /// The same, to set up a case. Such a change is in no recording, and no step from before it is
    /// run again.
    #[track_caller]
    pub fn state_mut<S: State>(&mut self) -> &mut S {
        self.state::<S>();
        self.runner.note_edit();
        let entries = self.runner.game.entries_mut();
        let states = entries.filter_map(|entry| (&mut *entry.state as &mut dyn Any).downcast_mut());
        states.last().expect("it was just found")
    }

    #[track_caller]
    fn no_such_state<S>(&self) -> ! {
        panic!("there is no {} on the stack, which holds {:?}", type_name::<S>(), self.names())
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.runner.game.entries().map(|entry| entry.name).collect()
    }

    /// Whether the top state is an `S`.
    pub fn is_top<S: State>(&self) -> bool {
        self.runner.game.entries().last().is_some_and(|top| (&*top.state as &dyn Any).is::<S>())
    }

    /// Whether the game has quit, failed, or reached the end of its `--ticks` or its replay.
    pub fn is_over(&self) -> bool {
        self.runner.is_over()
    }

    /// How many steps have been taken.
    pub fn ticks(&self) -> u64 {
        self.runner.game.ticks()
    }

    /// The checksum of the run so far.
    pub fn checksum(&self) -> u64 {
        self.runner.game.checksum().unwrap_or_default()
    }

    /// The context as the last step left it, for game-wide data, input and what is playing.
    pub fn context(&self) -> &Context {
        self.runner.game.context()
    }

    /// Every sound that has been played, oldest first.
    pub fn sounds(&self) -> &[Playback] {
        &self.sounds
    }

    /// How many times a sound has been played.
    pub fn times_played(&self, sound: Sound) -> usize {
        let same = [sound, self.context().audio().resolve(sound)];
        self.sounds.iter().filter(|played| same.contains(&played.sound())).count()
    }

    /// A stereo mixer at this sample rate that hears the game from the next step on. Fill from it
    /// as you step.
    pub fn mixer(&mut self, rate: u32) -> Result<Mixer> {
        Ok(Mixer::new(self.runner.game.audio_mut(), rate, 2)?)
    }

    /// What a frame shows, from the bottom up, `alpha` of the way through the last step.
    pub fn draw(&mut self, alpha: f32) -> Vec<Item<'_>> {
        self.runner.draw(self.context().screen(), alpha);
        self.runner.list.items(self.runner.game.assets())
    }

    /// The label of the widget that has the focus in the topmost menu.
    pub fn focus(&mut self) -> Option<&str> {
        self.runner.draw(self.context().screen(), 1.0);
        self.runner.list.focus()
    }

    /// Whether any text on screen contains `words`.
    pub fn shows(&mut self, words: &str) -> bool {
        self.draw(1.0).iter().any(|item| item.text().is_some_and(|text| text.contains(words)))
    }

    /// Renders the game as the last step left it. This alone needs a graphics adapter; a software
    /// one will do. It fails before the first step, when nothing is drawn.
    #[cfg(feature = "window")]
    pub fn screenshot(&mut self) -> Result<bluetick_render::Image> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(bluetick_render::Renderer::offscreen()?),
        };
        self.runner.screenshot(renderer, self.runner.game.screen())
    }
}
