//! Sorts bodies into levels by size, so that each level can have cells that suit it.

use crate::record::{PLAIN, Record, Records};
use glam::Vec2;
use wide::{f32x4, u32x4};

/// A box as its least corner and the negative of its greatest, so that a union is one `min`.
#[derive(Clone, Copy)]
pub(super) struct PackedAabb(pub f32x4);

impl PackedAabb {
    /// Boxes are cut down to this, so that their sizes do not overflow.
    const FARTHEST: f32 = 1e37;

    /// Bounds all that a body can meet this tick. Gives `None` if that is not finite.
    #[inline(always)]
    pub fn of(records: &Records, body: &Record) -> Option<Self> {
        let (Vec2 { x, y }, half) = (body.position, body.half);
        let center = f32x4::from_array([x, y, x, y]) ^ f32x4::from_array([0.0, 0.0, -0.0, -0.0]);
        let half = f32x4::from_array([half.x, half.y, half.x, half.y]) + body.radius;
        // A little over, as rounding may find an overlap between bodies that only just miss.
        let mut sides = center - half * 1.000_001;
        if !(body.has(PLAIN) && sides.abs().simd_lt(f32x4::splat(Self::FARTHEST)).all()) {
            sides = Self::of_any(records, body)?.0;
        }
        Some(Self(sides))
    }

    #[inline(never)]
    fn of_any(records: &Records, body: &Record) -> Option<Self> {
        let bounds = records.swept_bounds(body);
        let sides = f32x4::from_array([bounds.min.x, bounds.min.y, -bounds.max.x, -bounds.max.y]);
        let far = f32x4::splat(Self::FARTHEST);
        bounds.is_finite().then(|| Self(sides.fast_min(far).fast_max(-far)))
    }

    /// The greatest corner and the negative of the least. Two boxes meet if this of one is nowhere
    /// less than the other.
    #[inline]
    pub fn limits(self) -> f32x4 {
        let [a, b, c, d] = self.0.to_array();
        -f32x4::from_array([c, d, a, b])
    }

    /// Width, height, width, height. Counting rounding error as size keeps a body, however distant,
    /// within a few million cells of the origin.
    #[inline]
    fn size(self) -> f32x4 {
        let far = self.0.abs().fast_max(self.limits().abs());
        self.limits() - self.0 + (far * (2.0 * f32::EPSILON) + 1e-25)
    }
}

/// What is known of a set of bodies as a whole.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub count: usize,
    pub aabb: PackedAabb,
    /// The greatest `PackedAabb::size`.
    pub size: f32x4,
    /// The bits in any body's layers, in any mask, missing from any layers and from any mask.
    bits: u32x4,
}

impl Summary {
    const EMPTY: Self =
        Self { count: 0, aabb: PackedAabb(f32x4::INFINITY), size: f32x4::ZERO, bits: u32x4::ZERO };

    #[inline]
    fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.aabb.0 = self.aabb.0.fast_min(other.aabb.0);
        self.size = self.size.fast_max(other.size);
        self.bits |= other.bits;
    }

    #[inline]
    pub fn longest(&self) -> f32 {
        let [width, height, ..] = self.size.to_array();
        if width > height { width } else { height }
    }

    /// Whether any body of one set could meet one of the other.
    pub fn may_meet(&self, other: &Self) -> bool {
        let (a, b) = (self.bits.to_array(), other.bits.to_array());
        a[0] & b[1] != 0 && b[0] & a[1] != 0 && self.aabb.0.simd_le(other.aabb.limits()).all()
    }

    /// Whether every body of one set surely agrees on layers with every one of the other.
    pub fn all_agree(&self, other: &Self) -> bool {
        let (a, b) = ((!self.bits).to_array(), (!other.bits).to_array());
        a[2] & b[3] != 0 && b[2] & a[3] != 0
    }
}

/// A tally of bodies by the power of two of their size.
pub(super) struct SizeHistogram {
    classes: [Summary; 256],
    /// The classes in use are the first `len` of these.
    used: [u8; 256],
    len: usize,
}

impl Default for SizeHistogram {
    fn default() -> Self {
        Self { classes: [Summary::EMPTY; 256], used: [0; 256], len: 0 }
    }
}

/// A level with no more bodies than this may as well have larger cells.
pub(super) const FEW: usize = 16;

impl SizeHistogram {
    #[inline]
    pub fn class(aabb: PackedAabb) -> u8 {
        (Summary { size: aabb.size(), ..Summary::EMPTY }.longest().to_bits() >> 23) as u8
    }

    /// Counts a body, and gives its class.
    #[inline(always)]
    pub fn add(&mut self, aabb: PackedAabb, record: &Record) -> u8 {
        let bits = u32x4::from_array([record.layers, record.mask, record.layers, record.mask]);
        let bits = bits ^ u32x4::from_array([0, 0, u32::MAX, u32::MAX]);
        let class = Self::class(aabb);
        let tally = &mut self.classes[usize::from(class)];
        if tally.count == 0 {
            self.used[self.len % 256] = class;
            self.len += 1;
        }
        tally.absorb(&Summary { count: 1, aabb, size: aabb.size(), bits });
        class
    }

    /// Empties the tally into levels, smallest bodies first, and gives the level of each class.
    pub fn group(&mut self, mut add_level: impl FnMut(Summary)) -> [u8; 256] {
        let (mut level_of, mut index) = ([0; 256], 0);
        let (mut level, mut smallest) = (Summary::EMPTY, 0.0);
        let used = &mut self.used[..std::mem::take(&mut self.len)];
        used.sort_unstable();
        for class in used.iter().copied().map(usize::from) {
            let tally = std::mem::replace(&mut self.classes[class], Summary::EMPTY);
            let ratio = if level.count <= FEW { 8.0 } else { 1.5 };
            if level.count > 0 && tally.longest() > smallest * ratio {
                add_level(level);
                (level, index) = (Summary::EMPTY, index + 1);
            }
            if level.count == 0 {
                smallest = tally.longest();
            }
            level.absorb(&tally);
            level_of[class] = index;
        }
        if level.count > 0 {
            add_level(level);
        }
        level_of
    }
}
