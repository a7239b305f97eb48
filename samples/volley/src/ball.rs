//! The ball, which ends the rally when it meets the sand.

use crate::beach::{self, Sand, layer};
use crate::player::Player;
use crate::{MIDDLE, sound};
use bluetick::physics::RigidBody;
use bluetick::prelude::*;
use bluetick::render::{Gradient, Particles};
use std::f32::consts::TAU;

pub const RADIUS: f32 = 20.0;
pub const GRAVITY: f32 = 0.7 * 980.0;
const TOP_SPEED: f32 = 820.0;
/// A player sends it off at least this fast.
const LEAST_HIT: f32 = 620.0;
const TRAIL: Particles = Particles::new()
    .life(0.25..0.25)
    .speed(0.0..0.0)
    .size(40.0..40.0)
    .size_curve(&[1.0, 0.2])
    .soft()
    .color_curve(&[Color::WHITE.with_alpha(0.2), Color::WHITE.with_alpha(0.0)])
    .depth(-1.0);

/// The event of the ball coming down, on the left (0) or the right.
#[derive(Clone)]
pub struct Landed {
    pub side: usize,
}

#[derive(Clone, Default)]
pub struct Ball {
    pub has_landed: bool,
}

impl Object for Ball {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(RADIUS).layers(layer::BALL).swept())
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        let light = RigidBody::dynamic().mass(0.3).gravity_scale(GRAVITY / 980.0);
        me.set_rigid_body(light.bounce(0.75).angular_damping(0.4));
        me.set_smoothed(true);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.set_velocity(me.velocity().clamp_length_max(TOP_SPEED));
        if me.velocity().length() > 0.6 * TOP_SPEED {
            me.emit_stream(&TRAIL, 120.0);
        }
    }

    fn on_contact_begin(&mut self, me: &mut Me<Self>, contact: &Contact) {
        let strength = (contact.impulse() / me.mass() / 1400.0).min(1.0);
        me.play_here(sound::BUMP.volume(strength));
        if me.is::<Player>(contact.other()) && !self.has_landed {
            let missing = (LEAST_HIT + me.velocity().dot(contact.normal())).max(0.0);
            me.apply_impulse(-contact.normal() * missing * me.mass());
            me.set_angular_velocity(me.velocity().x / 50.0);
        } else if me.is::<Sand>(contact.other()) {
            let spot = me.position() + vec2(0.0, RADIUS);
            me.emit_burst_at(&beach::SPRAY, (60.0 * strength) as u32, spot);
            if !std::mem::replace(&mut self.has_landed, true) {
                me.set_rigid_body(RigidBody::dynamic().mass(0.3).bounce(0.4).damping(1.0));
                me.shake_camera(0, 5.0 * strength, 0.3);
                me.raise(Landed { side: usize::from(spot.x > MIDDLE) });
            }
        }
    }

    fn draw(&self, canvas: &mut Draw) {
        beach::draw_shadow(canvas, RADIUS);
        canvas.circle(Vec2::ZERO, RADIUS, Color::hex(0xfffaf0));
        for (panel, color) in [0xf2614f, 0xffc53d, 0x3f7fe0].into_iter().enumerate() {
            let rim =
                |step: usize| Vec2::from_angle(TAU * (panel as f32 / 3.0 + step as f32 / 36.0));
            let wedge: [Vec2; 8] =
                std::array::from_fn(|it| if it < 7 { rim(it) * RADIUS } else { Vec2::ZERO });
            canvas.polygon(&wedge, Color::hex(color));
        }
        canvas.circle(Vec2::ZERO, 4.5, Color::hex(0xfffaf0));
        let shade = Gradient::vertical(Color::WHITE.with_alpha(0.3), beach::INK.with_alpha(0.25));
        canvas.upright().draw(Circle::new(Vec2::ZERO, RADIUS).material(shade));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.has_landed);
    }
}
