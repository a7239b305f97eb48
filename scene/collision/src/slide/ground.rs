//! Finding the ground, stepping up onto it, and getting round a corner overhead.

use super::mover::{Mover, Part};
use glam::DVec2;

#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub part: Part,
    pub normal: DVec2,
    /// How far above the mover's place the surface is.
    height: f64,
    /// Whether steep faces hold the mover up between them.
    is_wedge: bool,
}

impl Mover<'_> {
    fn highest_ground(&self) -> Option<Ground> {
        let grounds = self.grounds().map(|(solid, side)| Ground {
            part: solid.part,
            normal: side.normal,
            height: side.amount / side.normal.dot(self.up),
            is_wedge: false,
        });
        grounds.reduce(|best, it| if it.height > best.height { it } else { best })
    }

    /// What keeps the mover from falling where it is. So whatever is at rest is grounded.
    pub(super) fn support(&self) -> Option<Ground> {
        let down = -self.up;
        let mut blocking =
            self.scratch.touching.iter().filter(|it| !it.touch.allows(down)).peekable();
        let part = blocking.peek()?.part;
        if blocking.any(|solid| self.ground_side(solid).is_some()) {
            return self.highest_ground();
        }
        let wedge = Ground { part, normal: self.up, height: 0.0, is_wedge: true };
        self.along_wall(down).is_none().then_some(wedge)
    }

    /// The least distance at which ground is looked for by one that was standing.
    pub(super) fn least_reach(&self) -> f64 {
        3.0 * self.tolerance.lip
    }

    pub(super) fn is_standing(&mut self) -> bool {
        let from = self.at;
        let is_standing =
            self.support().is_some() || self.drop_to_ground(self.least_reach()).is_some();
        if self.at != from {
            self.place(from);
        }
        is_standing
    }

    /// Goes down onto the ground, if there is any within reach.
    pub(super) fn drop_to_ground(&mut self, reach: f64) -> Option<Ground> {
        let from = self.at;
        let ground = match self.support() {
            Some(ground) => ground,
            None => {
                let (ledge, fraction) = (self.highest_ground(), self.sweep(-self.up * reach));
                if fraction == 0.0 || fraction == 1.0 {
                    return None;
                }
                self.place(from - self.up * (reach * fraction));
                let below = self.support();
                // A crawl gets onto a ramp or a lip by less than would hold the mover up.
                let ledge = ledge.filter(|_| reach * fraction <= self.least_reach());
                if below.is_none() || ledge.is_some() {
                    self.place(from);
                }
                ledge.unwrap_or(below?)
            }
        };
        match ground.height {
            height if height > self.tolerance.touch => _ = self.travel(self.up * height),
            // Too little to change what is touched. Being exact keeps rounding from adding up.
            height if height > -2.0 * self.tolerance.touch => self.at += self.up * height,
            height => _ = self.travel(self.up * height),
        }
        Some(ground).filter(|_| self.up != DVec2::ZERO)
    }

    /// Gets on top of a lip that it has passed into, so that the next one does not add up to a wall.
    pub(super) fn rise_onto_lip(&mut self) -> bool {
        let height = self.highest_ground().map_or(0.0, |ground| ground.height);
        height > self.tolerance.touch && self.travel(self.up * height) == 1.0
    }

    /// How far a round foot goes round an edge without the edge being ground to it.
    fn roll(&self) -> f64 {
        self.shape.radius * (1.0 - self.slope.y) + 2.0 * self.tolerance.lip
    }

    /// Takes a round foot that is on the edge of a step clear of it, and down.
    pub(super) fn step_down(&mut self, across: DVec2, reach: f64) -> Option<Ground> {
        let (from, way) = (self.at, across.try_normalize().filter(|_| self.shape.radius > 0.0)?);
        self.travel(way * self.roll());
        let ground = self.drop_to_ground(reach);
        if ground.is_none() {
            self.place(from);
        }
        ground
    }

    /// Climbs a step, and gives the fraction of `across` that this took.
    pub(super) fn step_up(&mut self, across: DVec2, height: f64) -> Option<f64> {
        let (from, lip, length) = (self.at, self.tolerance.lip, across.length());
        for distance in [length, length + self.roll()] {
            let rise = height * self.travel(self.up * height);
            let top = self.at;
            let went = distance * self.travel(across * (distance / length));
            let over = self.at;
            if went > self.tolerance.touch
                && let Some(ground) = self.drop_to_ground(rise + self.least_reach())
                && !ground.is_wedge
                && let edge = self.shape.radius * (1.0 - ground.normal.dot(self.up))
                && (self.at - from).dot(self.up) + edge <= height + lip + self.foot_clearance(from)
            {
                self.scratch.corners.extend([top, over]);
                return Some((went / length).min(1.0));
            }
            self.place(from);
        }
        None
    }

    /// How much higher than its lowest point a round foot meets a slope.
    fn foot_clearance(&mut self, at: DVec2) -> f64 {
        let now = self.at;
        self.place(at);
        let level = self.highest_ground().map_or(1.0, |ground| ground.normal.dot(self.up));
        self.place(now);
        self.shape.radius * (1.0 - level)
    }

    /// Shifts a rising mover sideways, if that gets it round what is overhead.
    pub(super) fn nudge(&mut self, motion: DVec2, most: f64) -> bool {
        let (from, side) = (self.at, self.up.perp());
        let overhead = |part| self.blockers(self.up).any(|(blocker, _)| blocker == part);
        let shifts = [side, -side].map(|way| {
            let solids = self.scratch.solids.iter().filter(|solid| overhead(solid.part));
            let exits = solids.map(|solid| self.region(solid).exit_towards(from, way).amount);
            let shift = exits.reduce(f64::max)?;
            (shift <= most + self.tolerance.touch && motion.dot(way) >= 0.0).then_some((shift, way))
        });
        let Some((shift, way)) = shifts.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))
        else {
            return false;
        };
        let has_cleared = self.travel(way * shift) == 1.0 && self.is_free(self.up);
        if !has_cleared {
            self.place(from);
        }
        has_cleared
    }
}
