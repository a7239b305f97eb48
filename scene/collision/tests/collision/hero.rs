//! A character that moves as the manual's does.

use crate::support::*;
use bluetick_collision::{Body, BodyId, QueryFilter, Slide, SlideOptions, Space, Vec2};

pub const DT: f32 = 1.0 / 60.0;
pub const RUN: f32 = 160.0;
pub const JUMP: f32 = 340.0;

/// A box, a circle and a capsule, each 20 high.
pub fn shapes() -> [Body; 3] {
    [rect(12.0, 20.0), Body::circle(10.0), Body::capsule(vec2(0.0, -4.0), vec2(0.0, 4.0), 6.0)]
}

pub struct Hero {
    pub id: BodyId,
    pub velocity: Vec2,
    pub options: SlideOptions,
}

impl Hero {
    pub fn new(space: &mut Space, body: Body, x: f32, y: f32) -> Self {
        Self { id: put(space, body, x, y), velocity: Vec2::ZERO, options: SlideOptions::new() }
    }

    pub fn with(self, options: SlideOptions) -> Self {
        Self { options, ..self }
    }

    /// Its turn in a tick.
    pub fn slide(&mut self, space: &mut Space, speed: f32) -> Slide {
        self.velocity = vec2(speed, self.velocity.y + 900.0 * DT);
        let slide = space.move_and_slide_with(self.id, self.velocity * DT, self.options);
        self.velocity = slide.clip(self.velocity) + slide.inherited_motion() / DT;
        slide
    }

    pub fn tick(&mut self, space: &mut Space, speed: f32) -> Slide {
        let slide = self.slide(space, speed);
        space.settle();
        slide
    }

    pub fn run(&mut self, space: &mut Space, speed: f32, ticks: u32) -> Slide {
        (0..ticks).map(|_| self.tick(space, speed)).fold(Slide::default(), |_, last| last)
    }

    pub fn position(&self, space: &Space) -> Vec2 {
        space.position(self.id).unwrap()
    }

    /// How deep it is in the bodies with a tag that is wanted.
    pub fn depth(&self, space: &Space, wanted: impl Fn(u64) -> bool) -> f32 {
        let (body, mut found) = (space.body(self.id).unwrap(), Vec::new());
        let others = QueryFilter::new().except(self.id);
        space.find_in_area(&body, self.position(space), 0.0, others, &mut found).unwrap();
        let contacts = found.iter().filter(|it| wanted(it.tag()));
        let contacts = contacts.filter_map(|it| space.measure(self.id, it.body()));
        contacts.map(|contact| contact.depth()).fold(0.0, f32::max)
    }
}

/// A fixed box, by its edges.
pub fn block(space: &mut Space, left: f32, top: f32, right: f32, bottom: f32) -> BodyId {
    put(space, rect(right - left, bottom - top).fixed(), (left + right) / 2.0, (top + bottom) / 2.0)
}

/// A fixed triangle with a face that rises from `foot`, to the right if `degrees` is positive.
pub fn face(space: &mut Space, foot: Vec2, degrees: f32, height: f32) -> BodyId {
    let run = height / libm::tanf(degrees.to_radians());
    let corners = [Vec2::ZERO, vec2(run, 0.0), vec2(run, -height)];
    put(space, Body::polygon(&corners).fixed(), foot.x, foot.y)
}

pub fn shift(space: &mut Space, id: BodyId, by: Vec2) {
    space.set_position(id, space.position(id).unwrap() + by);
}
