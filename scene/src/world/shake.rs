//! A camera's shake, which only frames see.

use crate::math;
use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shake {
    /// In logical pixels, as it began.
    strength: f32,
    seconds: f32,
    elapsed: f32,
    /// Goes on from one shake to the next, so that one begun in every tick still moves.
    phase: f32,
    /// Where the last two ticks left it.
    offsets: [Vec2; 2],
}

impl Shake {
    /// A weaker shake than the one under way changes nothing.
    pub fn start(&mut self, strength: f32, seconds: f32) {
        if strength.is_finite() && strength >= self.reach() && seconds > 0.0 {
            (self.strength, self.seconds, self.elapsed) = (strength, seconds, 0.0);
        }
    }

    fn reach(&self) -> f32 {
        let left =
            if self.elapsed < self.seconds { 1.0 - self.elapsed / self.seconds } else { 0.0 };
        self.strength * left * left
    }

    #[inline]
    pub fn tick(&mut self, dt: f32) {
        self.offsets = [self.offsets[1], Vec2::ZERO];
        if self.elapsed < self.seconds {
            self.phase = (self.phase + dt) % 64.0;
            // Waves that share no beat, of 9 to 19 a second.
            let wave = |slow: f32, fast: f32| {
                0.65 * math::sin(self.phase * slow) + 0.35 * math::sin(self.phase * fast)
            };
            self.offsets[1] = Vec2::new(wave(71.0, 107.0), wave(59.0, 119.0)) * self.reach();
            self.elapsed += dt;
        }
    }

    pub fn offset(&self, alpha: f32) -> Vec2 {
        self.offsets[0].lerp(self.offsets[1], alpha)
    }
}
