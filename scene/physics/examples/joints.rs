//! Hangs a weight on each kind of joint, and prints where it is after two seconds.

use bluetick_physics::JointBroken;
use bluetick_physics::prelude::*;
use bluetick_scene::prelude::*;
use std::error::Error;

#[derive(Clone)]
struct Weight;

impl Object for Weight {
    fn body(&self) -> Option<Body> {
        Some(Body::rotating_rect(vec2(32.0, 32.0)))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_rigid_body(RigidBody::dynamic());
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (hook, start) = (Vec2::ZERO, vec2(60.0, 0.0));
    for (name, joint) in [
        ("a hinge, which stops at 45°", Joint::hinge(hook).limits(0.0..=45_f32.to_radians())),
        ("a hinge with a motor", Joint::hinge(hook).motor(-0.5, 1e6)),
        ("a slider down a ramp", Joint::slider(vec2(2.0, 1.0)).limits(0.0..=100.0)),
        ("a weld", Joint::weld()),
        ("a weld that is too weak", Joint::weld().breaks_at(500.0)),
        ("a rope", Joint::rope(vec2(60.0, -20.0), start).length(80.0)),
        ("a spring", Joint::spring(vec2(60.0, -20.0), start).softness(1.0, 0.8)),
        ("a drag, moved to the hook", Joint::drag(start)),
    ] {
        let (mut scene, mut step) = (Scene::new(), Step::default());
        let weight = scene.add(Weight, start);
        let id = scene.add_world_joint(weight, joint)?;
        scene.end_tick(&mut step)?;
        for _ in 0..120 {
            scene.tick(&mut step)?;
            if joint == Joint::drag(start) {
                scene.move_anchor(id, hook)?;
            }
        }
        let place = scene.position_of(weight).ok_or("the weight has gone")?;
        let force = scene.joint(id).map_or(0.0, |joint| joint.force);
        println!("On {name}, the weight is at {place:.0}, and the joint bears {force:.0}.");
        Step::deliver_pending(&mut step, |_, event| {
            if let Some(JointBroken { joint, .. }) = event.get() {
                println!("  It broke under {:.0}.", joint.force);
            }
            Ok::<(), SceneError>(())
        })?;
    }
    Ok(())
}
