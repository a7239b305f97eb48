//! Moving a character through a level.
//!
//! A slide has three parts. Solids that have moved since the last one carry and push the character
//! (`platforms`). Its own motion goes from surface to surface (`advance`, `deflect`). Then it looks
//! for the ground (`ground`).

mod advance;
mod deflect;
mod depenetrate;
mod ground;
mod history;
mod mover;
mod options;
mod outcome;
mod platforms;

pub(crate) use history::{History, Pose};
pub(crate) use mover::{Mover, Scratch};
pub use options::SlideOptions;
pub use outcome::Slide;

use crate::record::Records;
use crate::solver::Attempt;
use crate::{BodyId, Found, Space, format1};
use advance::Gait;
use glam::{DVec2, Vec2};
use history::Character;

/// How many characters high a stack can be, and still all be carried in the same tick.
const STACK: usize = 8;

impl Space {
    /// Moves a body as far as it can go, sliding along the [solid](crate::Body::is_solid) bodies
    /// that agree with it on layers.
    ///
    /// It passes through nothing, however fast, and does not catch where tiles join. It keeps its
    /// speed across on slopes, and is first pushed out of anything that has moved into it. A motion
    /// that is not finite counts as none; a removed body gives `Slide::default()`.
    pub fn move_and_slide(&mut self, id: BodyId, motion: Vec2) -> Slide {
        self.move_and_slide_with(id, motion, SlideOptions::new())
    }

    /// [`move_and_slide`](Self::move_and_slide), with options.
    pub fn move_and_slide_with(&mut self, id: BodyId, motion: Vec2, with: SlideOptions) -> Slide {
        if format1::applies() {
            return self.format_1_slide(id, motion, with);
        }
        let Some(record) = self.record(id) else { return Slide::default() };
        if !self.records.bounds(record).is_finite() {
            return Slide::unblocked(record.position);
        }
        let motion = if motion.is_finite() { motion.as_dvec2() } else { DVec2::ZERO };
        let new = Character {
            time: 0,
            options: with,
            position: record.position,
            ride: None,
            carried: DVec2::ZERO,
            squeeze: None,
            has_slid_in_this_tick: true,
        };
        let old = self.history.characters.get(id.slot).copied().unwrap_or(new);
        let ride = old.ride.filter(|_| with.carried);
        let character = Character { options: with, ride, has_slid_in_this_tick: true, ..old };
        let slide = self
            .move_character(id.slot, character, |mover, character| mover.slide(motion, character));
        if self.log.is_on {
            let (tag, motion) = (self.records[id.slot].tag, motion.as_vec2());
            self.log.note_slide(id.slot, Attempt { tag, motion, up: slide.up, slide });
        }
        slide
    }

    /// Brings [`carried`](SlideOptions::carried) characters up to date with the solids that have
    /// moved since they slid in this tick, and tells `moved` of each that this moves.
    ///
    /// [`settle`](Self::settle) does it too. Call it before finding contacts if a platform moves
    /// after its rider, so that the two do not overlap then.
    #[inline]
    pub fn carry_riders(&mut self, mut moved: impl FnMut(Found, Vec2)) {
        for _ in 0..STACK {
            let mut has_moved_a_solid = false;
            for place in 0..self.history.characters.items().len() {
                let (slot, character) = self.history.characters.items()[place];
                if character.options.carried
                    && character.has_slid_in_this_tick
                    && self.history.longest_since(character.time).is_some()
                    && let Some(position) = self.carry_rider(slot, character)
                {
                    has_moved_a_solid |= self.records[slot].is_solid;
                    moved(Found::new(&self.records[slot], slot), position);
                }
            }
            if !has_moved_a_solid {
                break;
            }
        }
    }

    /// The bodies that are being carried, each with its ground, in an order that is the same on
    /// every platform.
    pub fn riders(&self) -> impl Iterator<Item = (Found, Found)> {
        self.history.characters.items().iter().filter_map(|&(slot, character)| {
            let (ground, _) = character.ride?;
            Some((
                Found::new(&self.records[slot], slot),
                Found::new(self.record(ground)?, ground.slot),
            ))
        })
    }

    fn carry_rider(&mut self, slot: u32, character: Character) -> Option<Vec2> {
        let from = self.records[slot].position;
        if !self.records.bounds(&self.records[slot]).is_finite() {
            return None;
        }
        self.move_character(slot, character, |mover, character| {
            character.carried += mover.follow_solids(character).carried;
        });
        Some(self.records[slot].position).filter(|&to| to != from)
    }

