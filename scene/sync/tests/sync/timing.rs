//! Following the server's tick, and showing its objects smoothly.

use crate::rig::*;

fn lag(rig: &Rig) -> u64 {
    rig[0].step.server_tick() - rig[1].step.server_tick()
}

#[test]
fn a_remote_object_moves_evenly_through_loss_and_jitter() {
    let mut rig = Rig::with_clients(1, LOSSY);
    let dot = rig[0].scene.add(dot(vec2(3.0, 0.0)), Vec2::ZERO);
    rig[0].scene.attach(dot, Spin(0.2));
    rig.run(600);
    let mut uneven = 0;
    for _ in 0..3000 {
        rig.run(1);
        let node = rig[1].node(dot);
        let moved = node.position().x - node.previous_position().x;
        assert!((0.0..3.1).contains(&moved) && !node.has_jumped(), "it moved {moved}");
        uneven += usize::from(moved < 2.9);
        let expected = (node.position().x / 3.0) * 0.2;
        assert!(math::turn(node.rotation(), expected).abs() < 0.05);
    }
    assert!(uneven < 15, "it stopped {uneven} times");
}

#[test]
fn a_teleport_stays_a_teleport_whichever_updates_are_lost() {
    let mut rig = Rig::with_clients(2, LOSSY);
    let (dot, ship) = (rig[0].scene.add(Dot::default(), Vec2::ZERO).id(), rig.grant(ship(1)).id());
    rig.run(60);
    for (mover, id) in [(0, dot), (1, ship)].repeat(20) {
        let (from, to) = (rig[mover].at(id), rig[mover].at(id) + vec2(40.0, 0.0));
        // From inside a step, as a game would.
        rig[mover].scene.attach(id, Hop(Some(to)));
        rig.run_until(120, |rig| rig[2].at(id) != from);
        assert_eq!([rig[2].at(id), rig[2].node(id).previous_position()], [to; 2]);
    }

    #[derive(Clone)]
    struct Hop(Option<Vec2>);
    impl Behaviour for Hop {
        fn on_tick(&mut self, me: &mut Me<Self>) {
            self.0.take().into_iter().for_each(|to| me.teleport(to));
        }
    }
}

#[test]
fn a_client_with_a_fast_or_slow_clock_gently_follows_the_servers_tick() {
    for speed in [0.98, 1.0, 1.02] {
        let mut rig = Rig::with_clients(1, Conditions { delay: 5, ..PERFECT });
        rig[1].speed = speed;
        rig.run(600);
        for _ in 0..3000 {
            let (pace, shown) = (rig[1].session.pace(), rig[1].step.server_tick());
            rig.run(1);
            assert!((rig[1].session.pace() - pace).abs() < 0.005);
            assert!((8..=14).contains(&lag(&rig)) && rig[1].step.server_tick() - shown <= 2);
        }
        assert!((rig[1].session.pace() * speed - 1.0).abs() < 0.015);
    }
}

#[test]
fn either_end_recovers_from_a_stall_of_five_seconds() {
    for stalled in [0, 1] {
        let mut rig = Rig::with_clients(1, LOSSY);
        let ship = rig.grant(ship(1));
        rig[0].scene.add(dot(Vec2::X), Vec2::ZERO);
        rig.run(120);
        rig[stalled].speed = 0.0;
        rig.run(300);
        rig[stalled].speed = 1.0;
        rig.run(180);
        assert!(lag(&rig) < 30 && !rig[1].session.is_over(), "{} ticks behind", lag(&rig));
        rig[1].keys.push(InputEvent::down(Key::Up));
        rig.run_until(25, |rig| rig[0].at(ship).y < 0.0);
    }
}
