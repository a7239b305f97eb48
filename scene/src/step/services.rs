use super::{Step, data::never_set};
use crate::{RandomRange, Rng, Tunable};
use bluetick_audio::{Audio, Playback, Voice};
#[cfg(feature = "decode")]
use bluetick_audio::{Sound, SoundName};
use bluetick_clock::Tick;
use bluetick_input::{Input, Rumble};
use bluetick_render::{Assets, Color, Screen};
use glam::Vec2;

/// What states, objects and behaviours can all do in a step. A helper that takes
/// `&mut impl Services` works from any of them.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Score(u32);
///
/// fn reward(game: &mut impl Services) {
///     let points = game.random(10..=20);
///     game.data_mut::<Score>().0 += points;
/// }
///
/// let mut step = Step::default();
/// step.set_data(Score(0));
/// reward(&mut step);
/// assert!(step.data::<Score>().0 >= 10);
/// ```
pub trait Services {
    /// The step that the other methods work on. Only the code that runs the loop needs it.
    fn as_step(&self) -> &Step;

    /// The same, to change.
    fn as_step_mut(&mut self) -> &mut Step;

    /// The step's count, time and length.
    #[inline]
    fn tick(&self) -> Tick {
        self.as_step().state.tick
    }

    /// The length of a step in seconds.
    #[inline]
    fn dt(&self) -> f32 {
        self.as_step().state.tick.dt()
    }

    /// The devices, as they were read at the start of the step.
    #[inline]
    fn input(&self) -> &Input {
        &self.as_step().state.input
    }

    /// The screen, as it was at the start of the step.
    #[inline]
    fn screen(&self) -> Screen {
        self.as_step().state.screen
    }

    /// The seeded generator: the scene's for an object or a behaviour, the game's for a state.
    fn rng(&mut self) -> &mut Rng {
        self.as_step_mut().rng.get_mut()
    }

    /// A number or point from the [generator](Self::rng): see [`Rng::range`].
    fn random<R: RandomRange>(&self, range: R) -> R::Value {
        self.as_step().rng.borrow_mut().range(range)
    }

    /// Plays a sound, from the end of this step.
    #[track_caller]
    fn play(&mut self, sound: impl Into<Playback>) -> Voice {
        self.as_step_mut().audio.play(sound)
    }

    /// The loaded sounds, and what is playing.
    fn audio(&self) -> &Audio {
        &self.as_step().audio
    }

    /// The same, to make sounds and to control voices and buses.
    fn audio_mut(&mut self) -> &mut Audio {
        &mut self.as_step_mut().audio
    }

    /// Loads a sound file from the asset folder, whole, by its name or by the [`Sound`] made from
    /// that. A second load of one name is shared, however it is spelt.
    #[cfg(feature = "decode")]
    #[track_caller]
    fn load_sound(&mut self, name: impl SoundName) -> Result<Sound, crate::SceneError> {
        load_sound(self.as_step_mut(), name, false)
    }

    /// Opens a long sound file in the asset folder, to be decoded as it plays.
    #[cfg(feature = "decode")]
    #[track_caller]
    fn stream_sound(&mut self, name: impl SoundName) -> Result<Sound, crate::SceneError> {
        load_sound(self.as_step_mut(), name, true)
    }

    /// The textures and fonts, to get sizes and measure text.
    fn assets(&self) -> &Assets {
        &self.as_step().assets
    }

    /// The same, to load and unload.
    fn assets_mut(&mut self) -> &mut Assets {
        &mut self.as_step_mut().assets
    }

    /// Shakes a gamepad, from the end of this step.
    fn rumble(&mut self, rumble: Rumble) {
        self.as_step_mut().rumbles.push(rumble);
    }

    /// Queues an event of any type. It is delivered once `update` is over, in this same step or,
    /// if that has passed, at the start of the next.
    fn raise(&mut self, event: impl Clone + Send + Sync + 'static) {
        self.as_step_mut().state.events.push(event);
    }

    /// Stores a game-wide value, such as a score, in place of any other of its type.
    fn set_data(&mut self, value: impl Clone + Send + Sync + 'static) {
        self.as_step_mut().state.data.set(value);
    }

    /// The game-wide value of this type, if one has been set.
    fn try_data<T: 'static>(&self) -> Option<&T> {
        self.as_step().state.data.get()
    }

    /// The game-wide value of this type.
    ///
    /// # Panics
    /// If none has been [set](Self::set_data).
    #[track_caller]
    fn data<T: 'static>(&self) -> &T {
        let Some(value) = self.try_data() else { never_set::<T>() };
        value
    }

    /// The game-wide value of this type, to change.
    ///
    /// # Panics
    /// If none has been [set](Self::set_data).
    #[track_caller]
    fn data_mut<T: 'static>(&mut self) -> &mut T {
        let Some(value) = self.as_step_mut().state.data.get_mut() else { never_set::<T>() };
        value
    }

    /// Adds a value to the run's checksum, if one is being computed. It is for state that no
    /// `checksum` hook reaches, such as game-wide data.
    fn add_to_checksum(&mut self, value: impl serde::Serialize) {
        self.as_step_mut().add_value(&value);
    }

    /// A number as the debugger's slider has set it, or else as it was declared.
    #[inline]
    fn tuned(&self, tunable: Tunable) -> f32 {
        let Step { state, probe, .. } = self.as_step();
        probe.note_tunable(tunable);
        state.tunings.iter().find(|it| it.is_of(tunable)).map_or(tunable.value(), |it| it.value)
    }

    /// Shows a line in the world during this tick, while the debugger is open.
    #[inline]
    fn debug_line(&self, from: Vec2, to: Vec2, color: Color) {
        self.as_step().probe.line([from, to], color);
    }

    /// The same for text. It is formatted only if it is shown, so pass `format_args!`.
    #[inline]
    fn debug_text(&self, text: impl std::fmt::Display, at: Vec2)
    where
        Self: Sized,
    {
        self.as_step().probe.text(&text, at);
    }
}

#[cfg(feature = "decode")]
#[track_caller]
fn load_sound(
    step: &mut Step,
    name: impl SoundName,
    streamed: bool,
) -> Result<Sound, crate::SceneError> {
    if step.has_format_1_rules() {
        return step.load_sound_as_spelt(name, streamed);
    }
    // Found here and not in a closure, so that an error tells the line of the game's call.
    let (sound, path) = (name.to_handle(), name.as_name().map(std::path::Path::new));
    let is_loaded = |file: &str| step.audio.duration(Sound::named(file)).is_some();
    let file = match step.audio.has_asset(&name) {
        true => None,
        false => {
            Some(step.assets.find_sound(path, |file| Sound::named(file) == sound, is_loaded)?)
        }
    };
    Ok(step.audio.load_asset(name, streamed, file)?)
}
