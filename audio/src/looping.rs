//! The part of a sound that repeats.

use crate::bank::Clip;
use std::time::Duration;

/// A loop as it was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LoopPoints {
    Times(Duration, Duration),
    Frames(u64, u64),
}

/// A loop in a loaded sound, of at least one frame. `end` is the first frame after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Loop {
    pub start: u64,
    pub end: u64,
}

impl LoopPoints {
    pub const WHOLE: Self = Self::Frames(0, u64::MAX);

    /// Points that hold none of the sound give all of it.
    pub fn in_clip(self, clip: &Clip) -> Loop {
        let frame = |time: Duration| (time.as_secs_f64() * f64::from(clip.rate)).round() as u64;
        let (start, end) = match self {
            Self::Times(start, end) => (frame(start), frame(end).min(clip.frames)),
            Self::Frames(start, end) => (start, end.min(clip.frames)),
        };
        if start < end { Loop { start, end } } else { Loop { start: 0, end: clip.frames } }
    }
}
