use crate::support::*;
use bluetick_collision::{Body, BodyId, Contact, Found, QueryFilter, Space, Vec2};
use fastrand::Rng;

/// Every pair measured, in the documented order.
fn all_pairs(space: &Space, ids: &[BodyId]) -> Vec<Contact> {
    let with_later = |(i, &a)| ids[i + 1..].iter().filter_map(move |&b| space.measure(a, b));
    let mut contacts: Vec<_> = ids.iter().enumerate().flat_map(with_later).collect();
    let turn = |contact: &Contact| contact.fraction().unwrap_or(f32::INFINITY);
    contacts.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
    contacts
}

#[test]
fn it_agrees_with_all_pairs_as_bodies_come_go_and_move() {
    let (mut found, mut total) = (Vec::new(), 0);
    for seed in 0..24 {
        let mut churn = Churn::new(seed, 3.0 + seed as f32);
        (0..seed * seed / 3).for_each(|_| churn.insert());
        for tick in 0..25 {
            (0..churn.rng.u8(..80)).for_each(|_| churn.change());
            if seed % 3 == 0 {
                churn.space.prepare_queries();
            }
            churn.space.find_contacts(&mut found);
            assert!(found == all_pairs(&churn.space, &churn.ids), "seed {seed}, tick {tick}");
            churn.space.settle();
            total += found.len();
        }
    }
    assert!(total > 10_000, "only {total} contacts were tried");
}

fn check_layout(name: &str, count: usize, place: impl Fn(&mut Rng) -> (Vec2, Vec2)) {
    for seed in 0..3 {
        let (mut rng, mut space) = (Rng::with_seed(seed), Space::new());
        let ids: Vec<_> = (0..count as u64)
            .map(|i| {
                let (at, size) = place(&mut rng);
                let body = if i % 4 == 0 { Body::circle(size.y / 2.0) } else { Body::rect(size) };
                put(&mut space, if i % 3 < seed { body.fixed() } else { body }, at.x, at.y)
            })
            .collect();
        let expected = all_pairs(&space, &ids);
        assert!(expected.len() > 20, "{name} has only {} contacts", expected.len());
        assert!(contacts(&mut space) == expected, "{name}, seed {seed}");
    }
}

#[test]
fn it_agrees_with_all_pairs_on_awkward_layouts() {
    for along in [Vec2::X, Vec2::Y, Vec2::ONE, vec2(1.0, -1.0)] {
        check_layout("a line", 700, |rng| (along * between(rng, -900.0, 900.0), Vec2::ONE));
    }
    for far in [1e3, -1e6, 3e7, 1e30] {
        check_layout("two clusters", 500, |rng| {
            (point(rng, 12.0) + if rng.bool() { far } else { 0.0 }, Vec2::ONE)
        });
    }
    for unit in [1e-20, 1e-6, 1e12, 1e25, 1.5e37] {
        check_layout("odd units", 300, |rng| (point(rng, 20.0) * unit, Vec2::splat(4.0 * unit)));
    }
    check_layout("a heap", 200, |_| (Vec2::ZERO, Vec2::ONE));
    check_layout("a lattice", 600, |rng| (point(rng, 12.0).round(), Vec2::ONE));
    check_layout("near misses", 600, |rng| (point(rng, 12.0).round() * 0.1, Vec2::splat(0.1)));
    check_layout("points", 600, |rng| (point(rng, 9.0), Vec2::splat(rng.u8(..2).into())));
    check_layout("all sizes", 800, |rng| {
        (point(rng, 300.0), (point(rng, 1.0) + 1.0) * (1 << rng.u8(..14)) as f32 / 64.0)
    });
    check_layout("beams among dust", 3000, |rng| match rng.u8(..100) {
        0 => (point(rng, 900.0), vec2(3000.0, 2.0)),
        1 => (point(rng, 900.0), vec2(2.0, 3000.0)),
        _ => (point(rng, 1500.0), Vec2::ONE),
    });
    check_layout("a beam along dust", 3000, |rng| match rng.u8(..200) {
        0 => (Vec2::ZERO, vec2(3000.0, 2.0)),
        _ => (point(rng, 2000.0) * vec2(1.0, 0.002), Vec2::ONE),
    });
}

