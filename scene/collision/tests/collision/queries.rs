use crate::support::*;
use bluetick_collision::{Body, Found, QueryFilter, Space, Vec2};

fn at_point(space: &Space, point: Vec2, filter: QueryFilter) -> Vec<u64> {
    let mut found = Vec::new();
    space.find_at_point(point, filter, &mut found);
    found.iter().map(Found::tag).collect()
}

#[test]
fn queries_agree_with_asking_each_body_alone_whether_prepared_or_not() {
    let (mut found, mut alone_found, mut hits) = (Vec::new(), Vec::new(), 0);
    for seed in 0..8 {
        let mut churn = Churn::new(seed, 20.0);
        (0..seed * 20).for_each(|_| churn.insert());
        for _ in 0..150 {
            (0..churn.rng.u8(..6)).for_each(|_| churn.change());
            let Churn { rng, space, ids, .. } = &mut churn;
            if rng.u8(..3) > 0 {
                space.prepare_queries();
            }
            let (at, to, area) = (point(rng, 20.0), point(rng, 40.0), any_shape(rng, 4.0));
            let filter = QueryFilter::new().mask(rng.u32(1..8)).sensors(rng.bool());
            let (mut inside, mut overlapping, mut rays) = (Vec::new(), Vec::new(), Vec::new());
            for &id in ids.iter() {
                let (mut alone, body) = (Space::new(), space.body(id).unwrap());
                let (position, rotation) = (space.position(id), space.rotation(id));
                let tag = space.tag(id).unwrap();
                alone.insert(body, position.unwrap(), rotation.unwrap(), tag).unwrap();
                inside.extend(at_point(&alone, at, filter));
                alone.find_in_area(&area, at, 1.0, filter, &mut alone_found).unwrap();
                overlapping.extend(alone_found.iter().map(|_| id));
                rays.extend(alone.cast_ray(at, to, filter).map(|hit| (hit.distance(), tag)));
            }
            assert_eq!(at_point(space, at, filter), inside);
            space.find_in_area(&area, at, 1.0, filter, &mut found).unwrap();
            assert_eq!(found.iter().map(Found::body).collect::<Vec<_>>(), overlapping);
            let nearest = rays.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(space.cast_ray(at, to, filter).map(|h| (h.distance(), h.tag())), nearest);
            hits += inside.len().min(overlapping.len()).min(nearest.iter().len());
        }
    }
    assert!(hits > 200, "only {hits} rounds found anything");
}

#[test]
fn a_filter_goes_by_layer_sensor_and_id() {
    let mut space = Space::new();
    let me = put(&mut space, Body::circle(1.0), 0.0, 0.0);
    put(&mut space, Body::circle(1.0).layers(2).mask(0).fixed(), 0.0, 0.0);
    put(&mut space, Body::circle(1.0).sensor(), 0.0, 0.0);
    assert_eq!(at_point(&space, Vec2::ZERO, QueryFilter::new()), [0, 1, 2]);
    assert_eq!(at_point(&space, Vec2::ZERO, QueryFilter::new().mask(2)), [1]);
    assert_eq!(at_point(&space, Vec2::ZERO, QueryFilter::new().sensors(false)), [0, 1]);
    assert_eq!(at_point(&space, Vec2::ZERO, QueryFilter::new().except(me)), [1, 2]);
}

#[test]
fn a_join_between_tiles_is_no_gap_to_a_point_or_a_ray() {
    let mut space = Space::new();
    tiles(&mut space, vec2(8.0, 8.0), vec2(16.0, 0.0), 2);
    assert_eq!(at_point(&space, vec2(16.0, 8.0), QueryFilter::new()), [0, 1]);
    for from in [-10.0, 0.0] {
        let hit = space.cast_ray(vec2(16.0, from), vec2(16.0, 40.0), QueryFilter::new()).unwrap();
        assert_eq!((hit.tag(), hit.point(), hit.normal()), (0, vec2(16.0, 0.0), Vec2::NEG_Y));
    }
}

#[test]
fn a_slanting_ray_that_lands_on_a_join_has_the_floors_normal() {
    for (first, step) in [(-24.0, 16.0), (24.0, -16.0)] {
        let mut space = Space::new();
        tiles(&mut space, vec2(first, 8.0), vec2(step, 0.0), 4);
        for x in [-32.0, 32.0] {
            let hit = space.cast_ray(vec2(x, -16.0), vec2(-x, 16.0), QueryFilter::new()).unwrap();
            assert_eq!((hit.point(), hit.normal()), (Vec2::ZERO, Vec2::NEG_Y));
        }
    }
}

#[test]
fn a_ray_hits_what_it_ends_on_and_not_what_it_leaves() {
    let mut space = Space::new();
    put(&mut space, rect(16.0, 16.0), 8.0, 8.0);
    let cast = |from, to| space.cast_ray(from, to, QueryFilter::new()).map(|hit| hit.fraction());
    assert_eq!(cast(vec2(8.0, -4.0), vec2(8.0, 0.0)), Some(1.0));
    assert_eq!(cast(vec2(8.0, 0.0), vec2(8.0, -4.0)), None);
    assert_eq!(cast(vec2(8.0, 8.0), vec2(8.0, 8.0)), Some(0.0));
}

#[test]
fn a_very_long_ray_still_finds_the_nearest_body_exactly() {
    let mut space = Space::new();
    put(&mut space, Body::circle(1.0), 20.0, 0.0);
    put(&mut space, Body::circle(1.0), 10.0, 0.0);
    put(&mut space, Body::circle(1.0), -2.0, 0.0);
    let hit = space.cast_ray(Vec2::ZERO, vec2(1e30, 0.0), QueryFilter::new()).unwrap();
    assert_eq!((hit.tag(), hit.distance()), (1, 9.0));
}

#[test]
fn a_one_way_body_stops_rays_only_on_its_solid_side() {
    let mut space = Space::new();
    put(&mut space, rect(10.0, 2.0).one_way(Vec2::NEG_Y), 0.0, 0.0);
    let hits =
        |from, to| space.cast_ray(vec2(0.0, from), vec2(0.0, to), QueryFilter::new()).is_some();
    assert_eq!([hits(-5.0, 5.0), hits(5.0, -5.0), hits(0.0, 5.0)], [true, false, false]);
}

#[test]
fn bad_queries_find_nothing() {
    let (mut space, mut found) = (Space::new(), Vec::new());
    put(&mut space, Body::circle(1.0), 0.0, 0.0);
    assert_eq!(at_point(&space, vec2(0.0, f32::NAN), QueryFilter::new()), []);
    assert_eq!(space.cast_ray(Vec2::ZERO, Vec2::NAN, QueryFilter::new()), None);
    let bad = Body::circle(-1.0);
    assert_eq!(
        space.find_in_area(&bad, Vec2::ZERO, 0.0, QueryFilter::new(), &mut found),
        bad.check()
    );
}
