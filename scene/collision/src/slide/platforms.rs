//! What moving solids do to a character: they carry it, push it and crush it.
//!
//! A push is a move like any other, which solids stop. So it never goes through one.

use super::advance::Gait;
use super::history::{Character, Pose};
use super::mover::{Mover, Part, Solid};
use crate::hull::{Surface, blocks};
use crate::region::{Region, Sides};
use crate::{BodyId, Found};
use glam::DVec2;

/// A solid that goes further than this many times the character's size at once has jumped, as a
/// lift does that wraps round. It neither carries nor pushes on the way.
const LONGEST_MOVE: f64 = 4.0;
/// A surface turns a push aside only if that leaves at least this cosine with the push.
const LEAST_HEADWAY: f64 = 0.2;
/// How many surfaces one push may meet.
const SURFACES: usize = 8;

/// What has been done to a character since its last slide.
#[derive(Default)]
pub(super) struct Forced {
    pub carried: DVec2,
    /// How far ground that rose has pushed it up.
    pub lifted: f64,
    pub crushed_by: Option<Found>,
}

impl Mover<'_> {
    fn longest_move(&self) -> f64 {
        LONGEST_MOVE * self.tolerance.size.max_element()
    }

    pub(super) fn follow_solids(&mut self, character: &Character) -> Forced {
        let mut forced = Forced::default();
        let longest = self.space.history.longest_since(character.time);
        if longest.is_some() || character.squeeze.is_some() {
            let reach = f64::from(longest.unwrap_or(0.0)).min(self.longest_move());
            self.is_forced = true;
            self.cover(DVec2::splat(-reach), DVec2::splat(reach));
            let is_there = self.record.position.distance(character.position) as f64
                <= self.tolerance.size.max_element();
            let ride = character.ride.filter(|_| is_there);
            let turn = ride
                .and_then(|(ground, from)| self.ride(ground, from, character.time, &mut forced));
            self.cover(self.at - reach, self.at + reach);
            self.take_pushes(character, &mut forced);
            self.is_forced = false;
            self.find_touches();
            if let Some(turn) = turn {
                // An upright body on tilting ground does not keep quite the same height above it.
                self.drop_to_ground(
                    self.least_reach() + 2.0 * turn * self.tolerance.size.max_element(),
                );
            }
        }
        if self.squeeze.is_none() {
            let stuck = self.depenetrate(self.tolerance.lip / 2.0);
            let stuck = stuck.filter(|&(_, depth)| depth > self.tolerance.buried());
            forced.crushed_by = forced.crushed_by.or(stuck.map(|(found, _)| found));
        }
        self.mark_corner();
        forced
    }

    /// Goes along with the ground, and gives the sine of its turn.
    fn ride(&mut self, ground: BodyId, from: Pose, time: u64, forced: &mut Forced) -> Option<f64> {
        let platform = self.space.record(ground).filter(|&it| Pose::of(it) != from)?;
        let (turn, bounds) = (from.turn_to(platform), self.shape.bounds());
        let center = (bounds.min.as_dvec2() + bounds.max.as_dvec2()) * 0.5;
        let foot = center - self.up * (self.tolerance.size * 0.5).dot(self.up.abs());
        let arm = foot - from.position.as_dvec2();
        let motion =
            platform.position.as_dvec2() - from.position.as_dvec2() + (turn.rotate(arm) - arm);
        forced.carried = Some(motion).filter(|it| it.length() <= self.longest_move())?;

        // Whatever has moved is passed through for now. It pushes in its turn.
        let (history, scratch) = (&self.space.history, &mut *self.scratch);
        let parts = scratch.solids.iter().map(|solid| solid.part);
        scratch.open.extend(parts.filter(|part| history.moved_from(part.slot, time).is_some()));
        self.find_touches();
        let up = std::mem::take(&mut self.up);
        self.advance(motion, Gait::default());
        self.up = up;
        self.scratch.open.clear();
        Some(turn.y.abs())
    }

    /// Each solid that has run into the mover is passed through until its turn. The ground goes
    /// first, so that it is what the others crush the mover against.
    fn take_pushes(&mut self, character: &Character, forced: &mut Forced) {
        for index in 0..self.scratch.solids.len() {
            let solid = &self.scratch.solids[index];
            if self.push_from(solid, character).is_some() {
                let part = solid.part;
                self.scratch.open.push(part);
            }
        }
        let mut waiting = self.scratch.open.len();
        while waiting > 0 {
            let pushes =
                self.scratch.open[..waiting].iter().enumerate().filter_map(|(place, &part)| {
                    let (time, normal) = self.push_from(self.solid(part)?, character)?;
                    Some(((!self.is_walkable(normal), time, part), place, normal))
                });
            let first = pushes.reduce(|a, b| if b.0 < a.0 { b } else { a });
            let Some(((.., part), place, normal)) = first else { break };
            waiting -= 1;
            self.scratch.open.swap(place, waiting);
            let from = self.at;
            if self.give_way(part, normal) {
                self.scratch.open.remove(waiting);
            } else if forced.crushed_by.is_none() {
                forced.crushed_by = Some(self.found(part));
                // A one-way body goes on through.
                self.squeeze = self.solid(part).filter(|it| it.one_way.is_none()).map(|_| normal);
            }
            if self.is_walkable(normal) {
                forced.lifted += (self.at - from).dot(self.up);
            }
        }
        self.scratch.open.clear();
    }

    fn solid(&self, part: Part) -> Option<&Solid> {
        self.scratch.solids.iter().find(|solid| solid.part == part)
    }

    /// When in its move a solid met the mover, and the way that it pushes.
    fn push_from(&self, solid: &Solid, character: &Character) -> Option<(f64, DVec2)> {
        let (records, tolerance, part) = (&self.space.records, &self.tolerance, solid.part);
        let (record, now) = (&records[part.slot], self.region(solid));
        let from = self.space.history.moved_from(part.slot, character.time);
        if from.is_none() && character.squeeze.is_none() {
            return None;
        }
        let nearest = now.nearest(self.at);
        let is_in = nearest.amount > tolerance.buried();
        let squeezed = character.squeeze.filter(|_| is_in && solid.one_way.is_none());
        let Some(from) = from else { return squeezed.map(|normal| (0.0, normal)) };

        // The mover's motion as the solid sees it, with the solid where it was.
        let turn = from.turn_to(record);
        let arm = self.shape.position + self.at - record.position.as_dvec2();
        let motion = from.position.as_dvec2() + DVec2::new(turn.x, -turn.y).rotate(arm)
            - self.shape.position;
        let mut sides = Sides::default();
        let placed = records.placed_at(record, from.position, from.rotation).piece(part.piece);
        let before =
            Region::new(&self.shape.piece(part.own_piece), &placed, tolerance.lip, &mut sides);
        let hit = match before.touch(DVec2::ZERO, tolerance) {
            Some(touch) if touch.depth() > tolerance.buried() => {
                return squeezed.map(|normal| (0.0, normal));
            }
            _ if motion.length() > self.longest_move() => return None,
            Some(touch) => (is_in || !touch.allows(motion)).then_some((0.0, touch)),
            None => before.hit(DVec2::ZERO, motion, tolerance),
        };
        let (time, normal) = match hit {
            Some((time, touch)) => {
                let sides = touch.sides().iter().map(|side| side.normal);
                let mut sides = sides.filter(|&normal| blocks(solid.one_way, normal));
                (time, sides.clone().find(|&it| self.is_walkable(it)).or(sides.next())?)
            }
            None if is_in => (1.0, before.nearest(DVec2::ZERO).normal),
            None => return None,
        };
        // A round or turning side faces another way by the end of the move.
        let normal = turn.rotate(normal);
        let ways = now.exits(self.at).chain([nearest]).filter(|it| it.normal.dot(normal) > 0.7);
        let ways = ways.chain([now.exit_towards(self.at, normal)]);
        let way = ways.filter(|it| blocks(solid.one_way, it.normal)).reduce(shallower)?;
        (way.amount > 0.0 && blocks(solid.one_way, normal)).then_some((time, way.normal))
    }

    /// Moves out of a solid by one side, and says whether there was room.
    fn give_way(&mut self, part: Part, normal: DVec2) -> bool {
        self.find_touches();
        // Ground lifts straight up, or a rider would creep down its slope.
        let direction = if self.is_walkable(normal) { self.up } else { normal };
        let Some(solid) = self.solid(part) else { return true };
        let mut depth = self.region(solid).exit_towards(self.at, normal).amount;
        for _ in 0..SURFACES {
            let sides = self.scratch.touching.iter().flat_map(|it| it.sides());
            let aside =
                sides.map(|side| side.normal.perp() * side.normal.perp_dot(normal).signum());
            let free = |way: &DVec2| {
                way.dot(normal) >= LEAST_HEADWAY.min(self.slope.x) && self.is_free(*way)
            };
            let aside = aside.filter(free).max_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)));
            let Some(way) = Some(direction).filter(free).or(aside) else { break };
            depth *= 1.0 - self.travel(way * (depth / way.dot(normal)));
            if depth <= 0.0 {
                return true;
            }
        }
        depth <= self.tolerance.buried()
    }
}

fn shallower(a: Surface, b: Surface) -> Surface {
    if b.amount < a.amount { b } else { a }
}