#[test]
fn long_slanting_bodies_find_all_that_they_cross() {
    for (seed, centre) in [0.0, 0.0, -5e3, 1e5, 3e6, 0.0].into_iter().enumerate() {
        let (mut rng, mut space) = (Rng::with_seed(seed as u64), Space::new());
        let mut ids = Vec::new();
        for i in 0..1500 {
            let (half, at) = (Vec2::X * between(&mut rng, 60.0, 400.0), point(&mut rng, 200.0));
            let body = match i % 100 {
                0 => Body::capsule(-half, half, rng.f32() * 6.0),
                1 => Body::rotating_rect(2.0 * half + 3.0).offset(point(&mut rng, 50.0)),
                2 => Body::polygon(&[-half, half, vec2(0.0, 20.0)]),
                3 => Body::chain(&[-half, half, half.perp()]),
                _ if seed % 2 == 0 => rect(4.0, 3.0).fixed(),
                _ => any_shape(&mut rng, 2.0),
            };
            ids.push(space.insert(body, at + centre, rng.f32() * 7.0, i).unwrap());
        }
        let expected = all_pairs(&space, &ids);
        assert!(expected.len() > 1000, "only {} contacts", expected.len());
        assert!(contacts(&mut space) == expected, "seed {seed}");
    }
}

#[test]
fn lines_that_lie_side_by_side_on_a_slant_find_their_neighbours() {
    for seed in 0..6 {
        let (mut rng, mut space) = (Rng::with_seed(seed), Space::new());
        let (along, centre) = (Vec2::from_angle(0.4 + seed as f32), point(&mut rng, 1e4));
        let ids = Vec::from_iter((0..300).map(|i| {
            let half = along * 500.0 + point(&mut rng, 4.0);
            let body = match i % 50 {
                0 => Body::capsule(-half.perp(), half.perp(), 1.0),
                1..25 => Body::chain(&[-half, point(&mut rng, 2.0), half]),
                25..30 => Body::capsule(-half, half, 1.0).swept(),
                _ => Body::capsule(-half, half, 1.0).layers(rng.u32(1..4)).mask(rng.u32(1..4)),
            };
            let at = centre + along.perp() * 3.0 * i as f32;
            put(&mut space, body, at.x, at.y)
        }));
        space.settle();
        for &id in &ids {
            space.set_position(id, space.position(id).unwrap() + point(&mut rng, 2.0));
        }
        let expected = all_pairs(&space, &ids);
        assert!(expected.len() > 300, "only {} contacts", expected.len());
        assert!(contacts(&mut space) == expected, "seed {seed}");
    }
}

/// The same bodies in a new space, which packs them all at once.
fn rebuilt(space: &Space, ids: &[BodyId]) -> Space {
    let mut new = Space::new();
    for &id in ids {
        let (body, at) = (space.body(id).unwrap(), space.position(id).unwrap());
        new.insert(body, at, space.rotation(id).unwrap(), space.tag(id).unwrap()).unwrap();
    }
    new
}

