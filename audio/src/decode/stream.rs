use super::Encoded;
use super::pump::{self, Decoder};
use crate::looping::Loop;
use crate::sound::Frame;
use rtrb::{Consumer, RingBuffer};

/// The mixer's end of a sound that the pump decodes as it plays. The pump lets go of it when this
/// is dropped, or the sound ends.
pub(crate) struct Stream {
    /// Its head is the frame before the current one.
    queue: Consumer<Frame>,
}

impl Stream {
    pub(super) fn start(encoded: &Encoded, rate: u32, first: u64, looping: Option<Loop>) -> Self {
        let (producer, queue) = RingBuffer::new(rate.max(16_384) as usize);
        pump::add(Decoder::new(encoded.clone(), first, looping, producer));
        Self { queue }
    }

    pub fn window<'a>(&mut self, scratch: &'a mut [Frame], wait: bool) -> &'a [Frame] {
        while wait && !self.has_ready(scratch.len()) {
            #[cfg(target_family = "wasm")]
            pump::fill_queues();
            #[cfg(not(target_family = "wasm"))]
            std::thread::sleep(std::time::Duration::from_millis(1));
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
