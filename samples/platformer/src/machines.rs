//! The things in a level that move.

use crate::hero::GRAVITY;
use bluetick::clock::Tick;
use bluetick::prelude::*;
use bluetick::tiles::LevelObject;

const STEEL: Color = Color::hex(0x9aa8c0);

/// Goes to and fro. What it carries, pushes and crushes is the engine's business.
#[derive(Clone)]
pub struct Shuttle {
    home: Vec2,
    way: Vec2,
    size: Vec2,
    /// The seconds that it takes to go and come back.
    period: f64,
    /// Its own count, which stands still under a menu.
    ticks: u64,
}

impl Shuttle {
    pub fn new(thing: &LevelObject) -> Result<Self> {
        let part = |name| thing.property::<Option<f32>>(name).map(Option::unwrap_or_default);
        let (way, period) = (vec2(part("across")?, part("down")?), thing.property("seconds")?);
        Ok(Self { home: thing.center(), way, size: thing.size(), period, ticks: 0 })
    }

    /// Puts it where so many ticks would have.
    pub fn jump_to(&mut self, ticks: u64, me: &mut Me<Self>) {
        self.ticks = ticks.saturating_sub(1);
        me.teleport(self.place(me.tick()));
        self.ticks = ticks;
    }

    fn place(&self, tick: Tick) -> Vec2 {
        let seconds = tick.rate().seconds_in(self.ticks);
        let angle = (seconds / self.period).fract() as f32 * std::f32::consts::TAU;
        self.home + self.way * (1.0 - math::cos(angle)) / 2.0
    }
}

impl Object for Shuttle {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.size).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.set_position(self.place(me.tick()));
        self.ticks += 1;
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::centered(Vec2::ZERO, self.size), STEEL);
    }
}

/// Solid to the hero, who can stand on it and push it, and itself a character.
#[derive(Clone)]
pub struct Crate {
    pub size: Vec2,
    pub velocity: Vec2,
}

impl Object for Crate {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.size).solid())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.velocity.y += GRAVITY * me.dt();
        let options = SlideOptions::new().carried(true);
        let slide = me.move_and_slide_with(self.velocity * me.dt(), options);
        self.velocity = slide.clip(self.velocity).with_x(0.0);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::centered(Vec2::ZERO, self.size), Color::hex(0xc89858));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.velocity);
    }
}

/// Holds the doors open while anything is on it.
#[derive(Clone)]
pub struct Plate {
    pub size: Vec2,
    pub load: u32,
}

impl Object for Plate {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.size).sensor().fixed())
    }

    fn on_contact_begin(&mut self, _: &mut Me<Self>, _: &Contact) {
        self.load += 1;
    }

    fn on_contact_end(&mut self, _: &mut Me<Self>, _: ObjectId) {
        self.load -= 1;
    }

    fn draw(&self, canvas: &mut Draw) {
        let color = if self.load > 0 { Color::hex(0x5cff8c) } else { STEEL };
        canvas.rect(Rect::centered(Vec2::ZERO, self.size), color);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.load);
    }
}

/// Slides up into the wall.
#[derive(Clone)]
pub struct Door {
    pub size: Vec2,
    pub shut: Vec2,
}

impl Object for Door {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.size).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let is_open = me.iter::<Plate>().any(|(_, plate)| plate.load > 0);
        let goal = self.shut - vec2(0.0, if is_open { self.size.y - 4.0 } else { 0.0 });
        me.set_position(me.position().move_towards(goal, 240.0 * me.dt()));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::centered(Vec2::ZERO, self.size), STEEL);
    }
}
