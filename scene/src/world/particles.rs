//! A scene's particles. It keeps a record for each burst and for each tick of a stream, and they
//! are in no checksum.

use super::table::When;
use super::{Address, World};
use crate::erased::clone_reusing_memory;
use crate::world::store::Pass;
use crate::{ObjectId, Transform};
use bluetick_render::{Canvas, Emission, Paint, Particles};
use glam::Affine2;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::hash::BuildHasher;

#[derive(Default)]
pub(crate) struct Emitters {
    groups: Vec<Group>,
    /// The places of the groups that have each key.
    by_key: FxHashMap<u64, SmallVec<[usize; 2]>>,
    /// The streams of this tick, which start along the way that their objects turn out to go:
    /// each one's group, its place in that, and its object.
    streams: Vec<(usize, usize, ObjectId)>,
    /// The scene's own count, which stands still while it does.
    ticks: u64,
    dt: f32,
    seed: u32,
    /// Set by whoever emits, so that a game with no particles does not carry their shader.
    pub draw: Option<fn(&Pass, &mut Canvas)>,
}
clone_reusing_memory!(Emitters { groups, by_key, streams, ticks, dt, seed, draw });

/// All the particles that are drawn alike.
struct Group {
    /// A hash of enough of the rest to tell nearly all groups apart.
    key: u64,
    particles: Particles,
    depth: f32,
    /// The object that they follow, and where it was last.
    leader: Option<(ObjectId, Transform)>,
    /// Each with the tick that it began in.
    emissions: VecDeque<(u64, Emission)>,
}
clone_reusing_memory!(Group { key, particles, depth, leader, emissions });

/// How many particles an emission has.
pub(crate) enum Amount {
    Burst(u32),
    /// In one tick, which need not be a whole number.
    Stream(f32),
}

impl World {
    pub(crate) fn emit_from(
        &mut self,
        at: Address,
        place: Transform,
        particles: &Particles,
        amount: Amount,
    ) {
        let (id, depth) = (self.id(at), self.tables[at.table].depth.get(at.row));
        let (count, is_stream) = match amount {
            Amount::Burst(count) => (count, false),
            Amount::Stream(each_tick) => (self.emitters.share_of_tick(each_tick, id), true),
        };
        let leader = particles.is_following().then_some((id, place));
        let place = if leader.is_some() { Transform::default() } else { place };
        if let Some((group, index)) =
            self.emitters.emit(particles, depth, leader, place, count).filter(|_| is_stream)
        {
            self.emitters.streams.push((group, index, id));
        }
    }

    /// Ends their tick, once the objects have settled.
    #[inline(never)]
    pub(super) fn settle_particles(&mut self, dt: f32) {
        let Self { emitters, slots, tables, .. } = self;
        let place = |id, when| slots.find(id).map(|at| tables[at.table].transform(at.row, when));
        for (group, index, id) in emitters.streams.drain(..) {
            let Group { leader, emissions, .. } = &mut emitters.groups[group];
            let emission = &mut emissions[index].1;
            emission.duration = dt;
            if let (None, Some(from), Some(to)) =
                (leader, place(id, When::Previous), place(id, When::Settled))
            {
                (emission.from, emission.to, emission.rotation) =
                    (from.position, to.position, to.rotation);
            }
        }
        let (now, before) = (emitters.ticks, emitters.groups.len());
        emitters.groups.retain_mut(|Group { particles, leader, emissions, .. }| {
            let is_over = |(born, _): &mut (u64, Emission)| {
                (now - *born) as f32 * dt > particles.longest_life() + dt
            };
            while emissions.pop_front_if(is_over).is_some() {}
            if let Some((id, last)) = leader {
                *last = place(*id, When::Settled).unwrap_or(*last);
            }
            !emissions.is_empty()
        });
        if emitters.groups.len() < before {
            emitters.by_key.clear();
            for (place, group) in emitters.groups.iter().enumerate() {
                emitters.by_key.entry(group.key).or_default().push(place);
            }
        }
        (emitters.ticks, emitters.dt) = (now + 1, dt);
    }
}

impl Emitters {
    #[inline]
    pub fn are_in_use(&self) -> bool {
        self.draw.is_some()
    }

    /// Spreads a stream's particles evenly over the ticks, each object at its own beat.
    fn share_of_tick(&self, each_tick: f32, id: ObjectId) -> u32 {
        let phase = f64::from(id.slot) * 0.618_034;
        let so_far = |ticks: u64| (ticks as f64 * f64::from(each_tick) + phase).floor();
        (so_far(self.ticks + 1) - so_far(self.ticks)) as u32
    }

    /// Gives the group, and the emission's place in it.
    pub fn emit(
        &mut self,
        particles: &Particles,
        depth: f32,
        leader: Option<(ObjectId, Transform)>,
        place: Transform,
        count: u32,
    ) -> Option<(usize, usize)> {
        if count == 0 || !place.position.is_finite() {
            return None;
        }
        let id = |leader: Option<(ObjectId, Transform)>| leader.map(|(id, _)| id);
        let key =
            FxBuildHasher.hash_one((id(leader), (depth + 0.0).to_bits(), particles.fingerprint()));
        let alike = self.by_key.entry(key).or_default();
        let found = alike.iter().copied().rfind(|&place| {
            let it = &self.groups[place];
            id(it.leader) == id(leader) && it.depth == depth && it.particles == *particles
        });
        let group = found.unwrap_or_else(|| {
            alike.push(self.groups.len());
            self.groups.push(Group {
                key,
                particles: *particles,
                depth,
                leader,
                emissions: VecDeque::new(),
            });
            self.groups.len() - 1
        });
        self.seed = self.seed.wrapping_add(1);
        let (Transform { position, rotation, .. }, emissions) =
            (place, &mut self.groups[group].emissions);
        let emission = Emission {
            from: position,
            to: position,
            duration: 0.0,
            rotation,
            age: 0.0,
            count,
            seed: self.seed,
        };
        emissions.push_back((self.ticks, emission));
        Some((group, emissions.len() - 1))
    }

    /// `place_of` tells where an object is drawn.
    pub fn record(
        &self,
        canvas: &mut Canvas,
        alpha: f32,
        place_of: impl Fn(ObjectId) -> Option<Transform>,
    ) {
        for Group { particles, depth, leader, emissions, .. } in &self.groups {
            let place =
                leader.map_or(Transform::default(), |(id, last)| place_of(id).unwrap_or(last));
            canvas.set_transform(Affine2::from_scale_angle_translation(
                place.scale,
                place.rotation,
                place.position,
            ));
            canvas.set_depth(*depth);
            let aged = emissions.iter().filter_map(|&(born, emission)| {
                Some(Emission {
                    age: (self.ticks.checked_sub(born + 1)? as f32 + alpha) * self.dt,
                    ..emission
                })
            });
            canvas.particles(particles, aged);
        }
    }
}
