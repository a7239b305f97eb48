//! Every client ends up with the server's world.

use crate::rig::*;

/// One random thing that a game might do to its world.
fn mutate_world(server: &mut Machine, ids: &mut Vec<ObjectId>, rng: &mut Rng) {
    let point = vec2(rng.range(-3000.0..3000.0), rng.range(-3000.0..3000.0));
    ids.retain(|&id| server.scene.contains(id));
    if ids.len() < 20 {
        ids.push(server.scene.add(dot(point / 1000.0), point).id());
        ids.push(server.scene.add(ship(rng.range(1..4)), point).id());
    }
    let [a, b] = [(); 2].map(|()| ids[rng.range(0..ids.len())]);
    match rng.range(0..12) {
        0 => _ = server.scene.remove(a),
        1 => ids.push(server.scene.add_child(a, Dot::default(), point / 100.0).id()),
        2 => _ = server.scene.set_parent(a, b),
        3 => server.node(a).clear_parent(),
        4 => server.node(a).teleport(point),
        5 => server.node(a).set_owner(Some(rng.range(0..4))),
        6 => server.node(a).set_owner(None),
        7 => _ = server.scene.attach(a, Spin(point.x / 30_000.0)),
        8 => _ = server.scene.detach::<Spin>(a),
        9 => server.node(a).set_scale(point.signum()),
        10 => {
            server.node(a).set_depth(point.x);
            server.node(b).set_visible(point.y > 0.0);
        }
        _ => server.scene.get_mut::<Dot>(a).into_iter().for_each(|dot| dot.friend = Some(b)),
    }
}

#[test]
fn worlds_are_equal_after_a_storm_of_joins_leaves_and_changes_of_owner() {
    for seed in 0..12 {
        let (mut rig, mut rng) = (Rig::new(protocol(), LOSSY, seed), Rng::new(seed));
        let mut ids = Vec::new();
        for tick in 0..900 {
            mutate_world(&mut rig[0], &mut ids, &mut rng);
            let client = *rig.machines.keys().nth(rng.range(0..rig.machines.len())).unwrap();
            let key = [Key::Left, Key::Up, Key::Space][rng.range(0..3)];
            let event =
                if rng.range(0..2) == 0 { InputEvent::down(key) } else { InputEvent::up(key) };
            rig[client].keys.push(event);
            rig[client].scene.add(Spark, Vec2::ZERO);
            if tick % 100 == 0 {
                rig.join();
            } else if tick % 170 == 0 && client > 0 {
                rig.leave(client);
            }
            rig.run(1);
        }
        rig.machines.values_mut().for_each(|it| it.keys.push(InputEvent::FocusLost));
        rig[0].scene.iter_mut::<Dot>().for_each(|(_, dot)| dot.velocity = Vec2::ZERO);
        ids.iter().for_each(|&id| _ = rig[0].scene.detach::<Spin>(id));
        rig.run(240);
        assert!(
            rig.machines.len() > 4
                && rig[0].events.iter().any(|it| matches!(it, NetEvent::Left(_)))
        );
        rig.assert_all_equal();
    }
}

#[test]
fn a_late_joiner_gets_a_world_of_many_packets_all_at_once() {
    let mut rig = Rig::new(protocol(), LOSSY, 3);
    (0..3000).for_each(|x| _ = rig[0].scene.add(Dot::default(), vec2(x as f32, 0.0)));
    rig.run(10);
    let client = rig.join();
    rig.run_until(600, |rig| !rig[client].scene.is_empty());
    assert!(rig[client].is_connected() && rig.sent[&client] > 20 * MAX_PACKET_BYTES);
    rig.assert_all_equal();
}

#[test]
fn handles_mean_the_same_everywhere_and_a_clients_own_never_clash() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let mut locals = Vec::new();
    let mut shared = Vec::new();
    for round in 0..20 {
        locals.push(rig[1].scene.add(Spark, Vec2::ZERO).id());
        shared.push(rig[0].scene.add(Dot::default(), Vec2::ZERO).id());
        if round % 3 == 0 {
            rig[1].scene.remove(locals[round / 3]);
            rig[0].scene.remove(shared[round / 3]);
        }
        rig.run(2);
    }
    let (friend, look) = (Some(shared[19]), Some(Texture::named("ship.png")));
    let holder = rig[0].scene.add(Dot { friend, look, ..Dot::default() }, Vec2::ZERO);
    rig.run(20);
    assert!(locals.iter().all(|id| !shared.contains(id) && !rig[0].scene.contains(*id)));
    assert_eq!((rig[1].scene.count::<Spark>(), rig[1].scene.count::<Dot>()), (13, 14));
    let copy = rig[1].scene.get(holder).unwrap();
    assert!(rig[1].scene.is::<Dot>(copy.friend.unwrap()) && copy.look == look);
}

