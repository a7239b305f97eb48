//! A two-pole Butterworth filter in state-variable form, which stays stable while it is swept.

use crate::bus::Effects;
use crate::sound::{Frame, flush};
use std::f32::consts::{PI, SQRT_2};

/// The cutoff moves once in this many frames.
const STRIDE: usize = 16;
/// Roughly the seconds that a change takes.
const GLIDE: f32 = 0.01;

pub(super) struct LowPass {
    rate: f32,
    hertz: f32,
    /// The filtered sound's share of the output.
    share: f32,
    /// The two integrators of each side.
    state: [[f32; 2]; 2],
}

impl LowPass {
    pub fn new(rate: u32) -> Self {
        Self { rate: rate as f32, hertz: Effects::OPEN, share: 0.0, state: [[0.0; 2]; 2] }
    }

    pub fn apply(&mut self, frames: &mut [Frame], cutoff: Option<f32>) {
        let slope = if cutoff.is_some() { 1.0 } else { -1.0 } / (GLIDE * self.rate);
        for frames in frames.chunks_mut(STRIDE) {
            if self.share == 0.0 {
                let Some(hertz) = cutoff else { return };
                (self.hertz, self.state) = (hertz, frames[0].map(|sample| [0.0, sample]));
            }
            let pull = (frames.len() as f32 / (GLIDE * self.rate)).min(1.0);
            self.hertz *= libm::powf(cutoff.unwrap_or(self.hertz) / self.hertz, pull);
            let g = libm::tanf(PI * (self.hertz / self.rate).min(0.49));
            let scale = 1.0 / (1.0 + g * (g + SQRT_2));
            for frame in frames {
                self.share = (self.share + slope).clamp(0.0, 1.0);
                for (sample, [first, second]) in frame.iter_mut().zip(&mut self.state) {
                    let band = scale * (*first + g * (*sample - *second));
                    let low = *second + g * band;
                    (*first, *second) = (2.0 * band - *first, 2.0 * low - *second);
                    *sample += (low - *sample) * self.share;
                }
            }
            self.state = self.state.map(|side| side.map(flush));
        }
    }
}
