//! The parts of a level that stay where they are.

use crate::boss::Boss;
use crate::hero::{HEARTS, Hero};
use crate::level::ACTORS;
use crate::{art, sounds};
use bluetick::prelude::*;
use bluetick::tiles::{AnimationClip, Animator};

fn trigger(width: f32, height: f32) -> Option<Body> {
    Some(Body::rect(vec2(width, height)).sensor().fixed().layers(ACTORS))
}

#[derive(Clone)]
pub struct Coin(pub AnimationClip);

impl Object for Coin {
    fn body(&self) -> Option<Body> {
        trigger(12.0, 12.0)
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        if me.is::<Hero>(contact.other()) {
            me.set_for_deletion(true);
            me.emit_burst(&art::SPARKS, 8);
            me.play(sounds::COIN.pitch(me.random(0.97..1.03)));
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        // Over the lighting, so that it shines in the dark.
        canvas.draw(self.0.sprite(canvas.tick().count()).depth(20.0));
    }
}

/// A mushroom.
#[derive(Clone)]
pub struct Spring(pub Animator);

impl Object for Spring {
    fn body(&self) -> Option<Body> {
        trigger(14.0, 8.0)
    }

    fn update(&mut self, _: &mut Me<Self>) {
        self.0.tick();
    }

    fn on_contact_begin(&mut self, me: &mut Me<Self>, contact: &Contact) {
        if let Some(hero) = me.get_mut::<Hero>(contact.other()) {
            hero.launch(480.0);
            self.0.restart();
            me.play(sounds::SPRING);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(self.0.sprite());
    }
}

/// The event of a lamp or a beacon that has caught fire.
#[derive(Clone)]
pub struct Lit {
    pub place: Vec2,
    pub is_beacon: bool,
}

/// A lamp heals, and is where a hero comes back. A beacon ends the level, once no boss is left.
#[derive(Clone)]
pub struct Lamp {
    pub animator: Animator,
    pub is_beacon: bool,
}

impl Lamp {
    fn is_lit(&self) -> bool {
        self.animator.tag().ends_with("-lit")
    }
}

impl Object for Lamp {
    fn body(&self) -> Option<Body> {
        // Tall, so that no jump misses it.
        trigger(16.0, if self.is_beacon { 32.0 } else { 140.0 })
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.animator.tick();
        if self.is_beacon && self.is_lit() {
            me.emit_stream(&art::EMBERS.radius(6.0), 40.0);
        }
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        let Self { is_beacon, .. } = *self;
        if is_beacon && me.count::<Boss>() > 0 {
            return;
        }
        let Some(hero) = me.get_mut::<Hero>(contact.other()) else { return };
        hero.hearts = if hero.hearts > 0 { HEARTS } else { 0 };
        if !self.is_lit() {
            self.animator.play(if is_beacon { "beacon-lit" } else { "lamp-lit" });
            me.play(if is_beacon { sounds::BEACON } else { sounds::LAMP });
            me.emit_burst(&art::SPARKS.speed(40.0..200.0), if is_beacon { 120 } else { 30 });
            me.raise(Lit { place: me.position(), is_beacon });
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(self.animator.sprite());
        let radius = match (self.is_lit(), self.is_beacon) {
            (true, true) => 240.0,
            (true, false) => 110.0,
            (false, _) => 30.0,
        };
        art::draw_glow(canvas, vec2(0.0, -8.0), radius, art::FLAME);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.is_lit());
    }
}

/// A torch, or with no clip the glow of a crystal.
#[derive(Clone)]
pub struct Glow(pub Option<AnimationClip>, pub Color);

impl Object for Glow {
    fn draw(&self, canvas: &mut Draw) {
        if let Some(clip) = &self.0 {
            canvas.draw(clip.sprite(canvas.tick().count()));
        }
        art::draw_glow(canvas, vec2(0.0, -4.0), 90.0, self.1);
    }
}

#[derive(Clone)]
pub struct Sign {
    pub sprite: Sprite,
    /// The name of its message.
    pub says: String,
}

impl Object for Sign {
    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(self.sprite);
    }
}
