//! Eight bars in A minor, at 128 beats a minute.

use super::synth::{Noise, pitch, pluck, sine, slide, square, triangle};
use std::time::Duration;

pub const LENGTH: Duration = Duration::from_secs(15);
const SIXTEENTH: f32 = 15.0 / 128.0;

/// A chord for each bar, in semitones from A.
const CHORDS: [[i8; 3]; 8] =
    [[0, 3, 7], [0, 3, 7], [-4, 0, 3], [-2, 2, 5], [0, 3, 7], [3, 7, 10], [-7, -4, 0], [-5, -1, 2]];
/// For each sixteenth of a bar, the octave of the bass and the note of the chord that the lead has.
const BASS: &[u8; 16] = b"0.00.010.00.0101";
const LEAD: &[u8; 16] = b"0.2.1..20.2.1.2.";

pub fn sample(t: f32, noise: &mut Noise) -> f32 {
    let count = (t / SIXTEENTH) as usize;
    let (chord, step) = (CHORDS[count / 16 % CHORDS.len()], count % 16);
    let since = |steps: usize| t - (count - count % steps) as f32 * SIXTEENTH;
    let (in_step, in_beat) = (since(1).max(0.0), since(4).max(0.0));
    let note = |line: &[u8; 16]| line[step].checked_sub(b'0');

    let kick = sine(slide(in_beat, 150.0, 46.0, 30.0)) * pluck(in_beat, 0.22);
    let snare = if step % 8 >= 4 { pluck(in_beat, 0.16) } else { 0.0 };
    let hat = pluck(in_step, 0.04) * if step % 4 == 2 { 0.7 } else { 0.25 };
    let bass = note(BASS).map_or(0.0, |octave| {
        square(pitch(chord[0] - 36 + 12 * octave as i8) * in_step) * pluck(in_step, SIXTEENTH)
    });
    let lead = note(LEAD).map_or(0.0, |index| {
        triangle(pitch(chord[usize::from(index)]) * in_step) * pluck(in_step, SIXTEENTH)
    });
    0.13 * kick + 0.05 * noise.next(0.8) * (snare + hat) + 0.09 * bass + 0.06 * lead
}
