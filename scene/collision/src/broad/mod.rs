//! The broad phase: fill grids, find boxes that meet, sort the pairs, measure them.
//!
//! The grids may give any pairs so long as they give the true ones. What is reported, and in what
//! order, is settled by the sort and the measuring alone.

mod grid;
mod levels;
mod scan;
mod sort;
mod strip;
mod workers;

use crate::cow::{Cow, PagedVec, WORTH_SHARING};
use crate::index::Index;
use crate::record::{REPORTED, Records};
use crate::{Contact, Space, narrow};
use grid::{Grid, Item};
use levels::{PackedAabb, SizeHistogram};
use scan::Search;
use sort::Repeats;
use wide::bytemuck::cast;
use workers::Workers;

/// Whatever can be worked out again from the bodies.
#[derive(Default)]
pub(crate) struct Scratch {
    histogram: Option<Box<SizeHistogram>>,
    /// Its entries are also the sort's spare memory.
    moving: Grid,
    /// One for each tree of fixed bodies, with that tree's build id. An entry for a body that has
    /// since left the tree only adds a pair to reject.
    fixed: Vec<(u64, Cow<Grid>)>,
    /// The moving bodies on their way into the grid, and then the pairs.
    words: Vec<u64>,
    workers: Workers,
}

impl Scratch {
    /// Readies it for a copy of the bodies that `source` served.
    pub fn reset(&mut self, source: &Self) {
        self.workers.single_threaded = source.workers.single_threaded;
        self.fixed.iter_mut().for_each(|(build_id, _)| *build_id = 0);
        for (i, theirs) in source.fixed.iter().enumerate() {
            if let (_, Cow::Shared(..)) = theirs {
                self.fixed.resize_with(self.fixed.len().max(i + 1), Default::default);
                self.fixed[i] = theirs.clone();
            }
        }
    }

    pub fn share(&mut self) {
        let large = self.fixed.iter_mut().filter(|(_, grid)| grid.entries.len() >= WORTH_SHARING);
        // At once, since a copy would otherwise have to fill it again.
        large.for_each(|(_, grid)| grid.share_now(|_| Grid::default()));
    }

    pub fn renumber(&mut self, new_rank: impl Fn(u32) -> u32) {
        self.fixed.iter_mut().for_each(|(_, grid)| grid.renumber(&new_rank));
    }

    fn fill_fixed(&mut self, records: &Records, index: &Index) {
        let histogram = self.histogram.get_or_insert_default();
        for (i, (build_id, slots)) in index.trees().enumerate() {
            if i == self.fixed.len() {
                self.fixed.push(Default::default());
            }
            if std::mem::replace(&mut self.fixed[i].0, build_id) != build_id {
                let bodies = slots.map(|slot| &records[slot]);
                let aabbs = bodies.filter_map(|body| Some((PackedAabb::of(records, body)?, body)));
                aabbs.clone().for_each(|(aabb, body)| _ = histogram.add(aabb, body));
                let items = aabbs.map(|(aabb, body)| Item {
                    aabb,
                    rank: body.rank,
                    class: SizeHistogram::class(aabb, body),
                });
                self.fixed[i].1.fill(histogram, items);
            }
        }
    }

    /// Gives the number of bodies that are finite.
    fn fill_moving(&mut self, records: &Records, index: &Index) -> usize {
        let histogram = self.histogram.get_or_insert_default();
        self.words.clear();
        self.words.reserve(3 * index.len());
        gather(records, index.unindexed().iter().copied(), histogram, &mut self.words);
        index.trees().for_each(|(_, slots)| gather(records, slots, histogram, &mut self.words));
        let items = self.words.as_chunks().0.iter().map(|&[least, greatest, word]| Item {
            aabb: PackedAabb(cast([least, greatest])),
            rank: word as u32,
            class: (word >> 32) as u8,
        });
        self.moving.fill(histogram, items);
        self.words.len() / 3
    }

    fn find_pairs(&mut self, bodies: Bodies, trees: usize) {
        let Self { moving, fixed, words: pairs, workers, .. } = self;
        pairs.clear();
        for (i, level) in moving.levels.iter().enumerate() {
            let own = moving.levels[i..].iter().map(|other| (&*moving, other));
            let grids = fixed[..trees].iter().map(|(_, grid)| &**grid);
            let fixed = grids.flat_map(|grid| grid.levels.iter().map(move |other| (grid, other)));
            for other in own.chain(fixed).filter(|other| level.bodies.may_meet(&other.1.bodies)) {
                workers.search(Search::between((moving, level), other), bodies, pairs);
            }
        }
        if 2 * moving.entries.len() < pairs.len() {
            moving.entries.resize(pairs.len().div_ceil(2), [0; 2]);
        }
        let spare = &mut moving.entries.as_flattened_mut()[..pairs.len()];
        if sort::sort(pairs, spare, 2 * bodies.rank_bits) == Repeats::Maybe {
            pairs.dedup();
        }
    }
}

