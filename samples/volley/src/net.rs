//! The net: a post on a hinge, which two guy ropes spring back upright.

use crate::beach::{INK, layer};
use crate::{MIDDLE, SAND};
use bluetick::physics::{Joint, RigidBody};
use bluetick::prelude::*;

const HEIGHT: f32 = 150.0;
const TOP: Vec2 = vec2(0.0, -HEIGHT / 2.0);
const PEGS: [Vec2; 2] = [vec2(MIDDLE - 46.0, SAND + 12.0), vec2(MIDDLE + 46.0, SAND + 12.0)];

pub fn build(scene: &mut Scene) -> Result {
    let center = vec2(MIDDLE, SAND) + TOP;
    let net = scene.add(Net, center);
    scene.add_world_joint(net, Joint::hinge(center - TOP).limits(-0.2..=0.2))?;
    for peg in PEGS {
        scene.add_world_joint(net, Joint::spring(peg, center + TOP).softness(14.0, 0.4))?;
    }
    Ok(())
}

#[derive(Clone)]
struct Net;

impl Object for Net {
    fn body(&self) -> Option<Body> {
        Some(Body::capsule(TOP, -TOP, 6.0).mask(layer::BALL))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_rigid_body(RigidBody::dynamic().mass(3.0).angular_damping(3.0));
    }

    fn draw(&self, canvas: &mut Draw) {
        for peg in PEGS.map(|peg| canvas.to_local(peg)) {
            canvas.line(TOP, peg, 1.5, INK.with_alpha(0.45));
            canvas.circle(peg, 3.0, INK);
        }
        canvas.draw(Line::new(TOP, -TOP).width(12.0).round_ends().color(Color::hex(0xfffaf0)));
        for stripe in 0..4 {
            let center = TOP + vec2(0.0, 22.0 + 36.0 * stripe as f32);
            canvas.rect(Rect::centered(center, vec2(12.0, 18.0)), Color::hex(0x3b3470));
        }
        canvas.circle(TOP, 8.0, Color::hex(0xffc53d));
    }
}
