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

/// A power of two of size has this many classes, by the first layer that a body is on.
const KINDS: usize = 4;
/// The exponents of size, as an `f32` holds them, that are told apart: 2^-24 to 2^39.
const SIZES: [u32; 2] = [103, 166];
const CLASSES: usize = 256;

/// A tally of bodies by size and layer.
pub(super) struct SizeHistogram {
    classes: [Summary; CLASSES],
    /// The classes in use are the first `len` of these.
    used: [u8; CLASSES],
    len: usize,
    /// Of each class that was in use at the last `group`.
    level_of: [u8; CLASSES],
}

impl Default for SizeHistogram {
    fn default() -> Self {
        Self { classes: [Summary::EMPTY; _], used: [0; _], len: 0, level_of: [0; _] }
    }
}

/// A level with no more bodies than this may as well have larger cells.
pub(super) const FEW: usize = 16;

impl SizeHistogram {
    #[inline]
    pub fn class(aabb: PackedAabb, record: &Record) -> u8 {
        let exponent = Summary { size: aabb.size(), ..Summary::EMPTY }.longest().to_bits() >> 23;
        let size = exponent.clamp(SIZES[0], SIZES[1]) - SIZES[0];
        (size * KINDS as u32 + record.layers.trailing_zeros() % KINDS as u32) as u8
    }

    /// Counts a body, and gives its class.
    #[inline(always)]
    pub fn add(&mut self, aabb: PackedAabb, record: &Record) -> u8 {
        let bits = u32x4::from_array([record.layers, record.mask, record.layers, record.mask]);
        let bits = bits ^ u32x4::from_array([0, 0, u32::MAX, u32::MAX]);
        let class = Self::class(aabb, record);
        let tally = &mut self.classes[usize::from(class)];
        if tally.count == 0 {
            self.used[self.len % CLASSES] = class;
            self.len += 1;
        }
        tally.absorb(&Summary { count: 1, aabb, size: aabb.size(), bits });
        class
    }

    /// Empties the tally into levels, smallest bodies first, and gives the level of each class.
    pub fn group(&mut self, mut add_level: impl FnMut(Summary)) -> &[u8; CLASSES] {
        let Self { classes, used, len, level_of } = self;
        let mut used = &mut used[..std::mem::take(len)];
        used.sort_unstable();
        let mut index = 0;
        while !used.is_empty() {
            let alike = used.split_off_mut(..count_alike(classes, used)).expect("they are in it");
            let mut kinds = [Summary::EMPTY; KINDS];
            for class in alike.iter().copied().map(usize::from) {
                kinds[class % KINDS]
                    .absorb(&std::mem::replace(&mut classes[class], Summary::EMPTY));
            }
            // A crowd that ignores itself needs no search, unless others share its level.
            let count: usize = kinds.iter().map(|kind| kind.count).sum();
            let is_crowd = |kind: &Summary| kind.count > FEW.max(count / 2) && !kind.may_meet(kind);
            let crowd = kinds.iter().position(is_crowd).filter(|&it| kinds[it].count < count);
            let apart = crowd.map(|crowd| std::mem::replace(&mut kinds[crowd], Summary::EMPTY));
            let mut level = Summary::EMPTY;
            kinds.iter().for_each(|kind| level.absorb(kind));
            [level].into_iter().chain(apart).for_each(&mut add_level);
            for class in alike.iter().copied().map(usize::from) {
                level_of[class] = index + u8::from(crowd == Some(class % KINDS));
            }
            index += 1 + u8::from(crowd.is_some());
        }
        level_of
    }
}

/// How many of the first classes are near enough in size to share a level.
fn count_alike(classes: &[Summary; CLASSES], used: &[u8]) -> usize {
    let (mut taken, mut bodies, mut smallest) = (0, 0, 0.0);
    for same_size in used.chunk_by(|a, b| a / KINDS as u8 == b / KINDS as u8) {
        let tallies = || same_size.iter().map(|&class| &classes[usize::from(class)]);
        let longest = tallies().map(Summary::longest).fold(0.0, f32::max);
        if bodies == 0 {
            smallest = longest;
        } else if longest > smallest * if bodies <= FEW { 8.0 } else { 1.5 } {
            break;
        }
        bodies += tallies().map(|tally| tally.count).sum::<usize>();
        taken += same_size.len();
    }
    taken
}
