use crate::support::*;

/// Every bit that a game can see of each tick.
fn trace(rig: &mut Rig, ticks: usize, mut act: impl FnMut(&mut Rig, usize)) -> Vec<String> {
    let tick = |tick| {
        act(rig, tick);
        rig.run(1);
        let nodes = rig.scene.iter::<Thing>().filter_map(|(id, _)| rig.scene.node(id));
        let nodes = nodes.map(|it| (it.transform(), it.velocity(), it.is_asleep()));
        let contacts = rig.scene.last_contacts().map(|it| (it.other(), it.normal(), it.impulse()));
        let joints = Vec::from_iter(rig.scene.joints());
        format!("{:?} {:?} {joints:?}", Vec::from_iter(nodes), Vec::from_iter(contacts))
    };
    (0..ticks).map(tick).collect()
}

#[track_caller]
fn assert_same(a: &[String], b: &[String]) {
    assert_eq!(a.iter().zip(b).position(|(a, b)| a != b), None);
}

#[test]
fn a_save_in_mid_impact_goes_on_with_the_same_bits() {
    let (mut rig, _) = Rig::with_floor();
    let stack =
        (0..8).map(|it| rig.rigid(square(16.0), DYNAMIC, vec2(0.0, -8.0 - 16.0 * it as f32)));
    let top = stack.last().unwrap();
    let pusher = rig.rigid(Body::circle(20.0), DYNAMIC.density(4.0), vec2(-200.0, -20.0));
    rig.get(pusher).set_velocity(vec2(500.0, 0.0));
    while rig.get(pusher).velocity().x > 330.0 {
        rig.run(1);
    }
    let saved = rig.scene.clone();
    let first = trace(&mut rig, 270, |_, _| {});
    assert!(rig.at(top).y > -60.0, "the stack falls");
    rig.scene.clone_from(&saved);
    assert_same(&first, &trace(&mut rig, 270, |_, _| {}));
}

fn meddle(rig: &mut Rig, seed: u64) {
    let mut rng = Rng::new(seed);
    let all = Vec::from_iter(rig.scene.iter::<Thing>().map(|(id, _)| id.id()));
    let [a, b] = [(); 2].map(|()| all[rng.range(0..all.len())]);
    let place = rng.range(vec2(30.0, -60.0)..vec2(290.0, 0.0));
    match rng.range(0..14) {
        0 | 1 => _ = rig.scene.add(Thing(Some(square(14.0)), Some(DYNAMIC)), place),
        2 => {
            _ = rig
                .scene
                .add(Thing(Some(Body::circle(6.0).swept()), Some(DYNAMIC.bounce(0.6))), place)
        }
        3 => _ = rig.scene.remove(a),
        4 => rig.get(a).apply_impulse(rng.range(Vec2::splat(-99.0)..Vec2::splat(99.0))),
        5 => rig.get(a).teleport(place),
        6 => _ = rig.scene.add_joint(a, b, Joint::spring(rig.at(a), rig.at(b)).breaks_at(900.0)),
        7 => rig.get(a).set_body(Body::capsule(Vec2::ZERO, vec2(9.0, 0.0), 4.0)),
        _ => {}
    }
}

/// Chains that lie on tiles among loose bodies, so that joints and contacts share bodies.
fn workshop(chains: u16) -> Rig {
    let mut rig = Rig::new();
    let rows =
        ["#                  #", "#     ---          #", "#\\        /\\      /#", &"#".repeat(20)];
    rig.place(map(&rows), Vec2::ZERO);
    for chain in 0..chains {
        let at = |link: usize| vec2(40.0 + 12.0 * link as f32, -10.0 * f32::from(chain));
        let link = Body::rotating_rect(vec2(12.0, 4.0));
        let links = Vec::from_iter((0..20).map(|it| rig.rigid(link.clone(), DYNAMIC, at(it))));
        for (index, pair) in links.windows(2).enumerate() {
            let hinge = Joint::hinge(at(index) + vec2(6.0, 0.0)).motor(0.5, 300.0);
            rig.scene.add_joint(pair[0], pair[1], hinge).unwrap();
        }
    }
    rig
}

/// With hundreds of joints, rapier solves them in batches that it keeps from step to step.
#[test]
fn rolling_back_in_every_tick_over_other_futures_changes_nothing() {
    let rounds = std::env::var("BLUETICK_LEVELS").map_or(2, |it| it.parse().unwrap());
    for round in 0..rounds {
        let (chains, ticks) = [(4, 400), (30, 120)][round % 2];
        // Some ticks go by in peace, so that things sleep and what is kept grows old.
        let act = |rig: &mut Rig, tick: usize| {
            if tick % 200 < 70 && tick.is_multiple_of(1 + round % 5) {
                meddle(rig, (round * ticks + tick) as u64);
            }
        };
        let (straight, mut saved) = (trace(&mut workshop(chains), ticks, act), Scene::new());
        let rolled_back = trace(&mut workshop(chains), ticks, |rig, tick| {
            saved.clone_from(&rig.scene);
            for guess in 0..tick % 3 {
                meddle(rig, (1000 * tick + guess) as u64);
                rig.run(1);
            }
            rig.scene.clone_from(&saved);
            act(rig, tick);
        });
        assert_same(&straight, &rolled_back);
    }
}

#[test]
fn a_query_straight_after_a_restore_sees_what_was_saved() {
    let (mut rig, _) = Rig::with_floor();
    let kept = rig.rigid(square(16.0), DYNAMIC, vec2(0.0, -8.0));
    rig.run(10);
    let saved = rig.scene.clone();
    rig.scene.remove(kept);
    rig.rigid(square(16.0), DYNAMIC, vec2(50.0, -8.0));
    rig.run(10);
    rig.scene.clone_from(&saved);
    let mut at = |x| Vec::from_iter(rig.scene.find_at_point(vec2(x, -8.0), QueryFilter::new()));
    assert_eq!((at(0.0), at(50.0)), (vec![kept], vec![]));
    assert_eq!(rig.scene.last_contacts().map(|it| it.other()).collect::<Vec<_>>(), [kept]);
}

#[test]
fn the_checksum_sees_a_spin_that_has_yet_to_show() {
    let [a, b, c] = [1.0, 1.0, 2.0].map(|spin| {
        let mut rig = Rig::new();
        let thing = rig.rigid(square(8.0), DYNAMIC, Vec2::ZERO);
        rig.run(1);
        rig.get(thing).set_angular_velocity(spin);
        rig.step.start_state_checksum();
        rig.scene.end_tick(&mut rig.step).unwrap();
        rig.step.state_checksum()
    });
    assert!(a == b && a != c);
}
