//! Chains and concave outlines.

use crate::support::*;
use bluetick_collision::{Body, CollisionError, QueryFilter, Space, Vec2};

/// A cup 60 wide and 40 high, whose hollow is 20 wide and 30 deep.
fn cup() -> Vec<Vec2> {
    let corners = [(0, 0), (20, 0), (20, 30), (40, 30), (40, 0), (60, 0), (60, 40), (0, 40)];
    corners.map(|(x, y)| vec2(x as f32, y as f32)).into()
}

fn holds(space: &Space, x: f32, y: f32) -> usize {
    let mut found = Vec::new();
    space.find_at_point(vec2(x, y), QueryFilter::new(), &mut found);
    found.len()
}

#[test]
fn an_outline_is_filled_but_for_its_hollow_either_way_round() {
    let backwards: Vec<_> = cup().into_iter().rev().collect();
    for points in [cup(), backwards, [cup(), vec![Vec2::ZERO]].concat()] {
        let mut space = Space::new();
        put(&mut space, Body::outline(&points).fixed(), 0.0, 0.0);
        let places = [(10.0, 10.0), (30.0, 35.0), (20.0, 30.0), (30.0, 10.0), (70.0, 10.0)];
        assert_eq!(places.map(|(x, y)| holds(&space, x, y)), [1, 1, 1, 0, 0]);
        let hit = space.cast_ray(vec2(30.0, -9.0), vec2(30.0, 99.0), QueryFilter::new()).unwrap();
        assert_eq!((hit.point(), hit.normal()), (vec2(30.0, 30.0), Vec2::NEG_Y));
    }
}

#[test]
fn a_closed_chain_is_hollow_and_stops_rays_from_both_sides() {
    let mut space = Space::new();
    put(&mut space, Body::chain(&[cup(), vec![Vec2::ZERO]].concat()).fixed(), 0.0, 0.0);
    put(&mut space, Body::circle(4.0), 10.0, 10.0);
    assert_eq!((holds(&space, 50.0, 10.0), pairs(&mut space)), (0, vec![]));
    for (from, normal) in [(50.0, Vec2::NEG_X), (70.0, Vec2::X)] {
        let (from, to) = (vec2(from, 10.0), vec2(120.0 - from, 10.0));
        let hit = space.cast_ray(from, to, QueryFilter::new()).unwrap();
        assert_eq!((hit.point(), hit.normal()), (vec2(60.0, 10.0), normal));
    }
}

#[test]
fn a_body_that_is_in_several_pieces_has_one_contact_and_is_put_out_of_them_all() {
    for level in [Body::outline(&cup()), Body::chain(&cup())] {
        let mut space = Space::new();
        put(&mut space, level.fixed(), 0.0, 0.0);
        let ball = put(&mut space, Body::circle(5.0), 24.0, 27.0);
        let [contact] = contacts(&mut space)[..] else { panic!("not one contact") };
        assert_eq!((contact.normal(), contact.depth()), (Vec2::NEG_Y, 2.0));
        space.separate(&contact);
        assert!(space.position(ball).unwrap().abs_diff_eq(vec2(25.0, 25.0), 1e-3));
    }
}

#[test]
fn pieces_move_and_turn_with_their_body_and_stop_a_swept_shot() {
    let mut space = Space::new();
    let level = put(&mut space, Body::outline(&cup()).fixed(), 0.0, 0.0);
    space.set_position(level, vec2(100.0, 0.0));
    space.set_rotation(level, std::f32::consts::FRAC_PI_2);
    let shot = put(&mut space, Body::circle(1.0).swept(), 171.0, 30.0);
    space.set_position(shot, vec2(-29.0, 30.0));
    let [contact] = contacts(&mut space)[..] else { panic!("not one contact") };
    assert!((contact.fraction().unwrap() - 0.5).abs() < 1e-4, "{contact:?}");
}

#[test]
fn faults_are_named() {
    let bow = [vec2(0.0, 0.0), vec2(10.0, 10.0), vec2(10.0, 0.0), vec2(0.0, 10.0)];
    let long: Vec<_> = (0..5000).map(|i| vec2(i as f32, (i % 2) as f32)).collect();
    let line = [Vec2::ZERO, Vec2::X, Vec2::X * 2.0];
    for (body, fault) in [
        (Body::chain(&[]), CollisionError::EmptyChain),
        (Body::chain(&[Vec2::X, Vec2::X]), CollisionError::EmptyChain),
        (Body::chain(&[Vec2::X, Vec2::NAN]), CollisionError::NotFinite("chain")),
        (Body::chain(&long), CollisionError::TooLong(5000)),
        (Body::outline(&[]), CollisionError::EmptyPolygon),
        (Body::outline(&line), CollisionError::EmptyPolygon),
        (Body::outline(&bow), CollisionError::CrossingOutline(vec2(5.0, 5.0))),
    ] {
        assert_eq!(body.check(), Err(fault));
    }
    assert_eq!(Body::chain(&long[..Body::MAX_CHAIN_POINTS]).check(), Ok(()));
}
