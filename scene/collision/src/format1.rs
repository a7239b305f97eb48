//! Sliding and separating as they were when recordings of format 1 were made, for replaying those.
//!
//! This file is frozen.

use crate::hull::{Obstacle, Placed, Surface, blocks};
use crate::record::{Record, SENSOR};
use crate::{BodyId, Contact, Found, Slide, SlideOptions, Space};
use glam::{DVec2, Vec2};
use std::cell::Cell;

/// How many surfaces one move may slide along.
const SURFACES: usize = 8;
/// How many pushes may be chained to free a body.
const PUSHES: u32 = 4;
/// How many places may be tried, which bounds the cost of a body that is buried.
const TRIES: u32 = 128;

thread_local! {
    /// A game may keep a `Space` of its own, so spaces follow the step that last began on their
    /// thread.
    static APPLIES: Cell<bool> = const { Cell::new(false) };
}

/// Whether the spaces on this thread follow the rules under which recordings of format 1 were made.
#[doc(hidden)]
#[inline]
pub fn set_format_1_rules(on: bool) {
    APPLIES.set(on);
}

#[inline]
pub(crate) fn applies() -> bool {
    APPLIES.get()
}

/// What is left of a motion that meets a wall or ceiling. A steep slope gives it no lift.
pub(crate) fn along(motion: DVec2, normal: DVec2, up: DVec2) -> DVec2 {
    let slid = motion - normal * motion.dot(normal).min(0.0);
    let (rise, allowed) = (slid.dot(up), motion.dot(up).max(0.0));
    if rise > allowed { slid * (allowed / rise) } else { slid }
}

impl Space {
    pub(crate) fn format_1_slide(&mut self, id: BodyId, motion: Vec2, with: SlideOptions) -> Slide {
        self.fixed.prepare(&mut self.records);
        let Some(record) = self.record(id) else { return Slide::default() };
        let motion = if motion.is_finite() { motion.as_dvec2() } else { DVec2::ZERO };
        let mover = Mover::new(self, record);
        let up = with.up.as_dvec2().normalize_or_zero();
        let (sin, cos) = libm::sincos(f64::from(with.max_slope).clamp(0.0, 1.5) + 1e-4);
        let slide = Slide { up: up.as_vec2(), ..Slide::default() };
        let character = CharacterMove {
            at: mover.shape.position,
            mover,
            up,
            flat: cos,
            steep: sin / cos,
            slide,
        };
        let slide = character.run(motion, with);
        self.set_position(id, slide.position);
        slide
    }

    pub(crate) fn format_1_separate(&mut self, contact: &Contact, share: (f64, f64)) {
        let (a, b) = contact.bodies();
        let (first, second) = (self.records[a.slot], self.records[b.slot]);
        let push = contact.normal().as_dvec2() * f64::from(contact.depth());
        let way_out = |body, solid, share: f64| match share.abs() == 1.0 {
            true => self.format_1_way_out(body, solid, push * share, contact),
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
    }

    fn format_1_way_out(
        &self,
        body: &Record,
        solid: &Record,
        push: DVec2,
        contact: &Contact,
    ) -> DVec2 {
        let (mover, position) = (Mover::new(self, body), body.position.as_dvec2());
        // A swept body that went well in must go back the way it came, not out of the far side.
        match contact.fraction().is_some() || self.records.one_way(solid).is_some() {
            true => {
                push + mover.depenetration(position + push, mover.slop / 2.0).unwrap_or_default()
            }
            false => mover.depenetration(position, 0.0).unwrap_or(push),
        }
    }
}

struct CharacterMove<'a> {
    mover: Mover<'a>,
    at: DVec2,
    up: DVec2,
    /// The cosine and tangent of the steepest ground.
    flat: f64,
    steep: f64,
    slide: Slide,
}

