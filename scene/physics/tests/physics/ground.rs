use crate::support::*;
use bluetick_tiles::{Cell, TileMap};

const SLIPPERY: RigidBody = DYNAMIC.friction(0.0);

/// 110 tiles in a row with their tops at 0, made in each way that a game might.
fn floors() -> Vec<(&'static str, Rig)> {
    let mut all = Vec::new();
    for (name, letter) in [("map", "#"), ("one-way map", "-")] {
        let mut rig = Rig::new();
        rig.place(map(&[&letter.repeat(110), &letter.replace('-', " ").repeat(110)]), Vec2::ZERO);
        all.push((name, rig));
    }
    let mut rig = Rig::new();
    for tile in 0..110 {
        let depth = [16.0, 4.0, 40.0][tile % 3];
        rig.fixed(vec2(16.0, depth), vec2(tile as f32 * 16.0 + 8.0, depth / 2.0));
    }
    all.push(("boxes", rig));
    let mut rig = Rig::new();
    let points = Vec::from_iter((0..=110).map(|tile| vec2(tile as f32 * 16.0, 0.0)));
    rig.plain(Body::chain(&points).fixed(), Vec2::ZERO);
    all.push(("chain", rig));
    all
}

#[test]
fn nothing_snags_on_a_hundred_tiles() {
    let capsule = Body::capsule(vec2(-6.0, 0.0), vec2(6.0, 0.0), 7.0);
    for body in [square(14.0), Body::rect(Vec2::splat(14.0)), Body::circle(7.0), capsule] {
        for speed in [90.0, 400.0, -400.0, 1500.0_f32] {
            for (name, mut rig) in floors() {
                let start = vec2(if speed > 0.0 { 40.0 } else { 1720.0 }, -7.0);
                let thing = rig.rigid(body.clone(), SLIPPERY, start);
                rig.run(5);
                rig.get(thing).set_velocity(vec2(speed, 0.0));
                for tick in 1..=(1600.0 * 60.0 / speed.abs()) as usize {
                    rig.run(1);
                    let (at, expected) =
                        (rig.at(thing), start + vec2(speed * DT * tick as f32, 0.0));
                    assert!(
                        (at - expected).abs().cmplt(vec2(1.0, 0.2)).all(),
                        "at {speed} on the {name}: {at} and not {expected}, of {body:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_box_slides_down_a_wall_and_a_slope_of_tiles() {
    let mut rig = Rig::new();
    rig.scene.set_physics(Physics::new().gravity(vec2(-500.0, 500.0)));
    rig.place(map(&["#"; 60]), Vec2::ZERO);
    let thing = rig.rigid(square(14.0), SLIPPERY, vec2(23.0, 20.0));
    rig.run(90);
    assert_at(rig.get(thing).velocity(), vec2(0.0, 750.0), 1.0);

    let rows =
        Vec::from_iter((0..60).map(|y| format!("{}\\{}", "#".repeat(y), " ".repeat(59 - y))));
    for body in [square(14.0), Body::circle(7.0)] {
        let mut rig = Rig::new();
        rig.place(map(&Vec::from_iter(rows.iter().map(String::as_str))), Vec2::ZERO);
        let start = Transform::at(vec2(24.95, 15.05)).with_rotation(std::f32::consts::FRAC_PI_4);
        let thing = rig.rigid(body, SLIPPERY, start);
        rig.run(90);
        assert_at(rig.get(thing).velocity(), Vec2::splat(735.0), 3.0);
    }
}

#[test]
fn corners_and_crests_still_hold() {
    let rounds = std::env::var("BLUETICK_LEVELS").map_or(120, |it| it.parse().unwrap());
    let mut rng = Rng::new(1);
    for round in 0..rounds {
        let mut rig = Rig::new();
        if round % 2 == 0 {
            let rows = ["##########", "#        #", "#        #", "#   /\\   #", "##########"];
            rig.place(map(&rows), Vec2::ZERO);
        } else {
            // These overlap in the corners.
            [8.0, 72.0].into_iter().for_each(|y| _ = rig.fixed(vec2(160.0, 16.0), vec2(80.0, y)));
            [8.0, 152.0].into_iter().for_each(|x| _ = rig.fixed(vec2(16.0, 80.0), vec2(x, 40.0)));
        }
        let wedge = Body::polygon(&[vec2(-8.0, 5.0), vec2(0.0, -9.0), vec2(8.0, 5.0)]);
        let capsule = Body::capsule(vec2(-5.0, 0.0), vec2(5.0, 0.0), 4.0);
        let body = [square(12.0), Body::circle(6.0), wedge, capsule][round / 2 % 4].clone();
        let thing = rig.rigid(body, DYNAMIC.bounce(0.3), vec2(80.0, 30.0));
        for tick in 0..300 {
            if tick % 30 == 29 {
                rig.get(thing).set_velocity(rng.range(Vec2::splat(-1200.0)..Vec2::splat(1200.0)));
            }
            rig.run(1);
            let at = rig.at(thing);
            let is_in = at.cmpgt(Vec2::splat(16.0)).all() && at.cmplt(vec2(144.0, 64.0)).all();
            let under_roof = round % 2 == 0 && at.y > 48.0 + (at.x - 80.0).abs();
            assert!(is_in && !under_roof, "round {round}, tick {tick}: {at}");
        }
    }
}

#[test]
fn a_fast_ball_does_not_pass_a_thin_wall() {
    let wall = Body::rect(vec2(4.0, 400.0));
    for start in (0..50).map(|it| vec2(it as f32, 0.0)) {
        for (ball, wall, rigid) in [
            (Body::circle(4.0), wall.clone().fixed(), None),
            (Body::circle(4.0).swept(), wall.clone(), Some(DYNAMIC.mass(1e4))),
        ] {
            let mut rig = Rig::weightless();
            let wall = rig.place(Thing(Some(wall), rigid), vec2(300.0, 0.0));
            let ball = rig.rigid(ball, DYNAMIC.bounce(1.0), start);
            rig.get(ball).set_velocity(vec2(3000.0, 0.0));
            rig.run(12);
            assert!(rig.at(ball).x < rig.at(wall).x, "from {start}");
            assert_near(rig.get(ball).velocity().x, -3000.0, 30.0);
        }
        let mut rig = Rig::weightless();
        rig.place(map(&["#"; 9]), vec2(900.0, -72.0));
        let ball = rig.rigid(Body::circle(4.0), DYNAMIC, start);
        rig.get(ball).set_velocity(vec2(3000.0, 0.0));
        rig.run(40);
        assert!(rig.at(ball).x < 900.0, "from {start}");
    }
}

#[test]
fn a_one_way_ledge_lets_it_up_and_then_holds_it() {
    for speed in [420.0, 700.0, 1500.0] {
        for body in [square(12.0), Body::circle(6.0)] {
            for is_map in [false, true] {
                let mut rig = Rig::new();
                match is_map {
                    true => rig.place(map(&["------"]), vec2(-48.0, 0.0)),
                    false => {
                        let ledge = Body::rect(vec2(96.0, 4.0)).fixed().one_way(Vec2::NEG_Y);
                        rig.plain(ledge, vec2(0.0, 2.0))
                    }
                };
                let thing = rig.rigid(body.clone(), DYNAMIC, vec2(0.0, 60.0));
                rig.get(thing).set_velocity(vec2(0.0, -speed));
                let mut overlaps = 0;
                for _ in 0..18 {
                    rig.run(1);
                    overlaps += rig.scene.last_contacts().filter(|it| it.impulse() == 0.0).count();
                }
                assert_near(rig.at(thing).y, 60.0 - speed * 0.3 + GRAVITY * 0.045, 1.0);
                assert!(overlaps > 0 || speed > 1000.0);
                rig.run(240);
                assert_at(rig.at(thing), vec2(0.0, -6.0), 0.5);
            }
        }
    }
}

#[test]
fn a_moving_platform_carries_and_lifts_and_a_teleported_one_does_not() {
    for is_map in [false, true] {
        let mut rig = Rig::new();
        let platform = match is_map {
            true => rig.place(map(&["######"]), vec2(-48.0, 0.0)),
            false => rig.fixed(vec2(96.0, 16.0), vec2(0.0, 8.0)),
        };
        let cargo = rig.rigid(square(16.0), DYNAMIC, vec2(0.0, -8.0));
        rig.run(60);
        assert!(rig.get(cargo).is_asleep());
        for _ in 0..120 {
            rig.get(platform).move_by(vec2(1.0, -0.5));
            rig.run(1);
        }
        assert_at(rig.at(cargo), vec2(118.0, -68.0), 2.5);
        rig.run(90);
        assert!(rig.get(cargo).is_asleep());
        let (x, away) = (rig.at(cargo).x, rig.at(platform) + vec2(500.0, -100.0));
        rig.get(platform).teleport(away);
        rig.run(30);
        assert_near(rig.at(cargo).x, x, 0.01);
        assert!(rig.at(cargo).y > 40.0);
    }
}

#[test]
fn it_follows_changes_to_a_map_and_sleeps_through_others() {
    let mut rig = Rig::new();
    let level = rig
        .place(map(&[&format!("{:300}", "###"), &" ".repeat(300), &"#".repeat(300)]), Vec2::ZERO);
    let thing = rig.rigid(square(12.0), DYNAMIC, vec2(24.0, -6.0));
    rig.run(60);
    assert_eq!(rig.scene.last_contacts().next().unwrap().cell(), Some(Cell::new(0, 1, 0)));

    let traveller = rig.rigid(Body::circle(6.0), SLIPPERY, vec2(99.0, 26.0));
    rig.get(traveller).set_velocity(vec2(900.0, 0.0));
    rig.scene.get_mut::<TileMap>(level).unwrap().set(Cell::new(0, 299, 2), None);
    for _ in 0..290 {
        rig.run(1);
        assert!(rig.get(thing).is_asleep());
    }
    assert_near(rig.at(traveller).y, 26.0, 0.2);
    rig.scene.get_mut::<TileMap>(level).unwrap().set(Cell::new(0, 1, 0), None);
    rig.run(60);
    assert_at(rig.at(thing), vec2(24.0, 26.0), 0.25);
}

#[test]
fn only_bodies_that_are_solid_and_agree_on_layers_stop_it() {
    let slab = Body::rect(vec2(64.0, 8.0));
    for (body, rigid, stops) in [
        (slab.clone().fixed(), None, true),
        (slab.clone().solid(), None, true),
        (slab.clone(), Some(RigidBody::kinematic()), true),
        (slab.clone(), None, false),
        (slab.clone().fixed().sensor(), None, false),
        (slab.clone().fixed().layers(4), None, false),
        (slab.clone().fixed().mask(2), None, false),
    ] {
        let mut rig = Rig::new();
        rig.place(Thing(Some(body.clone()), rigid), Vec2::ZERO);
        let thing = rig.rigid(square(8.0).mask(3), DYNAMIC, vec2(0.0, -20.0));
        let ghost = rig.rigid(square(8.0).sensor(), DYNAMIC, vec2(16.0, -20.0));
        rig.run(60);
        assert_eq!(rig.at(thing).y < 0.0, stops, "{body:?}");
        assert!(rig.at(ghost).y > 400.0);
    }
}
