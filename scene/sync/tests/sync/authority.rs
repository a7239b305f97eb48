//! Who may move what.

use crate::rig::*;

#[test]
fn the_owner_moves_at_once_and_everyone_follows() {
    let mut rig = Rig::with_clients(2, LOSSY);
    let ship = rig.grant(ship(1));
    rig[1].keys.push(InputEvent::down(Key::Right));
    for x in 1..=5 {
        rig.step(1);
        assert_eq!([rig[1].at(ship).x, rig[0].at(ship).x], [x as f32, 0.0]);
    }
    let mut furthest = 5.0;
    for _ in 0..120 {
        rig.run(1);
        assert!(rig[1].at(ship).x >= furthest, "the server's older news pulled it back");
        furthest = rig[1].at(ship).x;
    }
    rig[1].keys.push(InputEvent::up(Key::Right));
    rig.run(90);
    assert_eq!([0, 1, 2].map(|machine| rig[machine].at(ship).x), [furthest; 3]);
}

#[test]
fn no_press_is_lost_or_doubled_on_a_lossy_link() {
    let mut rig = Rig::with_clients(1, LOSSY);
    let ship = rig[0].scene.add(ship(1), Vec2::ZERO);
    for tap in 0..100 {
        rig[1].keys.push(InputEvent::down(Key::Space));
        rig[1].keys.push(InputEvent::up(Key::Space));
        rig.run(2 + tap % 5);
    }
    rig.run(90);
    assert_eq!([0, 1].map(|machine| rig[machine].scene.get(ship).unwrap().shots), [100; 2]);
}

#[test]
fn a_silent_clients_actions_soon_stop() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let ship = rig[0].scene.add(ship(1), Vec2::ZERO);
    rig[1].keys.push(InputEvent::down(Key::Right));
    rig.run(10);
    rig[1].speed = 0.0;
    rig.run(300);
    assert!((35.0..45.0).contains(&rig[0].at(ship).x));
}

#[test]
fn a_move_that_the_server_rejects_is_corrected_once() {
    let mut rig = Rig::with_clients(1, Conditions { delay: 9, ..PERFECT });
    let ship = rig.grant(Ship { limit: 3.0, ..ship(1) });
    rig[1].keys.push(InputEvent::down(Key::Right));
    rig.run(30);
    rig[1].node(ship).move_by(vec2(0.0, 500.0));
    rig.run_until(60, |rig| {
        assert_eq!(rig[0].at(ship).y, 0.0);
        rig[1].at(ship).y == 0.0
    });
    let corrected = rig[1].at(ship).x;
    rig.run(100);
    assert!(rig[1].at(ship).x > corrected + 95.0 && rig[0].at(ship).x > corrected + 80.0);
}

#[test]
fn a_teleport_on_the_server_beats_the_moves_that_are_on_their_way() {
    let mut rig = Rig::with_clients(1, LOSSY);
    let ship = rig.grant(ship(1));
    rig[1].keys.push(InputEvent::down(Key::Right));
    rig.run(60);
    rig[0].node(ship).teleport(vec2(0.0, 900.0));
    for _ in 0..90 {
        rig.run(1);
        assert_eq!(rig[0].at(ship).y, 900.0);
    }
    assert!(rig[1].at(ship).y == 900.0 && rig[0].at(ship).x > 10.0);
}

#[test]
fn moves_are_dropped_once_the_object_is_taken_back_or_given_to_another() {
    for next in [None, Some(2)] {
        let mut rig = Rig::with_clients(2, LOSSY);
        let ship = rig.grant(ship(1));
        rig[0].node(ship).set_owner(next);
        for _ in 0..90 {
            rig[1].node(ship).move_by(Vec2::ONE);
            rig.run(1);
            assert_eq!(rig[0].at(ship), Vec2::ZERO);
        }
        rig.run(1);
        rig.assert_all_equal();
    }
}

#[test]
fn a_leavers_objects_return_to_the_server_and_not_to_the_next_with_that_number() {
    let mut rig = Rig::with_clients(2, PERFECT);
    let ship = rig.grant(ship(1));
    rig.leave(1);
    let next = rig.connect();
    rig.run(20);
    assert_eq!(rig[next].step.local_player(), Some(1));
    assert_eq!([0, 2, next].map(|machine| rig[machine].node(ship).owner()), [None; 3]);
}

#[test]
fn a_transform_that_is_not_finite_never_leaves_its_machine() {
    let mut rig = Rig::with_clients(2, PERFECT);
    let (ship, dot) = (rig.grant(ship(1)), rig[0].scene.add(Dot::default(), Vec2::ONE));
    rig.run(20);
    rig[1].node(ship).set_position(Vec2::NAN);
    rig[0].node(dot).set_rotation(f32::INFINITY);
    rig[0].node(dot).set_depth(f32::NAN);
    rig.run(20);
    assert_eq!([rig[0].at(ship), rig[2].at(ship)], [Vec2::ZERO; 2]);
    assert_eq!(rig[2].node(dot).transform(), Transform::at(Vec2::ONE));
}

#[test]
fn a_client_owns_up_to_the_limit_and_no_more() {
    let mut rig = Rig::with_clients(1, PERFECT);
    let far = Transform::at(Vec2::splat(-1e7)).with_rotation(3.0).with_scale(Vec2::splat(1e6));
    let ships: Vec<_> = (0..MAX_OWNED).map(|_| rig.grant(ship(1))).collect();
    ships.iter().for_each(|&ship| rig[1].node(ship).set_local_transform(far));
    rig.run(10);
    assert!(ships.iter().all(|&ship| rig[0].at(ship) == far.position));

    let extra = rig[0].scene.add(ship(1), Vec2::ZERO);
    rig[0].node(extra).set_owner(Some(1));
    assert!(matches!(rig[0].try_step(&[]), Err(SyncError::TooManyOwned(1))));
}
