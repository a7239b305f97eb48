//! The Moth King. He circles and spits, dives at a hero, and can be jumped on while he lies dazed.

use crate::art::{self, Art};
use crate::hero::{self, Hero};
use crate::level::ACTORS;
use crate::sounds;
use bluetick::prelude::*;
use bluetick::tiles::Animator;
use serde::Serialize;

pub const HEALTH: u32 = 4;
const RADIUS: f32 = 14.0;
/// How far he goes to either side of his home.
const REACH: f32 = 170.0;
const VIOLET: Color = Color::hex(0xc890ff);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Phase {
    Waiting,
    Circling,
    Aiming,
    Diving,
    Dazed,
    Rising,
}

#[derive(Clone, Debug)]
pub struct Boss {
    pub health: u32,
    pub phase: Phase,
    /// Since the phase began.
    ticks: u32,
    home: Vec2,
    /// How far below his home the floor is.
    drop: f32,
    animator: Animator,
}

impl Boss {
    pub fn new(home: Vec2, drop: f32, art: &Art) -> Self {
        let animator = art.boss.clone();
        Self { health: HEALTH, phase: Phase::Waiting, ticks: 0, home, drop, animator }
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.ticks) = (phase, 0);
        self.animator.play(match phase {
            Phase::Aiming => "aim",
            Phase::Diving => "dive",
            Phase::Dazed => "dazed",
            _ => "fly",
        });
    }

    /// Each wound makes him quicker. Gives the next phase, when it is time.
    fn act(&self, me: &mut Me<Self>, prey: Option<Vec2>) -> Option<Phase> {
        let (here, wounds) = (me.position(), HEALTH - self.health);
        let mut fly = |goal, speed: f32| me.set_position(here.move_towards(goal, speed * me.dt()));
        let floor = self.home.y + self.drop + 16.0 - RADIUS;
        match (self.phase, prey) {
            (Phase::Waiting, _) => prey.map(|_| Phase::Circling),
            (Phase::Circling, _) => {
                let angle = self.ticks as f32 * (0.022 + 0.004 * wounds as f32);
                let loop_of_eight = vec2(math::sin(angle) * 130.0, math::sin(angle * 2.0) * 18.0);
                fly(self.home + loop_of_eight, 260.0);
                if let Some(prey) = prey.filter(|_| self.ticks.is_multiple_of(70 - 10 * wounds)) {
                    me.add(Orb::new((prey - here).normalize_or_zero() * 105.0), here);
                    me.play_here(sounds::SHOT);
                }
                (self.ticks >= 230 && prey.is_some()).then_some(Phase::Aiming)
            }
            (Phase::Aiming, _) => {
                // He holds still at the last, so that a hero can get away.
                if let Some(prey) = prey.filter(|_| self.ticks < 45) {
                    let x = prey.x.clamp(self.home.x - REACH, self.home.x + REACH);
                    fly(vec2(x, self.home.y - 16.0), 280.0);
                }
                (self.ticks >= 72 - 3 * wounds).then_some(Phase::Diving)
            }
            (Phase::Diving, _) if here.y < floor => {
                fly(here.with_y(floor), 380.0);
                None
            }
            (Phase::Diving, _) => {
                me.shake_camera(0, 6.0, 0.4);
                me.play(sounds::CRASH);
                me.emit_burst(&art::SHARDS.speed(80.0..220.0), 40);
                for way in [-1.0, 1.0].into_iter().filter(|_| wounds > 0) {
                    me.add(Orb::new(vec2(way * 120.0, 0.0)), here + vec2(0.0, RADIUS - 5.0));
                }
                Some(Phase::Dazed)
            }
            (Phase::Dazed, _) => (self.ticks >= 140 - 15 * wounds).then_some(Phase::Rising),
            (Phase::Rising, _) => {
                fly(self.home, 150.0);
                (here == self.home).then_some(Phase::Circling)
            }
        }
    }
}

impl Object for Boss {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(RADIUS).sensor().layers(ACTORS))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let heroes = me.iter::<Hero>().filter(|(_, hero)| hero.hearts > 0);
        let prey = (heroes.filter_map(|(id, _)| me.position_of(id)))
            .filter(|place| (place.x - self.home.x).abs() < REACH + 50.0)
            .min_by_key(|place| place.distance(me.position()) as u32);
        self.ticks += 1;
        self.animator.tick();
        if let Some(next) = self.act(me, prey) {
            self.begin(next);
        }
        if self.phase != Phase::Dazed {
            me.emit_stream(&art::DUST.color(VIOLET).radius(20.0).gravity(vec2(0.0, 90.0)), 30.0);
        }
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        let is_falling = me.get::<Hero>(contact.other()).is_some_and(|it| it.velocity.y > 0.0);
        let place = me.position_of(contact.other());
        let is_above = is_falling && place.is_some_and(|it| it.y < me.position().y - 8.0);
        match self.phase {
            Phase::Dazed if is_above && hero::meet(me, contact, true) => {
                self.health -= 1;
                self.begin(Phase::Rising);
                me.shake_camera(0, 5.0, 0.3);
                me.play(sounds::CRASH.pitch(if self.health == 0 { 0.5 } else { 1.4 }));
                me.emit_burst(&art::SPARKS.speed(60.0..260.0), 40 * (HEALTH - self.health));
                me.set_for_deletion(self.health == 0);
            }
            Phase::Dazed | Phase::Rising => {}
            _ => _ = hero::meet(me, contact, false),
        }
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        me.for_each(|_: &mut Orb, orb| orb.set_for_deletion(true));
    }

    fn draw(&self, canvas: &mut Draw) {
        let is_blinking = self.phase == Phase::Rising && self.ticks % 8 < 4;
        let tint = Color::WHITE.with_alpha(if is_blinking { 0.4 } else { 1.0 });
        canvas.draw(self.animator.sprite().tint(tint));
        art::draw_glow(canvas, Vec2::ZERO, 110.0, VIOLET);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.health, self.phase, self.ticks));
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

#[derive(Clone)]
struct Orb {
    velocity: Vec2,
    life: Timer,
}

impl Orb {
    fn new(velocity: Vec2) -> Self {
        Self { velocity, life: Timer::after(240) }
    }
}

impl Object for Orb {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(3.0).sensor().layers(ACTORS))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.velocity * me.dt());
        me.set_for_deletion(self.life.tick());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        if contact.cell().is_some() || me.is::<Hero>(contact.other()) {
            hero::meet(me, contact, false);
            me.emit_burst(&art::DUST.color(VIOLET), 10);
            me.set_for_deletion(true);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(canvas.data::<Art>().orb.sprite(canvas.tick().count()));
        art::draw_glow(canvas, Vec2::ZERO, 36.0, VIOLET);
    }
}
