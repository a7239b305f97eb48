use super::{Encoded, Reader};
use crate::AudioError;
use crate::sound::Frame;
use rtrb::{Consumer, Producer, RingBuffer};
use std::{thread, time::Duration};

/// How long the decoder sleeps when it is a full queue ahead.
const FULL_QUEUE_SLEEP: Duration = Duration::from_millis(20);

/// The mixer's end of a sound that a thread decodes as it plays. The thread ends when this is
/// dropped, or the sound does.
pub(crate) struct Stream {
    /// Its head is the frame before the current one.
    queue: Consumer<Frame>,
}

impl Stream {
    pub fn start(encoded: &Encoded, rate: u32, first: u64, looping: bool) -> Self {
        let (producer, queue) = RingBuffer::new(rate.max(16_384) as usize);
        let file = encoded.clone();
        let spawned = thread::Builder::new().name("sound decoder".into()).spawn(move || {
            if let Err(error) = decode(&file, first, looping, producer) {
                log::warn!("{error}");
            }
        });
        if let Err(error) = spawned {
            log::warn!("cannot start a thread to stream the sound {}: {error}", encoded.name);
        }
        Self { queue }
    }

    pub fn window<'a>(&mut self, scratch: &'a mut [Frame], wait: bool) -> &'a [Frame] {
        while wait && !self.has_ready(scratch.len()) {
            thread::sleep(Duration::from_millis(1));
        }
        scratch.fill([0.0; 2]);
        if let Ok(chunk) = self.queue.read_chunk(self.queue.slots().min(scratch.len())) {
            let (early, late) = chunk.as_slices();
            scratch[..early.len()].copy_from_slice(early);
            scratch[early.len()..][..late.len()].copy_from_slice(late);
        }
        scratch
    }

    pub fn advance(&mut self, count: usize) {
        if let Ok(chunk) = self.queue.read_chunk(self.queue.slots().min(count)) {
            chunk.commit_all();
        }
    }

    pub fn has_ready(&self, count: usize) -> bool {
        self.queue.slots() >= count.min(self.queue.buffer().capacity() / 2)
            || self.queue.is_abandoned()
    }

    pub fn is_over(&self) -> bool {
        self.queue.is_abandoned() && self.queue.is_empty()
    }
}

fn decode(
    encoded: &Encoded,
    mut first: u64,
    looping: bool,
    mut queue: Producer<Frame>,
) -> Result<(), AudioError> {
    let mut frames = vec![[0.0; 2]];
    loop {
        // Opening afresh gives a loop's every turn the same frames, which a seek would not.
        let mut reader = Reader::open_at(encoded, first)?;
        let mut empty = true;
        while push_all(&mut queue, &mut frames) && reader.decode_into(&mut frames)? {
            empty &= frames.is_empty();
        }
        if !looping || queue.is_abandoned() || (empty && first == 0) {
            return Ok(());
        }
        first = 0;
    }
}

/// Empties `frames` into the queue, waiting for room. Returns whether anyone is still listening.
fn push_all(queue: &mut Producer<Frame>, frames: &mut Vec<Frame>) -> bool {
    let mut left = &frames[..];
    while !queue.is_abandoned() {
        left = queue.push_partial_slice(left).1;
        if left.is_empty() {
            frames.clear();
            return true;
        }
        thread::sleep(FULL_QUEUE_SLEEP);
    }
    false
}
