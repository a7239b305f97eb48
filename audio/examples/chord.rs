//! Plays a chord one note at a time, with no device, and prints how loud each tenth of a second is.

use bluetick_audio::{Audio, AudioError, Mixer};
use std::f32::consts::TAU;
use std::time::Duration;

const STEP: Duration = Duration::from_millis(100);

fn main() -> Result<(), AudioError> {
    let mut audio = Audio::new();
    let mut mixer = Mixer::new(&mut audio, 48_000, 2)?;
    let note = audio.load_fn("note", STEP * 10, |t| libm::sinf(TAU * 440.0 * t) * (1.0 - t))?;

    let mut pitches = [1.0, 1.25, 1.5].into_iter();
    let mut samples = vec![0.0; 2 * 4800];
    for step in 0..12 {
        if step % 2 == 0
            && let Some(pitch) = pitches.next()
        {
            audio.play(note.volume(0.3).pitch(pitch));
        }
        audio.update(STEP);

        mixer.fill(&mut samples);
        let peak = samples.iter().copied().fold(0.0, f32::max);
        println!("{} playing |{}", audio.voice_count(), "#".repeat((peak * 60.0) as usize));
    }
    Ok(())
}