impl CharacterMove<'_> {
    fn run(mut self, mut motion: DVec2, options: SlideOptions) -> Slide {
        let slop = self.mover.slop;
        self.at += self.mover.depenetration(self.at, slop / 2.0).unwrap_or_default();
        let rising = motion.dot(self.up) > 0.0;
        let mut stood = self.ground(0.0).is_some();
        if options.drop_through {
            self.mover.dropping = true;
            if stood && self.ground(0.0).is_none() {
                // Far enough in that the platform does not catch it again next tick.
                motion -= self.up * (motion.dot(self.up) + 3.0 * slop).max(0.0);
                stood = false;
            }
        }
        let landed = self.advance(motion);
        if !rising || landed {
            let across = motion.perp_dot(self.up).abs();
            let downhill = if !rising && (stood || landed) { across * self.steep } else { 0.0 };
            let snap = if rising { 0.0 } else { f64::from(options.snap) };
            if let Some((slot, drop, normal)) = self.ground((downhill * 2.0).max(snap)) {
                self.at -= self.up * drop;
                let found = Found::new(&self.mover.space.records[slot], slot);
                self.slide.ground = Some((found, normal.as_vec2()));
            }
        }
        Slide { position: self.at.as_vec2(), ..self.slide }
    }

    /// Says whether the body met ground on the way.
    fn advance(&mut self, motion: DVec2) -> bool {
        let (mut left, mut last, mut landed) = (motion, None::<DVec2>, false);
        for _ in 0..SURFACES {
            let Some((slot, Surface { normal, amount })) = self.cast(left) else {
                self.at += left;
                break;
            };
            self.at += left * amount.max(0.0);
            left *= 1.0 - amount.max(0.0);
            let level = normal.dot(self.up);
            if level >= self.flat {
                left -= self.up * (left.dot(normal) / level);
                landed = true;
            } else {
                let side = &mut self.slide;
                let met = if level <= -self.flat { &mut side.ceiling } else { &mut side.wall };
                *met = Some((Found::new(&self.mover.space.records[slot], slot), normal.as_vec2()));
                left = along(left, normal, self.up);
            }
            if last.is_some_and(|last| left.dot(last) < -1e-9 * left.length()) {
                self.slide.wedged = !landed;
                break;
            }
            last = Some(normal);
        }
        landed
    }

    /// The ground within `reach` below: its slot, the distance down to it, and its normal.
    fn ground(&self, reach: f64) -> Option<(u32, f64, DVec2)> {
        let reach = reach + 2.0 * self.mover.slop / self.flat;
        let (slot, hit) = self.cast(-self.up * reach)?;
        (hit.normal.dot(self.up) >= self.flat).then_some((slot, hit.amount * reach, hit.normal))
    }

    /// The first solid body that a move would go more than the slop into, and the fraction at
    /// which it touches. That is negative if the body is already slightly in.
    fn cast(&self, motion: DVec2) -> Option<(u32, Surface)> {
        let (records, slop) = (&self.mover.space.records, self.mover.slop);
        let key = |(slot, hit): (u32, Surface)| (hit.amount, records[slot].rank);
        let mut first = None;
        self.mover.solids(self.at, motion, |slot, obstacle| {
            let (one_way, start) = (records.one_way(&records[slot]), obstacle.nearest());
            let hit = match start.amount > slop {
                // With no way out, it may at least not go deeper.
                true => (one_way.is_none() && motion.dot(start.normal) < -1e-9 * motion.length())
                    .then_some(Surface { amount: 0.0, ..start }),
                false => obstacle.cast(motion, slop),
            };
            if let Some(hit) = hit.filter(|hit| blocks(one_way, hit.normal))
                && first.is_none_or(|first| key((slot, hit)) < key(first))
            {
                first = Some((slot, hit));
            }
        });
        let (slot, hit) = first?;
        Some((slot, Surface { amount: hit.amount + slop / motion.dot(hit.normal), ..hit }))
    }
}

/// A body among the solid bodies that it meets.
struct Mover<'a> {
    space: &'a Space,
    record: &'a Record,
    shape: Placed<'a>,
    /// An overlap no deeper than this is rounding error, as where tiles join.
    slop: f64,
    /// Whether one-way bodies are ignored.
    dropping: bool,
}

struct DepenetrationSearch {
    from: DVec2,
    best: Option<DVec2>,
    /// Only a move shorter than this is of use.
    limit: f64,
    tries: u32,
}

impl<'a> Mover<'a> {
    fn new(space: &'a Space, record: &'a Record) -> Self {
        let shape = space.records.placed(record);
        let size = f64::from(shape.at(DVec2::ZERO).bounds().size().min_element());
        let rounding = (shape.position.abs().max_element() + size) * 4.0 * f64::from(f32::EPSILON);
        // However far out the body is, it must stay too thick to slip through a wall.
        let most = if size > 0.0 { size / 4.0 } else { f64::MAX };
        let slop = (size / 2048.0 + rounding).min(most).max(1e-30);
        Self { space, record, shape, slop, dropping: false }
    }

    /// Visits the solid bodies near a move, in no defined order.
    fn solids(&self, from: DVec2, motion: DVec2, mut visit: impl FnMut(u32, Obstacle)) {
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
    fn depenetration(&self, from: DVec2, allowed: f64) -> Option<DVec2> {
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
