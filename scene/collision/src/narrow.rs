//! The narrow phase: the contact between two bodies.

use crate::broad::Bodies;
use crate::contact::NOT_SWEPT;
use crate::grid::PackedCell;
use crate::hull::{Obstacle, Surface, blocks};
use crate::record::{FIXED, PLAIN, Record, Records, SENSOR};
use crate::{BodyId, Contact, Space, path};
use glam::{DVec2, Vec2};
use wide::f32x4;

impl Space {
    /// The contact that [`find_contacts`](Self::find_contacts) would give for this pair now, as
    /// `a` sees it.
    pub fn measure(&self, a: BodyId, b: BodyId) -> Option<Contact> {
        let (first, second) = (self.record(a)?, self.record(b)?);
        if first.rank > second.rank {
            return self.measure(b, a).map(|contact| contact.flipped());
        }
        let [x, y, depth] = plain([first; 4], [second; 4]).map(|lanes| lanes[0]);
        let contact =
            finish(&self.records, [a.slot, b.slot], first, second, Vec2::new(x, y), depth);
        (contact.depth() > 0.0).then_some(contact)
    }
}

const BATCH: usize = 64;

/// Gives the pairs' contacts to `emit`, in order.
///
/// Each step is a loop of its own over a batch: short loops let cache misses overlap.
pub(crate) fn measure_all(bodies: Bodies, pairs: &[u64], emit: &mut dyn FnMut(&[Contact])) {
    let records = bodies.records;
    let Some(any) = records.slots.get(0) else { return };
    let (mut slots, mut first, mut second) = ([[0; 2]; BATCH], [any; BATCH], [any; BATCH]);
    let (mut shapes, mut contacts) = ([[[0.0; 4]; 3]; BATCH / 4], [Contact::BLANK; BATCH]);
    for pairs in pairs.chunks(BATCH) {
        let (len, mut count) = (pairs.len().min(BATCH), 0);
        for (slots, &key) in slots.iter_mut().zip(pairs) {
            *slots = bodies.slots(key);
        }
        for i in 0..len {
            // A body paired with itself gives no contact.
            let [a, b] = slots[i].map(|slot| records.slots.get(slot));
            (first[i], second[i]) = a.zip(b).unwrap_or((any, any));
        }
        // Reading a field is how safe code asks for a record to be fetched.
        let sides = first[..len].iter().zip(&second[..len]);
        std::hint::black_box(sides.fold(0, |fetched, (a, b)| fetched ^ a.rank ^ b.rank));
        let fours = first.as_chunks().0.iter().zip(second.as_chunks().0);
        for (shape, (&a, &b)) in shapes[..len.div_ceil(4)].iter_mut().zip(fours) {
            *shape = plain(a, b);
        }
        for i in 0..len {
            let [x, y, depth] = [0, 1, 2].map(|part| shapes[i / 4][part][i % 4]);
            let contact = finish(records, slots[i], first[i], second[i], Vec2::new(x, y), depth);
            contacts[count % BATCH] = contact;
            count += usize::from(contact.depth.to_bits() << 1 != 0);
        }
        emit(&contacts[..count]);
    }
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

/// Makes a contact, given what `plain` found. Its depth is zero if the bodies do not meet.
#[inline(always)]
fn finish(
    records: &Records,
    slots: [u32; 2],
    a: &Record,
    b: &Record,
    normal: Vec2,
    depth: f32,
) -> Contact {
    let both = a.flags & b.flags;
    let (normal, depth, fraction, cell) =
        if both & FIXED != 0 || std::ptr::eq(a, b) || !a.agrees_with(b) {
            std::hint::cold_path();
            Measured::default()
        } else if both & PLAIN != 0 {
            (normal, depth, NOT_SWEPT, PackedCell::NONE)
        } else {
            std::hint::cold_path();
            general(records, a, b).unwrap_or_default()
        };
    let sign = u32::from((a.flags | b.flags) & SENSOR != 0) << 31;
    Contact {
        bodies: (a.id(slots[0]), b.id(slots[1])),
        tags: (a.tag, b.tag),
        normal,
        depth: f32::from_bits(depth.to_bits() | sign),
        fraction,
        cell,
    }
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
    let overlapping = depth.simd_gt(zero) & !(x.is_nan() | y.is_nan());
    [normal_x.to_array(), normal_y.to_array(), (depth & overlapping).to_array()]
}

/// The normal, depth, fraction and cell of a contact.
type Measured = (Vec2, f32, f32, PackedCell);

#[inline(never)]
fn general(records: &Records, a: &Record, b: &Record) -> Option<Measured> {
    // A swept dynamic body is the only one of a solver's that the broad phase is given.
    if a.is_solved_with(b) {
        return None;
    }
    let measured = |Surface { normal, amount }, fraction| {
        (amount as f32 > 0.0)
            .then(|| (-normal.as_vec2(), amount as f32, fraction, PackedCell::NONE))
    };
    let sweeps = [a, b].map(|record| records.sweep(record));
    let (shape_a, shape_b) = (records.placed(a), records.placed(b));
    let is_bent = |record| records.bent_path(record).is_some();
    if shape_a.has_pieces() || shape_b.has_pieces() || is_bent(a) || is_bent(b) {
        let ((way, pieces), fraction) = path::meet(records, a, b)?;
        let (normal, depth, ..) = measured(way, fraction)?;
        return Some((normal, depth, fraction, PackedCell::of_piece(pieces[0].max(pieces[1]))));
    }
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
