//! Grids without bounds (spatial hashes), filled by a counting sort.
//!
//! A body is in the one cell that holds its least corner, and is smaller than a cell. Row after
//! row wraps round a table with about one cell for each body, so neighbours in a row are one run of
//! memory and empty space costs nothing. Distant cells that share a place only add candidates.

use super::levels::{PackedAabb, SizeHistogram, Summary};
use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

/// Boxes are rounded to steps, of which a cell has two to this power each way.
pub(super) const STEP_BITS: u32 = 6;
/// Spare entries after the last, so that reading a whole group is always in bounds.
pub(super) const PADDING: usize = 8;
/// Two to this power of cells, and their entries, fit the cache.
const PART_BITS: u32 = 13;
const MOST_PARTS: usize = 512;

/// The low 16 bits of each side of a box in steps; then the body's number, and above it its cell.
pub(super) type Entry = [u64; 2];

/// A body on its way into a grid.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub aabb: PackedAabb,
    /// Its rank or, if it is fixed, its slot: a grid of those outlasts their ranks.
    pub number: u32,
    pub class: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Level {
    pub bodies: Summary,
    pub first_entry: usize,
    pub first_cell: usize,
    /// One less than the number of cells, which is a power of two.
    pub last_cell: u32,
    /// How far on in the table the cell below is.
    pub stride: u32,
    /// Steps in a unit: across, down, across, down.
    pub scale: f32x4,
}

impl Level {
    fn new(bodies: Summary, first_entry: usize, first_cell: usize) -> Self {
        let cells = (bodies.count + bodies.count / 4).next_power_of_two().max(4);
        // The golden ratio spreads rows evenly. Two more than a multiple of four keeps a column or
        // a diagonal of cells from landing on few places.
        let stride = (cells as f64 * 0.618_033_988_75) as u32 & !3 | 2;
        // Two steps are spare, for rounding.
        let steps = f32x4::splat((1 << STEP_BITS) as f32 - 2.0);
        let scale = steps / bodies.size.fast_max(f32x4::splat(bodies.longest() / 16.0));
        Self { bodies, first_entry, first_cell, last_cell: cells as u32 - 1, stride, scale }
    }

    /// Rounding keeps order, so boxes that meet still do in steps.
    #[inline]
    pub fn steps(&self, sides: f32x4) -> i32x4 {
        (sides * self.scale).fast_round_int()
    }

    #[inline]
    pub fn cell(&self, column: i32, row: i32) -> u32 {
        (row as u32).wrapping_mul(self.stride).wrapping_add(column as u32) & self.last_cell
    }

    #[inline(always)]
    fn entry(&self, item: Item) -> Entry {
        let steps = self.steps(item.aabb.0);
        let [column, row, ..] = (steps >> STEP_BITS).to_array();
        let cell = self.first_cell as u64 + u64::from(self.cell(column, row));
        [low_halves(steps), cell << 32 | u64::from(item.number)]
    }
}

#[inline]
pub(super) fn low_halves(steps: i32x4) -> u64 {
    let low = steps << 16_u32 >> 16_u32;
    cast::<_, [u64; 2]>(i16x8::from_i32x8_saturate(cast([low; 2])))[0]
}

#[derive(Clone, Default)]
pub(super) struct Grid {
    pub is_fixed: bool,
    pub levels: Vec<Level>,
    /// Cell `c` has the entries `starts[c]..starts[c + 1]`.
    pub starts: Vec<u32>,
    pub entries: Vec<Entry>,
    spare: Vec<Entry>,
}

impl Grid {
    /// Fills the grid with the bodies that `histogram` has just counted.
    pub fn fill(
        &mut self,
        histogram: &mut SizeHistogram,
        items: impl Iterator<Item = Item> + Clone,
    ) {
        let (mut entries, mut cells) = (0, 0);
        self.levels.clear();
        self.levels.reserve(8);
        let level_of = histogram.group(|bodies| {
            let level = Level::new(bodies, entries, cells);
            (entries, cells) = (entries + bodies.count, cells + level.last_cell as usize + 1);
            self.levels.push(level);
        });
        self.starts.resize(cells + 1, 0);
        if self.entries.len() < entries + PADDING {
            self.entries.resize(entries + PADDING, [0; 2]);
        }
        self.entries[entries..][..PADDING].fill([0; 2]);
        let levels = std::mem::take(&mut self.levels);
        match levels[..] {
            [only] => self.sort(items.map(move |item| only.entry(item))),
            _ => self
                .sort(items.map(|item| levels[level_of[item.class as usize] as usize].entry(item))),
        }
        self.levels = levels;
    }

    fn sort(&mut self, unsorted: impl Iterator<Item = Entry> + Clone) {
        let Self { starts, entries, spare, .. } = self;
        if starts.len() < 4 << PART_BITS {
            return counting_sort(unsorted, |cell| cell, starts, (entries, 0));
        }
        // A table too large for the cache is sorted into parts that fit, and then part by part.
        let bits = (starts.len() / MOST_PARTS + 1).next_power_of_two().ilog2().max(PART_BITS);
        let mut parts = [0; MOST_PARTS + 1];
        counting_sort(unsorted, move |cell| cell >> bits, &mut parts, (entries, 0));
        spare.reserve((2_usize << bits).saturating_sub(spare.len()));
        for (i, starts) in starts.chunks_mut(1 << bits).enumerate() {
            spare.clear();
            spare.extend_from_slice(&entries[parts[i] as usize..parts[i + 1] as usize]);
            counting_sort(
                spare.iter().copied(),
                move |cell| cell - (i << bits),
                starts,
                (entries, parts[i]),
            );
        }
    }

    pub fn entries_of(&self, level: &Level) -> &[Entry] {
        &self.entries[level.first_entry..][..level.bodies.count]
    }
}

/// Sorts entries by a key below `starts.len()`, into `sorted` from index `first` on.
#[inline(never)]
fn counting_sort(
    entries: impl Iterator<Item = Entry> + Clone,
    key: impl Fn(usize) -> usize,
    starts: &mut [u32],
    (sorted, first): (&mut [Entry], u32),
) {
    let key = |entry: Entry| key((entry[1] >> 32) as usize);
    starts.fill(0);
    for entry in entries.clone() {
        starts[key(entry)] += 1;
    }
    let mut total = first;
    for start in starts.iter_mut() {
        total += *start;
        *start = total;
    }
    for entry in entries {
        let start = &mut starts[key(entry)];
        *start -= 1;
        sorted[*start as usize] = entry;
    }
}
