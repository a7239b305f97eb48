//! A very small synthesiser: one sine wave that bends another, and some noise.

use bluetick::prelude::*;

const RATE: u32 = 24_000;
/// In seconds. A note that started or stopped at once would click.
const ATTACK: f32 = 0.003;
const RELEASE: f32 = 0.03;

#[derive(Clone, Copy)]
pub struct Instrument {
    pub volume: f32,
    /// The seconds in which a note falls to half its level.
    pub half_life: f32,
    /// How hard the second wave bends the first, and how many times as fast it runs.
    pub brightness: f32,
    pub overtone: f32,
    /// Octaves a second that the pitch slides by.
    pub slide: f32,
    /// The share of the sound that is hiss.
    pub noise: f32,
    pub pan: f32,
}

pub const SINE: Instrument = Instrument {
    volume: 0.2,
    half_life: 0.1,
    brightness: 0.0,
    overtone: 1.0,
    slide: 0.0,
    noise: 0.0,
    pan: 0.0,
};

/// Stereo samples to play notes onto. What runs off the end comes round to the start, so a tune
/// loops with no seam.
pub struct Tape(Vec<[f32; 2]>);

impl Tape {
    pub fn new(seconds: f32) -> Self {
        Self(vec![[0.0; 2]; frames(seconds)])
    }

    /// Adds a note, whose `pitch` is in semitones with middle C at 60. Times are in seconds.
    pub fn note(&mut self, instrument: Instrument, pitch: f32, start: f32, length: f32) {
        let Instrument { volume, half_life, brightness, overtone, slide, noise, pan } = instrument;
        let dt = 1.0 / RATE as f32;
        let (decay, glide) = (math::pow(0.5, dt / half_life), math::pow(2.0, slide * dt));
        let mut speed = 440.0 * math::pow(2.0, (pitch - 69.0) / 12.0) * dt;
        let (mut phase, mut level, mut time, mut rng) = (0.0, 1.0, 0.0, Rng::new(1));

        let (before, after) = self.0.split_at_mut(frames(start));
        for [left, right] in after.iter_mut().chain(before).take(frames(length)) {
            let mut wave = sine(phase + brightness * level * sine(phase * overtone) + 1.0);
            if noise > 0.0 {
                wave += noise * (rng.range(-1.0..1.0) - wave);
            }
            let edges = (time / ATTACK).min((length - time) / RELEASE).clamp(0.0, 1.0);
            let sample = wave * level * edges * volume;
            *left += sample * (1.0 - pan);
            *right += sample * (1.0 + pan);
            (phase, speed, level, time) = (phase + speed, speed * glide, level * decay, time + dt);
        }
    }

    /// Repeats what is there so far, `delay` seconds later, quieter and on the other side.
    pub fn echo(&mut self, delay: f32, volume: f32) {
        let mut late = self.0.clone();
        late.rotate_right(frames(delay));
        for (frame, [left, right]) in self.0.iter_mut().zip(late) {
            *frame = [frame[0] + right * volume, frame[1] + left * volume];
        }
    }

    pub fn load(&self, ctx: &mut Context, name: &str) -> Result {
        ctx.audio_mut().load_samples(name, RATE, 2, self.0.as_flattened())?;
        Ok(())
    }
}

fn frames(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

/// Two parabolas, which sound like a sine and cost much less. `turns` is not negative.
fn sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * (turns - turns as u32 as f32);
    4.0 * x * (1.0 - x.abs())
}
