//! A radix sort that puts pairs in order, several times faster than a comparison sort.

#[derive(PartialEq)]
pub(super) enum Repeats {
    None,
    Maybe,
}

/// Sorts `keys`, which have at most `bits` bits, using `spare`, which is as long.
///
/// Two counting passes order them by their leading bits. That leaves few out of place, and those
/// are among neighbours.
pub(super) fn sort(keys: &mut [u64], spare: &mut [u64], bits: u32) -> Repeats {
    match keys.len() {
        0..48 => {
            keys.sort_unstable();
            Repeats::Maybe
        }
        48..512 => by_digits::<{ 1 << 6 }>(keys, spare, bits),
        512..8192 => by_digits::<{ 1 << 9 }>(keys, spare, bits),
        8192..262_144 => by_digits::<{ 1 << 11 }>(keys, spare, bits),
        _ => by_digits::<{ 1 << 12 }>(keys, spare, bits),
    }
}

#[inline(never)]
fn by_digits<const DIGITS: usize>(keys: &mut [u64], spare: &mut [u64], bits: u32) -> Repeats {
    let rest = bits.saturating_sub(2 * DIGITS.ilog2());
    let low = |key: u64| (key >> rest) as usize % DIGITS;
    let high = |key: u64| (key >> rest) as usize / DIGITS % DIGITS;

    let (mut lows, mut highs) = ([0_u32; DIGITS], [0_u32; DIGITS]);
    for &key in keys.iter() {
        lows[low(key)] += 1;
        highs[high(key)] += 1;
    }
    scatter(keys, spare, &mut lows, low);
    scatter(spare, keys, &mut highs, high);

    let (mut at, mut repeats) = (0, Repeats::None);
    while let Some(ordered) = keys[at..].windows(2).position(|two| two[0] >= two[1]) {
        at += ordered;
        let lead = keys[at] >> rest;
        let tied = |key: &&u64| **key >> rest == lead;
        let first = at - keys[..at].iter().rev().take_while(tied).count();
        at += keys[at..].iter().take_while(tied).count();
        keys[first..at].sort_unstable();
        if keys[first..at].windows(2).any(|two| two[0] == two[1]) {
            repeats = Repeats::Maybe;
        }
    }
    repeats
}

#[inline]
fn scatter<const DIGITS: usize>(
    from: &[u64],
    to: &mut [u64],
    counts: &mut [u32; DIGITS],
    digit: impl Fn(u64) -> usize,
) {
    let mut total = 0;
    for count in counts.iter_mut() {
        (*count, total) = (total, total + *count);
    }
    for &key in from {
        let next = &mut counts[digit(key)];
        to[*next as usize] = key;
        *next += 1;
    }
}
