//! A player's character.

use crate::art::{self, Art};
use crate::controls::Act;
use crate::level::{ACTORS, GRAVITY, Layout};
use crate::machines::Crate;
use crate::sounds;
use bluetick::collision::Slide;
use bluetick::prelude::*;
use bluetick::scene::Tunable;
use bluetick::tiles::{Animator, TileMap};

const JUMP: Tunable = Tunable::new("jump", 330.0, 150.0..=500.0);
const RUN: Tunable = Tunable::new("run", 130.0, 30.0..=300.0);
const SIZE: Vec2 = vec2(10.0, 14.0);
const FASTEST_FALL: f32 = 360.0;
/// For so many ticks, a jump still works after the ground has gone, or waits for it to come.
const GRACE: u32 = 6;
const SAFE_TICKS: u32 = 80;
pub const HEARTS: u32 = 3;

/// The event of a hero who has been out for long enough.
#[derive(Clone)]
pub struct Returns(pub Handle<Hero>);

#[derive(Clone, Debug)]
pub struct Hero {
    pub player: usize,
    /// With none, it is out until it returns.
    pub hearts: u32,
    pub velocity: Vec2,
    pub is_grounded: bool,
    /// Whether letting go of the button cuts this rise short.
    is_jumping: bool,
    coyote: Timer,
    wants_to_jump: Timer,
    /// It cannot be hurt while this runs.
    safe: Timer,
    /// Above 0 it is drawn squat, and below stretched.
    squash: f32,
    animator: Animator,
}

impl Hero {
    pub fn new(player: usize, art: &Art) -> Self {
        let (velocity, is_grounded, is_jumping, coyote, wants_to_jump, safe, squash) =
            Default::default();
        let (hearts, animator) = (HEARTS, art.heroes[player].clone());
        Self {
            player,
            hearts,
            velocity,
            is_grounded,
            is_jumping,
            coyote,
            wants_to_jump,
            safe,
            squash,
            animator,
        }
    }

    pub fn launch(&mut self, speed: f32) {
        (self.velocity.y, self.squash) = (-speed, -0.25);
        (self.is_jumping, self.coyote) = (false, Timer::default());
    }

    pub fn hurt(&mut self, me: &mut Me<Self>, from: Vec2) {
        if self.hearts == 1 && self.safe.is_finished() {
            self.knock_out(me);
        } else if self.hearts > 1 && self.safe.is_finished() {
            (self.hearts, self.safe) = (self.hearts - 1, Timer::after(SAFE_TICKS));
            self.velocity.x = (me.position().x - from.x).signum() * 150.0;
            self.launch(210.0);
            self.flinch(me);
        }
    }

    /// Puts it back in play there.
    pub fn appear(&mut self, me: &mut Me<Self>, place: Vec2) {
        let hearts = if self.hearts == 0 { HEARTS } else { self.hearts };
        *self =
            Self { hearts, safe: Timer::after(SAFE_TICKS), ..Self::new(self.player, me.data()) };
        me.teleport(place);
        me.set_body(self.body());
        me.set_visible(true);
        me.emit_burst(&art::SPARKS, 20);
    }

    fn knock_out(&mut self, me: &mut Me<Self>) {
        (self.hearts, self.is_grounded, self.safe) = (0, false, Timer::after(45));
        me.set_body(None);
        me.set_visible(false);
        me.emit_burst(&art::SPARKS.speed(60.0..220.0), 60);
        self.flinch(me);
    }

    fn flinch(&self, me: &mut Me<Self>) {
        me.play(sounds::HURT);
        me.shake_camera(0, 4.0, 0.25);
        if let Some(pad) = me.input().pad_of(self.player) {
            me.rumble(Rumble::new(pad, 0.7, 0.2));
        }
    }

    fn steer(&mut self, me: &mut Me<Self>, actions: Actions) {
        let (steer, dt) = (actions.axis(Act::Run), me.dt());
        let grip = if self.is_grounded { 1300.0 } else { 850.0 } * dt;
        self.velocity.x += (steer * me.tuned(RUN) - self.velocity.x).clamp(-grip, grip);
        if steer != 0.0 {
            me.set_scale(vec2(steer.signum(), 1.0));
        }
        if actions.pressed(Act::Jump) {
            self.wants_to_jump = Timer::after(GRACE);
        }
        if !self.wants_to_jump.is_finished() && !self.coyote.is_finished() {
            self.launch(me.tuned(JUMP));
            (self.is_jumping, self.wants_to_jump) = (true, Timer::default());
            me.play(sounds::JUMP.pitch(me.random(0.95..1.05)));
        }
        let weight = match self.velocity.y {
            0.0.. => 1.35,
            _ if self.is_jumping && !actions.held(Act::Jump) => 2.6,
            _ => 1.0,
        };
        self.velocity.y = (self.velocity.y + GRAVITY * weight * dt).min(FASTEST_FALL);
    }

