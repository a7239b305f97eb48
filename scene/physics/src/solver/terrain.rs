//! Tile maps and long outlines. rapier is given only the pieces that something could soon reach, so
//! neither a step nor a save grows with the size of the level.

use super::Simulation;
use super::convert::ours;
use super::engine::Engine;
use super::members::{Kind, identify};
use super::parts::{Parts, collider};
use bluetick_collision::solver::Piece;
use bluetick_scene::ObjectId;
use bluetick_scene::solving::Host;
use glam::Vec2;
use rapier2d::prelude::{ColliderHandle, RigidBodyHandle};
use std::collections::BTreeMap;

type Area = [Vec2; 2];

/// How many pieces may be added, beyond as many as were in use, before the idle ones are removed.
const SPARE_PIECES: usize = 256;

#[derive(Clone, Default)]
pub struct Terrain {
    /// The colliders of each, by the number of the piece.
    grounds: BTreeMap<ObjectId, BTreeMap<u64, ColliderHandle>>,
    /// For each thing that moves, an area in which rapier has every piece.
    covered: BTreeMap<ObjectId, Area>,
    /// Those that the game has moved or pushed, which rapier may not count as awake yet.
    stirred: Vec<RigidBodyHandle>,
    /// How many more pieces may be added before all are checked again. A change makes it 0.
    budget: usize,
}

impl Terrain {
    pub fn add(&mut self, id: ObjectId) {
        self.grounds.insert(id, BTreeMap::new());
        self.note_change();
    }

    pub fn remove(&mut self, id: ObjectId, engine: &mut Engine, parts: &mut Parts) {
        self.covered.remove(&id);
        for (_, collider) in self.grounds.remove(&id).unwrap_or_default() {
            parts.remove(engine, collider);
        }
    }

    pub fn note_change(&mut self) {
        self.budget = 0;
    }

    /// Colliders that have no parent cannot follow.
    pub fn note_move(&mut self, id: ObjectId, engine: &mut Engine, parts: &mut Parts) {
        self.grounds.entry(id).or_default().retain(|_, &mut collider| {
            let follows = engine.colliders[collider].parent().is_some();
            if !follows {
                parts.remove(engine, collider);
            }
            follows
        });
        self.note_change();
    }

    pub fn note_motion(&mut self, body: RigidBodyHandle) {
        if !self.grounds.is_empty() {
            self.stirred.push(body);
        }
    }
}

impl Simulation {
    pub(super) fn cover_terrain(&mut self, host: &Host, dt: f32) {
        let mut movers = std::mem::take(&mut self.terrain.stirred);
        if self.terrain.grounds.is_empty() {
            return;
        }
        let is_checking_all = self.terrain.budget == 0;
        if is_checking_all {
            self.terrain.covered.clear();
            movers.extend(self.members.values().map(|member| member.handle));
        }
        movers.extend(self.engine.islands.active_bodies());

        let mut wanted: BTreeMap<(ObjectId, u64), Piece> = BTreeMap::new();
        for handle in movers {
            let Some((id, [min, max])) = self.reach(handle, dt) else { continue };
            let holds = |area: &Area| (area[0].cmple(min) & max.cmple(area[1])).all();
            if !self.terrain.covered.get(&id).is_some_and(holds) {
                let area = [min - self.physics.unit / 2.0, max + self.physics.unit / 2.0];
                self.terrain.covered.insert(id, area);
                for (&ground, colliders) in &self.terrain.grounds {
                    let Some(shape) = self.members[&ground].shape else { continue };
                    host.space().pieces_of(shape.body, Some(area), &mut |piece| {
                        if is_checking_all || !colliders.contains_key(&piece.number) {
                            wanted.insert((ground, piece.number), piece);
                        }
                    });
                }
            }
        }
        if is_checking_all {
            self.terrain.budget = 2 * wanted.len() + SPARE_PIECES;
            self.remove_pieces_but(&wanted);
        }
        self.terrain.budget = self.terrain.budget.saturating_sub(wanted.len());
        wanted.into_iter().for_each(|((ground, _), piece)| self.add_piece(host, ground, &piece));
    }

    /// All that a body could come to in this step, or could drive another body to.
    fn reach(&self, handle: RigidBodyHandle, dt: f32) -> Option<(ObjectId, Area)> {
        let body = self.engine.bodies.get(handle).filter(|it| !it.is_fixed() && it.is_enabled())?;
        let (id, kind) = identify(body);
        if kind == Kind::Ground && self.terrain.grounds.contains_key(&id) {
            return None;
        }
        let boxes = body.colliders().iter().map(|&collider| {
            let collider = &self.engine.colliders[collider];
            let on_body = collider.position_wrt_parent().copied().unwrap_or_default();
            let bounds = collider.shape().compute_aabb(&(*body.position() * on_body));
            [ours(bounds.mins), ours(bounds.maxs)]
        });
        let [min, max] = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let motion = match body.is_dynamic() {
            true => ours(body.linvel() + body.user_force() * (dt / body.mass())) * dt,
            false => ours(body.next_position().translation - body.translation()),
        };
        let unit = self.physics.unit;
        let motion = motion.clamp_length_max(400.0 * unit * dt);
        let sweep = (max - min).max_element() * (body.angvel().abs() * dt).min(1.0);
        let margin = (2.0 * motion.length()).min(4.0 * unit) + sweep + unit / 4.0;
        let area = [min + motion.min(Vec2::ZERO) - margin, max + motion.max(Vec2::ZERO) + margin];
        (area[0] + area[1]).is_finite().then_some((id, area))
    }

    fn remove_pieces_but(&mut self, wanted: &BTreeMap<(ObjectId, u64), Piece>) {
        for (&ground, colliders) in &mut self.terrain.grounds {
            colliders.retain(|&number, &mut collider| {
                let old = self.parts.get(collider).and_then(|part| part.piece.as_deref());
                let is_kept = old == wanted.get(&(ground, number));
                if !is_kept {
                    self.parts.remove(&mut self.engine, collider);
                }
                is_kept
            });
        }
    }

    fn add_piece(&mut self, host: &Host, ground: ObjectId, piece: &Piece) {
        let (member, colliders) =
            (&self.members[&ground], self.terrain.grounds.entry(ground).or_default());
        let Some((shape, at)) = member.shape.zip(host.transform(ground)) else { return };
        colliders.entry(piece.number).or_insert_with(|| {
            let mut collider = collider(piece, Kind::Ground, &shape, &member.settings());
            // Giving a body one more collider wakes everything that lies on its others.
            let parent = Some(member.handle).filter(|&it| !self.engine.bodies[it].is_fixed());
            if parent.is_none() {
                collider.position = member.pose(at) * collider.position;
            }
            let owner = (ground, Kind::Ground, &shape);
            self.parts.insert(&mut self.engine, owner, (piece, collider), parent)
        });
    }
}
