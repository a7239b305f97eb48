//! A large struct is sent by the blocks of its bytes that have changed.

use crate::MAX_WORLD_BYTES;
use crate::wire::{Sequence, put, take};

const BLOCK: usize = 16;
/// A struct of fewer bytes is sent whole.
const LEAST: usize = 256;
/// Is added to a struct's length to say that only parts follow. No whole one is as long.
const PARTIAL: usize = 2 * MAX_WORLD_BYTES;

/// When each block of a struct last changed. There are none while it is small.
#[derive(Default)]
pub(crate) struct Ages(Vec<Sequence>);

impl Ages {
    pub fn are_kept_for(data: &[u8]) -> bool {
        data.len() >= LEAST
    }

    pub fn note(&mut self, old: &[u8], new: &[u8], now: Sequence) {
        self.0.resize(if Self::are_kept_for(new) { new.len().div_ceil(BLOCK) } else { 0 }, now);
        for ((old, new), age) in old.chunks(BLOCK).zip(new.chunks(BLOCK)).zip(&mut self.0) {
            if old != new {
                *age = now;
            }
        }
    }

    /// Writes what a client that has `baseline` lacks. Gives the first later world that lacks less.
    pub fn write(&self, bytes: &mut Vec<u8>, data: &[u8], baseline: Sequence) -> Sequence {
        let changed = || self.0.iter().copied().filter(|&age| age > baseline);
        // Where most has changed, the parts' own overhead would outweigh what they leave out.
        if 2 * changed().count() >= self.0.len() {
            put(bytes, &data);
        } else {
            let (mut parts, mut first, mut end) = (Vec::new(), 0, 0);
            for run in self.0.chunk_by(|&a, &b| (a > baseline) == (b > baseline)) {
                let next = first + run.len();
                if run[0] > baseline {
                    parts.push((first - end, &data[first * BLOCK..data.len().min(next * BLOCK)]));
                    end = next;
                }
                first = next;
            }
            put(bytes, &(PARTIAL + data.len(), parts));
        }
        changed().min().unwrap_or(Sequence::MAX)
    }
}

/// The parts of a struct that an update has.
pub(crate) struct Parts {
    length: usize,
    /// Each with its offset.
    parts: Vec<(usize, Vec<u8>)>,
}

pub(crate) enum Received<'a> {
    Whole(&'a [u8]),
    Partial(Parts),
}

pub(crate) fn read<'a>(bytes: &mut &'a [u8]) -> Option<Received<'a>> {
    let length: usize = take(bytes)?;
    let Some(length) = length.checked_sub(PARTIAL) else {
        return bytes.split_off(..length).map(Received::Whole);
    };
    let (mut parts, mut end) = (Vec::new(), 0_usize);
    for _ in 0..take::<usize>(bytes)? {
        let (skipped, part): (usize, &[u8]) = take(bytes)?;
        let offset = end.checked_add(skipped.checked_mul(BLOCK)?)?;
        end = offset.checked_add(part.len()).filter(|&end| end <= length && !part.is_empty())?;
        parts.push((offset, part.into()));
    }
    (length <= MAX_WORLD_BYTES).then_some(Received::Partial(Parts { length, parts }))
}

impl Parts {
    /// The whole struct, unless the parts leave some of it unknown.
    pub fn over(&self, old: &[u8]) -> Option<Vec<u8>> {
        let mut data = old[..old.len().min(self.length)].to_vec();
        for (offset, part) in &self.parts {
            let known = data.len().checked_sub(*offset)?.min(part.len());
            data[*offset..][..known].copy_from_slice(&part[..known]);
            data.extend_from_slice(&part[known..]);
        }
        (data.len() == self.length).then_some(data)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn an_update_brings_its_baseline_or_any_later_world_up_to_date(
            edits in prop::collection::vec((0..700_usize, any::<u8>(), any::<bool>()), 1..12),
        ) {
            let (mut worlds, mut ages) = (vec![Vec::new(), vec![7; 600]], Ages::default());
            ages.note(&[], &worlds[1], 1);
            for (place, byte, resizes) in edits {
                let mut data = worlds[worlds.len() - 1].clone();
                if resizes {
                    data.resize(place, byte);
                } else if let Some(old) = data.get_mut(place) {
                    *old = byte;
                }
                ages.note(&worlds[worlds.len() - 1], &data, worlds.len() as Sequence);
                worlds.push(data);
            }
            let now = &worlds[worlds.len() - 1];
            for baseline in 0..worlds.len() {
                let mut bytes = Vec::new();
                ages.write(&mut bytes, now, baseline as Sequence);
                for held in &worlds[baseline..] {
                    let data = match read(&mut &bytes[..]).unwrap() {
                        Received::Whole(data) => data.to_vec(),
                        Received::Partial(parts) => parts.over(held).unwrap(),
                    };
                    prop_assert_eq!(&data, now);
                }
            }
        }
    }

    #[test]
    fn parts_that_leave_a_gap_are_refused() {
        let parts = |length, offset| Parts { length, parts: vec![(offset, vec![1; 16])] };
        assert_eq!(parts(32, 16).over(&[1; 16]), Some(vec![1; 32]));
        assert_eq!(parts(48, 32).over(&[1; 16]), None);
        assert_eq!(parts(MAX_WORLD_BYTES, 16).over(&[1; 16]), None);
    }
}
