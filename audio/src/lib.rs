//! Sound for games that advance in fixed steps.
//!
//! [`Audio`] is the game's side: it holds the sounds, plays them, and works out from the steps
//! what is still playing, so a game behaves the same with any sound device or none. A [`Mixer`]
//! turns that into samples, and an `Output` runs a mixer on the sound device.
//!
//! ```
//! use bluetick_audio::{Audio, Mixer};
//! use std::time::Duration;
//!
//! let mut audio = Audio::new();
//! let mut mixer = Mixer::new(&mut audio, 48_000, 2)?;
//! let buzz = audio.load_fn("buzz", Duration::from_millis(200), |t| (t * 110.0).fract() - 0.5)?;
//!
//! audio.play(buzz.volume(0.5));
//! audio.update(Duration::from_secs(1) / 60);
//!
//! let mut samples = [0.0; 1600];
//! mixer.fill(&mut samples);
//! assert_eq!(samples[0], -0.25);
//! # Ok::<(), bluetick_audio::AudioError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `decode` (default) | loading and streaming WAV, Ogg Vorbis, FLAC and MP3 |
//! | `device` (default) | `Output` |

mod audio;
mod bank;
mod bus;
#[cfg(feature = "decode")]
mod decode;
mod error;
mod format1;
mod link;
mod looping;
mod mixer;
mod name;
#[cfg(feature = "device")]
mod output;
mod playback;
mod reverb;
mod sound;
mod state;
mod voice;

pub use audio::Audio;
pub use bank::SoundBank;
pub use bus::Bus;
pub use error::AudioError;
pub use mixer::Mixer;
pub use name::SoundName;
#[cfg(feature = "device")]
pub use output::Output;
pub use playback::Playback;
pub use reverb::Reverb;
pub use sound::Sound;
pub use state::SavedAudio;
pub use voice::Voice;
