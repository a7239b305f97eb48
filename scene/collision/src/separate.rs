//! Pushing bodies out of each other.

use crate::hull::blocks;
use crate::record::FIXED;
use crate::slide::Mover;
use crate::{BodyId, Contact, SlideOptions, Space, format1};
use glam::{DVec2, Vec2};

impl Space {
    /// Moves a contact's bodies apart, and gives how far each went. Call it with a fresh contact:
    /// [`measure`](Self::measure) again if either body has moved.
    ///
    /// Two moving bodies go half the depth each, but neither is pushed into a fixed one. Against a
    /// fixed body, the other takes the shortest way out of all the fixed bodies that it is in, so it
    /// is never pushed back by the join between two tiles. Sensors push nothing, and nor does a
    /// one-way body from its open sides.
    pub fn separate(&mut self, contact: &Contact) -> (Vec2, Vec2) {
        let (a, b) = contact.bodies();
        let (Some(&first), Some(&second)) = (self.record(a), self.record(b)) else {
            return Default::default();
        };
        let normal = contact.normal().as_dvec2();
        let solid = blocks(self.one_way_in(contact, a), normal)
            && blocks(self.one_way_in(contact, b), -normal);
        if contact.is_sensor() || !solid {
            return Default::default();
        }
        self.fixed.prepare(&mut self.records);
        let share = match (first.has(FIXED), second.has(FIXED)) {
            (false, false) => (-0.5, 0.5),
            (false, true) => (-1.0, 0.0),
            (true, false) => (0.0, 1.0),
            (true, true) => return Default::default(),
        };
        match format1::applies() {
            true => self.format_1_separate(contact, share),
            false => self.push_apart(contact, share),
        }
        let now = |id: BodyId| self.records[id.slot].position;
        (now(a) - first.position, now(b) - second.position)
    }

    /// The way that one of a contact's bodies is solid, where they meet.
    fn one_way_in(&self, contact: &Contact, id: BodyId) -> Option<DVec2> {
        let (records, record) = (&self.records, &self.records[id.slot]);
        let cell = contact.cell().and_then(|cell| records.placed(record).grid()?.get(cell));
        let is_one_way = cell.is_some_and(|(_, shape)| shape.is_one_way);
        if is_one_way { Some(DVec2::NEG_Y) } else { records.one_way(record) }
    }

    fn push_apart(&mut self, contact: &Contact, share: (f64, f64)) {
        let (a, b) = contact.bodies();
        let mut left = *contact;
        // A blocked push or rounding can leave some of the overlap, which would be a contact next
        // tick.
        for round in 0..4 {
            let push = left.normal().as_dvec2() * f64::from(left.depth());
            for (id, other, share) in [(a, b, share.0), (b, a, share.1)] {
                let push = match share.abs() {
                    0.0 => continue,
                    1.0 if round == 0 => self.way_out(id, other, push * share, contact),
                    _ if self.is_in_the_open(id, push * share) => DVec2::ZERO + push * share,
                    _ => self.with_mover(id, |mover| mover.slide_from_above(push * share)),
                };
                self.push(id, push);
            }
            let same = |left: &Contact| left.normal().dot(contact.normal()) > 0.99;
            let Some(measured) = self.measure(a, b).filter(same) else { break };
            left = measured;
        }
    }

    /// Whether no fixed piece is near a body's way, as for most of a crowd. Sliding would change nothing.
    fn is_in_the_open(&self, id: BodyId, push: DVec2) -> bool {
        let (records, record) = (&self.records, &self.records[id.slot]);
        let bounds = records.bounds(record);
        // Well over a mover's tolerance.
        let margin =
            bounds.size().max_element() / 64.0 + record.position.abs().max_element() * 1e-5;
        let (area, mut is_open) = (bounds.grown(push.abs().max_element() as f32 + margin), true);
        self.fixed.near(records, area, |slot| {
            records.placed(&records[slot]).pieces(area, |_, _| is_open = false);
        });
        is_open
    }

    fn way_out(&mut self, id: BodyId, solid: BodyId, push: DVec2, contact: &Contact) -> DVec2 {
        let is_one_way = self.one_way_in(contact, solid).is_some();
        self.with_mover(id, |mover| {
            // A swept body that went well in must go back the way it came, not out of the far side.
            if contact.fraction().is_some() || is_one_way {
                mover.place(push);
                mover.depenetrate(mover.tolerance.lip / 4.0);
            } else if mover.depenetrate(0.0).is_some() {
                return mover.slide_from_above(push);
            }
            mover.at
        })
    }

    fn with_mover(&mut self, id: BodyId, work: impl FnOnce(&mut Mover) -> DVec2) -> DVec2 {
        let mut scratch = std::mem::take(&mut self.slide_scratch);
        let mut mover = Mover::new(self, id.slot, &SlideOptions::top_down(), &mut scratch);
        mover.meets_moving_solids = false;
        let motion = work(&mut mover);
        self.slide_scratch = scratch;
        motion
    }

    /// Rounds away from where the body was, so that even the least push moves it.
    pub(crate) fn push(&mut self, id: BodyId, push: DVec2) {
        let exact = self.records[id.slot].position.as_dvec2() + push;
        let to = Vec2::from([0, 1].map(|axis| match exact[axis] as f32 {
            near if push[axis] > 0.0 && f64::from(near) < exact[axis] => near.next_up(),
            near if push[axis] < 0.0 && f64::from(near) > exact[axis] => near.next_down(),
            near => near,
        }));
        self.set_position(id, to);
    }
}
