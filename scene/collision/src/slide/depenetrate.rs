//! Getting a body out of solids that it is in with no move to blame, as when it is put there.

use super::mover::{Mover, Part, Solid};
use crate::Found;
use crate::hull::{Surface, blocks};
use glam::DVec2;

/// How many pushes may be chained to free a body.
const PUSHES: u32 = 4;
/// How many places may be tried, which bounds the cost of a body that is buried.
const TRIES: u32 = 128;
/// How many times as long as the overlap is deep the way out may be.
const DETOUR: f64 = 8.0;

struct Search {
    best: Option<DVec2>,
    /// Only a move shorter than this is of use.
    limit: f64,
    tries: u32,
}

impl Mover<'_> {
    /// Takes the shortest way out, if the mover is more than `allowed` deep in anything. Gives what
    /// it is deepest in if there is no way, and how deep.
    pub fn depenetrate(&mut self, allowed: f64) -> Option<(Found, f64)> {
        self.cover(self.at, self.at);
        if self.scratch.touching.iter().all(|it| it.touch.depth() <= allowed) {
            return None;
        }
        let (&Solid { part, .. }, way) = self.deepest(self.at, allowed)?;
        let limit = DETOUR * way.amount + self.tolerance.lip;
        self.cover(self.at - limit, self.at + limit);
        let mut search = Search { best: None, limit, tries: TRIES };
        self.try_place(&mut search, DVec2::ZERO, None, allowed, PUSHES);
        let Some(motion) = search.best else { return Some((self.found(part), way.amount)) };
        self.place(self.at + motion);
        None
    }

    fn try_place(
        &self,
        search: &mut Search,
        moved: DVec2,
        last: Option<DVec2>,
        allowed: f64,
        pushes: u32,
    ) {
        if search.tries == 0 || moved.length() >= search.limit {
            return;
        }
        search.tries -= 1;
        let Some((solid, nearest)) = self.deepest(self.at + moved, allowed) else {
            if !self.tunnels(moved) {
                (search.best, search.limit) = (Some(moved), moved.length());
            }
            return;
        };
        let region = self.region(solid);
        // A line's only other side is through it.
        let is_other = |exit: &Surface| exit.normal != nearest.normal && region.sides.len() > 2;
        let others = region.exits(self.at + moved).filter(is_other);
        for Surface { normal, amount } in [nearest].into_iter().chain(others).filter(|_| pushes > 0)
        {
            // Where this push would undo the last, it goes along that side, as up out of a V.
            let back = last.filter(|last| last.dot(normal) < 0.0).unwrap_or_default();
            let way = normal - back * back.dot(normal);
            if way.length_squared() > 1e-3 {
                let moved = moved + way * (amount / way.length_squared());
                self.try_place(search, moved, Some(normal), self.tolerance.lip / 4.0, pushes - 1);
            }
        }
    }

    fn deepest(&self, at: DVec2, allowed: f64) -> Option<(&Solid, Surface)> {
        let solids = self.scratch.solids.iter();
        let solids = solids.filter(|it| it.one_way.is_none() && !self.is_character(it.part));
        let key = |(solid, way): &(&Solid, Surface)| -> (f64, Part) { (-way.amount, solid.part) };
        (solids.map(|solid| (solid, self.region(solid).nearest(at))))
            .filter(|(_, way)| way.amount > allowed)
            .reduce(|a, b| if key(&b) < key(&a) { b } else { a })
    }

    /// Whether a move goes in at one side of a solid that the mover is not in, and out at another.
    fn tunnels(&self, motion: DVec2) -> bool {
        self.scratch.solids.iter().any(|solid| {
            let region = self.region(solid);
            let entry = match region.touch(self.at, &self.tolerance) {
                // It is always on one side of a line, however deep.
                Some(touch)
                    if touch.depth() > self.tolerance.buried() && region.sides.len() > 2 =>
                {
                    None
                }
                Some(touch) if touch.allows(motion) => None,
                Some(touch) => Some(touch),
                None => region.hit(self.at, motion, &self.tolerance).map(|(_, touch)| touch),
            };
            entry.map(|touch| touch.sides()[0].normal).is_some_and(|normal| {
                let end = region.nearest(self.at + motion);
                blocks(solid.one_way, normal)
                    && (end.normal.dot(normal) < 0.5 || end.amount > self.tolerance.buried())
            })
        })
    }
}
