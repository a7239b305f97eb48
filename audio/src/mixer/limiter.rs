use super::BLOCK;
use crate::sound::Frame;

/// Turns the sum down while it is over full scale, so that the waves keep their shape.
///
/// It adds no delay: it looks ahead only as far as the block that it is given.
pub(super) struct Limiter {
    gain: f32,
    /// Frames until the gain may rise again.
    hold_left: u32,
    /// Longer than the period of any bass note, so the gain does not ripple along with one.
    hold: u32,
    rise_per_frame: f32,
    fall_per_frame: f32,
}

impl Limiter {
    pub fn new(rate: u32) -> Self {
        Self {
            gain: 1.0,
            hold_left: 0,
            hold: rate / 20,
            rise_per_frame: 1.0 / (0.4 * rate as f32),
            fall_per_frame: 1.0 / (0.002 * rate as f32),
        }
    }

    pub fn apply(&mut self, block: &mut [Frame]) {
        let over = block.as_flattened().iter().fold(false, |over, x| over | (x.abs() > 1.0));
        if !over && self.gain == 1.0 {
            return;
        }

        // Backwards, so that the gain is already on its way down when a peak comes.
        let mut ceilings = [1.0; BLOCK];
        let mut ceiling = 1.0_f32;
        for (slot, [left, right]) in ceilings.iter_mut().zip(block.iter()).rev() {
            ceiling =
                (ceiling + self.fall_per_frame).min(1.0 / left.abs().max(right.abs()).max(1.0));
            *slot = ceiling;
        }

        for (frame, ceiling) in block.iter_mut().zip(ceilings) {
            // A steady tone's peaks differ a little, as the samples fall differently on each.
            if ceiling < 1.0 && ceiling < self.gain * 1.01 {
                self.hold_left = self.hold;
            }
            match self.hold_left.checked_sub(1) {
                Some(left) => self.hold_left = left,
                None => self.gain += self.rise_per_frame,
            }
            self.gain = self.gain.min(ceiling);
            // The clamp only takes off rounding error.
            *frame = frame.map(|sample| (sample * self.gain).clamp(-1.0, 1.0));
        }
    }
}