#[test]
fn local_private_and_server_only_objects_are_never_sent() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let spark = rig[0].scene.add(Spark, vec2(5.0, 0.0));
    let child = rig[0].scene.add_child(spark, Dot::default(), vec2(1.0, 0.0));
    rig[0].scene.add(Secret, Vec2::ZERO);
    let private = rig[0].scene.add(Dot::default(), Vec2::ZERO);
    rig[0].node(private).set_shared(false);
    rig.run(20);
    assert_eq!((rig[1].scene.len(), rig[1].at(child).x), (1, 6.0));

    rig[0].node(private).set_shared(true);
    rig[0].node(child).set_shared(false);
    rig.run(20);
    assert!(rig[1].scene.contains(private) && !rig[1].scene.contains(child));
}

#[test]
fn positions_are_rounded_to_the_hosts_precision() {
    let mut rig = Rig::new(protocol().precision(0.5), PERFECT, 0);
    rig.protocol = protocol();
    let [near, far] =
        [vec2(1.3, -7.1), vec2(1e30, -1e6)].map(|at| rig[0].scene.add(Dot::default(), at));
    rig.connect();
    assert_eq!([rig[1].at(near), rig[1].at(far)], [vec2(1.5, -7.0), vec2((1 << 30) as f32, -1e6)]);
}

#[test]
fn a_new_scene_at_either_end_is_brought_into_step() {
    let mut rig = Rig::with_clients(1, PERFECT);
    rig[0].scene.add(Dot::default(), Vec2::X);
    rig.run(20);
    rig[1].scene = Scene::new();
    rig.run(1);
    rig.assert_all_equal();

    rig[0].scene = Scene::new();
    rig[0].scene.add(ship(0), Vec2::Y);
    rig.run(20);
    rig.assert_all_equal();
}

#[test]
fn a_world_past_the_limits_fails_the_step() {
    let mut server = Machine::new(true, &protocol(), Default::default());
    (0..MAX_OBJECTS).for_each(|_| _ = server.scene.add(Secret, Vec2::ZERO));
    server.scene.add(Dot::default(), Vec2::ZERO);
    assert!(matches!(server.try_step(&[]), Err(SyncError::TooManyObjects)));
}

#[test]
fn a_setting_out_of_range_is_named() {
    for (protocol, name) in [
        (protocol().max_clients(32), "max_clients"),
        (protocol().precision(f32::NAN), "precision"),
        (protocol().byte_budget(0), "byte_budget"),
        (protocol().delay(std::time::Duration::MAX), "delay"),
    ] {
        let error = Session::host(&protocol, &mut Step::default()).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn whatever_a_client_does_to_a_world_at_rest_is_undone() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let [first, second] = [0.0, 9.0].map(|x| rig[0].scene.add(Dot::default(), vec2(x, 0.0)));
    let child = rig[0].scene.add(ship(0), Vec2::Y);
    rig[0].scene.set_parent(child, first).unwrap();
    let changes: [&dyn Fn(&mut Machine); 9] = [
        &|it| it.node(second).set_position(Vec2::ONE),
        &|it| it.node(first).set_rotation(1.0),
        &|it| it.node(second).set_depth(4.0),
        &|it| it.node(child).set_visible(false),
        &|it| it.node(child).clear_parent(),
        &|it| it.scene.set_parent(second, child).unwrap(),
        &|it| it.scene.get_mut(first).unwrap().friend = Some(second.id()),
        &|it| it.scene.iter_mut::<Ship>().for_each(|(_, ship)| ship.shots = 3),
        &|it| {
            let local = it.scene.add(Spark, Vec2::ZERO);
            it.scene.set_parent(second, local).unwrap();
        },
    ];
    for change in changes {
        rig.run(20);
        change(&mut rig[1]);
        rig.run(2);
        rig.assert_all_equal();
    }
}

#[test]
fn an_older_copy_of_a_clients_scene_catches_up_with_a_world_at_rest() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let [moved, removed] = [0.0, 9.0].map(|x| rig[0].scene.add(Dot::default(), vec2(x, 0.0)));
    rig.run(20);
    let old = rig[1].scene.clone();
    rig[0].node(moved).set_position(Vec2::splat(40.0));
    rig[0].scene.remove(removed);
    rig[0].scene.add(ship(0), Vec2::Y);
    rig.run(20);
    rig[1].scene = old;
    rig.run(2);
    rig.assert_all_equal();
}

#[test]
fn a_child_at_rest_finds_a_parent_that_is_shared_later() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let [parent, child] = [5.0, 9.0].map(|x| rig[0].scene.add(Dot::default(), vec2(x, 0.0)));
    rig[0].node(parent).set_shared(false);
    rig[0].scene.set_parent(child, parent).unwrap();
    rig.run(20);
    assert!(!rig[1].scene.contains(parent));
    rig[0].node(parent).set_shared(true);
    rig.run(20);
    rig.assert_all_equal();
}
