//! The clips and voices of `mix`, and its check value.

use super::measure::Sim;
use super::rng::Rng;

pub const WARM_UP: usize = 50;
pub const BLOCK: usize = 512;
pub const CLIPS: usize = 32;
pub const CLIP_RATE: u32 = 44_100;
pub const CLIP_FRAMES: usize = 44_100;
pub const OUT_RATE: u32 = 48_000;

pub type Frame = [f32; 2];

pub struct Voice {
    pub clip: usize,
    pub start: usize,
    pub volume: f32,
    pub pan: f32,
}

impl Voice {
    pub fn gains(&self) -> Frame {
        [(1.0 - self.pan).sqrt() * self.volume, (1.0 + self.pan).sqrt() * self.volume]
    }
}

pub fn scene(n: usize) -> (Vec<Vec<Frame>>, Vec<Voice>) {
    let mut rng = Rng::new(3);
    let clips = (0..CLIPS).map(|_| {
        let hertz = [rng.int(100, 500), rng.int(100, 500)];
        let turns = |hz: i32, i: usize| f64::from(hz) * i as f64 / f64::from(CLIP_RATE);
        let frame = |i| hertz.map(|hz| (std::f64::consts::TAU * turns(hz, i)).sin() as f32);
        (0..CLIP_FRAMES).map(frame).collect()
    });
    let clips = clips.collect();
    let voices = (0..n).map(|i| Voice {
        clip: i % CLIPS,
        start: rng.int(0, CLIP_FRAMES as i32 - 1) as usize,
        volume: rng.fixed(64, 320) / 64.0,
        pan: rng.fixed(-256, 256),
    });
    (clips, voices.collect())
}

/// Calls `render` for one interleaved block a tick, and keeps the output for the check.
struct Output<F> {
    render: F,
    block: [f32; 2 * BLOCK],
    samples: Vec<f32>,
}

pub fn output(render: impl FnMut(&mut [f32; 2 * BLOCK]) + 'static) -> Box<dyn Sim> {
    // Written once, so that no page is first touched inside a measured tick.
    let mut samples = vec![1.0; 1024 * 2 * BLOCK];
    std::hint::black_box(&mut samples).clear();
    Box::new(Output { render, block: [0.0; 2 * BLOCK], samples })
}

impl<F: FnMut(&mut [f32; 2 * BLOCK])> Sim for Output<F> {
    fn tick(&mut self) {
        (self.render)(&mut self.block);
        self.samples.extend_from_slice(&self.block);
    }

    fn check(&mut self) -> u64 {
        let frames = &self.samples.as_chunks::<2>().0[WARM_UP * BLOCK..];
        let level = |side: usize| {
            let energy: f64 = frames.iter().map(|f| f64::from(f[side]).powi(2)).sum();
            ((energy / frames.len() as f64).sqrt() * 1000.0).round() as u64
        };
        level(0) * 1000 + level(1)
    }
}

/// Of the low-pass filter in `mix-effects`.
pub const CUTOFF: f32 = 2000.0;

/// No two reverbs give the same samples, so the check is only the left level's power of two.
pub struct WithEffects(pub Box<dyn Sim>);

impl Sim for WithEffects {
    fn tick(&mut self) {
        self.0.tick();
    }

    fn check(&mut self) -> u64 {
        (self.0.check() as f64 / 1000.0).log2().round() as u64
    }
}
