//! A scene as it is drawn, in plain data.

use super::MAX_MARKS;
use crate::checksum::state::hash;
use crate::world::table::flag;
use crate::world::{Address, World};
use crate::{Frame, ObjectId, Transform};
use bluetick_collision::{Body, QueryFilter};
use bluetick_render::{Screen, View};
use glam::Vec2;
use std::fmt::Debug;

/// The most objects of one type that are listed.
const MAX_LISTED: usize = 200;
/// How near to an object's position a pick must be, in logical pixels, if it is on no small body.
const REACH: f32 = 16.0;

#[derive(Clone, Debug, Default)]
pub struct SceneReport {
    pub serial: u64,
    pub views: Vec<View>,
    /// Each type's name and count, and its first objects.
    pub types: Vec<(&'static str, usize, Vec<ObjectId>)>,
    /// The closed outlines of the bodies in view, each with whether it is a sensor's.
    pub bodies: Vec<(Vec<Vec2>, bool)>,
    /// The middle of the smaller body of each, and the way that it is pushed.
    pub contacts: Vec<(Vec2, Vec2)>,
    pub joints: Vec<[Vec2; 2]>,
    pub chosen: Option<ObjectReport>,
    pub picked: Option<ObjectId>,
}

#[derive(Clone, Debug)]
pub struct ObjectReport {
    pub type_name: &'static str,
    pub transform: Transform,
    pub depth: f32,
    pub is_hidden: bool,
    pub body: Option<Body>,
    pub parent: Option<ObjectId>,
    pub fields: Option<String>,
    /// Each one's type, and its fields.
    pub behaviours: Vec<(&'static str, Option<String>)>,
    fields_hash: u64,
}

pub(crate) fn report(world: &World, views: &[View], frame: &Frame) {
    let Some(asked) = frame.step.probe.get().map(|probe| probe.asked) else { return };
    let Some(serial) = world.probe.serial.filter(|_| asked.clock.is_some()) else { return };
    let tables = world.tables.iter().filter(|table| table.count() > 0);
    let types = tables.map(|table| {
        let ids = table.ids[..table.rows.joined].iter().flatten().copied().take(MAX_LISTED);
        ((table.vtable.name)(), table.count(), ids.collect())
    });
    let chosen = asked.chosen.filter(|&(scene, _)| scene == serial);
    let mut report = SceneReport {
        serial,
        views: views.into(),
        types: types.collect(),
        chosen: chosen.and_then(|(_, id)| ObjectReport::of(world, id)),
        picked: asked.pick.and_then(|point| pick(world, views, frame.screen(), point)),
        ..SceneReport::default()
    };
    if asked.outlines {
        report.add_outlines(world, frame.screen());
    }
    if let Some(mut probe) = frame.step.probe.get() {
        probe.scenes.retain(|other| other.serial != serial);
        probe.scenes.push(report);
    }
}

impl SceneReport {
    fn add_outlines(&mut self, world: &World, screen: Screen) {
        for area in self.views.iter().map(|view| view.visible_area(screen)) {
            world.space.outlines([area.min(), area.max()], &mut |outline, is_sensor| {
                let has_room = self.bodies.len() < MAX_MARKS;
                self.bodies.extend(has_room.then(|| (outline.into(), is_sensor)));
            });
        }
        let bounds = |id| world.space.bounds(world.body(world.slots.find(id)?)?);
        let contacts = world.list_contacts(true).take(MAX_MARKS).filter_map(|contact| {
            let sides = [(bounds(contact.object())?, 1.0), (bounds(contact.other())?, -1.0)];
            let ((min, max), sign) =
                sides.into_iter().min_by(|a, b| size_of(a.0).total_cmp(&size_of(b.0)))?;
            Some((min.midpoint(max), contact.normal() * sign))
        });
        self.contacts = contacts.collect();
        self.joints = world.solver.get().map(|solver| solver.joint_anchors()).unwrap_or_default();
    }
}

fn size_of((min, max): (Vec2, Vec2)) -> f32 {
    (max - min).length()
}

/// The smallest body at a point, unless it is large and some object's position is near.
fn pick(world: &World, views: &[View], screen: Screen, point: Vec2) -> Option<ObjectId> {
    let view = views.iter().rfind(|view| view.viewport.area(screen).contains(point))?;
    let (point, reach) = (view.screen_to_world(point, screen), REACH / view.camera.zoom().abs());
    let mut found = Vec::new();
    world.space.find_at_point(point, QueryFilter::new(), &mut found);
    let sized =
        |&it| Some((size_of(world.space.bounds(bluetick_collision::Found::body(&it))?), it));
    let body = found.iter().filter_map(sized).min_by(|a, b| a.0.total_cmp(&b.0));

    let places = world.tables.iter().flat_map(|it| it.ids.iter().zip(it.position.current.values()));
    let near = places.filter_map(|(&id, place)| Some((place.distance(point), id?)));
    let near = near.filter(|it| it.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0));
    match (body, near) {
        (Some((size, _)), Some((_, id))) if size > 8.0 * reach => Some(id),
        (body, near) => body.map(|(_, found)| found.into()).or(near.map(|(_, id)| id)),
    }
}

impl ObjectReport {
    pub(super) fn of(world: &World, id: ObjectId) -> Option<Self> {
        let at @ Address { row, .. } = world.slots.find(id)?;
        let table = &world.tables[at.table];
        let text = |fields: Option<&dyn Debug>| fields.map(|fields| format!("{fields:#?}"));
        let behaviours = world.behaviours.inspect(id).map(|(name, fields)| (name, text(fields)));
        Some(Self {
            type_name: (table.vtable.name)(),
            transform: world.transform(at),
            depth: table.depth.get(row),
            is_hidden: table.has(row, flag::HIDDEN),
            body: world.body(at).and_then(|body| world.space.body(body)),
            parent: world.parent(at).map(|parent| world.id(parent)),
            fields: text((table.vtable.inspect)(table, row)),
            behaviours: behaviours.collect(),
            fields_hash: (table.vtable.hash_fields)(table, row..row + 1),
        })
    }

    pub(super) fn sighting(&self) -> (u64, Vec2) {
        let body = self.body.as_ref().map(|body| Vec::from_iter(body.to_bits()));
        let engines = (self.transform, self.depth, self.is_hidden, body, self.parent);
        (
            hash(&(engines, &self.fields, &self.behaviours, self.fields_hash)),
            self.transform.position,
        )
    }
}
