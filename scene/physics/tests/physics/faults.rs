use crate::support::*;

/// Does something wrong to one of two stacked boxes. It gives the one warning, and that box's place.
fn spoil(fault: impl FnOnce(&mut Rig, ObjectId)) -> (String, Vec2) {
    let (mut rig, _) = Rig::with_floor();
    let victim = rig.rigid(square(16.0), DYNAMIC, vec2(0.0, -24.0));
    let other = rig.rigid(square(16.0), DYNAMIC, vec2(0.0, -8.0));
    rig.scene
        .add_joint(other, victim, Joint::rope(vec2(0.0, -8.0), vec2(0.0, -24.0)).length(1e9))
        .unwrap();
    rig.run(5);
    let warnings = warnings_of(|| {
        fault(&mut rig, victim);
        rig.run(30);
    });
    assert_at(rig.at(other), vec2(0.0, -8.0), 0.5);
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert!(warnings[0].contains(&format!("Thing {victim:?}")), "{warnings:?}");
    let place = rig.at(victim);
    rig.get(victim).set_rotation(0.0);
    rig.get(victim).teleport(vec2(300.0, -100.0));
    rig.run(60);
    assert_near(rig.at(victim).y, 0.0, 8.5);
    (warnings[0].clone(), place)
}

#[test]
fn a_bad_number_is_named_and_left_out() {
    let nan = Vec2::NAN;
    type Fault = Box<dyn FnOnce(&mut Rig, ObjectId)>;
    let rigid =
        |rigid: RigidBody| -> Fault { Box::new(move |rig, id| rig.get(id).set_rigid_body(rigid)) };
    let faults: [(&str, Fault); 9] = [
        ("Velocity", Box::new(move |rig, id| rig.get(id).set_velocity(nan))),
        ("Force", Box::new(move |rig, id| rig.get(id).apply_force_at(Vec2::X, nan))),
        ("Impulse", Box::new(|rig, id| rig.get(id).apply_impulse(Vec2::INFINITY))),
        ("Spin", Box::new(|rig, id| rig.get(id).set_angular_velocity(f32::NAN))),
        ("mass", rigid(DYNAMIC.mass(0.0))),
        ("density", rigid(DYNAMIC.density(-1.0))),
        ("friction", rigid(DYNAMIC.friction(f32::NAN))),
        ("damping", rigid(DYNAMIC.damping(-2.0))),
        ("gravity scale", rigid(DYNAMIC.gravity_scale(f32::INFINITY))),
    ];
    for (name, fault) in faults {
        let (warning, place) = spoil(fault);
        assert!(warning.contains(name), "{warning}");
        assert_at(place, vec2(0.0, -24.0), 0.5);
    }
}

#[test]
fn a_body_that_is_lost_is_named_and_can_be_brought_back() {
    assert!(spoil(|rig, id| rig.get(id).set_position(Vec2::NAN)).0.contains("NaN"));
    assert!(spoil(|rig, id| rig.get(id).set_rotation(f32::INFINITY)).0.contains("inf"));
    let (warning, place) = spoil(|rig, id| rig.get(id).apply_impulse(Vec2::splat(3e38)));
    assert!(warning.contains("no longer finite") && place.is_finite());
    assert!(spoil(|rig, id| rig.get(id).set_body(Body::circle(0.0))).0.contains("area of"));
}

#[test]
fn a_fixed_body_or_a_map_cannot_be_dynamic() {
    let mut rig = Rig::new();
    let things = [rig.fixed(Vec2::ONE, Vec2::ZERO), rig.place(map(&["#"]), Vec2::ZERO)];
    let warnings = warnings_of(|| {
        things.into_iter().for_each(|thing| rig.get(thing).set_rigid_body(DYNAMIC));
        rig.run(9);
    });
    assert_eq!(warnings.iter().filter(|it| it.contains("cannot be dynamic")).count(), 2);
    assert_eq!(things.map(|thing| rig.at(thing)), [Vec2::ZERO; 2]);
}

#[test]
fn bad_settings_are_left_out() {
    let mut rig = Rig::weightless();
    let thing = rig.rigid(square(8.0), DYNAMIC, Vec2::ZERO);
    let base = Physics::new();
    for (physics, name) in [
        (base.gravity(Vec2::NAN), "gravity"),
        (base.unit(0.0), "unit"),
        (base.substeps(0), "substeps"),
    ] {
        assert!(warnings_of(|| rig.scene.set_physics(physics))[0].contains(name));
    }
    rig.run(5);
    assert_eq!(rig.at(thing), Vec2::ZERO);
}

#[test]
fn a_bad_joint_is_an_error_that_names_its_ends() {
    let mut rig = Rig::new();
    let [a, b, dead] = [0.0, 50.0, 99.0].map(|x| rig.rigid(square(8.0), DYNAMIC, vec2(x, 0.0)));
    rig.scene.remove(dead);
    rig.run(1);
    let hinge = Joint::hinge(Vec2::ZERO);
    for (second, joint, why) in [
        (dead, hinge, "has been removed"),
        (a, hinge, "they are the same"),
        (b, Joint::hinge(Vec2::NAN), "its point is [NaN, NaN]"),
        (b, Joint::slider(Vec2::ZERO), "its direction is [0, 0]"),
        (b, hinge.limits(0.0..=4.0), "its limits, 0 and 4"),
        (b, hinge.motor(1.0, -1.0), "its strength is -1"),
        (b, hinge.length(3.0), "a hinge has no length"),
        (b, Joint::weld().motor(1.0, 1.0), "a weld has no motor"),
        (b, Joint::spring(Vec2::ZERO, Vec2::X).softness(0.0, 1.0), "its frequency is 0"),
    ] {
        let error = rig.scene.add_joint(a, second, joint).unwrap_err().to_string();
        let names = [format!("Thing {a:?}"), format!("{second:?}"), why.into()];
        assert!(names.iter().all(|name| error.contains(name)), "{error}");
    }
    assert_eq!(rig.scene.joints().count(), 0);
}
