use super::resample::{self, ONE, TAPS};
use super::{Source, WINDOW};
use crate::sound::{Frame, flush};
use crate::voice::Fade;

const SILENT: Frame = [0.0; 2];

/// How a voice should sound, with its bus, its pan and the master volume worked into `gains`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Controls {
    pub fade: Fade,
    pub gains: Frame,
    /// Of its bus, if that has had effects.
    pub strip: Option<usize>,
    pub pitch: f32,
    pub paused: bool,
}

/// The mixer's side of a voice.
///
/// Its gain only ever moves along straight ramps of one length, and a fade is a chain of them.
pub(super) struct Channel {
    source: Source,
    controls: Controls,
    /// Frames of the sound for each frame of output, at a pitch of 1.
    ratio: f64,
    seconds_per_frame: f64,
    /// How far past the source's current frame the next output lies, in units of 1 / `ONE`.
    fraction: u64,
    age: f64,
    /// The gain at the end of the ramp. The gain now is `ramp_left` times `slope` short of it.
    goal: Frame,
    slope: Frame,
    ramp_left: usize,
    ramp_length: usize,
    /// A sound that starts at its beginning keeps its attack; any other start is ramped.
    keeps_attack: bool,
    started: bool,
    starved: bool,
    stopping: bool,
}

impl Channel {
    pub fn new(
        source: Source,
        (sound_rate, mixer_rate): (u32, u32),
        controls: Controls,
        age: f64,
        midway: bool,
    ) -> Self {
        Self {
            source,
            controls,
            ratio: f64::from(sound_rate) / f64::from(mixer_rate),
            seconds_per_frame: 1.0 / f64::from(mixer_rate),
            fraction: 0,
            age,
            goal: SILENT,
            slope: SILENT,
            ramp_left: 0,
            // 10 ms, or longer at a rate so low that the stairs of such a ramp would be heard.
            ramp_length: (mixer_rate as usize / 100).max(256),
            keeps_attack: !midway,
            started: false,
            starved: false,
            stopping: false,
        }
    }

    pub fn change(&mut self, controls: Controls, age: f64) {
        if controls.fade != self.controls.fade {
            self.age = age;
        }
        self.controls = controls;
        self.start_ramp();
    }

    pub fn stop(&mut self) {
        self.stopping = true;
        self.start_ramp();
    }

    pub fn strip(&self) -> Option<usize> {
        self.controls.strip
    }

    pub fn into_source(self) -> Source {
        self.source
    }

    /// Adds the next frames to `sum`. Returns whether there are more to come.
    pub fn add_to(&mut self, mut sum: &mut [Frame], scratch: &mut [Frame], wait: bool) -> bool {
        // Capped so that a window always has room for a frame of output.
        let speed = (self.ratio * f64::from(self.controls.pitch)).min((WINDOW / 2) as f64);
        let step = ((speed * ONE as f64).round() as u64).max(1);
        let longest_run = ((WINDOW - TAPS - 1) as u64 * ONE / step).min(WINDOW as u64) as usize;

        // A stream is given up on while it still has enough to ramp down with.
        let reserve = ((sum.len() + self.ramp_length) as f64 * speed) as usize + TAPS;
        let starved = !wait && !self.source.has_ready(reserve);
        if starved != self.starved {
            self.starved = starved;
            self.start_ramp();
        }

        while !sum.is_empty() && !self.source.is_over() {
            if self.ramp_left == 0 {
                if self.is_halted() && self.goal == SILENT {
                    return !self.stopping;
                }
                if !self.started && self.keeps_attack {
                    self.goal = self.gain_at(self.age);
                }
                self.started = true;
                self.start_ramp();
            }
            let limit = if self.ramp_left > 0 { self.ramp_left } else { usize::MAX };
            let (run, rest) = sum.split_at_mut(sum.len().min(longest_run).min(limit));
            self.add_run(run, step, scratch, wait);
            sum = rest;
        }
        !self.source.is_over()
    }

    fn add_run(&mut self, run: &mut [Frame], step: u64, scratch: &mut [Frame], wait: bool) {
        let end = self.fraction + step * run.len() as u64;
        let passed = (end / ONE) as usize;
        let gain = self.gain();
        let slope = if self.ramp_left > 0 { self.slope } else { SILENT };
        let window = self.source.window(&mut scratch[..passed + TAPS], wait);
        if (gain, slope) != (SILENT, SILENT) {
            resample::add(window, self.fraction, step, gain, slope, run);
        }
        self.source.advance(passed);
        self.fraction = end % ONE;
        self.age += run.len() as f64 * self.seconds_per_frame;
        self.ramp_left = self.ramp_left.saturating_sub(run.len());
    }

    /// Heads for the gain that is wanted a ramp from now, unless it is heading there already.
    fn start_ramp(&mut self) {
        let frames = self.ramp_length as f64;
        let goal = self.gain_at(self.age + frames * self.seconds_per_frame);
        if self.started && goal != self.goal {
            let gain = self.gain();
            self.slope = [0, 1].map(|side| (goal[side] - gain[side]) / frames as f32);
            self.goal = goal;
            self.ramp_left = self.ramp_length;
        }
    }

    fn gain(&self) -> Frame {
        [0, 1].map(|side| self.goal[side] - self.slope[side] * self.ramp_left as f32)
    }

    fn gain_at(&self, age: f64) -> Frame {
        let volume = if self.is_halted() { 0.0 } else { self.controls.fade.volume_at(age) };
        self.controls.gains.map(|gain| flush(gain * volume))
    }

    fn is_halted(&self) -> bool {
        self.controls.paused || self.starved || self.stopping
    }
}
