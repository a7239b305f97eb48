//! Pushing bodies out of each other.

use crate::hull::{Obstacle, Placed, Surface, blocks};
use crate::record::{FIXED, Record, SENSOR};
use crate::{BodyId, Contact, Space};
use glam::{DVec2, Vec2};

/// How many pushes may be chained to free a body.
const PUSHES: u32 = 4;
/// How many places may be tried, which bounds the cost of a body that is buried.
const TRIES: u32 = 128;

impl Space {
    /// Moves a contact's bodies apart, and gives how far each went. Call it with a fresh contact:
    /// [`measure`](Self::measure) again if either body has moved.
    ///
    /// Two moving bodies go half the depth each. Against a fixed body, the other takes the shortest
    /// way out of all the solid bodies that it is in, so it is never pushed back by the join
    /// between two tiles. Sensors push nothing, and nor does a one-way body from its open sides.
    pub fn separate(&mut self, contact: &Contact) -> (Vec2, Vec2) {
        let (a, b) = contact.bodies();
        let (Some(&first), Some(&second)) = (self.record(a), self.record(b)) else {
            return Default::default();
        };
        let normal = contact.normal().as_dvec2();
        let solid = blocks(self.records.one_way(&first), normal)
            && blocks(self.records.one_way(&second), -normal);
        if contact.is_sensor() || !solid {
            return Default::default();
        }
        self.fixed.prepare(&mut self.records);
        let push = normal * f64::from(contact.depth());
        let pushes = match (first.has(FIXED), second.has(FIXED)) {
            (false, false) => (push * -0.5, push * 0.5),
            (false, true) => (self.way_out(&first, &second, -push, contact), DVec2::ZERO),
            (true, false) => (DVec2::ZERO, self.way_out(&second, &first, push, contact)),
            (true, true) => Default::default(),
        };
        (self.push(a, pushes.0), self.push(b, pushes.1))
    }

    fn way_out(&self, body: &Record, solid: &Record, push: DVec2, contact: &Contact) -> DVec2 {
        let mover = Mover::new(self, body, DVec2::ZERO);
        let position = body.position.as_dvec2();
        // A swept body that went well in must go back the way it came, not out of the far side.
        let crossed = contact.fraction().is_some_and(|fraction| fraction > 0.0);
        match crossed || self.records.one_way(solid).is_some() {
            true => push + mover.escape(position + push, mover.slop / 2.0).unwrap_or_default(),
            false => mover.escape(position, 0.0).unwrap_or(push),
        }
    }

    /// Rounds away from where the body was, so that no sliver of the overlap is left.
    fn push(&mut self, id: BodyId, push: DVec2) -> Vec2 {
        let from = self.records[id.slot].position;
        let exact = from.as_dvec2() + push;
        let to = Vec2::from([0, 1].map(|axis| match exact[axis] as f32 {
            near if push[axis] > 0.0 && f64::from(near) < exact[axis] => near.next_up(),
            near if push[axis] < 0.0 && f64::from(near) > exact[axis] => near.next_down(),
            near => near,
        }));
        self.set_position(id, to);
        to - from
    }
}

/// A body among the solid bodies that it meets.
pub(crate) struct Mover<'a> {
    pub space: &'a Space,
    record: &'a Record,
    pub shape: Placed<'a>,
    /// An overlap no deeper than this is rounding error, as where tiles join.
    pub slop: f64,
    /// Whether one-way bodies are ignored.
    pub dropping: bool,
}

struct Escape {
    from: DVec2,
    best: Option<DVec2>,
    tries: u32,
}

impl<'a> Mover<'a> {
    pub fn new(space: &'a Space, record: &'a Record, motion: DVec2) -> Self {
        let shape = space.records.placed(record);
        let size = f64::from(shape.at(DVec2::ZERO).bounds().size().min_element());
        let far = shape.position.abs().max((shape.position + motion).abs()).max_element();
        let slop = size / 2048.0 + (far + 1.0) * 4.0 * f64::from(f32::EPSILON);
        Self { space, record, shape, slop, dropping: false }
    }

    /// Visits the solid bodies near a move, in no defined order.
    pub fn solids(&self, from: DVec2, motion: DVec2, mut visit: impl FnMut(u32, Obstacle)) {
        let (records, shape) = (&self.space.records, self.shape.at(from));
        self.space.fixed.near(records, shape.swept_bounds(motion), |slot| {
            let solid = &records[slot];
            let open = solid.has(SENSOR) || (self.dropping && records.one_way(solid).is_some());
            if !open && solid.rank != self.record.rank && solid.agrees_with(self.record) {
                visit(slot, Obstacle::new(&shape, &records.placed(solid)));
            }
        });
    }

    /// The shortest move that frees the body, if it is more than `allowed` deep in anything.
    pub fn escape(&self, from: DVec2, allowed: f64) -> Option<DVec2> {
        let mut search = Escape { from, best: None, tries: TRIES };
        self.try_place(&mut search, DVec2::ZERO, allowed, PUSHES);
        search.best
    }

    fn try_place(&self, search: &mut Escape, moved: DVec2, allowed: f64, pushes: u32) {
        if search.tries == 0 || search.best.is_some_and(|best| best.length() <= moved.length()) {
            return;
        }
        search.tries -= 1;
        let Some((slot, obstacle, nearest)) = self.deepest(search.from + moved, allowed) else {
            search.best = Some(moved);
            return;
        };
        let one_way = self.space.records.one_way(&self.space.records[slot]);
        let others = obstacle.exits().filter(|exit| exit.normal != nearest.normal);
        for exit in [nearest].into_iter().chain(others) {
            if pushes > 0 && blocks(one_way, exit.normal) {
                let moved = moved + exit.normal * exit.amount;
                self.try_place(search, moved, self.slop / 2.0, pushes - 1);
            }
        }
    }

    fn deepest(&self, at: DVec2, allowed: f64) -> Option<(u32, Obstacle, Surface)> {
        let records = &self.space.records;
        let key = |slot: u32, way: &Surface| (-way.amount, records[slot].rank);
        let mut deepest: Option<(u32, Obstacle, Surface)> = None;
        self.solids(at, DVec2::ZERO, |slot, obstacle| {
            let way = obstacle.nearest();
            if way.amount > allowed
                && deepest.as_ref().is_none_or(|(old, _, most)| key(slot, &way) < key(*old, most))
                && self.holds(&records[slot])
            {
                deepest = Some((slot, obstacle, way));
            }
        });
        deepest
    }

    /// A one-way body pushes out only what was on its solid side before it last moved.
    fn holds(&self, solid: &Record) -> bool {
        let records = &self.space.records;
        let Some(facing) = records.one_way(solid) else { return true };
        let before = records.start(solid).unwrap_or(solid.position).as_dvec2();
        let way = Obstacle::new(&self.shape, &records.placed(solid).at(before)).nearest();
        way.amount <= self.slop && blocks(Some(facing), way.normal)
    }
}
