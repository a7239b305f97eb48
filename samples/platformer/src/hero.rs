//! The player's character, and the camera that watches it.

use crate::level::Layout;
use crate::machines::Crate;
use bluetick::prelude::*;

pub const GRAVITY: f32 = 1500.0;
const SIZE: Vec2 = vec2(20.0, 28.0);

#[derive(Clone, Default)]
pub struct Hero {
    /// Apart from running: the jump, the fall, and what a lift has given it.
    velocity: Vec2,
    is_grounded: bool,
    pub is_crushed: bool,
    /// How far it is above what it would land on.
    height: Option<f32>,
}

impl Object for Hero {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(SIZE))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_depth(1.0);
        me.attach(me.id(), Watched);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let (steer, dt) = (me.input().direction(), me.dt());
        self.velocity.y += GRAVITY * dt;
        if self.is_grounded {
            self.velocity.x = 0.0;
            if me.input().pressed(Key::Space) {
                self.velocity.y = -600.0;
            }
        }
        if steer.x != 0.0 {
            me.set_scale(vec2(steer.x.signum(), 1.0));
        }
        let options = SlideOptions::new().carried(true).step_height(6.0).corner_nudge(5.0);
        let motion = (self.velocity + vec2(steer.x * 220.0, 0.0)) * dt;
        let slide = me.move_and_slide_with(motion, options.drop_through(steer.y > 0.5));
        self.velocity = slide.clip(self.velocity) + slide.inherited_motion() / dt;
        (self.is_grounded, self.is_crushed) = (slide.is_grounded(), slide.is_crushed());

        if let Some(pushed) = slide.wall().and_then(|it| me.get_mut::<Crate>(ObjectId::from(it))) {
            pushed.velocity.x = steer.x * 90.0;
        }
        let (here, solids) = (me.position(), QueryFilter::new().sensors(false));
        let below = me.cast_shape(&Body::rect(SIZE), here, here + vec2(0.0, 200.0), solids);
        self.height = below.ok().flatten().map(|hit| hit.distance());
    }

    fn draw(&self, canvas: &mut Draw) {
        if let Some(height) = self.height {
            let shadow = Rect::centered(vec2(0.0, SIZE.y / 2.0 + height), vec2(SIZE.x, 4.0));
            canvas.rect(shadow, Color::BLACK.with_alpha(0.4));
        }
        let body = Rectangle::new(Rect::centered(Vec2::ZERO, SIZE)).rounded(5.0);
        canvas.draw(body.color(Color::hex(0xff5c5c)));
        canvas.circle(vec2(4.0, -6.0), 3.0, Color::WHITE);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.velocity, self.is_grounded));
    }
}

/// Keeps the camera on its object, wherever the tick has left it.
#[derive(Clone)]
struct Watched;

impl Behaviour for Watched {
    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        let level = Rect::from_corners(Vec2::ZERO, me.data::<Layout>().size);
        let follow = Follow::new().dead_zone(vec2(80.0, 0.0)).limits(level);
        let (target, view, dt) = (me.position(), me.screen().size(), me.dt());
        follow.step(me.camera_mut(0), target, view, dt);
    }
}
