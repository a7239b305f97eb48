//! The contact between two bodies.

use crate::broad::Bodies;
use crate::contact::NOT_SWEPT;
use crate::hull::{Obstacle, Surface, blocks};
use crate::record::{FIXED, PLAIN, Record, Records, SENSOR};
use crate::{BodyId, Contact, Space};
use glam::{DVec2, Vec2};
use wide::f32x4;

impl Space {
    /// The contact that [`find_contacts`](Self::find_contacts) would give for this pair now, as
    /// `a` sees it.
    pub fn measure(&self, a: BodyId, b: BodyId) -> Option<Contact> {
        let (first, second) = (self.record(a)?, self.record(b)?);
        if a == b || first.flags & second.flags & FIXED != 0 || !first.agrees_with(second) {
            return None;
        }
        if first.rank > second.rank {
            return self.measure(b, a).map(|contact| contact.flipped());
        }
        let mut contact = [Contact::BLANK];
        (measure_four(&self.records, &[[a.slot, b.slot]; 4], &mut contact) > 0)
            .then_some(contact[0])
    }
}

/// Writes the pairs' contacts at the start of `contacts`, which is as long, and counts them.
pub(crate) fn measure_all(bodies: Bodies, pairs: &[u64], contacts: &mut [Contact]) -> usize {
    const BATCH: usize = 64;
    let (mut batch, mut count) = ([[0; 2]; BATCH + 3], 0);
    // Looking up a batch of bodies first lets their cache misses overlap.
    for pairs in pairs.chunks(BATCH) {
        let mut len = 0;
        for slots in pairs.iter().filter_map(|&key| bodies.pair(key)) {
            (batch[len], len) = (slots, len + 1);
        }
        let (fours, rest) = batch[..len].as_chunks();
        for four in fours {
            count += measure_four(bodies.records, four, &mut contacts[count..count + 4]);
        }
        if let Some(&last) = rest.last() {
            let four = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(last));
            count += measure_four(bodies.records, &four, &mut contacts[count..count + rest.len()]);
        }
    }
    count
}

/// Brings the contacts that have a fraction to the front, in order, and keeps the order of the rest.
pub(crate) fn put_swept_first(records: &Records, contacts: &mut [Contact]) {
    let mut swept = contacts.len();
    for i in (0..contacts.len()).rev() {
        if contacts[i].fraction().is_none() {
            swept -= 1;
            contacts.swap(i, swept);
        }
    }
    let ranks = |&Contact { bodies: (a, b), .. }: &_| (records[a.slot].rank, records[b.slot].rank);
    contacts[..swept].sort_unstable_by(|a, b| {
        a.fraction.total_cmp(&b.fraction).then_with(|| ranks(a).cmp(&ranks(b)))
    });
}

/// Measures as many of four pairs as `contacts` has room for, and counts those in contact.
#[inline(always)]
fn measure_four(records: &Records, slots: &[[u32; 2]; 4], contacts: &mut [Contact]) -> usize {
    let side = |i: usize| [0, 1, 2, 3].map(|pair| &records[slots[pair][i]]);
    let (first, second) = (side(0), side(1));
    let [x, y, depths] = plain(first, second);
    let mut count = 0;
    for i in 0..contacts.len().min(4) {
        let (a, b) = (first[i], second[i]);
        let (normal, depth, fraction) = match a.flags & b.flags & PLAIN != 0 {
            true => (Vec2::new(x[i], y[i]), depths[i], NOT_SWEPT),
            false => general(records, a, b).unwrap_or_default(),
        };
        let sign = u32::from((a.flags | b.flags) & SENSOR != 0) << 31;
        contacts[count] = Contact {
            bodies: (a.id(slots[i][0]), b.id(slots[i][1])),
            tags: (a.tag, b.tag),
            normal,
            depth: f32::from_bits(depth.to_bits() | sign),
            fraction,
        };
        count += usize::from(depth > 0.0);
    }
    count
}

/// The normals and depths of four pairs. Any two circles or upright boxes sum to one rounded box.
#[inline(always)]
fn plain(a: [&Record; 4], b: [&Record; 4]) -> [[f32; 4]; 3] {
    let lanes = |body: &Record| {
        f32x4::from_array([body.position.x, body.position.y, body.half.x, body.half.y])
    };
    let flip = f32x4::from_array([-0.0, -0.0, 0.0, 0.0]);
    let sum = |i: usize| lanes(b[i]) + (lanes(a[i]) ^ flip);
    let [x, y, half_x, half_y] = f32x4::transpose([sum(0), sum(1), sum(2), sum(3)]);
    let radii = |bodies: [&Record; 4]| f32x4::from_array(bodies.map(|body| body.radius));

    let (zero, one) = (f32x4::ZERO, f32x4::ONE);
    let (gap_x, gap_y) = (x.abs() - half_x, y.abs() - half_y);
    let (out_x, out_y) = (gap_x.fast_max(zero), gap_y.fast_max(zero));
    let distance = (out_x * out_x + out_y * out_y).sqrt();
    // Any nearer, and the squares have lost the bits that a unit normal needs.
    let (outside, across) = (distance.simd_gt(f32x4::splat(1e-18)), gap_x.simd_ge(gap_y));
    let normal_x = outside.select(out_x / distance, across & one).copysign(x);
    let normal_y = outside.select(out_y / distance, !across & one).copysign(y);
    let depth = radii(a) + radii(b) - outside.select(distance, gap_x.fast_max(gap_y));
    let numbers = !(x.is_nan() | y.is_nan());
    [normal_x.to_array(), normal_y.to_array(), (depth & numbers).to_array()]
}

/// The normal, depth and fraction of a contact.
type Measured = (Vec2, f32, f32);

#[inline(never)]
fn general(records: &Records, a: &Record, b: &Record) -> Option<Measured> {
    let measured = |Surface { normal, amount }, fraction| {
        (amount as f32 > 0.0).then(|| (-normal.as_vec2(), amount as f32, fraction))
    };
    let sweeps = [a, b].map(|record| records.sweep(record));
    let (shape_a, shape_b) = (records.placed(a), records.placed(b));
    let reach = [shape_a.swept_bounds(-sweeps[0]), shape_b.swept_bounds(-sweeps[1])];
    if !(reach[0].meets(reach[1]) && reach[0].is_finite() && reach[1].is_finite()) {
        return None;
    }
    let overlap = |fraction| measured(Obstacle::new(&shape_a, &shape_b).nearest(), fraction);
    if sweeps == [DVec2::ZERO; 2] {
        return overlap(NOT_SWEPT);
    }

    let motion = sweeps[0] - sweeps[1];
    let obstacle = Obstacle::new(&shape_a.at(shape_a.position - motion), &shape_b);
    let solid = |normal| blocks(records.one_way(b), normal) && blocks(records.one_way(a), -normal);
    let start = obstacle.nearest();
    if start.amount > 0.0 {
        let deeper = -motion.dot(start.normal);
        // A body on its way out of an overlap has met nothing new.
        return match deeper > 0.0 && solid(start.normal) {
            true => measured(Surface { amount: start.amount + deeper, ..start }, 0.0),
            false => overlap(0.0),
        };
    }
    let Some(hit) = obstacle.cast(motion, 0.0) else { return overlap(1.0) };
    let depth = (hit.amount - 1.0) * motion.dot(hit.normal);
    let fraction = hit.amount.abs() as f32;
    match solid(hit.normal) {
        true => measured(Surface { amount: depth, ..hit }, fraction),
        false => overlap(fraction),
    }
}
