use crate::support::*;

#[test]
fn every_shape_comes_to_rest_on_the_floor_and_sleeps() {
    let wedge = [vec2(-12.0, 8.0), vec2(0.0, -8.0), vec2(12.0, 8.0)];
    let arch = [(-16, 8), (-16, -8), (16, -8), (16, 8), (8, 8), (8, 0), (-8, 0), (-8, 8)];
    let wheel = |x| Body::circle(8.0).offset(vec2(x, 0.0));
    for body in [
        Body::circle(8.0),
        square(16.0),
        Body::rect(Vec2::splat(16.0)),
        Body::capsule(vec2(-8.0, 0.0), vec2(8.0, 0.0), 8.0),
        Body::polygon(&wedge),
        Body::outline(&arch.map(|(x, y)| ivec2(x, y).as_vec2())),
        Body::compound([wheel(-20.0), Body::rect(vec2(40.0, 4.0)), wheel(20.0)]),
        Body::circle(4.0).offset(vec2(0.0, 4.0)),
    ] {
        let (mut rig, _) = Rig::with_floor();
        let thing = rig.rigid(body.clone(), DYNAMIC, vec2(0.0, -100.0));
        rig.run(120);
        assert_near(rig.at(thing).y, -8.0, 0.25);
        assert!(rig.get(thing).is_asleep(), "{body:?}");
    }
}

#[test]
fn it_falls_by_gravity_and_its_scale_and_needs_no_setting_up() {
    let mut rig = Rig::default();
    let things = [1.0, 0.5, -1.0].map(|scale| {
        (rig.rigid(square(8.0), DYNAMIC.gravity_scale(scale), vec2(100.0 * scale, 0.0)), scale)
    });
    rig.run(60);
    for (thing, scale) in things {
        assert_near(rig.get(thing).velocity().y, GRAVITY * scale, 0.1);
        assert_near(rig.at(thing).y, GRAVITY * scale / 2.0, 3.0);
    }
}

#[test]
fn mass_follows_area_and_density_unless_it_is_given() {
    let mut rig = Rig::weightless();
    let pair = Body::compound([square(32.0), square(32.0).offset(vec2(32.0, 0.0))]);
    for (body, rigid, mass) in [
        (square(32.0), DYNAMIC, 1.0),
        (square(64.0), DYNAMIC.density(0.5), 2.0),
        (Body::circle(32.0), DYNAMIC, std::f32::consts::PI),
        (pair.clone(), DYNAMIC, 2.0),
        (pair, DYNAMIC.mass(7.0), 7.0),
    ] {
        let thing = rig.rigid(body, rigid, Vec2::ZERO);
        assert_near(rig.get(thing).mass(), mass, 1e-4);
    }
}

#[test]
fn an_impulse_acts_at_once_and_a_force_for_one_tick() {
    let mut rig = Rig::weightless();
    let thing = rig.rigid(square(32.0), DYNAMIC.mass(2.0), Vec2::ZERO);
    rig.get(thing).apply_impulse(vec2(20.0, 0.0));
    assert_at(rig.get(thing).velocity(), vec2(10.0, 0.0), 1e-4);
    rig.get(thing).apply_force(vec2(0.0, 1200.0));
    rig.run(5);
    assert_at(rig.get(thing).velocity(), vec2(10.0, 10.0), 1e-3);

    // A square's inertia is a sixth of its mass times its side squared.
    let inertia = 2.0 * 32.0 * 32.0 / 6.0;
    rig.get(thing).teleport(vec2(500.0, 0.0));
    rig.get(thing).apply_impulse_at(vec2(0.0, inertia / 16.0), vec2(516.0, 0.0));
    assert_near(rig.get(thing).angular_velocity(), 1.0, 1e-4);
    rig.get(thing).apply_torque(inertia / DT);
    rig.run(2);
    assert_near(rig.get(thing).angular_velocity(), 2.0, 1e-3);
    assert!(rig.get(thing).rotation() > 0.0);
}

