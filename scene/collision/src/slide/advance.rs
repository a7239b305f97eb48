//! The loop that takes a motion from surface to surface.

use super::mover::{Mover, Part};
use glam::DVec2;

/// How many surfaces one move may meet.
const SURFACES: usize = 24;

/// What a move may do about something in its way.
#[derive(Clone, Copy, Default)]
pub(super) struct Gait {
    /// Whether it begins on the ground, and is not rising.
    pub is_walking: bool,
    /// How far below a walker looks for the ground.
    pub reach: f64,
    pub step_height: f64,
    pub corner_nudge: f64,
}

/// What a move met.
#[derive(Default)]
pub(super) struct Met {
    pub has_landed: bool,
    pub wall: Option<(Part, DVec2)>,
    pub ceiling: Option<(Part, DVec2)>,
    /// Whether it ended in a corner in the air.
    pub is_wedged: bool,
}

impl Mover<'_> {
    /// Slides with no gravity, and gives the whole motion so far.
    pub fn slide_from_above(&mut self, motion: DVec2) -> DVec2 {
        self.cover(self.at.min(self.at + motion), self.at.max(self.at + motion));
        self.advance(motion, Gait::default());
        self.at
    }

    pub(super) fn advance(&mut self, motion: DVec2, gait: Gait) -> Met {
        let (up, mut met) = (self.up, Met::default());
        let is_rising = motion.dot(up) > 0.0;
        // What is still to do. The ground's slope is no part of it, so a slope launches nothing.
        let mut left = motion;
        let (mut hugs_ground, mut may_nudge) = (false, is_rising && gait.corner_nudge > 0.0);
        for _ in 0..SURFACES {
            let is_free = self.is_free(left);
            let ground = if is_free && !hugs_ground { None } else { self.over_ground(left) };
            let is_walking = !is_rising && (gait.is_walking || met.has_landed);
            met.has_landed |= ground.is_some();
            let way = match ground {
                Some((way, true)) => {
                    left -= up * left.dot(up).min(0.0);
                    // A steep face that it slid down must not take it on over the floor unasked.
                    if self.across(left).dot(self.across(motion)) <= 0.0 {
                        break;
                    }
                    way.motion
                }
                _ if is_free => left,
                // A corner that it only grazes does not hold it up, however it pushes at a wall.
                Some((way, false)) if left.dot(up) <= 0.0 && self.support().is_some() => {
                    left = self.across(left);
                    if self.rise_onto_lip() {
                        continue;
                    }
                    let may_step = !is_rising && gait.step_height > 0.0;
                    if let Some(done) =
                        may_step.then(|| self.step_up(left, gait.step_height)).flatten()
                    {
                        self.mark_corner();
                        left *= 1.0 - done;
                        continue;
                    }
                    self.note_blockers(way.motion, &mut met);
                    break;
                }
                // Going straight on has taken a walker off the ground, up against something that
                // it may be able to pass under.
                _ if is_walking && !hugs_ground && self.drop_to_ground(gait.reach).is_some() => {
                    self.mark_corner();
                    hugs_ground = true;
                    continue;
                }
                _ if may_nudge && self.nudge(motion, gait.corner_nudge) => {
                    self.mark_corner();
                    may_nudge = false;
                    continue;
                }
                _ => {
                    let Some(way) = self.deflect(left, &mut met) else { break };
                    left = way;
                    // Every leg makes headway, so nothing can go to and fro.
                    if left.dot(motion) <= 0.0 && left.dot(up) * motion.dot(up) <= 0.0 {
                        break;
                    }
                    left
                }
            };
            let fraction = self.travel(way);
            self.mark_corner();
            if fraction == 1.0 {
                break;
            }
            left *= 1.0 - fraction;
        }
        met
    }

    /// The way along a wall or ceiling. If the motion has none, its rise or fall alone may.
    fn deflect(&self, motion: DVec2, met: &mut Met) -> Option<DVec2> {
        let mut way = self.along_wall(motion);
        if way.is_none() {
            self.note_blockers(motion, met);
            let vertical = self.up * motion.dot(self.up);
            if vertical != DVec2::ZERO && self.is_free(vertical) {
                return Some(vertical);
            }
            way = self.along_wall(vertical);
            met.is_wedged = way.is_none();
        }
        way.inspect(|way| self.note(way.part, way.normal, met)).map(|way| way.motion)
    }

    fn note_blockers(&self, motion: DVec2, met: &mut Met) {
        self.blockers(motion).for_each(|(part, normal)| self.note(part, normal, met));
    }

    fn note(&self, part: Part, normal: DVec2, met: &mut Met) {
        let side = if self.is_walkable(-normal) { &mut met.ceiling } else { &mut met.wall };
        *side = Some((part, normal));
    }
}
