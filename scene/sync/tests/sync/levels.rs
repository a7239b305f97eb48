//! Going on to another scene, and what ends a client's connection.

use crate::rig::*;

#[derive(Clone, Serialize, Deserialize)]
struct Wall(f32);

impl Object for Wall {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(Vec2::splat(self.0)).fixed())
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        say(me, format!("add {}", self.0));
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        say(me, format!("remove {}", self.0));
    }
}

/// A wall, and a ship that is player 1's.
fn level(wall: f32, x: f32) -> (Scene, Handle<Wall>, Handle<Ship>) {
    let mut scene = Scene::new();
    let (wall, hero) = (scene.add(Wall(wall), Vec2::ZERO), scene.add(ship(1), vec2(x, 0.0)));
    scene.node_mut(hero).unwrap().set_owner(Some(1));
    (scene, wall, hero)
}

#[test]
fn a_new_scene_gives_new_objects_though_their_handles_are_the_same() {
    for (conditions, seed) in (0..6).map(|seed| (if seed == 0 { PERFECT } else { LOSSY }, seed)) {
        let mut rig = Rig::new(protocol().object::<Wall>(), conditions, seed);
        rig.connect();
        let mut said = Vec::new();
        for (size, x) in [(10.0, 0.0), (200.0, 1000.0), (200.0, -50.0)] {
            let (scene, wall, hero) = level(size, x);
            rig[0].scene = scene;
            for _ in 0..120 {
                rig.run(1);
                assert_eq!(rig[0].at(hero).x, x, "the old hero's moves must not move the new one");
                let shown = rig[1].scene.position_of(hero).map_or(x, |at| at.x);
                assert!([0.0, 1000.0, -50.0].contains(&shown), "it does not travel: {shown}");
            }
            assert_eq!(rig[1].at(hero).x, x);
            assert_eq!(rig[1].node(wall).body(), Wall(size).body());
            said.extend(rig[1].log());
            rig.assert_all_equal();

            rig[1].keys.extend([InputEvent::down(Key::Down), InputEvent::up(Key::Down)]);
            rig.run_until(120, |rig| rig[0].at(hero).y > 0.0);
        }
        assert_eq!(said, ["add 10", "remove 10", "add 200", "remove 200", "add 200"]);
        let late = rig.connect();
        assert_eq!(rig[late].log(), ["add 200"]);
    }
}

#[test]
fn a_copy_of_the_scene_is_the_same_scene() {
    let mut rig = Rig::new(protocol().object::<Wall>(), PERFECT, 1);
    rig[0].scene.add(Wall(10.0), Vec2::ZERO);
    rig.connect();
    rig[0].scene = rig[0].scene.clone();
    rig.run(30);
    assert_eq!(rig[1].log(), ["add 10"]);
}

#[test]
fn a_scene_that_was_set_aside_goes_offline_with_the_game() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let dot = rig[0].scene.add(dot(Vec2::X), Vec2::ZERO);
    rig.run(30);
    let Machine { mut scene, mut step, session, .. } = rig.machines.remove(&1).unwrap();
    session.leave(Some(&mut Scene::new()), &mut step).unwrap();
    let before = scene.position_of(dot).unwrap();
    scene.tick(&mut step).unwrap();
    assert_eq!(scene.position_of(dot), Some(before + Vec2::X));
}

fn ending(machine: &Machine) -> Option<String> {
    let NetEvent::Disconnected(reason) = machine.events.last()? else { return None };
    Some(reason.to_string())
}

#[derive(Clone, Serialize, Deserialize)]
struct Blob(String);
impl Object for Blob {}

#[test]
fn a_world_that_has_grown_too_large_refuses_a_newcomer_and_goes_on() {
    let mut rig = Rig::new(protocol().object::<Blob>().byte_budget(60_000_000), PERFECT, 1);
    let first = rig.connect();
    for count in 1..=17 {
        rig[0].scene.add(Blob("x".repeat(1 << 20)), Vec2::ZERO);
        rig.run_until(2000, |rig| rig[first].scene.count::<Blob>() == count);
    }
    let second = rig.join();
    rig.run_until(60, |rig| ending(&rig[second]).is_some());
    let said = ending(&rig[second]).unwrap();
    assert!(said.starts_with("the host refused this player: the shared world takes 178"), "{said}");
    assert_eq!((ending(&rig[first]), &rig[0].events[..]), (None, &[NetEvent::Joined(1)][..]));
}

#[test]
fn a_client_that_is_dropped_is_told_the_true_reason() {
    type Fault = fn(&mut Machine);
    let faults: [(Fault, &str); 2] = [
        (
            |server| (0..20).for_each(|_| server.step.broadcast(Chat("x".repeat(60_000)))),
            "over 1 MiB of messages was waiting",
        ),
        (
            |server| _ = server.scene.add(Blob("x".repeat(17 << 20)), Vec2::ZERO),
            "over the limit of 16777216",
        ),
    ];
    for (fault, words) in faults {
        let mut rig = Rig::new(protocol().object::<Blob>(), LOSSY, 1);
        rig.connect();
        fault(&mut rig[0]);
        rig.run_until(60, |rig| ending(&rig[1]).is_some());
        let said = ending(&rig[1]).unwrap();
        assert!(said.contains("it dropped this player") && said.contains(words), "{said}");
        assert_eq!(rig[0].events, [NetEvent::Joined(1), NetEvent::Left(1)]);
    }
}

#[test]
fn all_that_a_client_sent_arrives_before_it_has_left() {
    let mut rig = Rig::with_clients(1, PERFECT);
    (0..40).for_each(|n| rig[1].step.send_to_server(Chat(n.to_string())));
    rig.step(1);
    rig.machines.remove(&1);
    rig.deliver(0, Traffic::Closed(1, DisconnectReason::Ended));
    rig.run(2);
    assert!(rig[0].log().into_iter().eq((0..40).map(|n| format!("1: {n}"))));
    assert_eq!(rig[0].events.last(), Some(&NetEvent::Left(1)));
}