/// Counts the finite bodies, and appends each one's `Item` as three words.
#[inline(never)]
fn gather(
    records: &Records,
    slots: impl Iterator<Item = u32>,
    histogram: &mut SizeHistogram,
    words: &mut Vec<u64>,
) {
    for body in slots.map(|slot| &records[slot]) {
        if let Some(aabb) = PackedAabb::of(records, body) {
            let ([least, greatest], class) = (cast(aabb.0), histogram.add(aabb, body));
            words.extend([least, greatest, u64::from(class) << 32 | u64::from(body.rank)]);
        }
    }
}

/// The bodies by rank. A pair is one number, its key, that sorts in the order of contacts.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<'a> {
    pub records: &'a Records,
    ranked: &'a PagedVec<u32>,
    rank_bits: u32,
}

impl Bodies<'_> {
    #[inline]
    fn aabb(&self, rank: u32) -> Option<PackedAabb> {
        PackedAabb::of(self.records, self.records.slots.get(self.ranked[rank as usize])?)
    }

    fn strip(&self, rank: u32) -> Option<strip::Strip> {
        strip::Strip::of(self.records, self.records.slots.get(self.ranked[rank as usize])?)
    }

    /// Brings some bodies into the cache, in a loop short enough for the misses to overlap.
    #[inline]
    fn fetch(&self, ranks: impl Iterator<Item = u32>) {
        let bodies = ranks.filter_map(|rank| self.records.slots.get(self.ranked[rank as usize]));
        std::hint::black_box(bodies.fold(0, |fetched, body| fetched ^ body.rank));
    }

    #[inline]
    fn key(&self, a: u32, b: u32) -> u64 {
        u64::from(a.min(b)) << self.rank_bits | u64::from(a.max(b))
    }

    /// The slots of a pair; `NONE` for a body that has gone.
    #[inline]
    pub fn slots(&self, key: u64) -> [u32; 2] {
        [key >> self.rank_bits, key & ((1 << self.rank_bits) - 1)]
            .map(|rank| self.ranked[rank as usize])
    }

    #[inline]
    fn may_meet(&self, key: u64) -> bool {
        let [a, b] = self.slots(key).map(|slot| self.records.slots.get(slot));
        a.zip(b).is_some_and(|(a, b)| a.agrees_with(b))
    }
}

impl Space {
    /// Replaces `contacts` with every pair of bodies that overlap, or met during a sweep.
    ///
    /// Touching is not overlapping. Each pair is listed once, with the body inserted earlier first.
    /// Contacts with a [`fraction`](Contact::fraction) come first, the least first; then the order
    /// is by when the first body was inserted, then the second. This order will never change.
    pub fn find_contacts(&mut self, contacts: &mut Vec<Contact>) {
        let Self { records, moving, fixed, non_finite, ranked, scratch, .. } = self;
        non_finite.clear();
        fixed.prepare(records);
        scratch.fill_fixed(records, fixed);
        if scratch.fill_moving(records, moving) < moving.len() {
            report(records, moving.slots(), non_finite);
        }
        report(records, fixed.unindexed().iter().copied(), non_finite);
        non_finite.sort_unstable_by_key(|&slot| records[slot as u32].rank);
        non_finite.iter_mut().for_each(|slot| *slot = records[*slot as u32].tag);

        let bodies = Bodies { records, ranked, rank_bits: ranked.len().max(1).ilog2() + 1 };
        scratch.find_pairs(bodies, fixed.trees().count());
        let rank_bits = bodies.rank_bits;
        if self.log.is_on && !self.log.outsiders.items().is_empty() {
            self.add_pairs_with_dynamic(rank_bits);
        }
        let Self { records, ranked, scratch, .. } = self;
        scratch.workers.measure(Bodies { records, ranked, rank_bits }, &scratch.words, contacts);
        if records.may_have_sweeps() {
            narrow::put_swept_first(records, contacts);
        }
    }

    fn add_pairs_with_dynamic(&mut self, rank_bits: u32) {
        self.dynamic.prepare(&mut self.records);
        let mut pairs = std::mem::take(&mut self.scratch.words);
        let bodies = Bodies { records: &self.records, ranked: &self.ranked, rank_bits };
        self.outsiders_pairs(|a, b| pairs.push(bodies.key(a, b)));
        pairs.sort_unstable();
        self.scratch.words = pairs;
    }

    /// The tags of the bodies that the last [`find_contacts`](Self::find_contacts) was the first
    /// to find at NaN or infinity, in order of insertion. Such a body meets nothing, and is listed
    /// once in its life.
    pub fn newly_non_finite(&self) -> &[u64] {
        &self.non_finite
    }

    /// Whether [`find_contacts`](Self::find_contacts) may spread a large search over rayon's
    /// threads. It may by default, given the `parallel` feature. The result is the same either way,
    /// but rayon's queue allocates now and then.
    pub fn set_parallel(&mut self, parallel: bool) {
        self.scratch.workers.single_threaded = !parallel;
    }
}

fn report(records: &mut Records, slots: impl Iterator<Item = u32>, reported: &mut Vec<u64>) {
    for slot in slots {
        if !records[slot].has(REPORTED) && !records.bounds(&records[slot]).is_finite() {
            records[slot].flags |= REPORTED;
            reported.push(slot.into());
        }
    }
}
