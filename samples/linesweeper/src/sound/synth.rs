//! A very small synthesiser: one sine wave that bends another, and some noise.

use bluetick::prelude::*;

const RATE: u32 = 24_000;
/// In seconds. A note that started or stopped at once would click.
const ATTACK: f32 = 0.003;
const RELEASE: f32 = 0.03;

#[derive(Clone, Copy, PartialEq)]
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

impl Instrument {
    fn play(self, pitch: f32, length: f32) -> Vec<f32> {
        let Self { volume, half_life, brightness, overtone, slide, noise, .. } = self;
        let dt = 1.0 / RATE as f32;
        let (decay, glide) = (math::pow(0.5, dt / half_life), math::pow(2.0, slide * dt));
        let mut speed = 440.0 * math::pow(2.0, (pitch - 69.0) / 12.0) * dt;
        let (mut phase, mut level, mut time, mut rng) = (0.0, 1.0, 0.0, Rng::new(1));

        let mut samples = vec![0.0; frames(length)];
        for sample in &mut samples {
            let mut wave = sine(phase + brightness * level * sine(phase * overtone));
            if noise > 0.0 {
                wave += noise * (rng.range(-1.0..1.0) - wave);
            }
            let edges = (time / ATTACK).min((length - time) / RELEASE).clamp(0.0, 1.0);
            *sample = wave * level * edges * volume;
            (phase, speed, level, time) = (phase + speed, speed * glide, level * decay, time + dt);
        }
        samples
    }
}

/// Stereo samples to play notes onto.
pub struct Tape {
    frames: Vec<[f32; 2]>,
    /// The samples of each instrument, pitch and length so far. A tune repeats most of its notes.
    notes: Vec<((Instrument, f32, f32), Vec<f32>)>,
}

impl Tape {
    pub fn new(seconds: f32) -> Self {
        Self { frames: vec![[0.0; 2]; frames(seconds)], notes: Vec::new() }
    }

    /// Adds a note, whose `pitch` is in semitones with middle C at 60. Times are in seconds.
    pub fn note(&mut self, instrument: Instrument, pitch: f32, start: f32, length: f32) {
        let note = (instrument, pitch, length);
        let index = self.notes.iter().position(|(known, _)| *known == note).unwrap_or_else(|| {
            self.notes.push((note, instrument.play(pitch, length)));
            self.notes.len() - 1
        });
        let (frames, samples) = (&mut self.frames[frames(start)..], &self.notes[index].1);
        for ([left, right], sample) in frames.iter_mut().zip(samples) {
            *left += sample * (1.0 - instrument.pan);
            *right += sample * (1.0 + instrument.pan);
        }
    }

    /// Repeats what is there so far, `delay` seconds later, quieter and on the other side. What
    /// runs off the end comes round to the start, so a tune loops with no seam.
    pub fn echo(&mut self, delay: f32, volume: f32) {
        let mut late = self.frames.clone();
        late.rotate_right(frames(delay));
        for (frame, [left, right]) in self.frames.iter_mut().zip(late) {
            *frame = [frame[0] + right * volume, frame[1] + left * volume];
        }
    }

    pub fn load(&self, ctx: &mut Context, sound: Sound) -> Result {
        ctx.audio_mut().load_samples(sound, RATE, 2, self.frames.as_flattened())?;
        Ok(())
    }
}

fn frames(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

/// Two parabolas, which sound like a sine and cost much less.
fn sine(turns: f32) -> f32 {
    // An `f32` this large has no fraction, so adding it rounds, and faster than `round` does.
    const WHOLE: f32 = 12_582_912.0;
    let x = turns - (turns + WHOLE - WHOLE);
    8.0 * x * (1.0 - 2.0 * x.abs())
}
