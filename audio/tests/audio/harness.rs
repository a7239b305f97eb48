//! What the tests share.

use bluetick_audio::{Audio, Mixer, Sound};
use bluetick_rigs::Signal;
use std::f64::consts::TAU;
use std::time::Duration;

pub const RATE: u32 = 48_000;
pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);
pub const STEP_FRAMES: usize = 800;

/// One second of 0.5.
pub const LEVEL: Sound = Sound::named("level");
/// Ten seconds that rise from 0 to 1, so that a sample tells where in the sound it is.
pub const RISE: Sound = Sound::named("rise");

pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// A sine at half height.
pub fn tone(hertz: f64, rate: u32, frames: usize) -> Vec<f32> {
    let at = |n| 0.5 * libm::sin(TAU * hertz * n as f64 / f64::from(rate)) as f32;
    (0..frames).map(at).collect()
}

pub fn signal(samples: &[f32]) -> Signal {
    samples.iter().copied().collect()
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted} ± {within}");
}

#[track_caller]
pub fn assert_all_near(found: &[f32], wanted: &[f32], within: f32) {
    assert_eq!(found.len(), wanted.len());
    for (n, (found, wanted)) in found.iter().zip(wanted).enumerate() {
        assert!((found - wanted).abs() <= within, "sample {n} is {found}, not {wanted}");
    }
}

/// An `Audio` with [`LEVEL`] and [`RISE`] loaded.
pub fn audio() -> Audio {
    let mut audio = Audio::new();
    audio.load_fn("level", seconds(1.0), |_| 0.5).unwrap();
    audio.load_fn("rise", seconds(10.0), |t| t / 10.0).unwrap();
    audio
}

pub fn run(audio: &mut Audio, steps: usize) {
    (0..steps).for_each(|_| audio.update(STEP));
}

/// A game and a stereo mixer that keep pace with each other.
pub struct Harness {
    pub audio: Audio,
    pub mixer: Mixer,
}

impl Harness {
    pub fn new() -> Self {
        Self::at(RATE)
    }

    pub fn at(rate: u32) -> Self {
        let mut audio = audio();
        Self { mixer: Mixer::new(&mut audio, rate, 2).unwrap(), audio }
    }

    /// The next frames, with no step.
    pub fn frames(&mut self, count: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[f32::NAN; 2]; count];
        self.mixer.fill_offline(frames.as_flattened_mut());
        frames
    }

    /// The left side of the next frames, with no step.
    pub fn left(&mut self, count: usize) -> Vec<f32> {
        self.frames(count).iter().map(|frame| frame[0]).collect()
    }

    /// Runs some steps, and returns the left side of what they sound like.
    pub fn steps(&mut self, count: usize) -> Vec<f32> {
        let step = |_| {
            self.audio.update(STEP);
            self.left(self.mixer.rate() as usize / 60)
        };
        (0..count).flat_map(step).collect()
    }

    /// Runs a step, which outlasts any ramp, and returns its last frame.
    pub fn settled(&mut self) -> [f32; 2] {
        self.audio.update(STEP);
        self.frames(STEP_FRAMES)[STEP_FRAMES - 1]
    }
}

/// Prints this crate's warnings to standard output. For a test's child process.
pub fn print_warnings() {
    struct Printer;

    impl log::Log for Printer {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }

        fn log(&self, record: &log::Record) {
            if record.target().starts_with("bluetick") {
                println!("warning: {}", record.args());
            }
        }

        fn flush(&self) {}
    }

    log::set_logger(&Printer).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
}
