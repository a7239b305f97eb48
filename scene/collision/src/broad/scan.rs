//! Finds the pairs of boxes that meet in grids, four candidates at a time.
//!
//! Whether a candidate is a hit cannot be predicted, so nothing here branches on it. Runs are read
//! past their ends and coordinates wrap, which may add pairs, or repeat them, but never loses one.

use super::Bodies;
use super::grid::{Entry, Grid, Level, STEP_BITS, low_halves};
use super::levels::{FEW, PackedAabb};
use std::ops::Range;
use wide::bytemuck::cast;
use wide::{i8x16, i16x8, i32x4, u32x4};

/// The most cells each way that one search covers: 16 bits of steps must not wrap within it.
const REACH: i32 = 256;
/// A box of more cells than this each way may be mostly empty.
const SMALL: i32 = 8;
const BUFFER: usize = 512;
/// How many queries' cache misses are made to overlap.
const BATCH: usize = 32;
/// A level with fewer bodies than this stays in the cache.
const CACHED: usize = 1 << 14;

/// For each four-bit mask, the bits that are set, and how many they are.
static SET_BITS: ([u32x4; 16], [u8; 16]) = {
    let (mut table, mut mask) = (([u32x4::ZERO; 16], [0; 16]), 0_usize);
    while mask < 16 {
        let (mut bits, mut left, mut count) = ([0; 4], mask, 0);
        while left != 0 {
            bits[count] = left.trailing_zeros();
            (left, count) = (left & (left - 1), count + 1);
        }
        (table.0[mask], table.1[mask]) = (u32x4::from_array(bits), count as u8);
        mask += 1;
    }
    table
};

/// A body that is looking for others.
#[derive(Clone, Copy)]
struct QueryBox {
    /// Its `PackedAabb::limits` in steps, twice over.
    limits: i16x8,
    rank: u32,
}

/// One level's bodies against its own, or another's.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub queries: (&'a Grid, &'a Level),
    pub targets: (&'a Grid, &'a Level),
}

impl<'a> Search<'a> {
    /// Whichever way round costs less.
    pub fn between(a: (&'a Grid, &'a Level), b: (&'a Grid, &'a Level)) -> Self {
        let cost = |queries: &Level, targets: &Level| {
            let [columns, rows, ..] = (queries.bodies.size * targets.scale).to_array();
            let [columns, rows] =
                [columns, rows].map(|steps| steps / (1 << STEP_BITS) as f32 + 2.0);
            let each = (rows * (1.0 + columns / 8.0)).min(targets.bodies.count as f32 * 2.0);
            queries.bodies.count as f32 * each
        };
        // A few bodies, such as the walls round a level, are cheaper than their summary suggests.
        let counts = [a.1.bodies.count, b.1.bodies.count];
        let few = counts[0].min(counts[1]) <= FEW;
        let a_queries = if few { counts[0] <= counts[1] } else { cost(a.1, b.1) <= cost(b.1, a.1) };
        match a_queries {
            true => Self { queries: a, targets: b },
            false => Self { queries: b, targets: a },
        }
    }

    pub fn len(&self) -> usize {
        self.queries.1.bodies.count
    }

    /// Appends the pairs of some of the queries.
    pub fn run(&self, part: Range<usize>, bodies: Bodies, pairs: &mut Vec<u64>) {
        let (grid, level) = self.targets;
        let mut scan = Scan {
            bodies,
            level,
            starts: &grid.starts[level.first_cell..][..level.last_cell as usize + 2],
            entries: &grid.entries,
            is_fixed: grid.is_fixed,
            check_layers: !self.queries.1.bodies.all_agree(&level.bodies),
            hits: [[0; BUFFER + 8]; 2],
            pairs,
        };
        let len = match std::ptr::eq(self.queries.1, level) {
            true => scan.within(level.first_entry + part.start..level.first_entry + part.end),
            false => {
                let (grid, level) = self.queries;
                scan.against(&grid.entries_of(level)[part], grid.is_fixed)
            }
        };
        scan.flush(len);
    }
}

/// Its methods take and give the number of `hits`, which keeps that in a register.
struct Scan<'a> {
    bodies: Bodies<'a>,
    level: &'a Level,
    starts: &'a [u32],
    entries: &'a [Entry],
    is_fixed: bool,
    check_layers: bool,
    /// The query's rank, and the index of the entry that it met.
    hits: [[u32; BUFFER + 8]; 2],
    pairs: &'a mut Vec<u64>,
}

