mod control;
mod load;

use crate::bank::{Clip, SoundBank};
use crate::link::{Connection, OutputState};
use crate::state::AudioState;
use crate::{Playback, SavedAudio, Voice};
use std::{fmt, time::Duration};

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
    pub(crate) connection: Connection,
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
        let playback = playback.into();
        let length = self.bank.clip(playback.sound).map(Clip::seconds);
        if length.is_none() {
            self.bank.report_missing(playback.sound);
        }
        self.state.play(playback, length)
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
    /// follows at the next [`update`](Self::update). Loaded sounds are not affected.
    pub fn restore(&mut self, saved: &SavedAudio) {
        self.output.jumped = true;
        self.state.clone_from(&saved.0);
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
        if let Some(link) = self.connection.link() {
            link.send(&self.state, &self.bank, &mut self.output, step.as_secs_f64());
        }
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Audio").field("state", &self.state).finish_non_exhaustive()
    }
}
