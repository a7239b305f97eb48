//! Beetles and moths can be jumped on. Hedgehogs cannot.

use crate::level::{ACTORS, GRAVITY, GROUND};
use crate::{art, hero};
use bluetick::motion::{Ease, Tween};
use bluetick::prelude::*;
use bluetick::tiles::AnimationClip;

fn fight<T: Object>(me: &mut Me<T>, contact: &Contact, has_soft_top: bool, color: Color) {
    if hero::meet(me, contact, has_soft_top) {
        me.set_for_deletion(true);
        me.emit_burst(&art::SHARDS.color(color), 14);
    }
}

/// Turns at a wall or an edge.
#[derive(Clone)]
pub struct Walker {
    pub clip: AnimationClip,
    pub velocity: Vec2,
    pub has_spines: bool,
}

impl Object for Walker {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(13.0, 10.0)).layers(ACTORS))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.velocity.y += GRAVITY * me.dt();
        let slide = me.move_and_slide(self.velocity * me.dt());
        self.velocity.y = slide.clip(self.velocity).y;
        let (way, ground) = (self.velocity.x.signum(), QueryFilter::new().mask(GROUND));
        let ahead = me.position() + vec2(way * 7.0, 0.0);
        let is_at_edge = me.cast_ray(ahead, ahead + vec2(0.0, 14.0), ground).is_none();
        if slide.hit_wall() || slide.is_grounded() && is_at_edge {
            self.velocity.x *= -1.0;
        }
        me.set_scale(vec2(way, 1.0));
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        fight(me, contact, !self.has_spines, Color::hex(0x70a4f0));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(self.clip.sprite(canvas.tick().count()));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.velocity);
    }
}

/// Flutters to and fro.
#[derive(Clone)]
pub struct Moth {
    clip: AnimationClip,
    path: Tween<Vec2>,
}

impl Moth {
    pub fn new(clip: AnimationClip, home: Vec2, reach: Vec2) -> Self {
        let path = Tween::new(home - reach, home + reach, 80).ease(Ease::InOutSine);
        Self { clip, path: path.ping_pong() }
    }
}

impl Object for Moth {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(6.0).sensor().layers(ACTORS))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.set_position(self.path.tick());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        fight(me, contact, true, Color::hex(0xa074dc));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(self.clip.sprite(canvas.tick().count()));
        art::draw_glow(canvas, Vec2::ZERO, 36.0, Color::hex(0xa074dc));
    }
}
