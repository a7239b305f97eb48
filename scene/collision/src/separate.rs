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
        let share = match (first.has(FIXED), second.has(FIXED)) {
            (false, false) => (-0.5, 0.5),
            (false, true) => (-1.0, 0.0),
            (true, false) => (0.0, 1.0),
            (true, true) => return Default::default(),
        };
        let way_out = |body, solid, share: f64| match share.abs() == 1.0 {
            true => self.way_out(body, solid, push * share, contact),
            false => push * share,
        };
        let mut pushes = (way_out(&first, &second, share.0), way_out(&second, &first, share.1));
        // Rounding can leave a sliver of the overlap, which would be a contact next tick.
        for _ in 0..4 {
            self.push(a, pushes.0);
            self.push(b, pushes.1);
            let same = |left: &Contact| left.normal().dot(contact.normal()) > 0.99;
            let Some(left) = self.measure(a, b).filter(same) else { break };
            let push = (left.normal() * left.depth()).as_dvec2();
            pushes = (push * share.0, push * share.1);
        }
        let now = |id: BodyId| self.records[id.slot].position;
        (now(a) - first.position, now(b) - second.position)
    }

    fn way_out(&self, body: &Record, solid: &Record, push: DVec2, contact: &Contact) -> DVec2 {
        let (mover, position) = (Mover::new(self, body), body.position.as_dvec2());
        // A swept body that went well in must go back the way it came, not out of the far side.
        match contact.fraction().is_some() || self.records.one_way(solid).is_some() {
            true => {
                push + mover.depenetration(position + push, mover.slop / 2.0).unwrap_or_default()
            }
            false => mover.depenetration(position, 0.0).unwrap_or(push),
        }
    }

    /// Rounds away from where the body was, so that even the least push moves it.
    fn push(&mut self, id: BodyId, push: DVec2) {
        let exact = self.records[id.slot].position.as_dvec2() + push;
        let to = Vec2::from([0, 1].map(|axis| match exact[axis] as f32 {
            near if push[axis] > 0.0 && f64::from(near) < exact[axis] => near.next_up(),
            near if push[axis] < 0.0 && f64::from(near) > exact[axis] => near.next_down(),
            near => near,
        }));
        self.set_position(id, to);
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

struct DepenetrationSearch {
    from: DVec2,
    best: Option<DVec2>,
    /// Only a move shorter than this is of use.
    limit: f64,
    tries: u32,
}

impl<'a> Mover<'a> {
    pub fn new(space: &'a Space, record: &'a Record) -> Self {
        let shape = space.records.placed(record);
        let size = f64::from(shape.at(DVec2::ZERO).bounds().size().min_element());
        let rounding = (shape.position.abs().max_element() + size) * 4.0 * f64::from(f32::EPSILON);
        // However far out the body is, it must stay too thick to slip through a wall.
        let most = if size > 0.0 { size / 4.0 } else { f64::MAX };
        let slop = (size / 2048.0 + rounding).min(most).max(1e-30);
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
    pub fn depenetration(&self, from: DVec2, allowed: f64) -> Option<DVec2> {
        let mut search = DepenetrationSearch { from, best: None, limit: f64::MAX, tries: TRIES };
        self.try_place(&mut search, DVec2::ZERO, allowed, PUSHES);
        search.best
    }

    fn try_place(&self, search: &mut DepenetrationSearch, moved: DVec2, allowed: f64, pushes: u32) {
        if search.tries == 0 || moved.length() >= search.limit {
            return;
        }
        search.tries -= 1;
        let Some((slot, obstacle, nearest)) = self.deepest(search.from + moved, allowed) else {
            (search.best, search.limit) = (Some(moved), moved.length());
            return;
        };
        if pushes == PUSHES {
            // A body that is only just wedged must not be freed through the far side of a wall.
            search.limit = 4.0 * nearest.amount + self.slop;
        }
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
        let before = records.before_moving(solid).as_dvec2();
        let way = Obstacle::new(&self.shape, &records.placed(solid).at(before)).nearest();
        way.amount <= self.slop && blocks(Some(facing), way.normal)
    }
}
