use crate::bank::{Clip, Samples};
use crate::looping::Loop;
use crate::sound::Frame;
use std::sync::Arc;

/// The frames of a sound from some point on: round and round for a loop, or else followed by
/// silence.
pub(crate) enum Source {
    Whole {
        frames: Arc<Box<[Frame]>>,
        current: usize,
        looping: Option<Loop>,
    },
    #[cfg(feature = "decode")]
    Streamed(crate::decode::Stream),
}

#[cfg_attr(not(feature = "decode"), expect(unused_variables, reason = "only streams can be late"))]
impl Source {
    pub fn new(clip: &Clip, first: u64, looping: Option<Loop>) -> Self {
        match &clip.samples {
            Samples::Whole(frames) => {
                Self::Whole { frames: frames.clone(), current: first as usize, looping }
            }
            #[cfg(feature = "decode")]
            Samples::Streamed(encoded) => {
                Self::Streamed((encoded.start_stream)(encoded, clip.rate, first, looping))
            }
        }
    }

    /// As many frames as `scratch` holds, starting with the one before the current frame.
    pub fn window<'a>(&'a mut self, scratch: &'a mut [Frame], wait: bool) -> &'a [Frame] {
        match self {
            Self::Whole { frames, current, looping } => {
                let frames = &frames[..looping.map_or(frames.len(), |it| it.end as usize)];
                let inside =
                    current.checked_sub(1).and_then(|at| frames.get(at..at + scratch.len()));
                inside.unwrap_or_else(|| copy_over_ends(frames, *current, *looping, scratch))
            }
            #[cfg(feature = "decode")]
            Self::Streamed(stream) => stream.window(scratch, wait),
        }
    }

    pub fn advance(&mut self, count: usize) {
        match self {
            Self::Whole { current, looping, .. } => {
                *current += count;
                // The end stands for the start, so that the frame before it is the one last played.
                if let Some(Loop { start, end }) = looping.filter(|it| *current as u64 > it.end) {
                    *current = (start + 1 + (*current as u64 - start - 1) % (end - start)) as usize;
                }
            }
            #[cfg(feature = "decode")]
            Self::Streamed(stream) => stream.advance(count),
        }
    }

    /// Whether `count` frames can be had without waiting.
    pub fn has_ready(&self, count: usize) -> bool {
        match self {
            Self::Whole { .. } => true,
            #[cfg(feature = "decode")]
            Self::Streamed(stream) => stream.has_ready(count),
        }
    }

    /// Whether a window would hold nothing but silence.
    pub fn is_over(&self) -> bool {
        match self {
            Self::Whole { frames, current, .. } => *current > frames.len(),
            #[cfg(feature = "decode")]
            Self::Streamed(stream) => stream.is_over(),
        }
    }
}

fn copy_over_ends<'a>(
    frames: &[Frame],
    current: usize,
    looping: Option<Loop>,
    scratch: &'a mut [Frame],
) -> &'a [Frame] {
    scratch.fill([0.0; 2]);
    if current > 0 || looping.is_some_and(|it| it.start == 0) {
        scratch[0] = frames[current.checked_sub(1).unwrap_or(frames.len() - 1)];
    }
    let repeated = looping.map_or(&[][..], |it| &frames[it.start as usize..]);
    let (mut filled, mut next) = (1, &frames[current..]);
    while filled < scratch.len() && next.len() + repeated.len() > 0 {
        let count = next.len().min(scratch.len() - filled);
        scratch[filled..][..count].copy_from_slice(&next[..count]);
        filled += count;
        next = repeated;
    }
    scratch
}
