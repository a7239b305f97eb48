//! The broad phase: fill grids, find boxes that meet, sort the pairs, measure them.
//!
//! The grids may give any pairs so long as they give the true ones. What is reported, and in what
//! order, is settled by the sort and the measuring alone.

mod crowd;
mod grid;
mod levels;
mod loose;
mod scan;
mod sort;
mod strip;
mod workers;

use crate::cow::{Cow, PagedVec, WORTH_SHARING};
use crate::index::Index;
use crate::record::{FIXED, REPORTED, Record, Records};
use crate::{Contact, Space, narrow};
use grid::{Entry, Grid, Item};
use levels::{PackedAabb, SizeHistogram};
use scan::Search;
use sort::Repeats;
use wide::bytemuck::cast;
use workers::Workers;

/// Loose bodies get a grid only while there are no more than this many for each moving body.
const WORTH_A_GRID: usize = 4;

/// Whatever can be worked out again from the bodies.
#[derive(Default)]
pub(crate) struct Scratch {
    histogram: Option<Box<SizeHistogram>>,
    /// Its entries are also the sort's spare memory.
    moving: Grid,
    /// One for each tree of fixed bodies, with that tree's build id. An entry for a body that has
    /// since left the tree only adds a pair to reject.
    fixed: Vec<(u64, Cow<Grid>)>,
    /// The same, of the loose ones.
    loose: (u64, Grid),
    spans: Vec<crowd::Span>,
    /// The moving bodies on their way into the grid, and then the pairs.
    words: Vec<u64>,
    workers: Workers,
}

impl Scratch {
    /// Readies it for a copy of the bodies that `source` served.
    pub fn reset(&mut self, source: &Self) {
        self.workers.single_threaded = source.workers.single_threaded;
        self.fixed.iter_mut().for_each(|(build_id, _)| *build_id = 0);
        self.loose.0 = 0;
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

    fn fill_fixed(&mut self, records: &Records, index: &Index, moving: usize) {
        let histogram = self.histogram.get_or_insert_default();
        for (i, (build_id, slots)) in index.trees().enumerate() {
            if i == self.fixed.len() {
                self.fixed.push(Default::default());
            }
            if std::mem::replace(&mut self.fixed[i].0, build_id) != build_id {
                fill_with_fixed(&mut self.fixed[i].1, records, slots, histogram);
            }
        }
        let (build_id, loose) = index.loose();
        if self.loose.0 != build_id && (1..=WORTH_A_GRID * moving).contains(&loose.len()) {
            self.loose.0 = build_id;
            fill_with_fixed(&mut self.loose.1, records, loose.slots(), histogram);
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
            number: word as u32,
            class: (word >> 32) as u8,
        });
        self.moving.fill(histogram, items);
        self.words.len() / 3
    }

    fn find_pairs(&mut self, bodies: Bodies, index: &Index) {
        let Self { moving, fixed, loose: loose_grid, spans, words: pairs, workers, .. } = self;
        pairs.clear();
        let ((build_id, loose), trees) = (index.loose(), index.trees().count());
        let loose_grid = (loose.len() > 0 && loose_grid.0 == build_id).then_some(&loose_grid.1);
        for (i, level) in moving.levels.iter().enumerate() {
            let is_done = level.bodies.may_meet(&level.bodies)
                && crowd::search((moving, level), bodies, spans, pairs).is_some();
            let own = moving.levels[i + usize::from(is_done)..].iter().map(|it| (&*moving, it));
            let grids = fixed[..trees].iter().map(|(_, grid)| &**grid).chain(loose_grid);
            let fixed = grids.flat_map(|grid| grid.levels.iter().map(move |other| (grid, other)));
            for other in own.chain(fixed).filter(|other| level.bodies.may_meet(&other.1.bodies)) {
                workers.search(Search::between((moving, level), other), bodies, pairs);
            }
            if loose.len() > 0 && loose_grid.is_none() {
                for &[_, word] in moving.entries_of(level) {
                    loose::search(loose, word as u32, bodies, pairs);
                }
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

fn fill_with_fixed(
    grid: &mut Grid,
    records: &Records,
    slots: impl Iterator<Item = u32> + Clone,
    histogram: &mut SizeHistogram,
) {
    let aabbs = slots.filter_map(|slot| Some((PackedAabb::of(records, &records[slot])?, slot)));
    aabbs.clone().for_each(|(aabb, slot)| _ = histogram.add(aabb, &records[slot]));
    let class = |aabb, slot: u32| SizeHistogram::class(aabb, &records[slot]);
    grid.is_fixed = true;
    grid.fill(
        histogram,
        aabbs.map(|(aabb, number)| Item { aabb, number, class: class(aabb, number) }),
    );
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

impl<'a> Bodies<'a> {
    #[inline]
    fn record(&self, rank: u32) -> Option<&'a Record> {
        self.records.slots.get(self.ranked[rank as usize])
    }

    /// The body of a grid's entry, unless it has gone.
    #[inline]
    fn in_grid(&self, &[_, word]: &Entry, is_fixed: bool) -> Option<&'a Record> {
        match is_fixed {
            true => self.records.slots.get(word as u32).filter(|body| body.has(FIXED)),
            false => self.record(word as u32),
        }
    }

    fn strip(&self, rank: u32) -> Option<strip::Strip> {
        strip::Strip::of(self.records, self.record(rank)?)
    }

    #[inline]
    fn key(&self, a: u32, b: u32) -> u64 {
        u64::from(a.min(b)) << self.rank_bits | u64::from(a.max(b))
    }

    /// The rank that is paired with one.
    fn other(&self, key: u64, rank: u32) -> u32 {
        (key >> self.rank_bits) as u32 ^ (key & ((1 << self.rank_bits) - 1)) as u32 ^ rank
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
        let Self { records, moving, fixed, non_finite, ranks, scratch, .. } = self;
        non_finite.clear();
        fixed.prepare(records);
        scratch.fill_fixed(records, fixed, moving.len());
        if scratch.fill_moving(records, moving) < moving.len() {
            report(records, moving.slots(), non_finite);
        }
        report(records, fixed.unindexed().iter().copied(), non_finite);
        non_finite.sort_unstable_by_key(|&slot| records[slot as u32].rank);
        non_finite.iter_mut().for_each(|slot| *slot = records[*slot as u32].tag);

        let ranked = &ranks.slots;
        let bodies = Bodies { records, ranked, rank_bits: ranked.len().max(1).ilog2() + 1 };
        scratch.find_pairs(bodies, fixed);
        let rank_bits = bodies.rank_bits;
        if self.log.is_on && !self.log.outsiders.items().is_empty() {
            self.add_pairs_with_dynamic(rank_bits);
        }
        let Self { records, ranks, scratch, .. } = self;
        let bodies = Bodies { records, ranked: &ranks.slots, rank_bits };
        scratch.workers.measure(bodies, &scratch.words, contacts);
        if records.may_have_sweeps() {
            narrow::put_swept_first(records, contacts);
        }
    }

    fn add_pairs_with_dynamic(&mut self, rank_bits: u32) {
        self.dynamic.prepare(&mut self.records);
        let mut pairs = std::mem::take(&mut self.scratch.words);
        let bodies = Bodies { records: &self.records, ranked: &self.ranks.slots, rank_bits };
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
