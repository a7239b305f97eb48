//! The things in a level that move.

use crate::hero::GRAVITY;
use crate::level::TILE;
use bluetick::prelude::*;

const STEEL: Color = Color::hex(0x9aa8c0);

/// Goes to and fro. What it carries, pushes and crushes is the engine's business.
#[derive(Clone)]
pub struct Shuttle {
    home: Vec2,
    way: Vec2,
    size: Vec2,
    /// The seconds that it takes to go and come back.
    period: f64,
}

impl Shuttle {
    pub fn lift(at: Vec2) -> Self {
        let (home, way) = (at + vec2(TILE / 2.0, -12.0), vec2(5.0 * TILE, 0.0));
        Self { home, way, size: vec2(2.0 * TILE, 8.0), period: 5.0 }
    }

    pub fn press(home: Vec2) -> Self {
        Self { home, way: vec2(0.0, 3.0 * TILE), size: Vec2::splat(TILE), period: 2.0 }
    }
}

impl Object for Shuttle {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.size).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let angle = (me.tick().time() / self.period).fract() as f32 * std::f32::consts::TAU;
        me.set_position(self.home + self.way * (1.0 - math::cos(angle)) / 2.0);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::centered(Vec2::ZERO, self.size), STEEL);
    }
}

/// Solid to the hero, who can stand on it and push it, and itself a character.
#[derive(Clone, Default)]
pub struct Crate {
    pub velocity: Vec2,
}

impl Object for Crate {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(Vec2::splat(26.0)).solid())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.velocity.y += GRAVITY * me.dt();
        let options = SlideOptions::new().carried(true);
        let slide = me.move_and_slide_with(self.velocity * me.dt(), options);
        self.velocity = slide.clip(self.velocity).with_x(0.0);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::centered(Vec2::ZERO, Vec2::splat(26.0)), Color::hex(0xc89858));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.velocity);
    }
}

/// Holds the doors open while anything is on it.
#[derive(Clone, Default)]
pub struct Plate {
    load: u32,
}

impl Object for Plate {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(TILE, 4.0)).offset(vec2(0.0, 14.0)).sensor().fixed())
    }

    fn on_contact_begin(&mut self, _: &mut Me<Self>, _: &Contact) {
        self.load += 1;
    }

    fn on_contact_end(&mut self, _: &mut Me<Self>, _: ObjectId) {
        self.load -= 1;
    }

    fn draw(&self, canvas: &mut Draw) {
        let color = if self.load > 0 { Color::hex(0x5cff8c) } else { STEEL };
        canvas.rect(Rect::new(-TILE / 2.0, 13.0, TILE, 3.0), color);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.load);
    }
}

/// Two tiles high, and slides up into the wall.
#[derive(Clone)]
pub struct Door {
    shut: Vec2,
}

impl Door {
    pub fn shut_at(shut: Vec2) -> Self {
        Self { shut }
    }
}

impl Object for Door {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(12.0, 2.0 * TILE)).offset(vec2(0.0, -TILE / 2.0)).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let is_open = me.iter::<Plate>().any(|(_, plate)| plate.load > 0);
        let goal = self.shut - vec2(0.0, if is_open { 60.0 } else { 0.0 });
        me.set_position(me.position().move_towards(goal, 240.0 * me.dt()));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::new(-6.0, -1.5 * TILE, 12.0, 2.0 * TILE), STEEL);
    }
}
