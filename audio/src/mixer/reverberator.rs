//! A feedback delay network: eight delay lines that are mixed into each other.

use crate::Reverb;
use crate::sound::{Frame, flush};
use std::array;

const LINES: usize = 8;
/// In seconds. No two have a simple ratio, so their echoes never pile up.
const DELAYS: [f32; LINES] = [0.0233, 0.0297, 0.0371, 0.0411, 0.0479, 0.0533, 0.0617, 0.0709];
/// The seconds that a change of level takes.
const GLIDE: f32 = 0.02;

pub(super) struct Reverberator {
    rate: f32,
    lines: [Vec<f32>; LINES],
    places: [usize; LINES],
    /// Each line's output after its damping.
    damped: [f32; LINES],
    /// The last that it was given, which rings on without one.
    room: Reverb,
    /// The gains into the lines and out of them.
    send: f32,
    level: f32,
    /// Frames for which it has been idle.
    quiet: usize,
}

impl Reverberator {
    pub fn new(rate: u32) -> Self {
        let rate = rate as f32;
        let lines = DELAYS.map(|seconds| vec![0.0; (seconds * rate) as usize | 1]);
        let (places, damped, quiet) = ([0; LINES], [0.0; LINES], usize::MAX);
        Self { rate, lines, places, damped, room: Reverb::ROOM, send: 0.0, level: 0.0, quiet }
    }

    /// Adds the reverberation of `input` to `sum`.
    pub fn add(
        &mut self,
        input: &[Frame],
        room: Option<Reverb>,
        is_silent: bool,
        sum: &mut [Frame],
    ) {
        if room.is_none() && self.quiet > self.lines[LINES - 1].len() {
            return;
        }
        self.room = room.unwrap_or(self.room);
        let Reverb { seconds, level, damping } = self.room;
        let norm = 1.0 / (LINES as f32).sqrt();
        let gains = DELAYS.map(|delay| norm * libm::powf(0.001, delay / seconds));
        let kept = libm::powf(0.8 * damping, 48_000.0 / self.rate);
        let (send, level) = (f32::from(room.is_some()), if is_silent { 0.0 } else { level });
        let (slope, mut peak) = (1.0 / (GLIDE * self.rate), 0.0_f32);

        for (frame, out) in input.iter().zip(sum) {
            self.send += (send - self.send).clamp(-slope, slope);
            self.level += (level - self.level).clamp(-slope, slope);
            let heard: [f32; LINES] = array::from_fn(|line| self.lines[line][self.places[line]]);
            self.damped = array::from_fn(|line| {
                flush(heard[line] + (self.damped[line] - heard[line]) * kept)
            });
            let fed = hadamard(array::from_fn(|line| self.damped[line] * gains[line]));
            for (line, (samples, place)) in self.lines.iter_mut().zip(&mut self.places).enumerate()
            {
                samples[*place] = fed[line] + frame[line % 2] * self.send;
                *place = if *place + 1 == samples.len() { 0 } else { *place + 1 };
            }
            let [a, b, c, d, e, f, g, h] = self.damped;
            let wet = [a - d + e - h, b - c + f - g];
            peak = peak.max(wet[0].abs()).max(wet[1].abs());
            *out = [0, 1].map(|side| out[side] + wet[side] * self.level * norm);
        }
        let is_idle = self.send == 0.0 && peak < 1e-6;
        self.quiet = if is_idle { self.quiet.saturating_add(input.len()) } else { 0 };
    }
}

#[inline]
fn hadamard(mut values: [f32; LINES]) -> [f32; LINES] {
    for bit in [1, 2, 4] {
        let sign = |line: usize| if line & bit == 0 { 1.0 } else { -1.0 };
        values = array::from_fn(|line| values[line ^ bit] + sign(line) * values[line]);
    }
    values
}
