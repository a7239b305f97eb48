//! Long thin bodies that lie side by side on a slant share their cells, though they do not meet.
//! Their pairs are found by sorting them across that slant (sweep and prune).

use super::Bodies;
use super::grid::{Grid, Level};
use super::strip::Strip;

/// Fewer bodies than this in a cell are quicker to pair up than to sort.
const CROWD: usize = 16;

/// A body's rank, and its least and greatest distance across the slant.
pub(super) type Span = (u32, [f64; 2]);

/// Appends the pairs within a level, if this way finds fewer than its grid would, and says so.
pub(super) fn search(
    (grid, level): (&Grid, &Level),
    bodies: Bodies,
    spans: &mut Vec<Span>,
    pairs: &mut Vec<u64>,
) -> Option<()> {
    // The entries are in the order of cells, so the middle one is likely to be in a typical cell.
    let entries = grid.entries_of(level);
    let [_, sample] = entries[entries.len() / 2];
    let cell = (sample >> 32) as usize;
    let crowd = Some((grid.starts[cell + 1] - grid.starts[cell]) as usize);
    let crowd = crowd.filter(|&crowd| crowd >= CROWD)?;
    let normal = bodies.strip(sample as u32)?.normal;

    spans.clear();
    spans.extend(entries.iter().filter_map(|&[_, word]| {
        let body = bodies.record(word as u32)?;
        Some((word as u32, Strip::round(bodies.records, body, normal).bounds))
    }));
    spans.sort_unstable_by(|(_, a), (_, b)| a[0].total_cmp(&b[0]));
    let neighbours = |index: usize| {
        let (later, [_, end]) = (&spans[index + 1..], spans[index].1);
        &later[..later.partition_point(|(_, [start, _])| *start <= end)]
    };
    let candidates: u64 = (0..spans.len()).map(|index| neighbours(index).len() as u64).sum();
    (candidates < spans.len() as u64 * crowd as u64 / 4).then(|| {
        for (index, &(rank, _)) in spans.iter().enumerate() {
            let keys = neighbours(index).iter().map(|&(other, _)| bodies.key(rank, other));
            pairs.extend(keys.filter(|&key| bodies.may_meet(key)));
        }
    })
}
