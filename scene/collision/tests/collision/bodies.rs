use crate::support::*;
use bluetick_collision::{Body, CollisionError, Space, Vec2};

fn polygon(points: &[[i8; 2]]) -> Body {
    Body::polygon(&points.iter().map(|point| point.map(f32::from).into()).collect::<Vec<_>>())
}

#[test]
fn a_bad_body_is_refused_with_its_fault_and_changes_nothing() {
    let round: Vec<_> = (0..17).map(|i| Vec2::from_angle(i as f32 * 0.36)).collect();
    let cases = [
        (Body::circle(-1.0), "negative radius, -1"),
        (Body::capsule(Vec2::ZERO, Vec2::X, -2.0), "negative radius, -2"),
        (rect(1.0, -1.0), "negative size"),
        (Body::circle(f32::NAN), "radius is NaN"),
        (rect(f32::INFINITY, 1.0), "size is NaN or infinite"),
        (Body::circle(1.0).offset(Vec2::NAN), "offset is NaN"),
        (Body::capsule(Vec2::NAN, Vec2::X, 1.0), "capsule is NaN"),
        (Body::polygon(&[Vec2::X, Vec2::Y, Vec2::NAN]), "polygon is NaN"),
        (Body::circle(1.0).one_way(Vec2::ZERO), "direction is zero"),
        (polygon(&[]), "empty"),
        (polygon(&[[1, 1]]), "empty"),
        (polygon(&[[1, 1], [2, 2]]), "empty"),
        (polygon(&[[1, 1], [1, 1], [1, 1]]), "empty"),
        (polygon(&[[0, 0], [1, 1], [3, 3]]), "empty"),
        (polygon(&[[0, 0], [4, 0], [1, 1], [0, 4]]), "concave or crosses itself at [1, 1]"),
        (polygon(&[[0, 4], [1, 1], [4, 0], [0, 0]]), "concave or crosses itself at [1, 1]"),
        (polygon(&[[0, 0], [4, 4], [4, 0], [0, 4]]), "concave"),
        (polygon(&[[0, 5], [3, -4], [-5, 2], [5, 2], [-3, -4]]), "concave"),
        (polygon(&[[0, 0], [8, 0], [4, 0], [4, 4], [0, 4]]), "concave"),
        (Body::polygon(&round), "too many points, 17"),
    ];
    let mut space = Space::new();
    let id = put(&mut space, Body::circle(1.0), 0.0, 0.0);
    for (body, words) in cases {
        let fault = body.check().expect_err(words);
        assert!(fault.to_string().contains(words), "{fault} lacks {words}");
        assert_eq!(space.insert(body.clone(), Vec2::ZERO, 0.0, 0), Err(fault));
        assert_eq!(space.set_body(id, body), Err(fault));
        assert_eq!((space.len(), space.body(id)), (1, Some(Body::circle(1.0))));
    }
}

#[test]
fn a_polygon_may_wind_either_way_be_closed_and_have_points_on_its_sides() {
    for square in [
        polygon(&[[0, 0], [4, 0], [4, 4], [0, 4]]),
        polygon(&[[0, 4], [4, 4], [4, 0], [0, 0]]),
        polygon(&[[0, 0], [4, 0], [4, 4], [0, 4], [0, 0]]),
        polygon(&[[2, 0], [4, 0], [4, 0], [4, 2], [4, 4], [0, 4], [0, 0]]),
    ] {
        let mut space = Space::new();
        put(&mut space, square, 0.0, 0.0);
        put(&mut space, Body::circle(1.0), 4.5, 2.0);
        let contact = contacts(&mut space)[0];
        assert_eq!((contact.normal(), contact.depth()), (Vec2::X, 0.5));
    }
}

#[test]
fn a_space_gives_back_the_body_it_was_given() {
    let (mut rng, mut space) = (fastrand::Rng::with_seed(1), Space::new());
    let ids: Vec<_> = (0..8).map(|_| put(&mut space, Body::circle(1.0), 0.0, 0.0)).collect();
    for _ in 0..50 {
        let bodies: Vec<_> = ids.iter().map(|_| any_body(&mut rng, 1.0)).collect();
        ids.iter().zip(&bodies).for_each(|(&id, body)| space.set_body(id, body.clone()).unwrap());
        assert_eq!(ids.iter().map(|&id| space.body(id).unwrap()).collect::<Vec<_>>(), bodies);
    }
}

#[test]
fn a_stale_id_finds_nothing_and_cannot_touch_the_newcomer() {
    let mut space = Space::new();
    let old = put(&mut space, Body::circle(1.0), 0.0, 0.0);
    assert!(space.remove(old));
    assert!(!space.remove(old));
    let new = put(&mut space, Body::circle(2.0), 5.0, 5.0);
    space.set_position(old, Vec2::ZERO);
    space.teleport(old, Vec2::ZERO);
    space.set_rotation(old, 1.0);
    assert!(!space.move_and_slide(old, Vec2::X).is_grounded());
    assert!(!space.remove(old));
    assert_eq!(space.set_body(old, Body::circle(1.0)), Err(CollisionError::Removed));
    assert_eq!((space.position(old), space.body(old), space.bounds(old)), (None, None, None));
    assert_eq!(space.bounds(new), Some((vec2(3.0, 3.0), vec2(7.0, 7.0))));
    assert_eq!((space.rotation(new), space.tag(new)), (Some(0.0), Some(0)));
}

#[test]
fn an_id_from_after_a_save_finds_nothing_in_the_saved_space() {
    let mut space = Space::new();
    let first = put(&mut space, Body::circle(1.0), 0.0, 0.0);
    space.remove(first);
    let mut saved = space.clone();
    let later = put(&mut space, Body::circle(1.0), 0.0, 0.0);
    assert!(!saved.remove(later) && saved.is_empty());
}

#[test]
fn every_shape_and_its_offset_turn_except_a_rect() {
    let mut space = Space::new();
    for (body, min, max) in [
        (rect(4.0, 2.0), vec2(8.0, -1.0), vec2(12.0, 1.0)),
        (Body::rotating_rect(vec2(4.0, 2.0)), vec2(-1.0, 8.0), vec2(1.0, 12.0)),
        (Body::circle(1.0), vec2(-1.0, 9.0), vec2(1.0, 11.0)),
        (Body::capsule(Vec2::ZERO, Vec2::X, 1.0), vec2(-1.0, 9.0), vec2(1.0, 12.0)),
    ] {
        let id = put(&mut space, body.offset(vec2(10.0, 0.0)), 0.0, 0.0);
        space.set_rotation(id, std::f32::consts::FRAC_PI_2);
        let bounds = space.bounds(id).unwrap();
        assert!(bounds.0.abs_diff_eq(min, 1e-5) && bounds.1.abs_diff_eq(max, 1e-5), "{bounds:?}");
    }
}
