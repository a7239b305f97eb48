//! What the tests share: a scene with its step, and an object that keeps a log.

use bluetick_render::{Assets, DrawList, Screen};
pub use bluetick_scene::prelude::*;

#[derive(Clone, Default)]
pub struct Log(pub Vec<String>);

pub fn say(me: &mut impl Services, line: impl Into<String>) {
    me.data_mut::<Log>().0.push(line.into());
}

pub struct Rig {
    pub scene: Scene,
    pub step: Step,
}

impl Rig {
    pub fn new() -> Self {
        let mut step = Step::new(1);
        step.set_screen(Screen::new(4000, 4000));
        step.set_data(Log::default());
        Self { scene: Scene::new(), step }
    }

    /// Adds an object and lets it join, as a state's `init` does.
    pub fn place<T: Object>(&mut self, object: T, at: impl Into<Transform>) -> Handle<T> {
        let handle = self.scene.add(object, at);
        self.end_tick();
        handle
    }

    pub fn end_tick(&mut self) {
        self.scene.end_tick(&mut self.step).unwrap();
    }

    /// Starts a step in which the scene is not ticked.
    pub fn skip(&mut self) {
        self.step.begin(self.step.tick().next());
    }

    pub fn tick(&mut self) {
        self.tick_with(|_| {});
    }

    /// A tick with `own` as the game's own phase.
    pub fn tick_with(&mut self, own: impl FnOnce(&mut Scene)) {
        self.skip();
        self.scene.update(&mut self.step);
        self.scene.resolve(&mut self.step);
        own(&mut self.scene);
        self.end_tick();
        self.step.finish();
    }

    /// What has been said since the last call.
    pub fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.step.data_mut::<Log>().0)
    }

    pub fn draw(&self, alpha: f32) -> DrawList {
        let mut list = DrawList::new();
        list.begin(self.step.screen());
        self.scene.draw(&mut Frame::new(&mut list, &self.step, alpha));
        list
    }

    /// Where in the world each thing is drawn, from the bottom up.
    pub fn drawn(&self, alpha: f32) -> Vec<Vec2> {
        self.draw(alpha).items(&Assets::new()).iter().map(|item| item.world_position()).collect()
    }

    /// The same on the screen.
    pub fn on_screen(&self, alpha: f32) -> Vec<Vec2> {
        self.draw(alpha).items(&Assets::new()).iter().map(|item| item.position()).collect()
    }
}

/// Moves by its velocity each tick, and is drawn as a dot.
#[derive(Clone)]
pub struct Dot(pub Vec2);

pub const STILL: Dot = Dot(Vec2::ZERO);

impl Object for Dot {
    fn update(&mut self, me: &mut Me<Self>) {
        if self.0 != Vec2::ZERO {
            me.move_by(self.0);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 1.0, Color::WHITE);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

/// Logs every hook. `KIND` makes distinct types of it, and the odd ones have a body.
#[derive(Clone)]
pub struct Talker<const KIND: u8>(pub &'static str);

pub type Plain = Talker<0>;
pub type Solid = Talker<1>;

pub fn plain(name: &'static str) -> Plain {
    Talker(name)
}

pub fn solid(name: &'static str) -> Solid {
    Talker(name)
}

impl<const KIND: u8> Object for Talker<KIND> {
    fn body(&self) -> Option<Body> {
        (KIND % 2 == 1).then(|| Body::circle(5.0))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        say(me, format!("update {}", self.0));
    }

    fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
        say(me, format!("contact {}", self.0));
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        say(me, format!("remove {}", self.0));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 5.0, Color::WHITE);
    }
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.abs_diff_eq(expected, 1e-3), "{actual} is not {expected}");
}
