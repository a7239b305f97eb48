use std::fmt;
use std::ops::{Deref, Range};

use crate::Sink;

/// The two channels of a recording.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Stereo {
    pub left: Signal,
    pub right: Signal,
}

/// One channel of samples at [`Sink::RATE`].
#[derive(Clone)]
pub struct Signal(Vec<f32>);

impl Signal {
    /// Its length in seconds.
    pub fn seconds(&self) -> f32 {
        self.len() as f32 / Sink::RATE as f32
    }

    /// The part between two times, in seconds.
    #[track_caller]
    pub fn between(&self, seconds: Range<f32>) -> Self {
        Self(self[samples_in(seconds.start)..samples_in(seconds.end)].to_vec())
    }

    /// The same without the silence at either end.
    pub fn trimmed(&self) -> Self {
        let end = self.iter().rposition(audible).map_or(0, |last| last + 1);
        Self(self[self.onset().unwrap_or(0)..end].to_vec())
    }

    /// The pitch of a single tone in hertz, from its rising zero crossings; 0 if there is no tone.
    pub fn frequency(&self) -> f32 {
        let crossings: Vec<f64> = (0..)
            .zip(self.windows(2))
            .filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0)
            .map(|(index, pair)| f64::from(index) + f64::from(pair[0] / (pair[0] - pair[1])))
            .collect();
        let [first, .., last] = crossings[..] else { return 0.0 };
        ((crossings.len() - 1) as f64 * f64::from(Sink::RATE) / (last - first)) as f32
    }

    /// Its loudness as a root mean square: 0.707 times the height of a sine.
    pub fn rms(&self) -> f32 {
        let energy: f64 = self.iter().map(|&sample| f64::from(sample * sample)).sum();
        (energy / self.len().max(1) as f64).sqrt() as f32
    }

    /// The largest change from one sample to the next, which a click raises.
    pub fn largest_step(&self) -> f32 {
        self.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }

    pub(crate) fn onset(&self) -> Option<usize> {
        self.iter().position(audible)
    }
}

pub(crate) fn samples_in(seconds: f32) -> usize {
    (seconds * Sink::RATE as f32).round() as usize
}

fn audible(sample: &f32) -> bool {
    sample.abs() > 0.001
}

impl FromIterator<f32> for Signal {
    fn from_iter<I: IntoIterator<Item = f32>>(samples: I) -> Self {
        Self(samples.into_iter().collect())
    }
}

impl Deref for Signal {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.0
    }
}

impl fmt::Debug for Signal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} s near {} Hz, RMS {}", self.seconds(), self.frequency(), self.rms())
    }
}
