//! A layer's cells: pages of chunks, shared between copies until they are written.

use glam::{IVec2, UVec2};
use std::sync::Arc;

/// The cells along a chunk's side, and the chunks along a page's.
const CHUNK: usize = 32;
const PAGE: usize = 16;

/// Three bytes a cell keep a layer under four, with its tables.
type Row = [[u8; 3]; CHUNK];

#[derive(Clone)]
struct Chunk {
    rows: [Row; CHUNK],
    /// A bit for each cell that is in the map's list of changes.
    listed: [u32; CHUNK],
}

#[derive(Clone)]
struct Page([Option<Arc<Chunk>>; PAGE * PAGE]);

/// Places count from its first cell. A value is a tile's bits, or 0 for none.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    size: UVec2,
    pages: Vec<Option<Arc<Page>>>,
    /// A sum over the cells, so that a change costs the same in a map of any size.
    hash: u64,
}

#[inline]
fn decode([a, b, c]: [u8; 3]) -> u32 {
    u32::from_le_bytes([a, b, c, 0])
}

#[inline]
fn encode(value: u32) -> [u8; 3] {
    let [a, b, c, _] = value.to_le_bytes();
    [a, b, c]
}

/// Zero for an empty cell.
#[inline]
fn hash(x: usize, y: usize, value: u32) -> u64 {
    let place = (((y as u64) << 16 | x as u64) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (place ^ place >> 29 | 1).wrapping_mul(value.into())
}

impl Cells {
    pub fn new(size: UVec2) -> Self {
        let pages = size.map(|side| side.div_ceil((CHUNK * PAGE) as u32)).element_product();
        Self { size, pages: vec![None; pages as usize], hash: 0 }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn contains(&self, at: IVec2) -> bool {
        at.as_uvec2().cmplt(self.size).all()
    }

    /// The indices of a cell's page, and of its chunk in that.
    #[inline]
    fn address(&self, x: usize, y: usize) -> (usize, usize) {
        let (x, y, across) = (x / CHUNK, y / CHUNK, (self.size.x as usize).div_ceil(CHUNK * PAGE));
        (y / PAGE * across + x / PAGE, y % PAGE * PAGE + x % PAGE)
    }

    #[inline]
    fn chunk(&self, x: usize, y: usize) -> Option<&Chunk> {
        let (page, chunk) = self.address(x, y);
        self.pages[page].as_ref()?.0[chunk].as_deref()
    }

    fn chunk_mut(&mut self, x: usize, y: usize) -> &mut Chunk {
        let (page, chunk) = self.address(x, y);
        let page = self.pages[page].get_or_insert_with(|| Page([const { None }; _]).into());
        let blank = || Chunk { rows: [[[0; 3]; _]; _], listed: [0; _] }.into();
        Arc::make_mut(Arc::make_mut(page).0[chunk].get_or_insert_with(blank))
    }

    #[inline]
    pub fn get(&self, at: IVec2) -> u32 {
        let (x, y) = (at.x as usize, at.y as usize);
        let chunk = self.contains(at).then(|| self.chunk(x, y)).flatten();
        chunk.map_or(0, |chunk| decode(chunk.rows[y % CHUNK][x % CHUNK]))
    }

    /// The cell must be inside. With `is_listed`, says whether it had not been listed before.
    pub fn set(&mut self, at: IVec2, value: u32, is_listed: bool) -> bool {
        let (x, y) = (at.x as usize, at.y as usize);
        let chunk = self.chunk_mut(x, y);
        let old = decode(std::mem::replace(&mut chunk.rows[y % CHUNK][x % CHUNK], encode(value)));
        let bit = u32::from(is_listed) << (x % CHUNK) & !chunk.listed[y % CHUNK];
        chunk.listed[y % CHUNK] |= bit;
        self.hash = self.hash.wrapping_sub(hash(x, y, old)).wrapping_add(hash(x, y, value));
        bit != 0
    }

    pub fn unlist(&mut self, at: IVec2) {
        let (x, y) = (at.x as usize, at.y as usize);
        self.chunk_mut(x, y).listed[y % CHUNK] &= !(1 << (x % CHUNK));
    }

    /// Fills cells of a row, which must be inside.
    pub fn set_row(&mut self, first: UVec2, mut values: &[u32]) {
        let (mut x, y) = (first.x as usize, first.y as usize);
        while let Some(part) = values.split_off(..values.len().min(CHUNK - x % CHUNK))
            && !part.is_empty()
        {
            if part.iter().any(|&value| value != 0) || self.chunk(x, y).is_some() {
                let (row, mut change) = (&mut self.chunk_mut(x, y).rows[y % CHUNK], 0_u64);
                for (x, (cell, &value)) in (x..).zip(row[x % CHUNK..].iter_mut().zip(part)) {
                    let more = u64::from(value).wrapping_sub(decode(*cell).into());
                    change = change.wrapping_add(hash(x, y, 1).wrapping_mul(more));
                    *cell = encode(value);
                }
                self.hash = self.hash.wrapping_add(change);
            }
            x += part.len();
        }
    }

    /// Visits from left to right the cells of a row, from `first` to `last`, that are not empty.
    #[inline]
    pub fn visit_row(&self, y: i32, first: i32, last: i32, mut visit: impl FnMut(i32, u32)) {
        if y as u32 >= self.size.y || last < 0 {
            return;
        }
        let (y, end) = (y as usize, (last as usize + 1).min(self.size.x as usize));
        let mut x = first.max(0) as usize;
        while x < end {
            let next = end.min((x / CHUNK + 1) * CHUNK);
            if let Some(chunk) = self.chunk(x, y) {
                for (x, &cell) in (x..).zip(&chunk.rows[y % CHUNK][x % CHUNK..][..next - x]) {
                    if decode(cell) != 0 {
                        visit(x as i32, decode(cell));
                    }
                }
            }
            x = next;
        }
    }
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Cells({}x{})", self.size.x, self.size.y)
    }
}
