//! A player: a dynamic body that is steered through its velocity, by a person or by a bot.

use crate::ball::{self, Ball};
use crate::beach::{self, layer};
use crate::controls::Act;
use crate::{MIDDLE, SAND, SIZE, sound};
use bluetick::physics::RigidBody;
use bluetick::prelude::*;
use bluetick::render::Gradient;

pub const TEAM_COLORS: [Color; 2] = [Color::hex(0xf2614f), Color::hex(0x17a8a0)];
const RADIUS: f32 = 32.0;
const SPEED: f32 = 400.0;
const ACCELERATION: f32 = 4200.0;
const JUMP: f32 = 740.0;
/// A bot takes a seat back after this many ticks with no input.
const PATIENCE: u32 = 10 * 60;

/// Where a seat starts. Even seats play on the left.
pub fn home(seat: usize) -> Vec2 {
    vec2([220.0, 740.0, 370.0, 590.0][seat], SAND - RADIUS)
}

#[derive(Clone)]
pub struct Player {
    pub seat: usize,
    idle_ticks: u32,
    is_on_sand: bool,
    /// How far behind the ball the bot stands, which aims its shot.
    stance: f32,
    /// From 1 as it lands or is hit, down to 0.
    squash: f32,
    stretch: f32,
}

impl Player {
    pub fn new(seat: usize) -> Self {
        let idle_ticks = if seat < 2 { PATIENCE } else { 0 };
        Self { seat, idle_ticks, is_on_sand: false, stance: 14.0, squash: 0.0, stretch: 0.0 }
    }

    pub fn is_bot(&self) -> bool {
        self.idle_ticks >= PATIENCE
    }

    fn bot(&self, me: &Me<Self>) -> Vec2 {
        let (own, back) = (me.position(), [-1.0, 1.0][self.seat % 2]);
        let in_play = me.first::<Ball>().filter(|(_, ball)| !ball.has_landed);
        let Some(ball) = in_play.and_then(|(id, _)| me.node(id)) else {
            return vec2((home(self.seat).x - own.x) / 30.0, 0.0);
        };
        let (at, velocity) = (ball.position(), ball.velocity());
        let drop = (SAND - 2.0 * RADIUS - ball::RADIUS - at.y).max(0.0);
        let seconds = ((velocity.y * velocity.y + 2.0 * ball::GRAVITY * drop).sqrt() - velocity.y)
            / ball::GRAVITY;
        let x = (at.x + velocity.x * seconds).abs();
        let x = x.min(2.0 * SIZE.x - x);
        let is_ours = (x - MIDDLE) * back > -20.0;
        let goal = if is_ours { x + back * self.stance } else { home(self.seat).x };
        let lead = at + velocity * 0.16 - own;
        let jumps =
            is_ours && (8.0..40.0).contains(&(-back * lead.x)) && (-150.0..-90.0).contains(&lead.y);
        vec2((goal - own.x) / 16.0, if jumps { -1.0 } else { 0.0 })
    }
}

impl Object for Player {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(RADIUS).layers(layer::PLAYER))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        let heavy = RigidBody::dynamic().mass(6.0).gravity_scale(1.8);
        me.set_rigid_body(heavy.friction(0.0).locked_rotation());
        me.set_smoothed(true);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(self.seat);
        self.idle_ticks = if Act::is_used(actions) { 0 } else { PATIENCE.min(self.idle_ticks + 1) };
        let steer = if self.is_bot() { self.bot(me) } else { actions.axis2(Act::Move) };

        let mut velocity = me.velocity();
        let most = ACCELERATION * me.dt();
        velocity.x += ((steer.x * 1.5).clamp(-1.0, 1.0) * SPEED - velocity.x).clamp(-most, most);
        if std::mem::take(&mut self.is_on_sand) && velocity.y > -1.0 {
            if steer.y < -0.5 || actions.held(Act::Jump) {
                velocity.y = -JUMP;
                me.play_here(sound::HOP);
            }
        } else if steer.y > 0.5 {
            velocity.y += most;
        }
        me.set_velocity(velocity);
        self.stretch = velocity.y.abs() / JUMP;
        self.squash *= 0.84;
    }

    fn on_contact_begin(&mut self, me: &mut Me<Self>, contact: &Contact) {
        self.squash = self.squash.max((contact.impulse() / me.mass() / JUMP).min(1.0));
        if me.is::<Ball>(contact.other()) {
            self.stance = me.random(6.0..36.0);
        } else if contact.normal().y > 0.7 && self.squash > 0.4 {
            me.emit_burst_at(&beach::SPRAY, 14, me.position() + vec2(0.0, RADIUS));
        }
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        self.is_on_sand |= contact.normal().y > 0.7 && !me.is::<Ball>(contact.other());
    }

    fn draw(&self, canvas: &mut Draw) {
        beach::draw_shadow(canvas, RADIUS);
        let ball = canvas.iter::<Ball>().next().and_then(|(id, _)| canvas.position_of(id));
        let gaze = canvas.to_local(ball.unwrap_or(vec2(MIDDLE, 300.0))).normalize_or_zero();
        let tall = 1.0 + 0.14 * self.stretch - 0.28 * self.squash;
        let lift = vec2(0.0, RADIUS * (1.0 - tall));
        let shape = Affine2::from_scale_angle_translation(vec2(1.0 / tall, tall), 0.0, lift);
        let color = TEAM_COLORS[self.seat % 2].lerp(Color::WHITE, 0.25 * (self.seat / 2) as f32);
        canvas.transformed(shape, |canvas| {
            let skin =
                Gradient::vertical(color.lerp(Color::WHITE, 0.3), color.lerp(Color::BLACK, 0.15));
            canvas.draw(Circle::new(Vec2::ZERO, RADIUS).material(skin));
            for x in [-10.0, 10.0] {
                let eye = vec2(x, -7.0) + gaze * 7.0;
                canvas.circle(eye, 8.0, Color::WHITE);
                canvas.circle(eye + gaze * 3.5, 4.0, beach::INK);
            }
            let mouth =
                Rect::centered(vec2(0.0, 11.0) + gaze * 6.0, vec2(12.0, 3.5 + 7.0 * self.stretch));
            canvas.draw(Rectangle::new(mouth).rounded(5.0).color(beach::INK));
        });
        if !self.is_bot() {
            let name = ["P1", "P2", "P3", "P4"][self.seat];
            canvas.draw(Text::new(name).size(15.0).centered().at(vec2(0.0, -RADIUS - 16.0)));
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.idle_ticks, self.is_on_sand, self.stance));
    }
}
