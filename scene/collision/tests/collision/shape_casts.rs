use crate::hero::shapes;
use crate::support::*;
use bluetick_collision::{Body, QueryFilter, ShapeHit, Space, Vec2};

fn cast(space: &Space, shape: &Body, from: Vec2, to: Vec2) -> Option<ShapeHit> {
    space.cast_shape(shape, from, 0.0, to, QueryFilter::new()).unwrap()
}

#[test]
fn it_slides_over_joins_and_lands_on_one_with_the_floors_normal() {
    let mut space = Space::new();
    tiles(&mut space, vec2(-56.0, 8.0), vec2(16.0, 0.0), 8);
    for shape in shapes() {
        assert_eq!(cast(&space, &shape, vec2(-50.0, -10.0), vec2(50.0, -10.0)), None);
        for x in [-6.0, 0.0, 6.0] {
            let hit = cast(&space, &shape, vec2(x - 20.0, -30.0), vec2(x + 20.0, 10.0)).unwrap();
            assert!(hit.position().abs_diff_eq(vec2(x, -10.0), 1e-4), "{hit:?}");
            assert_eq!((hit.normal(), hit.fraction()), (Vec2::NEG_Y, 0.5));
        }
    }
}

#[test]
fn it_hits_at_once_what_it_starts_in_unless_that_is_one_way() {
    for (body, distance) in [(rect(9.0, 9.0), Some(0.0)), (rect(9.0, 9.0).one_way(-Vec2::Y), None)]
    {
        let mut space = Space::new();
        put(&mut space, body, 0.0, 0.0);
        let hit = cast(&space, &Body::circle(1.0), Vec2::ZERO, vec2(0.0, 50.0));
        assert_eq!(hit.map(|hit| hit.distance()), distance);
    }
}

#[test]
fn nothing_is_overlapped_before_the_hit_and_something_is_just_after() {
    let (mut rng, mut found, mut hits) = (fastrand::Rng::with_seed(1), Vec::new(), 0);
    for _ in 0..2000 {
        let mut space = Space::new();
        for tag in 0..3 {
            space.insert(any_shape(&mut rng, 8.0), point(&mut rng, 20.0), rng.f32(), tag).unwrap();
        }
        let (shape, from, to) = (any_shape(&mut rng, 8.0), vec2(-70.0, 0.0), point(&mut rng, 40.0));
        let mut overlaps = |at| {
            space.find_in_area(&shape, at, 0.0, QueryFilter::new(), &mut found).unwrap();
            !found.is_empty()
        };
        let hit = cast(&space, &shape, from, to);
        let end = hit.map_or(to, |hit| hit.position());
        assert!((0..50).all(|i| !overlaps(from.lerp(end, i as f32 / 50.0))), "{hit:?}");
        if let Some(hit) = hit {
            assert!(overlaps(end - hit.normal() * 0.02), "{hit:?}");
            hits += 1;
        }
    }
    assert!(hits > 500, "only {hits} hits");
}

#[test]
fn a_bad_shape_is_an_error_and_a_bad_move_hits_nothing() {
    let (mut space, bad) = (Space::new(), Body::circle(-1.0));
    put(&mut space, rect(9.0, 9.0), 20.0, 0.0);
    let outcome = space.cast_shape(&bad, Vec2::ZERO, 0.0, Vec2::X, QueryFilter::new());
    assert_eq!(outcome.err(), bad.check().err());
    for to in [Vec2::NAN, vec2(f32::INFINITY, 0.0)] {
        assert_eq!(cast(&space, &Body::circle(1.0), Vec2::ZERO, to), None);
    }
}