    fn move_character<R>(
        &mut self,
        slot: u32,
        mut character: Character,
        work: impl FnOnce(&mut Mover, &mut Character) -> R,
    ) -> R {
        self.fixed.prepare(&mut self.records);
        if self.solids > 0 {
            self.moving.prepare(&mut self.records);
            self.dynamic.prepare(&mut self.records);
        }
        let mut scratch = std::mem::take(&mut self.slide_scratch);
        let mut mover = Mover::new(self, slot, &character.options, &mut scratch);
        let outcome = work(&mut mover, &mut character);
        (character.position, character.squeeze) = (mover.position(), mover.squeeze);

        let record = self.records[slot];
        if let Some(key) = Records::path_key(&record) {
            let mut path = self.records.paths.get(key).copied().unwrap_or_default();
            for corner in [DVec2::ZERO].iter().chain(&scratch.corners) {
                path.push((record.position.as_dvec2() + corner).as_vec2());
            }
            path.push(character.position);
            self.records.paths.insert(key, path);
        }
        self.slide_scratch = scratch;
        self.set_position(record.id(slot), character.position);

        let is_remembered = character.options.carried
            || character.squeeze.is_some()
            || record.is_solid
            || self.history.longest_since(0).is_some();
        self.history.time += 1;
        character.time = self.history.time;
        character.ride = character.ride.and_then(|(id, _)| Some((id, Pose::of(self.record(id)?))));
        match is_remembered {
            true => self.history.characters.insert(slot, character),
            false => self.history.characters.remove(slot),
        }
        outcome
    }
}

impl Mover<'_> {
    fn slide(&mut self, mut motion: DVec2, character: &mut Character) -> Slide {
        let (options, up, lip) = (character.options, self.up, self.tolerance.lip);
        let [snap, step_height, corner_nudge] =
            [options.snap, options.step_height, options.corner_nudge]
                .map(|length| if length > 0.0 { f64::from(length.min(1e30)) } else { 0.0 });
        // Going straight on over a crest, it can end as far above the ground as both slopes fall.
        let downhill = 2.0 * motion.perp_dot(up).abs() * self.slope.y / self.slope.x;
        let reach = downhill.max(snap).max(step_height) + self.least_reach();
        let below = -up * reach.min(self.tolerance.size.max_element());
        self.cover(
            motion.min(DVec2::ZERO) + below.min(DVec2::ZERO),
            motion.max(DVec2::ZERO) + below.max(DVec2::ZERO),
        );

        let forced = self.follow_solids(character);
        // Rising no faster than the ground is not leaving it.
        if !options.carried
            && (0.0..=forced.lifted + self.tolerance.touch).contains(&motion.dot(up))
            && forced.lifted > 0.0
        {
            motion = self.across(motion);
        }
        let is_rising = motion.dot(up) > 0.0;
        let mut has_stood = (!is_rising || options.drop_through) && self.is_standing();
        if options.drop_through {
            self.is_dropping = true;
            self.find_touches();
            if has_stood && !self.is_standing() {
                // Far enough in that the platform does not catch it again next tick.
                motion -= up * (motion.dot(up) + 3.0 * lip).max(0.0);
                has_stood = false;
            }
        }
        let met =
            self.advance(motion, Gait { is_walking: has_stood, reach, step_height, corner_nudge });
        let least = lip / self.slope.x;
        let ground = match (is_rising, met.has_landed) {
            (true, false) if met.ceiling.is_none() => None,
            (true, _) => self.drop_to_ground(least),
            (false, false) if !has_stood => self.drop_to_ground(snap + least),
            (false, _) => self.drop_to_ground(reach).or_else(|| {
                self.step_down(Some(self.across(motion)).filter(|_| step_height > 0.0)?, reach)
            }),
        };

        let named = |(part, normal): (_, DVec2)| (self.found(part), normal.as_vec2());
        let ground = ground.map(|ground| named((ground.part, ground.normal)));
        let ride = ground.filter(|_| options.carried).map(|(found, _)| found.body());
        character.ride = ride.map(|id| (id, Pose::of(&self.space.records[id.slot])));
        Slide {
            position: self.position(),
            up: up.as_vec2(),
            ground,
            ceiling: met.ceiling.map(named),
            wall: met.wall.map(named),
            wedged: met.is_wedged && ground.is_none(),
            crushed_by: forced.crushed_by,
            platform_motion: (std::mem::take(&mut character.carried) + forced.carried).as_vec2(),
        }
    }
}
