//! The default theme's sounds. Recordings depend on their names and their length.

use bluetick_audio::{Playback, Sound};
use bluetick_scene::{Services, math};
use std::f32::consts::TAU;
use std::time::Duration;

pub(crate) const MOVE: Sound = Sound::named("bluetick: move");
pub(crate) const CONFIRM: Sound = Sound::named("bluetick: confirm");
pub(crate) const CANCEL: Sound = Sound::named("bluetick: cancel");
const LENGTH: Duration = Duration::from_millis(160);

pub(crate) fn play(game: &mut impl Services, playback: Option<Playback>) {
    let Some(playback) = playback else { return };
    let notes = match playback.sound() {
        MOVE => Some([587.0, 0.0]),
        CONFIRM => Some([587.0, 880.0]),
        CANCEL => Some([494.0, 370.0]),
        _ => None,
    };
    if let Some([first, second]) =
        notes.filter(|_| game.audio().duration(playback.sound()).is_none())
    {
        let note = |hertz: f32, age: f32| {
            math::sin(TAU * hertz * age) * (age * 500.0).clamp(0.0, 1.0) * math::exp(-55.0 * age)
        };
        _ = game.audio_mut().load_fn(playback.sound(), LENGTH, |t| {
            0.18 * (note(first, t) + note(second, t - 0.05))
        });
    }
    game.play(playback);
}
