//! Which way a blocked motion goes on.
//!
//! Every side that the mover touches offers a way along itself, and only a way that all the solids
//! allow is taken. So a corner between two surfaces needs no case of its own, and a side that lies
//! against another solid is never chosen.

use super::mover::{Mover, Part, Touching};
use crate::hull::Surface;
use glam::DVec2;

/// A motion along a side.
#[derive(Clone, Copy)]
pub(super) struct Deflection {
    pub motion: DVec2,
    pub part: Part,
    pub normal: DVec2,
}

/// What is left of a motion that meets a wall or ceiling. A steep slope gives it no lift, and
/// pushing at one does not slow a fall.
pub(super) fn along(motion: DVec2, normal: DVec2, up: DVec2) -> DVec2 {
    let rise = motion.dot(up);
    let is_held_up = rise <= 0.0 && normal.dot(up) > 0.0 && (motion - up * rise).dot(normal) < 0.0;
    let motion = if is_held_up { up * rise } else { motion };
    let slid = motion - normal * motion.dot(normal).min(0.0);
    if slid.dot(up) > rise && rise > 0.0 { slid * (rise / slid.dot(up)) } else { slid }
}

impl Mover<'_> {
    pub(super) fn is_walkable(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.slope.x
    }

    pub(super) fn across(&self, motion: DVec2) -> DVec2 {
        motion - self.up * motion.dot(self.up)
    }

    /// The nearest walkable side of a solid, unless that is under another solid, as the top of a
    /// tile in a wall is.
    pub(super) fn ground_side(&self, solid: &Touching) -> Option<Surface> {
        solid.sides().filter(|side| self.is_walkable(side.normal)).find(|side| {
            solid.touch.sides().iter().filter(|it| !self.is_walkable(it.normal)).all(|beside| {
                let inwards = side.normal * side.normal.dot(beside.normal) - beside.normal;
                let probe = (inwards.normalize_or_zero() + side.normal * 1e-3) * self.tolerance.lip;
                self.is_free(probe) && self.first_hit(probe) == 1.0
            })
        })
    }

    /// All the ground that the mover touches.
    pub(super) fn grounds(&self) -> impl Iterator<Item = (&Touching, Surface)> {
        self.scratch.touching.iter().filter_map(|solid| Some((solid, self.ground_side(solid)?)))
    }

    /// The way over the ground with the same speed across, and whether it is free. That is the
    /// lowest way that is free, or else the highest.
    pub(super) fn over_ground(&self, motion: DVec2) -> Option<(Deflection, bool)> {
        let (across, rise) = (self.across(motion), motion.dot(self.up));
        let mut best: Option<(Deflection, bool, f64)> = None;
        for (solid, Surface { normal, .. }) in self.grounds() {
            let climb = -across.dot(normal) / normal.dot(self.up);
            if rise > 0.0 && climb <= rise {
                continue;
            }
            let motion = across + self.up * climb;
            let is_free = self.is_free(motion);
            let merit = if is_free { -climb } else { climb };
            if best.is_none_or(|(_, was_free, most)| (is_free, merit) > (was_free, most)) {
                best = Some((Deflection { motion, part: solid.part, normal }, is_free, merit));
            }
        }
        best.map(|(way, is_free, _)| (way, is_free))
    }

    /// The longest free way along a wall or ceiling.
    pub(super) fn along_wall(&self, motion: DVec2) -> Option<Deflection> {
        let mut best: Option<Deflection> = None;
        for solid in self.scratch.touching.iter().filter(|it| !it.touch.allows(motion)) {
            for Surface { normal, .. } in solid.sides().filter(|it| !self.is_walkable(it.normal)) {
                let motion = along(motion, normal, self.up);
                if best.is_none_or(|best| motion.length_squared() > best.motion.length_squared())
                    && self.is_free(motion)
                {
                    best = Some(Deflection { motion, part: solid.part, normal });
                }
            }
        }
        best
    }

    /// The walls and ceilings that are in the way of a motion.
    pub(super) fn blockers(&self, motion: DVec2) -> impl Iterator<Item = (Part, DVec2)> {
        let blocking = self.scratch.touching.iter().filter(move |it| !it.touch.allows(motion));
        blocking.filter_map(|solid| {
            Some((solid.part, solid.sides().find(|it| !self.is_walkable(it.normal))?.normal))
        })
    }
}
