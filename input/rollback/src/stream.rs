//! A value for each tick, and sending those that the other end lacks.

use crate::{INPUT_BYTES, Input};
use std::collections::VecDeque;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stream {
    /// The tick of the first that is kept.
    first: u32,
    kept: VecDeque<Input>,
}

impl Stream {
    /// How many ticks it has ever had.
    pub fn len(&self) -> u32 {
        self.first + self.kept.len() as u32
    }

    pub fn get(&self, tick: u32) -> Option<&Input> {
        self.kept.get(tick.checked_sub(self.first)? as usize)
    }

    pub fn last(&self) -> Option<&Input> {
        self.kept.back()
    }

    pub fn push(&mut self, input: Input) {
        self.kept.push_back(input);
    }

    /// The last is always kept, as the guess at those to come.
    pub fn forget_before(&mut self, tick: u32) {
        while self.first < tick && self.kept.len() > 1 {
            self.kept.pop_front();
            self.first += 1;
        }
    }

    /// The ticks from one on, in about so many bytes. Each is a mask of the bytes that differ from
    /// the tick before, and then those.
    pub fn encode(&self, from: u32, room: usize) -> Vec<u8> {
        let (mut bytes, mut before) = (Vec::new(), [0; INPUT_BYTES]);
        for input in (from..).map_while(|tick| self.get(tick)) {
            let changed = (0..INPUT_BYTES).filter(|&at| input[at] != before[at]);
            let mask = changed.clone().fold(0_u64, |mask, at| mask | 1 << at);
            bytes = postcard::to_extend(&mask, bytes).expect("a Vec has room");
            bytes.extend(changed.map(|at| input[at]));
            before = *input;
            if bytes.len() >= room {
                break;
            }
        }
        bytes
    }

    /// Takes the ticks that it lacks, before `end`, as far as they can be read.
    pub fn decode(&mut self, from: u32, mut bytes: &[u8], end: u32) -> Option<()> {
        let mut input = [0; INPUT_BYTES];
        let end = if from > self.len() { from } else { end };
        for tick in from..end {
            let (mask, mut rest) = postcard::take_from_bytes::<u64>(bytes).ok()?;
            for at in (0..INPUT_BYTES).filter(|at| mask >> at & 1 == 1) {
                input[at] = *rest.split_off_first()?;
            }
            bytes = rest;
            if tick == self.len() {
                self.push(input);
            }
        }
        Some(())
    }
}
