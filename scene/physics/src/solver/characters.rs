//! Characters among dynamic bodies.
//!
//! `move_and_slide` treats dynamic bodies as solid. In rapier, a character is a dynamic proxy that is
//! put back where the character is before each step, with the part of its motion that dynamic bodies
//! blocked as its velocity. So it pushes and weighs by its mass, and what falls on it rests there.

use super::Simulation;
use super::convert::theirs;
use bluetick_collision::solver::Attempt;
use bluetick_scene::solving::{Host, object_of};
use glam::Vec2;

impl Simulation {
    pub(super) fn follow_characters(&mut self, host: &mut Host, attempts: &[Attempt], dt: f32) {
        let mut pushing = Vec::new();
        for attempt in attempts {
            let id = object_of(attempt.tag);
            if !std::mem::replace(&mut self.enlist(id).has_slid, true) {
                self.refresh(host, id);
            }
            pushing.extend(self.blocked_velocity(attempt, dt).map(|velocity| (id, velocity)));
        }
        pushing.sort_unstable_by_key(|&(id, _)| id);

        for &id in &self.characters {
            let Some((member, at)) = self.members.get(&id).zip(host.transform(id)) else {
                continue;
            };
            let place = pushing.binary_search_by_key(&id, |&(id, _)| id);
            let velocity = theirs(place.map_or(Vec2::ZERO, |place| pushing[place].1));
            let (pose, body) = (member.pose(at), &self.engine.bodies[member.handle]);
            // Left alone while it is as good as right, it sleeps, and so does what it touches.
            let slack = 0.002 * self.physics.unit;
            let is_right = body.translation().distance(pose.translation) < slack
                && body.linvel().distance(velocity) < slack
                && *body.rotation() == pose.rotation;
            if pose.is_finite() && !(is_right && place.is_err() && body.is_enabled()) {
                let body = &mut self.engine.bodies[member.handle];
                body.set_enabled(true);
                body.set_position(pose, true);
                body.set_linvel(velocity, true);
                self.terrain.note_motion(member.handle);
            }
        }
    }

    /// `None` if the move met nothing dynamic.
    fn blocked_velocity(&self, attempt: &Attempt, dt: f32) -> Option<Vec2> {
        let Attempt { motion, up, slide, .. } = *attempt;
        let into = |normal: Vec2| normal * (motion.dot(normal).min(0.0) / dt);
        let ground = slide.ground().filter(|&ground| self.dynamic(ground.into()).is_some());
        let carried = |ground| self.velocity(ground, Some(slide.position())).0;
        let fall = ground.map(|ground| carried(ground.into()) + into(up));
        let sides =
            [slide.wall().zip(slide.wall_normal()), slide.ceiling().zip(slide.ceiling_normal())];
        let sides =
            sides.into_iter().flatten().filter(|&(it, _)| self.dynamic(it.into()).is_some());
        sides.map(|(_, normal)| into(normal)).chain(fall).reduce(|a, b| a + b)
    }
}