#[test]
fn pushes_before_it_joins_are_kept() {
    let mut rig = Rig::weightless();
    let thing = rig.scene.add(Thing(Some(square(32.0)), Some(DYNAMIC)), Vec2::ZERO).id();
    rig.get(thing).set_velocity(vec2(30.0, 0.0));
    rig.get(thing).apply_impulse(vec2(0.0, 5.0));
    assert_eq!(rig.get(thing).velocity(), vec2(30.0, 0.0));
    let other = rig.scene.add(Thing(Some(square(32.0)), None), vec2(0.0, 99.0)).id();
    rig.get(other).set_rigid_body(DYNAMIC);
    rig.get(other).set_angular_velocity(2.0);
    rig.run(3);
    assert_at(rig.get(thing).velocity(), vec2(30.0, 5.0), 1e-4);
    assert_near(rig.get(other).angular_velocity(), 2.0, 1e-4);
}

#[test]
fn friction_bounce_and_damping_follow_their_formulas() {
    let (mut rig, _) = Rig::with_floor();
    let sledge = rig.rigid(Body::rect(vec2(32.0, 8.0)), DYNAMIC.friction(0.15), vec2(0.0, -4.0));
    rig.get(sledge).set_velocity(vec2(300.0, 0.0));
    let ball = rig.rigid(Body::circle(8.0), DYNAMIC.bounce(0.5), vec2(-200.0, -208.0));
    let puff = DYNAMIC.gravity_scale(0.0).damping(1.0).angular_damping(2.0);
    let puff = rig.rigid(Body::circle(8.0), puff, vec2(-900.0, -500.0));
    rig.get(puff).set_velocity(vec2(100.0, 0.0));
    rig.get(puff).set_angular_velocity(10.0);
    rig.run(45);
    let mut top = 0.0_f32;
    for _ in 0..15 {
        rig.run(1);
        top = top.min(rig.at(ball).y + 8.0);
    }
    assert_near(top, -50.0, 5.0);
    assert_near(rig.get(puff).velocity().x, 36.8, 1.0);
    assert_near(rig.get(puff).angular_velocity(), 1.35, 0.1);
    rig.run(60);
    assert_near(rig.at(sledge).x, 300.0 * 300.0 / (2.0 * 0.3 * GRAVITY), 4.0);
}

#[test]
fn an_upright_or_locked_body_does_not_turn_and_keeps_the_games_rotation() {
    for (body, rigid) in
        [(Body::rect(Vec2::splat(16.0)), DYNAMIC), (square(16.0), DYNAMIC.locked_rotation())]
    {
        let (mut rig, _) = Rig::with_floor();
        let thing = rig.rigid(body, rigid, Transform::at(vec2(0.0, -50.0)).with_rotation(0.3));
        rig.get(thing).apply_impulse_at(vec2(9.0, 0.0), vec2(0.0, -58.0));
        rig.get(thing).set_angular_velocity(3.0);
        rig.run(90);
        assert_eq!(rig.get(thing).rotation(), 0.3);
    }
}

#[test]
fn a_sleeper_wakes_when_its_support_goes_or_gravity_changes() {
    let (mut rig, _) = Rig::with_floor();
    let shelf = rig.fixed(vec2(40.0, 8.0), vec2(0.0, -96.0));
    let thing = rig.rigid(square(16.0), DYNAMIC, vec2(0.0, -108.0));
    let restless = rig.rigid(square(16.0), DYNAMIC.never_sleeps(), vec2(99.0, -8.0));
    rig.run(60);
    assert!(rig.get(thing).is_asleep() && !rig.get(restless).is_asleep());
    rig.scene.remove(shelf);
    rig.run(90);
    assert_near(rig.at(thing).y, -8.0, 0.25);
    assert!(rig.get(thing).is_asleep());
    rig.scene.set_physics(Physics::new().gravity(vec2(0.0, -100.0)));
    rig.run(60);
    assert_near(rig.at(thing).y, -58.0, 2.0);
}

#[test]
fn a_teleport_keeps_the_velocity_and_queries_see_the_body_where_it_is() {
    let mut rig = Rig::weightless();
    let ball = rig.rigid(Body::circle(8.0), DYNAMIC, Vec2::ZERO);
    rig.fixed(vec2(8.0, 400.0), vec2(200.0, 0.0));
    rig.get(ball).set_velocity(vec2(60.0, 0.0));
    rig.run(10);
    assert_at(rig.get(ball).previous_position(), vec2(9.0, 0.0), 1e-3);
    rig.get(ball).teleport(vec2(400.0, 0.0));
    for tick in 1..60 {
        rig.run(1);
        let center = vec2(400.0 + tick as f32, 0.0);
        assert_at(rig.at(ball), center, 1e-2);
        assert_eq!(Vec::from_iter(rig.scene.find_at_point(center, QueryFilter::new())), [ball]);
        let hit = rig.scene.cast_ray(vec2(900.0, 0.0), center, QueryFilter::new()).unwrap();
        assert_at(hit.point(), center + vec2(8.0, 0.0), 1e-2);
    }
}

