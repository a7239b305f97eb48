pub use bluetick_physics::*;
pub use bluetick_scene::prelude::*;
use bluetick_tiles::{Cell, Layer, TileMap, TileSet, TileShape, TileType};
use std::cell::RefCell;

pub const GRAVITY: f32 = 980.0;
pub const DT: f32 = 1.0 / 60.0;
pub const DYNAMIC: RigidBody = RigidBody::dynamic();

/// An object with no contact hooks.
#[derive(Clone)]
pub struct Thing(pub Option<Body>, pub Option<RigidBody>);

impl Object for Thing {
    fn body(&self) -> Option<Body> {
        self.0.clone()
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        if self.1.is_some() {
            me.set_rigid_body(self.1);
        }
    }
}

pub fn square(side: f32) -> Body {
    Body::rotating_rect(Vec2::splat(side))
}

#[derive(Default)]
pub struct Rig {
    pub scene: Scene,
    pub step: Step,
}

impl Rig {
    pub fn new() -> Self {
        let mut rig = Self::default();
        rig.scene.set_physics(Physics::new());
        rig
    }

    pub fn weightless() -> Self {
        let mut rig = Self::default();
        rig.scene.set_physics(Physics::new().gravity(Vec2::ZERO));
        rig
    }

    /// The top of the floor is at 0.
    pub fn with_floor() -> (Self, ObjectId) {
        let mut rig = Self::new();
        let floor = rig.fixed(vec2(4000.0, 40.0), vec2(0.0, 20.0));
        (rig, floor)
    }

    pub fn place(&mut self, object: impl Object, at: impl Into<Transform>) -> ObjectId {
        let id = self.scene.add(object, at).id();
        self.scene.end_tick(&mut self.step).unwrap();
        id
    }

    pub fn fixed(&mut self, size: Vec2, at: Vec2) -> ObjectId {
        self.plain(Body::rect(size).fixed(), at)
    }

    pub fn plain(&mut self, body: Body, at: Vec2) -> ObjectId {
        self.place(Thing(Some(body), None), at)
    }

    pub fn rigid(&mut self, body: Body, rigid: RigidBody, at: impl Into<Transform>) -> ObjectId {
        self.place(Thing(Some(body), Some(rigid)), at)
    }

    pub fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.step.begin(self.step.tick().next());
            self.scene.tick(&mut self.step).unwrap();
        }
    }

    pub fn get(&mut self, id: ObjectId) -> bluetick_scene::NodeMut<'_> {
        self.scene.node_mut(id).unwrap()
    }

    pub fn at(&self, id: ObjectId) -> Vec2 {
        self.scene.position_of(id).unwrap()
    }
}

/// Cells of 16 from rows of letters: `#` is full, `/` and `\` are slopes, and `-` is one-way.
pub fn map(rows: &[&str]) -> TileMap {
    let (size, mut tiles) = (Vec2::splat(16.0), TileSet::new());
    let full = TileShape::full;
    let shapes = [full(), TileShape::slope(0.0, 1.0), TileShape::slope(1.0, 0.0), full().one_way()];
    let kinds = shapes.map(|shape| tiles.add(TileType::invisible(size).with_shape(shape)).unwrap());
    let mut map = TileMap::new(tiles);
    map.add_layer(Layer::new("ground", rows[0].len() as u32, rows.len() as u32, size)).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            map.set(Cell::new(0, x, y), "#/\\-".find(letter).map(|kind| kinds[kind]));
        }
    }
    map
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_at(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(
        actual.distance(expected) <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

thread_local!(static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|all| all.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

pub fn warnings_of(work: impl FnOnce()) -> Vec<String> {
    _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    WARNINGS.take();
    work();
    WARNINGS.take()
}
