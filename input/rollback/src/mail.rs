//! Messages that arrive whole and in order, in fragments that ride on the packets. It sends nothing
//! while it has nothing to say, which is nearly all of a match.

use crate::MAX_MESSAGE_BYTES;
use crate::wire::{Fragment, Message};
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

const FRAGMENT_BYTES: usize = 1000;
/// How many fragments may be on their way.
const WINDOW: usize = 32;
/// More than this many that wait show that the other end is not listening.
const MOST_WAITING: usize = 20_000;

#[derive(Debug, Default)]
pub(crate) struct Mail {
    /// The number of the first of `outgoing`.
    acknowledged: u32,
    outgoing: VecDeque<Outgoing>,
    pub heard: u32,
    early: BTreeMap<u32, (bool, Vec<u8>)>,
    partial: Vec<u8>,
}

#[derive(Debug)]
struct Outgoing {
    bytes: Vec<u8>,
    is_last: bool,
    due: Duration,
}

impl Mail {
    pub fn post(&mut self, message: &Message) {
        let bytes = postcard::to_allocvec(message).expect("a message is plain data");
        let count = bytes.len().div_ceil(FRAGMENT_BYTES);
        self.outgoing.extend((1..).zip(bytes.chunks(FRAGMENT_BYTES)).map(|(number, bytes)| {
            Outgoing { bytes: bytes.into(), is_last: number == count, due: Duration::ZERO }
        }));
    }

    pub fn is_delivered(&self) -> bool {
        self.outgoing.is_empty()
    }

    pub fn is_overflowing(&self) -> bool {
        self.outgoing.len() > MOST_WAITING
    }

    pub fn acknowledge(&mut self, heard: u32) {
        let count = (heard.saturating_sub(self.acknowledged) as usize).min(self.outgoing.len());
        self.outgoing.drain(..count);
        self.acknowledged += count as u32;
    }

    /// The fragments to send now. Each is due again after `patience`.
    pub fn due(&mut self, now: Duration, patience: Duration) -> impl Iterator<Item = Fragment<'_>> {
        let window = (self.acknowledged..).zip(&mut self.outgoing).take(WINDOW);
        window.filter(move |(_, it)| it.due <= now).map(move |(number, it)| {
            it.due = now + patience;
            Fragment { number, is_last: it.is_last, bytes: &it.bytes }
        })
    }

    /// Adds the messages that a fragment completes. `None` if one cannot be read.
    pub fn take(&mut self, fragment: &Fragment, messages: &mut Vec<Message>) -> Option<()> {
        if fragment.number.checked_sub(self.heard).is_some_and(|ahead| (ahead as usize) < WINDOW) {
            self.early.insert(fragment.number, (fragment.is_last, fragment.bytes.into()));
        }
        while let Some((is_last, bytes)) = self.early.remove(&self.heard) {
            self.heard = self.heard.checked_add(1)?;
            self.partial.extend(bytes);
            if self.partial.len() > MAX_MESSAGE_BYTES + FRAGMENT_BYTES {
                return None;
            } else if is_last {
                messages.push(postcard::from_bytes(&std::mem::take(&mut self.partial)).ok()?);
            }
        }
        Some(())
    }
}
