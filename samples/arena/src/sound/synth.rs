//! The parts that sounds are made of. Times are in seconds, and a wave's phase is in turns.

use bluetick::prelude::*;
use std::f32::consts::TAU;

pub fn sine(phase: f32) -> f32 {
    math::sin(TAU * phase.fract())
}

pub fn triangle(phase: f32) -> f32 {
    4.0 * ((phase + 0.75).fract() - 0.5).abs() - 1.0
}

/// With sloping sides, which are kinder to the ear than upright ones.
pub fn square(phase: f32) -> f32 {
    (3.0 * triangle(phase)).clamp(-1.0, 1.0)
}

/// The phase of a pitch that slides from one frequency towards another. `haste` is per second.
pub fn slide(t: f32, from: f32, to: f32, haste: f32) -> f32 {
    to * t + (from - to) * (1.0 - math::exp(-haste * t)) / haste
}

/// Dies away from 1 to nothing in `length`.
pub fn fall(t: f32, length: f32) -> f32 {
    let left = (1.0 - t / length).max(0.0);
    left * left
}

/// Rises quickly and dies away within `length`.
pub fn pluck(t: f32, length: f32) -> f32 {
    (t / 0.004).min(1.0) * fall(t, length)
}

/// The frequency of a note, in semitones from the A at 440 Hz.
pub fn pitch(note: i8) -> f32 {
    440.0 * math::pow(2.0, f32::from(note) / 12.0)
}

/// Plays notes one `gap` after another, and holds the last.
pub fn arpeggio(t: f32, gap: f32, notes: &[i8]) -> f32 {
    let index = ((t / gap) as usize).min(notes.len() - 1);
    let (t, length) =
        (t - gap * index as f32, if index + 1 < notes.len() { gap * 1.1 } else { 9.0 });
    triangle(pitch(notes[index]) * t) * pluck(t, length)
}

/// Hiss, through a filter.
#[derive(Default)]
pub struct Noise {
    rng: Rng,
    level: f32,
}

impl Noise {
    /// The next sample: a rumble at a `brightness` near 0, and white at 1.
    pub fn next(&mut self, brightness: f32) -> f32 {
        self.level += (self.rng.range(-1.0..1.0) - self.level) * brightness;
        self.level
    }
}
