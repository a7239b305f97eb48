use crate::support::*;
use allocation_counter::measure;
use bluetick_collision::{Body, QueryFilter, Space};
use std::collections::VecDeque;

#[test]
fn a_warm_tick_allocates_nothing() {
    let (mut rng, mut space, mut saved) = (fastrand::Rng::with_seed(8), Space::new(), Space::new());
    tiles(&mut space, vec2(-500.0, 0.0), vec2(2.0, 0.0), 500);
    let lift = put(&mut space, rect(8.0, 1.0).fixed().one_way(vec2(0.0, -1.0)), 0.0, 0.0);
    let bodies: Vec<_> = (0..500).map(|_| any_body(&mut rng, 1.0)).collect();
    let mut ids: VecDeque<_> =
        bodies.iter().map(|b| put(&mut space, b.clone(), 0.0, 0.0)).collect();
    ids.iter().for_each(|&id| space.teleport(id, point(&mut rng, 30.0)));
    let (mut contacts, mut found) = (Vec::with_capacity(10_000), Vec::with_capacity(1000));
    let mut tick = |_| {
        for _ in 0..10 {
            let old = ids.pop_front().unwrap();
            let body = space.body(old).unwrap();
            space.remove(old);
            ids.push_back(space.insert(body, point(&mut rng, 30.0), rng.f32(), 0).unwrap());
        }
        space.set_position(lift, point(&mut rng, 30.0));
        for &id in &ids {
            let at = space.position(id).unwrap() + point(&mut rng, 0.5);
            space.set_position(id, at);
            space.prepare_queries();
            space.cast_ray(at, at + 2.0, QueryFilter::new().except(id));
        }
        space.find_at_point(point(&mut rng, 30.0), QueryFilter::new(), &mut found);
        space.move_and_slide(ids[0], point(&mut rng, 5.0));
        space.find_contacts(&mut contacts);
        space.separate(&contacts[0]);
        space.settle();
        saved.clone_from(&space);
    };
    (0..150).for_each(&mut tick);
    assert_eq!(measure(|| (0..100).for_each(&mut tick)).count_total, 0);
}

#[test]
fn a_circle_takes_under_128_bytes_with_its_working_memory() {
    // A power of two, so that the lists' spare room is not counted.
    const COUNT: u64 = 1 << 13;
    for rule in [|body| body, Body::fixed] {
        let (mut rng, mut space) = (fastrand::Rng::with_seed(9), Space::new());
        let mut contacts = Vec::with_capacity(2 * COUNT as usize);
        let memory = measure(|| {
            for at in (0..COUNT).map(|_| point(&mut rng, 57.0)) {
                put(&mut space, rule(Body::circle(0.5)), at.x, at.y);
            }
            space.find_contacts(&mut contacts);
        });
        let each = memory.bytes_current as u64 / COUNT;
        assert!(each < 128, "{each} bytes");
    }
}
