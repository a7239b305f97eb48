//! Grids without bounds, filled by a counting sort.
//!
//! A body is in the one cell that holds its least corner, and is smaller than a cell. Row after
//! row wraps round a table with about one cell for each body, so neighbours in a row are one run of
//! memory and empty space costs nothing. Distant cells that share a place only add candidates.

use super::levels::{Census, Span, Summary};
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// Boxes are rounded to steps, of which a cell has two to this power each way.
pub(super) const STEP_BITS: u32 = 6;
/// Spare entries after the last, so that reading a whole group is always in bounds.
pub(super) const PADDING: usize = 8;

/// The low 16 bits of each side of a `Span` in steps; then the body's rank, and above it its cell.
pub(super) type Entry = [u64; 2];

/// A body on its way into a grid.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub span: Span,
    pub rank: u32,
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

    #[inline]
    fn cell_of(&self, steps: i32x4) -> u32 {
        let [column, row, ..] = (steps >> STEP_BITS).to_array();
        self.cell(column, row)
    }
}

#[inline]
pub(super) fn low_halves(steps: i32x4) -> u64 {
    cast(steps.to_array().map(|side| side as i16))
}

#[derive(Default)]
pub(super) struct Grid {
    pub levels: Vec<Level>,
    /// Cell `c` has the entries `starts[c]..starts[c + 1]`.
    pub starts: Vec<u32>,
    pub entries: Vec<Entry>,
}

impl Grid {
    /// Fills the grid with the bodies that `census` has just counted.
    pub fn fill(&mut self, census: &mut Census, items: impl Iterator<Item = Item> + Clone) {
        let (mut entries, mut cells) = (0, 0);
        self.levels.clear();
        self.levels.reserve(8);
        let level_of = census.group(|bodies| {
            let level = Level::new(bodies, entries, cells);
            (entries, cells) = (entries + bodies.count, cells + level.last_cell as usize + 1);
            self.levels.push(level);
        });
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        if self.entries.len() < entries + PADDING {
            self.entries.resize(entries + PADDING, [0; 2]);
        }
        self.entries[entries..][..PADDING].fill([0; 2]);
        let (starts, entries) = (&mut self.starts[..], &mut self.entries[..]);
        match self.levels[..] {
            [only] => sort(starts, entries, items, |_| &only),
            ref levels => {
                sort(starts, entries, items, |class| &levels[level_of[class as usize] as usize]);
            }
        }
    }

    pub fn entries_of(&self, level: &Level) -> &[Entry] {
        &self.entries[level.first_entry..][..level.bodies.count]
    }

    pub fn renumber(&mut self, new_rank: impl Fn(u32) -> u32) {
        for [_, word] in &mut self.entries {
            *word = *word >> 32 << 32 | u64::from(new_rank(*word as u32));
        }
    }
}

#[inline(never)]
fn sort<'a>(
    starts: &mut [u32],
    entries: &mut [Entry],
    items: impl Iterator<Item = Item> + Clone,
    level_of: impl Fn(u8) -> &'a Level,
) {
    for item in items.clone() {
        let level = level_of(item.class);
        starts[level.first_cell + level.cell_of(level.steps(item.span.0)) as usize] += 1;
    }
    let mut total = 0;
    for start in starts.iter_mut() {
        total += *start;
        *start = total;
    }
    for item in items {
        let level = level_of(item.class);
        let steps = level.steps(item.span.0);
        let cell = level.cell_of(steps);
        let start = &mut starts[level.first_cell + cell as usize];
        *start -= 1;
        entries[*start as usize] =
            [low_halves(steps), u64::from(cell) << 32 | u64::from(item.rank)];
    }
}