#[test]
fn children_follow_it_and_a_dynamic_child_goes_its_own_way() {
    let mut rig = Rig::weightless();
    let parent = rig.rigid(square(32.0), DYNAMIC, Vec2::ZERO);
    let solid = Thing(Some(square(16.0).solid()), None);
    let lamp = rig.scene.add_child(parent, solid, vec2(20.0, 0.0)).id();
    let loose = Thing(Some(square(16.0)), Some(DYNAMIC));
    let loose = rig.scene.add_child(parent, loose, vec2(0.0, 200.0)).id();
    rig.run(1);
    rig.get(parent).set_velocity(vec2(60.0, 0.0));
    rig.get(parent).set_angular_velocity(std::f32::consts::FRAC_PI_2);
    rig.run(60);
    assert_at(rig.at(parent), vec2(60.0, 0.0), 0.01);
    assert_at(rig.at(lamp), vec2(60.0, 20.0), 0.05);
    assert_eq!(rig.at(loose), vec2(0.0, 200.0));
    rig.get(parent).teleport(vec2(160.0, 0.0));
    rig.get(parent).set_velocity(Vec2::ZERO);
    rig.run(1);
    assert_at(rig.at(loose), vec2(100.0, 200.0), 0.05);
}

#[test]
fn a_new_body_or_setting_takes_effect_and_none_stops_it() {
    let (mut rig, _) = Rig::with_floor();
    let thing = rig.rigid(Body::circle(8.0), DYNAMIC, vec2(0.0, -8.0));
    rig.run(60);
    rig.get(thing).set_body(Body::circle(16.0));
    rig.run(60);
    assert_near(rig.at(thing).y, -16.0, 0.25);
    rig.get(thing).set_rigid_body(DYNAMIC.gravity_scale(-1.0));
    rig.run(10);
    rig.get(thing).set_rigid_body(None);
    let held = rig.at(thing);
    rig.run(10);
    assert!(held.y < -25.0 && rig.at(thing) == held && rig.get(thing).rigid_body().is_none());
    rig.get(thing).set_rigid_body(DYNAMIC);
    rig.run(60);
    assert_near(rig.at(thing).y, -16.0, 0.25);
}

#[test]
fn the_bounds_remove_what_falls_out_of_them() {
    let mut rig = Rig::new();
    rig.scene.set_bounds(Rect::new(-100.0, -100.0, 200.0, 200.0));
    let thing = rig.rigid(square(8.0), DYNAMIC, Vec2::ZERO);
    rig.run(60);
    assert!(!rig.scene.contains(thing));
}

#[test]
fn a_pointer_drags_a_body_and_throws_it() {
    let ((mut rig, _), mut drag) = (Rig::with_floor(), Drag::new());
    let thing = rig.rigid(square(32.0), DYNAMIC.mass(50.0), vec2(0.0, -16.0));
    rig.run(60);
    assert_eq!(drag.update(&mut rig.scene, vec2(0.0, 10.0), true), None);
    assert_eq!(
        drag.update(&mut rig.scene, vec2(0.0, -16.0), true),
        None,
        "only a press takes hold"
    );
    drag.update(&mut rig.scene, vec2(0.0, -16.0), false);
    for tick in 0..=90 {
        let pointer = vec2(0.0, -16.0) + vec2(2.0, -2.0) * tick as f32;
        assert_eq!(drag.update(&mut rig.scene, pointer, true), Some(thing));
        rig.run(1);
    }
    assert_at(rig.at(thing), vec2(180.0, -196.0), 10.0);
    assert_eq!(drag.update(&mut rig.scene, Vec2::ZERO, false), None);
    rig.run(1);
    assert_near(rig.get(thing).velocity().x, 120.0, 6.0);
    assert_eq!(rig.scene.joints().count(), 0);
}
