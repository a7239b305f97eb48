//! Which objects touch, kept from rapier's events so that a heap at rest costs nothing.
//!
//! rapier has a contact from a little before two colliders meet. A pair begins here only when it
//! truly touches or pushes, so that the first tick has the impact. It ends when rapier's contact
//! does, so that it does not flicker.

use super::convert::ours;
use super::engine::Engine;
use super::parts::Parts;
use bluetick_collision::Contact;
use bluetick_scene::solving::{Pair, tag_of};
use rapier2d::prelude::{ColliderHandle, CollisionEvent, ContactManifold};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Colliders this near touch, in units.
const TOUCH: f32 = 0.005;

type Colliders = SmallVec<[[ColliderHandle; 2]; 1]>;

#[derive(Clone, Default)]
pub struct Pairs {
    /// Those that have yet to touch.
    near: BTreeMap<Pair, Colliders>,
    touching: BTreeMap<Pair, Colliders>,
    pub begun: Vec<Pair>,
    pub ended: Vec<Pair>,
}

impl Pairs {
    pub fn len(&self) -> usize {
        self.touching.len()
    }

    pub fn update(&mut self, events: &[CollisionEvent], engine: &Engine, parts: &Parts, unit: f32) {
        self.begun.clear();
        self.ended.clear();
        for event in events {
            let handles = [event.collider1(), event.collider2()];
            let [Some(a), Some(b)] = handles.map(|handle| parts.get(handle)) else { continue };
            let pair = [a.object.min(b.object), a.object.max(b.object)];
            let colliders = match self.touching.get_mut(&pair) {
                Some(colliders) => colliders,
                None => self.near.entry(pair).or_default(),
            };
            colliders.retain(|&mut old| old != handles && old != [handles[1], handles[0]]);
            if event.started() {
                colliders.push(handles);
            } else if colliders.is_empty() {
                self.ended.push(pair);
            }
        }
        // A pair may have lost one collider and gained the next, as a ball does on tiles.
        self.ended.sort_unstable();
        self.ended.dedup();
        self.ended.retain(|pair| {
            self.touching.get(pair).is_some_and(Colliders::is_empty)
                && self.touching.remove(pair).is_some()
        });
        if events.is_empty() && engine.islands.num_active_bodies() == 0 {
            return;
        }
        self.near.retain(|&pair, colliders| {
            let touches = manifolds(colliders, engine).any(|(_, manifold)| {
                manifold.points.iter().any(|it| it.dist <= TOUCH * unit || it.data.impulse > 0.0)
            });
            if touches {
                self.begun.push(pair);
                self.touching.insert(pair, std::mem::take(colliders));
            }
            !colliders.is_empty()
        });
    }

    pub fn retract(&mut self, pair: Pair) {
        if let Ok(place) = self.begun.binary_search(&pair) {
            self.begun.remove(place);
            self.near.extend(self.touching.remove_entry(&pair));
        }
    }

    pub fn contact(&self, pair: Pair, engine: &Engine, parts: &Parts) -> Option<Contact> {
        measure(self.touching.get(&pair)?, engine, parts)
    }

    pub fn contacts(
        &self,
        is_wanted: &dyn Fn(Pair) -> bool,
        engine: &Engine,
        parts: &Parts,
        contacts: &mut Vec<Contact>,
    ) {
        let wanted = self.touching.iter().filter(|&(&pair, _)| is_wanted(pair));
        contacts.extend(wanted.filter_map(|(_, colliders)| measure(colliders, engine, parts)));
    }
}

/// Each with its colliders, in the order that its normal goes.
fn manifolds<'a>(
    colliders: &'a Colliders,
    engine: &'a Engine,
) -> impl Iterator<Item = ([ColliderHandle; 2], &'a ContactManifold)> {
    let pairs = colliders.iter().filter_map(|&[a, b]| engine.narrow_phase.contact_pair(a, b));
    let all = pairs.flat_map(|it| it.manifolds().iter().map(|m| ([it.collider1, it.collider2], m)));
    all.filter(|(_, manifold)| !manifold.data.solver_contacts.is_empty())
}

/// The impulse is that of all the pieces. The rest is of the one that pushed most, or is deepest.
fn measure(colliders: &Colliders, engine: &Engine, parts: &Parts) -> Option<Contact> {
    let (mut total, mut best) = (0.0, None);
    for (handles, manifold) in manifolds(colliders, engine) {
        let depth = manifold.points.iter().map(|it| -it.dist).fold(f32::MIN, f32::max);
        let key = (manifold.points.iter().map(|it| it.data.impulse).sum::<f32>(), depth);
        total += key.0;
        if best.is_none_or(|(old, _, _)| key > old) {
            best = Some((key, handles, manifold.data.normal));
        }
    }
    let ((_, depth), [a, b], normal) = best?;
    let (a, b) = parts.get(a).zip(parts.get(b))?;
    let bodies = [a, b].map(|part| (part.body, tag_of(part.object)));
    Some(Contact::solved(bodies, ours(normal), depth.max(0.0), total, a.cell().or(b.cell())))
}
