use super::{Decoder, turn};
use std::cell::RefCell;

thread_local!(static DECODERS: RefCell<Vec<Decoder>> = RefCell::default());

pub(crate) fn add(decoder: Decoder) {
    DECODERS.with_borrow_mut(|decoders| decoders.push(decoder));
}

/// Fills every stream's queue.
pub(crate) fn fill_queues() {
    while DECODERS.with_borrow_mut(turn) {}
}
