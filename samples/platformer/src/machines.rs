//! The parts of a level that move.

use crate::level::{ACTORS, GRAVITY, Layout};
use crate::{art, sounds};
use bluetick::motion::{Ease, Tween};
use bluetick::prelude::*;

/// Goes to and fro. What it carries, pushes and crushes is the engine's business.
#[derive(Clone)]
pub struct Lift {
    pub path: Tween<Vec2>,
    size: Vec2,
}

impl Lift {
    /// It goes and comes back in `ticks`, and starts `phase` of the way through that.
    pub fn new(place: Rect, way: Vec2, ticks: f32, phase: f32) -> Self {
        let path = Tween::new(place.center(), place.center() + way, (ticks / 2.0) as u32);
        let mut path = path.ease(Ease::InOutSine).ping_pong();
        (0..(ticks * phase) as u32).for_each(|_| _ = path.tick());
        Self { path, size: place.size() }
    }

    fn is_press(&self) -> bool {
        self.size.y > 16.0
    }
}

impl Object for Lift {
    fn body(&self) -> Option<Body> {
        let body = Body::rect(self.size).fixed();
        Some(if self.is_press() { body } else { body.one_way(Vec2::NEG_Y) })
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.set_position(self.path.tick());
    }

    fn draw(&self, canvas: &mut Draw) {
        if self.is_press() {
            let rod = Rect::new(-3.0, -self.size.y / 2.0 - 80.0, 6.0, 80.0);
            canvas.draw(Rectangle::new(rod).color(Color::hex(0x3c4260)).depth(-2.5));
        }
        canvas.draw(art::steel(self.size));
    }
}

/// A hero can stand on it and push it. If it falls out of the level, it goes home.
#[derive(Clone)]
pub struct Crate {
    pub sprite: Sprite,
    pub home: Vec2,
    pub velocity: Vec2,
}

impl Object for Crate {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(Vec2::splat(16.0)).solid())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.velocity.y += GRAVITY * me.dt();
        let slide = me.move_and_slide(self.velocity * me.dt());
        self.velocity = slide.clip(self.velocity).with_x(0.0);
        if me.position().y > me.data::<Layout>().bounds.max().y + 16.0 {
            self.velocity = Vec2::ZERO;
            me.teleport(self.home - vec2(0.0, 40.0));
            me.emit_burst(&art::SPARKS, 20);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(self.sprite);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.velocity);
    }
}

/// Holds the level's doors open while anything is on it.
#[derive(Clone)]
pub struct Plate {
    pub size: Vec2,
    pub load: u32,
}

impl Object for Plate {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.size).sensor().fixed().layers(ACTORS))
    }

    fn on_contact_begin(&mut self, me: &mut Me<Self>, _: &Contact) {
        self.load += 1;
        if self.load == 1 {
            me.play_here(sounds::CLICK);
        }
    }

    fn on_contact_end(&mut self, _: &mut Me<Self>, _: ObjectId) {
        self.load -= 1;
    }

    fn draw(&self, canvas: &mut Draw) {
        let (color, sunk) = if self.load > 0 { (0x78f0a0, 2.0) } else { (0xf0a830, 0.0) };
        canvas.rect(Rect::centered(vec2(0.0, sunk), self.size - vec2(4.0, 0.0)), Color::hex(color));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.load);
    }
}

/// Slides up into the wall.
#[derive(Clone)]
pub struct Door(pub Rect);

impl Object for Door {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.0.size()).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let is_open = me.iter::<Plate>().any(|(_, plate)| plate.load > 0);
        let goal = self.0.center() - vec2(0.0, if is_open { self.0.size().y - 4.0 } else { 0.0 });
        me.set_position(me.position().move_towards(goal, 200.0 * me.dt()));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(art::steel(self.0.size()).depth(-2.5));
    }
}