impl Scan<'_> {
    /// Each body looks at the rest of its cell, the next cell, and the three cells below.
    #[inline(never)]
    fn within(&mut self, part: Range<usize>) -> usize {
        let Self { starts, entries, level: &Level { stride, last_cell, .. }, .. } = *self;
        let (first_cell, mut len) = (self.level.first_cell as u32, 0);
        for (&[sides, word], next) in entries[part.clone()].iter().zip(part.start as u32 + 1..) {
            let limits = -cast::<_, i16x8>([sides.rotate_left(32); 2]);
            let (query, cell) =
                (QueryBox { limits, rank: word as u32 }, (word >> 32) as u32 - first_cell);
            len = match starts.get(cell as usize + 2) {
                Some(&end) => self.run::<4>(len, query, entries, next..end),
                None => self.wrapped(len, query, cell as usize, 2),
            };
            len =
                self.cells::<8>(len, query, (starts, entries), (cell + stride - 1) & last_cell, 3);
        }
        len
    }

    #[inline(never)]
    fn against(&mut self, queries: &[Entry], are_fixed: bool) -> usize {
        let (level, bodies, mut len) = (*self.level, self.bodies, 0);
        let mut batch = [(level.bodies.aabb, 0); BATCH];
        let large = level.bodies.count > CACHED;
        for queries in queries.chunks(batch.len()) {
            let queries = queries.iter().filter_map(|entry| bodies.in_grid(entry, are_fixed));
            let mut count = 0;
            if large {
                // A loop this short lets the cache misses overlap.
                std::hint::black_box(queries.clone().fold(0, |fetched, it| fetched ^ it.rank));
            }
            for body in queries {
                if let Some(aabb) = PackedAabb::of(bodies.records, body) {
                    batch[count] = (PackedAabb(aabb.0.fast_max(level.bodies.aabb.0)), body.rank);
                    count += usize::from(aabb.0.simd_le(level.bodies.aabb.limits()).all());
                }
            }
            if large {
                self.fetch(&level, &batch[..count]);
            }
            for &(aabb, rank) in &batch[..count] {
                len = self.search(len, &level, aabb, rank);
            }
        }
        len
    }

    /// Brings into the cache the first three rows of cells that each box will look in, which are
    /// all for a box of the level's own size.
    #[inline(never)]
    fn fetch(&self, level: &Level, boxes: &[(PackedAabb, u32)]) {
        let mut runs = [[0; 3]; BATCH];
        for (runs, (aabb, _)) in runs.iter_mut().zip(boxes) {
            let [left, top, ..] = ((level.steps(aabb.0) >> STEP_BITS) - 1).to_array();
            *runs = [0, 1, 2].map(|row| self.starts[level.cell(left, top + row) as usize]);
        }
        let groups = runs[..boxes.len()].as_flattened().iter();
        let groups = groups.map(|&first| &self.entries[first as usize..][..4]);
        std::hint::black_box(groups.fold(0, |fetched, four| fetched ^ four[0][0] ^ four[3][0]));
    }

    /// Looks in every cell that could hold something that meets a box within the level's bounds.
    #[inline(always)]
    fn search(&mut self, len: usize, level: &Level, aabb: PackedAabb, rank: u32) -> usize {
        let limits = level.steps(aabb.limits());
        let [right, bottom, ..] = (limits >> STEP_BITS).to_array();
        let [left, top, ..] = ((level.steps(aabb.0) >> STEP_BITS) - 1).to_array();
        let (columns, rows) = (right - left + 1, bottom - top + 1);
        if columns.min(rows) > SMALL
            && let Some(len) = self.along_strip(len, limits, rank, [left, top, right, bottom])
        {
            return len;
        }
        if i64::from(rows) * i64::from(1 + columns / 8) > 2 * level.bodies.count as i64 + 8 {
            return self.search_all(len, aabb, rank);
        }
        match columns.max(rows) <= REACH {
            true => self.area(len, limits, rank, [left, top, right, bottom]),
            false => self.large_area(len, limits, rank, [left, top, right, bottom]),
        }
    }

    #[inline(always)]
    fn area(&mut self, mut len: usize, limits: i32x4, rank: u32, cells: [i32; 4]) -> usize {
        let (tables, [left, top, right, bottom]) = ((self.starts, self.entries), cells);
        let query = QueryBox { limits: cast([low_halves(limits); 2]), rank };
        for row in top..bottom + 1 {
            let first = self.level.cell(left, row);
            len = self.cells::<4>(len, query, tables, first, (right - left + 1) as usize);
        }
        len
    }

    #[cold]
    fn large_area(&mut self, mut len: usize, limits: i32x4, rank: u32, cells: [i32; 4]) -> usize {
        for top in (cells[1]..=cells[3]).step_by(REACH as usize) {
            for left in (cells[0]..=cells[2]).step_by(REACH as usize) {
                let (right, bottom) =
                    (cells[2].min(left + REACH - 1), cells[3].min(top + REACH - 1));
                let piece = i32x4::from_array([right + 1, bottom + 1, -left, -top]) << STEP_BITS;
                len = self.area(len, limits.min(piece), rank, [left, top, right, bottom]);
            }
        }
        len
    }

    /// Searches each row only where a slanting body crosses it, if the body is such.
    #[cold]
    fn along_strip(
        &mut self,
        mut len: usize,
        limits: i32x4,
        rank: u32,
        cells: [i32; 4],
    ) -> Option<usize> {
        let [left, top, right, bottom] = cells;
        let is_worth_it = ((bottom - top) as usize) < self.level.bodies.count;
        let strip = self.bodies.strip(rank).filter(|_| is_worth_it)?;
        let [across, down, ..] =
            (self.level.scale / (1 << STEP_BITS) as f32).to_array().map(f64::from);
        // Far out, a box's steps are rounded by more.
        let slack = 0.1 + cells.iter().fold(0.0, |most, &it| f64::from(it).abs().max(most)) * 1e-6;
        len = self.flush(len);
        let first = self.pairs.len();
        for row in top..=bottom {
            // A body reaches from its own cell into the next, each way.
            let heights = [f64::from(row) - slack, f64::from(row) + 2.0 + slack];
            let [least, most] = strip.across(heights.map(|it| it / down)).map(|it| it * across);
            let (from, to) = ((least - 1.0 - slack).floor() as i32, (most + slack).floor() as i32);
            len = self.large_area(len, limits, rank, [from.max(left), row, to.min(right), row]);
        }
        // Many of those in its cells lie beside it, and this is far cheaper than measuring them.
        let (len, bodies) = (self.flush(len), self.bodies);
        let is_beside = |body| !strip.meets(bodies.records.swept_bounds(body).padded());
        let misses = |key: &mut u64| bodies.record(bodies.other(*key, rank)).is_none_or(is_beside);
        self.pairs.extract_if(first.., misses).for_each(drop);
        Some(len)
    }

    /// For a box that covers more cells than the level has bodies.
    #[cold]
    fn search_all(&mut self, mut len: usize, aabb: PackedAabb, rank: u32) -> usize {
        for index in (self.level.first_entry..).take(self.level.bodies.count) {
            let other = self.bodies.in_grid(&self.entries[index], self.is_fixed);
            let other = other.and_then(|other| PackedAabb::of(self.bodies.records, other));
            if other.is_some_and(|other| other.0.simd_le(aabb.limits()).all()) {
                len = if len < BUFFER { len } else { self.flush(len) };
                (self.hits[0][len], self.hits[1][len], len) = (rank, index as u32, len + 1);
            }
        }
        len
    }

    #[inline(always)]
    fn cells<const GROUP: usize>(
        &mut self,
        len: usize,
        query: QueryBox,
        (starts, entries): (&[u32], &[Entry]),
        first: u32,
        count: usize,
    ) -> usize {
        match starts.get(first as usize + count) {
            Some(&end) => self.run::<GROUP>(len, query, entries, starts[first as usize]..end),
            None => self.wrapped(len, query, first as usize, count),
        }
    }

    /// For cells that go past the end of the table.
    #[cold]
    fn wrapped(&mut self, len: usize, query: QueryBox, first: usize, count: usize) -> usize {
        let (starts, cells) = (self.starts, self.starts.len() - 1);
        let len = self.run::<4>(len, query, self.entries, starts[first]..starts[cells]);
        self.run::<4>(len, query, self.entries, starts[0]..starts[first.min(first + count - cells)])
    }

    /// Tests a run of entries. `GROUP` is enough for nearly every run, so the loop is predictable.
    #[inline(always)]
    fn run<const GROUP: usize>(
        &mut self,
        mut len: usize,
        query: QueryBox,
        entries: &[Entry],
        run: Range<u32>,
    ) -> usize {
        let mut at = run.start;
        loop {
            if len >= BUFFER {
                self.flush(len);
                len = 0;
            }
            for [a, b, c, d] in entries[at as usize..at as usize + GROUP].as_chunks().0 {
                let room =
                    [[a[0], b[0]], [c[0], d[0]]].map(|two| query.limits - cast::<_, i16x8>(two));
                let signs: u32x4 = cast(i8x16::from_i16x16_saturate(cast(room)));
                let met = (signs & u32x4::splat(0x8080_8080)).simd_eq(u32x4::ZERO).to_bitmask();
                let indices = SET_BITS.0[met as usize & 15] + u32x4::splat(at);
                self.hits[0][len..len + 4].fill(query.rank);
                self.hits[1][len..len + 4].copy_from_slice(indices.as_array());
                len += usize::from(SET_BITS.1[met as usize & 15]);
                at += 4;
            }
            if at >= run.end {
                return len;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn flush(&mut self, len: usize) -> usize {
        let Self { bodies, entries, .. } = *self;
        let hits = self.hits[0][..len].iter().zip(&self.hits[1][..len]);
        let hits = hits.map(|(&rank, &index)| (rank, &entries[index as usize]));
        let key = |(rank, entry): (u32, &Entry)| bodies.key(rank, entry[1] as u32);
        if self.is_fixed {
            let key = |(rank, entry)| Some(bodies.key(rank, bodies.in_grid(entry, true)?.rank));
            let is_wanted = |&key: &u64| !self.check_layers || bodies.may_meet(key);
            self.pairs.extend(hits.filter_map(key).filter(is_wanted));
        } else if self.check_layers {
            self.pairs.extend(hits.map(key).filter(|&key| bodies.may_meet(key)));
        } else {
            self.pairs.extend(hits.map(key));
        }
        0
    }
}
