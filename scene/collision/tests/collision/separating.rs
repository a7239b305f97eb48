use crate::support::*;
use bluetick_collision::{Body, Space, Vec2};

fn resolve(space: &mut Space) {
    for contact in contacts(space) {
        let (a, b) = contact.bodies();
        if let Some(contact) = space.measure(a, b) {
            space.separate(&contact);
        }
    }
    space.settle();
}

#[test]
fn two_moving_bodies_go_half_each_and_sensors_push_nothing() {
    for (other, moved) in [(Body::circle(2.0), 0.5), (Body::circle(2.0).sensor(), 0.0)] {
        let mut space = Space::new();
        put(&mut space, Body::circle(2.0), 0.0, 0.0);
        let b = put(&mut space, other, 3.0, 0.0);
        let contact = contacts(&mut space)[0];
        assert_eq!(space.separate(&contact), (vec2(-moved, 0.0), vec2(moved, 0.0)));
        assert_eq!(space.position(b), Some(vec2(3.0 + moved, 0.0)));
    }
}

#[test]
fn a_body_pressed_along_tiles_is_never_pushed_back_by_a_join() {
    for body in [rect(12.0, 12.0), Body::circle(6.0), rect(12.0, 12.0).swept()] {
        for along in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let (mut space, into) = (Space::new(), along.perp());
            tiles(&mut space, into * 14.0, along * 16.0, 100);
            let id = put(&mut space, body.clone(), 0.0, 0.0);
            // It sinks further than it crosses each join, so the nearest way out is backwards.
            for step in 1..=600 {
                space.set_position(id, space.position(id).unwrap() + along * 0.75 + into * 3.0);
                resolve(&mut space);
                let at = space.position(id).unwrap();
                assert!(at.abs_diff_eq(along * 0.75 * step as f32, 1e-3), "{body:?} at {at}");
            }
        }
    }
}

#[test]
fn a_body_in_a_corner_leaves_both_floor_and_wall() {
    let mut space = Space::new();
    tiles(&mut space, vec2(-32.0, 14.0), vec2(16.0, 0.0), 5);
    tiles(&mut space, vec2(16.0, -2.0), vec2(0.0, -16.0), 3);
    let id = put(&mut space, rect(12.0, 12.0), 5.0, 2.0);
    resolve(&mut space);
    assert_eq!(space.position(id), Some(vec2(2.0, 0.0)));
}

#[test]
fn a_one_way_platform_pushes_only_upwards() {
    for (y, after) in [(-2.0, -3.0), (2.0, 2.0)] {
        let mut space = Space::new();
        put(&mut space, rect(20.0, 2.0).fixed().one_way(Vec2::NEG_Y), 0.0, 0.0);
        let id = put(&mut space, Body::circle(2.0), 0.0, y);
        resolve(&mut space);
        assert_eq!(space.position(id), Some(vec2(0.0, after)));
    }
}

#[test]
fn any_two_shapes_end_up_apart() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let (mut space, at) = (Space::new(), point(&mut rng, 100.0));
        let first = any_shape(&mut rng, 2.0);
        space.insert(if rng.bool() { first.fixed() } else { first }, at, rng.f32(), 0).unwrap();
        space.insert(any_shape(&mut rng, 2.0), at + point(&mut rng, 1.0), rng.f32(), 1).unwrap();
        resolve(&mut space);
        assert_eq!(contacts(&mut space), []);
    }
}

#[test]
fn a_crowd_pushes_nobody_through_a_wall() {
    let mut space = Space::new();
    tiles(&mut space, vec2(8.0, -200.0), vec2(0.0, 16.0), 26);
    for y in [-216.0, 216.0] {
        tiles(&mut space, vec2(8.0, y), vec2(-16.0, 0.0), 60);
    }
    let place = |i: u16| (-12.0 - f32::from(i / 24) * 17.0, f32::from(i % 24) * 17.0 - 196.0);
    let crowd: Vec<_> = (0..1000)
        .map(place)
        .map(|(x, y)| put(&mut space, Body::circle(8.0), x, y + x % 3.0))
        .collect();
    for _ in 0..600 {
        crowd.iter().for_each(|&id| crate::hero::shift(&mut space, id, vec2(160.0 / 60.0, 0.0)));
        resolve(&mut space);
    }
    let places = crowd.iter().map(|&id| space.position(id).unwrap());
    assert_eq!(places.filter(|at| at.x > -7.9 || at.y.abs() > 200.1).count(), 0);
}