#[test]
fn a_large_level_that_changes_a_little_at_a_time_is_like_a_new_one() {
    // With few moving bodies the new fixed ones are searched in their tree, and with many in a grid.
    for (seed, moving) in [(0, 30), (1, 900)] {
        let (mut rng, mut space, mut tags) = (Rng::with_seed(seed), Space::new(), 0..);
        let mut add = |space: &mut Space, rng: &mut Rng, is_fixed: bool| {
            let body = match is_fixed {
                true => any_shape(rng, 3.0).fixed(),
                false if rng.u8(..10) == 0 => Body::rotating_rect(vec2(150.0, 1.0)),
                false => any_shape(rng, 6.0),
            };
            space.insert(body, point(rng, 120.0), rng.f32() * 7.0, tags.next().unwrap()).unwrap()
        };
        let mut ids =
            Vec::from_iter((0..2400 + moving).map(|i| add(&mut space, &mut rng, i >= moving)));
        let (mut saved, mut found) = ((space.clone(), ids.clone()), Vec::new());
        for tick in 0..120 {
            for _ in 0..if tick == 100 { 900 } else { rng.u32(..100) } {
                let index = rng.usize(moving..ids.len());
                if rng.u8(..4) == 0 {
                    space.teleport(ids[index], point(&mut rng, 120.0));
                } else {
                    assert!(space.remove(ids.remove(index)));
                    ids.push(add(&mut space, &mut rng, true));
                }
            }
            let seen = pairs(&mut space);
            space.settle();
            if tick % 4 == 0 {
                let mut new = rebuilt(&space, &ids);
                assert!(seen.len() > 50 && seen == pairs(&mut new), "seed {seed}, tick {tick}");
                let (from, to, all) =
                    (point(&mut rng, 120.0), point(&mut rng, 120.0), QueryFilter::new());
                let [ours, theirs] = [&space, &new].map(|space| {
                    space.find_in_area(&Body::circle(30.0), from, 0.0, all, &mut found).unwrap();
                    let hit = space.cast_ray(from, to, all).map(|hit| hit.tag());
                    (hit, Vec::from_iter(found.iter().map(Found::tag)))
                });
                assert!(!ours.1.is_empty() && ours == theirs, "seed {seed}, tick {tick}");
            }
            match tick % 30 {
                10 => saved = (space.clone(), ids.clone()),
                13 => (space.clone_from(&saved.0), ids.clone_from(&saved.1)).0,
                _ => {}
            }
        }
    }
}

#[test]
fn a_crowd_that_ignores_itself_still_meets_the_others_of_its_size() {
    for (seed, crowd) in [2, 4, 1 << 4, 1 << 31, 6].into_iter().enumerate() {
        let (mut rng, mut space) = (Rng::with_seed(seed as u64), Space::new());
        let ids = Vec::from_iter((0..400).map(|i| {
            let (body, at) = (Body::circle(between(&mut rng, 3.0, 5.0)), point(&mut rng, 40.0));
            let body = if i % 20 == 0 { body.layers(1) } else { body.layers(crowd).mask(1) };
            put(&mut space, body, at.x, at.y)
        }));
        let expected = all_pairs(&space, &ids);
        assert!(expected.len() > 100, "only {} contacts", expected.len());
        assert!(contacts(&mut space) == expected, "layers {crowd}");
    }
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_contacts() {
    let mut churn = Churn::new(5, 700.0);
    (0..60_000).for_each(|_| churn.insert());
    (0..5000).for_each(|_| churn.change());
    for i in 0..220_000 {
        put(&mut churn.space, Body::circle(1.0), (i % 400) as f32 * 1.9, (i / 400) as f32 * 3.0);
    }
    churn.space.set_parallel(false);
    let expected = contacts(&mut churn.space);
    assert!(expected.len() > 200_000, "{} contacts are too few to share", expected.len());
    churn.space.set_parallel(true);
    for threads in [1, 2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| contacts(&mut churn.space)) == expected, "{threads} threads");
    }
}

#[test]
fn a_million_bodies_work() {
    let mut space = Space::new();
    for i in 0..1_000_000 {
        put(&mut space, Body::circle(1.0), (i % 1000) as f32 * 1.5, (i / 1000) as f32 * 2.0);
    }
    let in_rows = (0..1_000_000).filter(|i| i % 1000 != 999).map(|i| (i, i + 1));
    assert!(pairs(&mut space).into_iter().eq(in_rows));
}
