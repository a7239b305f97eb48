//! What runs on a client, and what it cannot change.

use crate::rig::*;

/// The distinct lines, in the order that each was first said.
fn said(machine: &mut Machine) -> String {
    let mut lines = Vec::new();
    for line in machine.log() {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.join(", ")
}

#[test]
fn a_client_runs_only_what_it_owns_but_hears_of_all_that_comes_changes_and_goes() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let [one, two] = [1, 2].map(|name| rig[0].scene.add(Talker(name), Vec2::ZERO));
    rig[0].node(two).set_owner(Some(1));
    rig.run(20);
    assert_eq!(said(&mut rig[0]), "add 1, add 2, update 1, update 2, contact 1, contact 2");
    assert_eq!(said(&mut rig[1]), "add 1, add 2, update 2, contact 2");
    assert_eq!(
        [0, 1].map(|at| [one, two].map(|id| rig[at].node(id).is_mine())),
        [[true, false], [false, true]]
    );
    assert_eq!(rig[1].scene.iter_behaviours::<Spin>().count(), 2, "on_add attaches no second one");

    rig[0].scene.remove(two);
    rig.run(20);
    assert!(said(&mut rig[1]).ends_with("remove 2"));
    assert_eq!((rig[1].scene.count::<Spark>(), rig[1].scene.count::<Dot>()), (1, 1));

    rig[0].scene.get_mut(one).unwrap().0 = 9;
    rig.run(20);
    assert_eq!(rig[1].log(), ["sync 1 to 9"]);
}

#[test]
fn shared_behaviours_run_with_their_object_and_local_ones_everywhere() {
    #[derive(Clone)]
    struct Count(u32);
    impl Behaviour for Count {
        fn on_tick(&mut self, _: &mut Me<Self>) {
            self.0 += 1;
        }
    }
    let mut rig = Rig::with_clients(1, PERFECT);
    let dot = rig[0].scene.add(Dot::default(), Vec2::ZERO);
    rig[0].scene.attach(dot, Spin(0.0));
    rig[0].scene.attach(dot, Spin(0.5));
    rig.run(20);
    rig[1].scene.attach(dot, Count(0));
    (0..20).for_each(|_| _ = rig.step(1));
    let (turned, count) =
        (rig[1].node(dot).rotation(), rig[1].scene.behaviour::<Count>(dot).unwrap().0);
    let spins: Vec<_> = rig[1].scene.iter_behaviours::<Spin>().map(|(_, spin)| spin.0).collect();
    assert_eq!((spins, count), (vec![0.0, 0.5], 20));
    assert!(math::turn(turned, rig[0].node(dot).rotation()).abs() < 1e-3, "it spun on alone");
}

#[test]
fn what_a_client_does_to_the_servers_objects_is_undone_and_never_sent() {
    let mut rig = Rig::with_clients(2, PERFECT);
    let [a, b] = [Vec2::X, Vec2::Y].map(|at| rig[0].scene.add(Dot::default(), at));
    rig[0].scene.attach(a, Spin(0.0));
    rig.run(20);
    let (before, client) = (*rig[0].hashes.values().last().unwrap(), &mut rig[1]);
    client.node(a).set_owner(Some(1));
    client.node(a).teleport(vec2(50.0, 50.0));
    client.node(a).set_visible(false);
    client.scene.set_parent(a, b).unwrap();
    client.scene.get_mut(a).unwrap().velocity = Vec2::ONE;
    client.scene.detach::<Spin>(a);
    client.scene.attach(b, Spin(1.0));
    client.scene.remove(b);
    client.scene.add(ship(1), Vec2::ZERO);
    client.scene.add(Secret, Vec2::ZERO);
    rig.run(20);
    rig.assert_all_equal();
    assert_eq!((rig[0].hashes.values().last(), rig[1].scene.len()), (Some(&before), 2));
}

#[test]
fn a_client_can_keep_an_object_of_a_shared_type_to_itself() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let ghost = rig[1].scene.add(dot(Vec2::X), Vec2::ZERO);
    rig[1].node(ghost).set_shared(false);
    (0..10).for_each(|_| _ = rig.step(1));
    rig.run(20);
    assert!(rig[1].at(ghost).x > 25.0 && rig[0].scene.is_empty());
}

#[test]
fn a_client_that_leaves_runs_its_copy_and_cannot_host_it() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let dot = rig[0].scene.add(dot(Vec2::X), Vec2::ZERO);
    rig.run(20);
    let Machine { mut scene, mut step, session, .. } = rig.machines.remove(&1).unwrap();
    session.leave(Some(&mut scene), &mut step).unwrap();
    let before = scene.position_of(dot).unwrap();
    scene.tick(&mut step).unwrap();
    assert_eq!((scene.position_of(dot), step.is_online()), (Some(before + Vec2::X), false));

    let hosted = Session::host(&protocol(), &mut step).unwrap().share(&mut scene, &mut step);
    assert!(matches!(hosted, Err(SyncError::Scene(SceneError::WasClient))));
}