    /// Pushes a crate, breaks a brick overhead, and suffers spikes.
    fn touch_level(&mut self, me: &mut Me<Self>, slide: &Slide, steer: f32) {
        if let Some(pushed) = slide.wall().and_then(|it| me.get_mut::<Crate>(ObjectId::from(it))) {
            (pushed.velocity.x, self.velocity.x) = (steer * 70.0, steer * 70.0);
        }
        let (here, ground) = (me.position(), me.data::<Layout>().ground);
        let Some((_, map)) = me.first_mut::<TileMap>() else { return };
        let is = |cell, class| map.type_at(cell).is_some_and(|tile| tile.class() == class);
        let is_on_spikes = is(map.cell_at(ground, here - vec2(0.0, 2.0)), "spikes");
        if let Some(cell) = slide.ceiling().and_then(|it| it.cell()).filter(|&it| is(it, "brick")) {
            map.set(cell, None);
            let place = map.center_of(cell);
            me.emit_burst_at(&art::SHARDS.color(Color::hex(0xd07850)), 16, place);
            me.play(sounds::CRASH.pitch(1.8).volume(0.6));
        }
        if is_on_spikes {
            self.hurt(me, here + self.velocity);
        }
    }

    fn animate(&mut self, me: &mut Me<Self>, steer: f32) {
        self.squash *= 0.8;
        self.animator.tick();
        self.animator.play(match self.is_grounded {
            false if self.safe.remaining() > SAFE_TICKS - 20 => "hurt",
            false if self.velocity.y < 0.0 => "jump",
            false => "fall",
            true if steer != 0.0 => "run",
            true => "idle",
        });
        if self.animator.tag() == "run" && self.animator.reaches(1) {
            self.kick_dust(me, 2);
        }
    }

    fn kick_dust(&self, me: &mut Me<Self>, count: u32) {
        me.emit_burst_at(&art::DUST, count, me.position() + vec2(0.0, SIZE.y / 2.0));
        me.play(sounds::STEP.pitch(me.random(0.8..1.2)));
    }
}

impl Object for Hero {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(SIZE).layers(ACTORS))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_depth(0.5);
        me.set_smoothed(true);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        self.safe.tick();
        if self.hearts == 0 {
            if self.safe.is_finished() {
                me.raise(Returns(me.handle()));
            }
            return;
        }
        let (actions, dt) = (me.input().player(self.player), me.dt());
        self.steer(me, actions);
        self.coyote.tick();
        self.wants_to_jump.tick();

        let bounds = me.data::<Layout>().bounds.grown(-SIZE.x / 2.0);
        let room = [bounds.min().x, bounds.max().x].map(|edge| edge - me.position().x);
        let motion = vec2((self.velocity.x * dt).clamp(room[0], room[1]), self.velocity.y * dt);
        let options = SlideOptions::new().carried(true).step_height(4.0).corner_nudge(4.0);
        let slide = me.move_and_slide_with(motion, options.drop_through(actions.held(Act::Drop)));
        if slide.is_grounded() && !self.is_grounded && self.velocity.y > 150.0 {
            self.squash = 0.3;
            self.kick_dust(me, 8);
        }
        self.velocity = slide.clip(self.velocity) + slide.inherited_motion() / dt;
        self.is_grounded = slide.is_grounded();
        if self.is_grounded {
            self.coyote = Timer::after(GRACE);
        }
        self.touch_level(me, &slide, actions.axis(Act::Run));
        self.animate(me, actions.axis(Act::Run));
        me.debug_line(me.position(), me.position() + motion * 6.0, Color::hex(0xff9030));
        if self.hearts > 0 && (slide.is_crushed() || me.position().y > bounds.max().y + 12.0) {
            self.knock_out(me);
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        let is_blinking = self.safe.remaining() % 10 >= 5;
        let sprite = self.animator.sprite().size(vec2(1.0 + self.squash, 1.0 - self.squash) * 24.0);
        let tint = Color::WHITE.with_alpha(if is_blinking { 0.35 } else { 1.0 });
        canvas.draw(sprite.at(vec2(0.0, self.squash * SIZE.y / 2.0)).tint(tint));
        art::draw_glow(canvas, vec2(3.0, -2.0), 120.0, art::FLAME);
    }

    fn checksum(&self, sum: &mut Checksum) {
        let timers = [self.coyote, self.wants_to_jump, self.safe].map(|it| it.remaining());
        sum.add(&(self.hearts, self.velocity, self.is_grounded, self.is_jumping, timers));
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

/// If the other body is a hero, it bounces off a soft top, and is hurt by all else. Says whether it
/// bounced.
pub fn meet<T: Object>(me: &mut Me<T>, contact: &Contact, has_soft_top: bool) -> bool {
    let here = me.position();
    let bounces = me.call(contact.other(), |hero: &mut Hero, me| {
        let bounces = has_soft_top && me.previous_position().y + 3.0 < here.y;
        if bounces {
            hero.launch(300.0);
            hero.is_jumping = true;
            me.play(sounds::STOMP);
        } else {
            hero.hurt(me, here);
        }
        bounces
    });
    bounces == Some(true)
}
