//! The contact between two bodies.

use crate::contact::NOT_SWEPT;
use crate::hull::{Obstacle, Surface, blocks};
use crate::record::{FIXED, PLAIN, Record, Records, SENSOR};
use crate::{BodyId, Contact, Space};
use glam::{DVec2, Vec2};

impl Space {
    /// The contact that [`find_contacts`](Self::find_contacts) would give for this pair now, as
    /// `a` sees it.
    pub fn measure(&self, a: BodyId, b: BodyId) -> Option<Contact> {
        let (first, second) = (self.record(a)?, self.record(b)?);
        let reach = [first, second].map(|record| self.records.reach(record));
        let paired = a != b && first.flags & second.flags & FIXED == 0 && first.agrees_with(second);
        if !(paired && reach[0].is_finite() && reach[1].is_finite() && reach[0].meets(reach[1])) {
            return None;
        }
        match first.rank < second.rank {
            true => contact(&self.records, a.slot, b.slot),
            false => contact(&self.records, b.slot, a.slot).map(|contact| contact.flipped()),
        }
    }
}

/// The normal, depth and fraction of a contact.
type Measured = (Vec2, f32, f32);

#[inline]
pub(crate) fn contact(records: &Records, slot_a: u32, slot_b: u32) -> Option<Contact> {
    let (a, b) = (&records[slot_a], &records[slot_b]);
    let (normal, depth, fraction) = match a.flags & b.flags & PLAIN != 0 {
        true => plain(a, b)?,
        false => general(records, a, b)?,
    };
    Some(Contact {
        bodies: (a.id(slot_a), b.id(slot_b)),
        tags: (a.tag, b.tag),
        normal,
        depth: if a.has(SENSOR) | b.has(SENSOR) { -depth } else { depth },
        fraction,
    })
}

/// Any two circles or upright boxes sum to one rounded box.
#[inline]
fn plain(a: &Record, b: &Record) -> Option<Measured> {
    let between = b.position.as_dvec2() - a.position.as_dvec2();
    let gap = between.abs() - (a.half.as_dvec2() + b.half.as_dvec2());
    let outside = gap.max(DVec2::ZERO);
    let distance = outside.length();
    let (normal, distance) = match distance > 0.0 {
        true => (outside / distance, distance),
        false if gap.x >= gap.y => (DVec2::X, gap.x),
        false => (DVec2::Y, gap.y),
    };
    let depth = (f64::from(a.radius) + f64::from(b.radius) - distance) as f32;
    (depth > 0.0).then(|| (normal.copysign(between).as_vec2(), depth, NOT_SWEPT))
}

#[inline(never)]
fn general(records: &Records, a: &Record, b: &Record) -> Option<Measured> {
    let measured = |Surface { normal, amount }, fraction| {
        (amount as f32 > 0.0).then(|| (-normal.as_vec2(), amount as f32, fraction))
    };
    let (shape_a, shape_b) = (records.placed(a), records.placed(b));
    let overlap = |fraction| measured(Obstacle::new(&shape_a, &shape_b).nearest(), fraction);
    let sweeps = [a, b].map(|record| records.sweep(record));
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
