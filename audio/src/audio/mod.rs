mod control;
mod effects;
mod load;
mod overlay;

use crate::bank::SoundBank;
use crate::format1::Rules;
use crate::link::{Connection, OutputState};
use crate::state::AudioState;
use crate::{Playback, SavedAudio, Sound, Voice};
use overlay::Overlay;
use std::{collections::BTreeSet, fmt, panic::Location, time::Duration};

/// The game's side of sound: what is loaded, and what is playing.
///
/// Every answer is worked out from the calls and steps so far, and never from a mixer or device,
/// so it is the same on every machine. What is asked during a step is heard, all together, after
/// that step's [`update`](Self::update).
///
/// ```
/// use bluetick_audio::Audio;
/// use std::time::Duration;
///
/// let mut audio = Audio::new();
/// let buzz = audio.load_fn("buzz", Duration::from_secs(1), |t| (t * 110.0).fract() - 0.5)?;
///
/// let voice = audio.play(buzz);
/// let mut steps = 0;
/// while audio.is_playing(voice) {
///     audio.update(Duration::from_secs(1) / 60);
///     steps += 1;
/// }
/// assert_eq!(steps, 60);
/// # Ok::<(), bluetick_audio::AudioError>(())
/// ```
#[derive(Default)]
pub struct Audio {
    bank: SoundBank,
    state: AudioState,
    output: OutputState,
    overlay: Option<Box<Overlay>>,
    reported_missing: BTreeSet<Sound>,
    pub(crate) connection: Connection,
    pub(crate) rules: Rules,
}

impl Audio {
    /// How many voices can play at once. [`play`](Self::play) says what happens to the next.
    pub const MAX_VOICES: usize = 256;

    /// The longest sound that is loaded whole, at 8 bytes a frame. Stream longer ones.
    pub const MAX_LOADED: Duration = Duration::from_secs(120);

    /// No sounds, and no mixer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a sound.
    ///
    /// If [`MAX_VOICES`](Self::MAX_VOICES) are playing, it takes the place of the one that is
    /// nearest its end (the oldest, in a tie). Loops have no end unless they are fading out, so
    /// if every voice loops, the new sound is not played. A sound that is not loaded is not
    /// played either, and is warned of once.
    #[track_caller]
    pub fn play(&mut self, playback: impl Into<Playback>) -> Voice {
        let mut playback = playback.into();
        playback.sound = self.bank.resolve(playback.sound);
        let clip = self.bank.clip(playback.sound);
        if clip.is_none() && self.reported_missing.insert(playback.sound) {
            let (caller, names) = (Location::caller(), Vec::from_iter(self.bank.names()));
            log::warn!("the sound played at {caller} is not loaded; loaded by name: {names:?}");
        }
        self.state.play(playback, clip)
    }

    /// What [`play`](Self::play) was given in the last step that ended, in order.
    pub fn played(&self) -> &[Playback] {
        &self.state.played_last_step
    }

    /// Ends a step of this length: sends its changes to the mixer, if there is one, and moves
    /// every voice on. It never waits.
    pub fn update(&mut self, step: Duration) {
        if self.output.held {
            return self.skip(step);
        }
        self.send(step);
        self.state.end_step(step.as_secs_f64());
    }

    /// Ends a step like [`update`](Self::update), but sends nothing.
    ///
    /// This is for the steps that are run again after a rollback. The next `update` sends only
    /// what came out differently, so nothing is heard twice.
    pub fn skip(&mut self, step: Duration) {
        self.output.jumped = true;
        self.state.end_step(step.as_secs_f64());
    }

    /// A copy of the voices and volumes, for [`restore`](Self::restore).
    pub fn save(&self) -> SavedAudio {
        SavedAudio(self.state.clone())
    }

    /// Like [`save`](Self::save), but reuses the memory of `saved`.
    pub fn save_into(&self, saved: &mut SavedAudio) {
        saved.0.clone_from(&self.state);
    }

    /// Goes back to a saved state, after which the same plays give the same voices. The mixer
    /// follows at the next [`update`](Self::update). Loaded sounds are not affected: an exact
    /// rerun also needs [`set_loaded`](Self::set_loaded).
    pub fn restore(&mut self, saved: &SavedAudio) {
        self.output.jumped = true;
        self.state.clone_from(&saved.0);
    }

    /// What is loaded now. Keep a clone beside a [`save`](Self::save).
    pub fn loaded(&self) -> &SoundBank {
        &self.bank
    }

    /// Puts back what was [`loaded`](Self::loaded) earlier, in place of what is now.
    pub fn set_loaded(&mut self, loaded: &SoundBank) {
        self.bank.clone_from(loaded);
    }

    /// Plays nothing while `silenced`, in a way that a step cannot see. Afterwards each voice goes
    /// on from where the steps have taken it. Call it between steps; it needs no `update`.
    pub fn set_silenced(&mut self, silenced: bool) {
        if self.output.silenced != silenced {
            self.output.silenced = silenced;
            self.send(Duration::ZERO);
        }
    }

    /// Holds every sound where it is, in a way that a step cannot see, for while the game's clock
    /// is paused. Call it between steps; it needs no `update`.
    pub fn set_held(&mut self, held: bool) {
        if self.output.held != held {
            self.output.held = held;
            self.send(Duration::ZERO);
        }
    }

    fn send(&mut self, step: Duration) {
        let Some(link) = self.connection.link() else { return };
        let (state, banks): (_, &[_]) = match &mut self.overlay {
            Some(overlay) => {
                overlay.mixed.merge(&self.state, &overlay.state);
                (&overlay.mixed, &[&self.bank, &overlay.bank])
            }
            None => (&self.state, &[&self.bank]),
        };
        link.send(state, banks, &mut self.output, step.as_secs_f64());
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Audio").field("state", &self.state).finish_non_exhaustive()
    }
}
