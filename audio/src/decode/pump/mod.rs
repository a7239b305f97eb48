//! One pump decodes every stream, a packet of each in turn.
//!
//! On a desktop it has a thread, for as long as anything is streaming. A page has no threads, so
//! there the mixer turns it.

#[cfg(target_family = "wasm")]
mod page;
#[cfg(not(target_family = "wasm"))]
mod thread;

#[cfg(target_family = "wasm")]
pub(crate) use page::{add, fill_queues};
#[cfg(not(target_family = "wasm"))]
pub(super) use thread::add;

use super::{Encoded, Reader};
use crate::AudioError;
use crate::looping::Loop;
use crate::sound::Frame;
use rtrb::Producer;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The pump's end of a stream.
pub(crate) struct Decoder {
    encoded: Encoded,
    /// The frame that this turn of the loop starts from.
    first: u64,
    looping: Option<Loop>,
    queue: Producer<Frame>,
    /// `None` before each turn of the loop.
    reader: Option<Reader>,
    /// Decoded, and not yet in the queue.
    frames: Vec<Frame>,
    /// How many frames this turn has given.
    given: u64,
    /// By pointer, for the same reason as [`Encoded::start_stream`].
    advance: fn(&mut Self) -> Result<Progress, AudioError>,
}

#[derive(PartialEq)]
enum Progress {
    Working,
    QueueFull,
    Done,
}

impl Decoder {
    pub fn new(
        encoded: Encoded,
        first: u64,
        looping: Option<Loop>,
        queue: Producer<Frame>,
    ) -> Self {
        let frames = vec![[0.0; 2]];
        Self {
            encoded,
            first,
            looping,
            queue,
            reader: None,
            frames,
            given: 0,
            advance: Self::advance,
        }
    }

    /// Opens the file or decodes a packet, if the queue has taken the last one.
    fn advance(&mut self) -> Result<Progress, AudioError> {
        if self.queue.is_abandoned() {
            return Ok(Progress::Done);
        }
        let Some(reader) = &mut self.reader else {
            // Opening afresh gives a loop's every turn the same frames, which a seek would not.
            self.reader = Some(Reader::open_at(&self.encoded, self.first)?);
            self.given = 0;
            return Ok(Progress::Working);
        };
        let pushed = self.queue.push_partial_slice(&self.frames).0.len();
        self.frames.drain(..pushed);
        if !self.frames.is_empty() {
            return Ok(Progress::QueueFull);
        }
        let left = self.looping.map_or(u64::MAX, |it| it.end - self.first - self.given);
        if left > 0 && reader.decode_into(&mut self.frames)? {
            self.frames.truncate(left.try_into().unwrap_or(usize::MAX));
            self.given += self.frames.len() as u64;
        } else if let Some(next) =
            self.looping.filter(|it| self.given > 0 || self.first != it.start)
        {
            (self.reader, self.first) = (None, next.start);
        } else {
            return Ok(Progress::Done);
        }
        Ok(Progress::Working)
    }
}

/// Advances each decoder once, and drops those that are done. Says whether any has more to do now.
fn turn(decoders: &mut Vec<Decoder>) -> bool {
    let mut is_busy = false;
    decoders.retain_mut(|decoder| {
        // One file's fault must not end the others.
        let progress = catch_unwind(AssertUnwindSafe(|| (decoder.advance)(decoder)))
            .unwrap_or_else(|_| Err(decoder.encoded.damaged("the decoder failed on it")))
            .inspect_err(|error| log::warn!("{error}"))
            .unwrap_or(Progress::Done);
        is_busy |= progress == Progress::Working;
        progress != Progress::Done
    });
    is_busy
}
