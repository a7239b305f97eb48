use crate::support::*;

fn weight(rig: &mut Rig, at: Vec2) -> ObjectId {
    rig.rigid(Body::circle(4.0), DYNAMIC.mass(2.0), at)
}

#[test]
fn a_pendulum_keeps_its_length_and_its_period() {
    let mut rig = Rig::new();
    let start = Vec2::from_angle(std::f32::consts::FRAC_PI_2 - 0.1) * 99.3;
    let bob = weight(&mut rig, start);
    let hinge = rig.scene.add_world_joint(bob, Joint::hinge(Vec2::ZERO)).unwrap();
    rig.run(60);
    assert_at(rig.at(bob), start * vec2(-1.0, 1.0), 0.5);
    assert_near(rig.scene.joint(hinge).unwrap().position, 0.2, 0.01);
    rig.run(60);
    assert_at(rig.at(bob), start, 0.5);
}

#[test]
fn motors_keep_their_speed_up_to_their_strength_and_stop_at_limits() {
    let mut rig = Rig::new();
    let wheel = rig.rigid(Body::circle(16.0), DYNAMIC, Vec2::ZERO);
    let axle = rig.scene.add_world_joint(wheel, Joint::hinge(Vec2::ZERO).motor(3.0, 1e6)).unwrap();
    let gate = rig.rigid(square(16.0), DYNAMIC, vec2(200.0, 0.0));
    let hinge = Joint::hinge(vec2(180.0, 0.0)).limits(-0.5..=0.25);
    let hinge = rig.scene.add_world_joint(gate, hinge).unwrap();
    let lift = weight(&mut rig, vec2(400.0, 0.0));
    let rail = Joint::slider(Vec2::NEG_Y).limits(-20.0..=90.0).motor(60.0, 2.1 * GRAVITY);
    let rail = rig.scene.add_world_joint(lift, rail).unwrap();
    rig.run(180);
    assert_near(rig.get(wheel).angular_velocity(), 3.0, 0.01);
    assert_near(rig.get(gate).rotation(), 0.25, 0.01);
    assert_at(rig.at(lift), vec2(400.0, -90.0), 0.2);
    assert_near(rig.scene.joint(rail).unwrap().position, 90.0, 0.2);

    rig.scene.set_motor(axle, -1.0, f32::INFINITY).unwrap();
    rig.scene.set_motor(hinge, -2.0, 1e6).unwrap();
    rig.scene.set_motor(rail, 60.0, 1.5 * GRAVITY).unwrap();
    rig.run(180);
    assert_near(rig.get(wheel).angular_velocity(), -1.0, 0.01);
    assert_near(rig.get(gate).rotation(), -0.5, 0.01);
    assert_at(rig.at(lift), vec2(400.0, 20.0), 0.2);
}

#[test]
fn a_rope_is_slack_until_its_length_and_a_spring_swings_at_its_frequency() {
    let mut rig = Rig::new();
    let hanging = weight(&mut rig, vec2(0.0, 10.0));
    let rope = Joint::rope(Vec2::ZERO, vec2(0.0, 10.0)).length(100.0);
    let rope = rig.scene.add_world_joint(hanging, rope).unwrap();
    let bouncing = weight(&mut rig, vec2(200.0, 100.0));
    let spring = Joint::spring(vec2(200.0, 0.0), vec2(200.0, 100.0)).softness(1.0, 0.0);
    rig.scene.add_world_joint(bouncing, spring).unwrap();
    rig.run(15);
    assert_near(rig.get(hanging).velocity().y, GRAVITY / 4.0, 0.1);
    rig.run(15);
    let sag = GRAVITY / (std::f32::consts::TAU * std::f32::consts::TAU);
    assert_near(rig.at(bouncing).y, 100.0 + 2.0 * sag, 2.0);
    rig.run(90);
    assert_near(rig.at(hanging).y, 100.0, 0.1);
    assert_near(rig.scene.joint(rope).unwrap().force, 2.0 * GRAVITY, 20.0);
    for length in (50..100).rev() {
        rig.scene.set_joint_length(rope, length as f32).unwrap();
        rig.run(1);
    }
    rig.run(60);
    assert_near(rig.at(hanging).y, 50.0, 0.1);
}

#[test]
fn welded_bodies_move_as_one_however_they_were_turned() {
    let mut rig = Rig::weightless();
    let first = rig.rigid(square(32.0), DYNAMIC, Transform::at(Vec2::ZERO).with_rotation(1.0));
    let second =
        rig.rigid(square(32.0), DYNAMIC, Transform::at(vec2(20.0, 0.0)).with_rotation(-2.0));
    rig.scene.add_joint(first, second, Joint::weld()).unwrap();
    rig.get(first).apply_impulse(vec2(60.0, 0.0));
    rig.run(60);
    assert_at(rig.at(first), vec2(30.0, 0.0), 0.2);
    assert_at(rig.at(second), vec2(50.0, 0.0), 0.2);
    assert_near(rig.get(second).rotation(), -2.0, 0.01);
}

#[test]
fn a_joint_breaks_past_its_force_and_says_so_once() {
    for joint in [
        Joint::hinge(Vec2::ZERO),
        Joint::weld(),
        Joint::slider(Vec2::X),
        Joint::rope(Vec2::ZERO, Vec2::Y * 50.0),
    ] {
        let mut rig = Rig::new();
        let load = weight(&mut rig, vec2(0.0, 50.0));
        let id = rig.scene.add_world_joint(load, joint.breaks_at(2.5 * GRAVITY)).unwrap();
        rig.run(60);
        assert_near(rig.scene.joint(id).unwrap().force, 2.0 * GRAVITY, 20.0);
        rig.get(load).apply_force(vec2(0.0, GRAVITY));
        rig.run(1);
        let mut broken = Vec::new();
        let outcome = Step::deliver_pending(&mut rig.step, |_, event| {
            broken.extend(event.get::<JointBroken>().map(|it| (it.joint.id, it.joint.second)));
            Ok::<(), SceneError>(())
        });
        outcome.unwrap();
        assert_eq!(broken, [(id, load)]);
        rig.run(30);
        assert!(rig.scene.joint(id).is_none() && rig.at(load).y > 150.0);
    }
}

#[test]
fn removing_an_object_removes_its_joints() {
    let mut rig = Rig::new();
    let hook = rig.scene.add(Thing(None, None), vec2(300.0, 0.0)).id();
    let load = rig.scene.add(Thing(Some(square(8.0)), Some(DYNAMIC)), vec2(300.0, 40.0)).id();
    let id = rig.scene.add_joint(hook, load, Joint::weld()).unwrap();
    rig.run(60);
    assert_at(rig.at(load), vec2(300.0, 40.0), 0.1);
    for _ in 0..50 {
        rig.get(hook).move_by(Vec2::X);
        rig.run(1);
    }
    rig.run(90);
    assert_at(rig.at(load), vec2(350.0, 40.0), 0.1);
    rig.scene.remove(hook);
    rig.run(1);
    assert!(rig.scene.joint(id).is_none() && rig.scene.joints().next().is_none());
    assert_eq!(rig.scene.set_motor(id, 1.0, 1.0), Err(PhysicsError::NoJoint(id)));
    assert!(!rig.scene.remove_joint(id));
    rig.run(30);
    assert!(rig.at(load).y > 150.0);
}
