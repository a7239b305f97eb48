use crate::support::*;
use bluetick_collision::{Body, Space, Vec2};

/// Each kind of shape, reaching exactly 1 each way along x.
fn kinds() -> [Body; 5] {
    [
        Body::circle(1.0),
        rect(2.0, 2.0),
        Body::rotating_rect(vec2(2.0, 2.0)),
        Body::capsule(Vec2::NEG_Y, Vec2::Y, 1.0),
        Body::polygon(&[vec2(-1.0, -2.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 2.0)]),
    ]
}

#[test]
fn every_pair_of_shapes_overlaps_but_touching_does_not() {
    for (first, second) in kinds().into_iter().flat_map(|a| kinds().map(|b| (a.clone(), b))) {
        let mut space = Space::new();
        let (a, b) = (put(&mut space, first, 0.0, 0.0), put(&mut space, second, 2.0, 0.0));
        assert_eq!(contacts(&mut space), []);

        space.set_position(b, vec2(1.75, 0.0));
        let [contact] = contacts(&mut space)[..] else { panic!("not one contact") };
        assert_eq!((contact.bodies(), contact.normal(), contact.depth()), ((a, b), Vec2::X, 0.25));
        let other = space.measure(b, a).unwrap();
        assert_eq!((other.tags(), other.normal(), other.depth()), ((1, 0), Vec2::NEG_X, 0.25));
    }
}

#[test]
fn bodies_at_one_place_still_get_a_unit_normal() {
    let flat = [Body::circle(0.0), rect(0.0, 1.0), Body::capsule(Vec2::ZERO, Vec2::ZERO, 0.0)];
    for (first, apart) in kinds().into_iter().flat_map(|a| [0.0, 1e-21].map(|x| (a.clone(), x))) {
        for second in kinds().into_iter().chain(flat.clone()) {
            let mut space = Space::new();
            put(&mut space, first.clone(), 0.0, 0.0);
            put(&mut space, second, apart, apart);
            let contact = contacts(&mut space)[0];
            assert!(contact.normal().is_normalized() && contact.depth() >= 1.0, "{contact:?}");
        }
    }
}

#[test]
fn both_sides_must_agree_on_layers() {
    let mut space = Space::new();
    for (layers, mask) in [(1, 2), (2, 1), (2, 4), (4, 3), (0, !0)] {
        put(&mut space, Body::circle(1.0).layers(layers).mask(mask), 0.0, 0.0);
    }
    assert_eq!(pairs(&mut space), [(0, 1), (2, 3)]);
}

#[test]
fn sensors_are_marked_and_fixed_bodies_are_never_paired() {
    let (mut space, ball) = (Space::new(), Body::circle(1.0));
    let a = put(&mut space, ball.clone().fixed(), 0.0, 0.0);
    let b = put(&mut space, ball.clone().fixed().sensor(), 0.0, 0.0);
    put(&mut space, ball, 1.0, 0.0);
    let seen = contacts(&mut space).into_iter().map(|c| (c.tags(), c.is_sensor(), c.depth()));
    assert_eq!(seen.collect::<Vec<_>>(), [((0, 2), false, 1.0), ((1, 2), true, 1.0)]);
    assert_eq!(space.measure(a, b), None);
}

#[test]
fn the_order_is_that_of_insertion_however_slots_are_reused() {
    let mut space = Space::new();
    let insert = |space: &mut Space, tag| space.insert(Body::circle(1.0), Vec2::ZERO, 0.0, tag);
    let mut ids = [0, 1, 2].map(|tag| insert(&mut space, tag).unwrap());
    for tag in 3..100 {
        space.remove(ids[tag as usize % 3]);
        ids[tag as usize % 3] = insert(&mut space, tag).unwrap();
        space.set_body(ids[0], rect(1.0, 1.0)).unwrap();
        assert_eq!(pairs(&mut space), [(tag - 2, tag - 1), (tag - 2, tag), (tag - 1, tag)]);
    }
}

#[test]
fn wild_bodies_among_ten_thousand_leave_the_others_alone() {
    let (mut rng, mut space) = (fastrand::Rng::with_seed(2), Space::new());
    for _ in 0..10_000 {
        let at = point(&mut rng, 60.0);
        put(&mut space, Body::circle(0.5), at.x, at.y);
    }
    let before = contacts(&mut space);
    put(&mut space, Body::circle(0.5), f32::NAN, 0.0);
    put(&mut space, Body::circle(0.5), 1e30, 1e30);
    put(&mut space, rect(1e6, 1e6), 0.0, 0.0);
    let (others, wild): (Vec<_>, Vec<_>) =
        contacts(&mut space).into_iter().partition(|contact| contact.tags().1 < 10_000);
    assert!(before.len() > 5000 && others == before);
    assert!(wild.iter().map(|contact| contact.tags()).eq((0..10_000).map(|tag| (tag, 10_002))));
    assert_eq!(space.newly_non_finite(), [10_000]);
}

#[test]
fn a_body_that_is_not_finite_meets_nothing_and_is_reported_once() {
    for rule in [Body::fixed, Body::swept, Body::sensor] {
        for (body, bad) in kinds().into_iter().zip([f32::NAN, f32::INFINITY].iter().cycle()) {
            let mut space = Space::new();
            put(&mut space, rect(1e30, 1e30), 0.0, 0.0);
            let id = put(&mut space, rule(body), 0.0, 0.0);
            for reported in [&[1][..], &[]] {
                assert_eq!(pairs(&mut space), [(0, 1)]);
                space.set_position(id, vec2(*bad, 0.0));
                assert_eq!((pairs(&mut space), space.newly_non_finite()), (vec![], reported));
                assert_eq!((pairs(&mut space), space.newly_non_finite()), (vec![], &[][..]));
                space.settle();
                space.set_position(id, Vec2::ZERO);
            }
        }
    }
}

#[test]
fn a_fixed_body_that_turns_away_and_back_is_met_again() {
    let mut space = Space::new();
    put(&mut space, Body::circle(1.0), 13.0, 0.0);
    let gate = Body::rotating_rect(vec2(20.0, 20.0)).fixed();
    let gate = space.insert(gate, Vec2::ZERO, 0.8, 1).unwrap();
    space.prepare_queries();
    for (rotation, count) in [(0.0, 0), (0.8, 1)] {
        space.set_rotation(gate, rotation);
        assert_eq!(contacts(&mut space).len(), count);
    }
}

#[test]
fn a_copy_goes_on_exactly_as_the_original() {
    let (mut churn, mut copy) = (Churn::new(3, 15.0), Churn::new(0, 15.0));
    (0..200).for_each(|_| churn.insert());
    for _ in 0..30 {
        copy.space.clone_from(&churn.space);
        (copy.rng, copy.ids) = (churn.rng.clone(), churn.ids.clone());
        (0..20).for_each(|_| [&mut churn, &mut copy].into_iter().for_each(Churn::change));
        assert_eq!(contacts(&mut copy.space), contacts(&mut churn.space));
        // The next copy then lands on a space that has gone its own way.
        (0..60).for_each(|_| copy.change());
        contacts(&mut copy.space);
    }
}

#[test]
fn a_busy_space_gives_the_same_bits_on_every_platform() {
    assert_eq!(busy_hash(), 9_088_037_562_779_115_158, "recorded games depend on these results");
    bluetick_collision::set_format_1_rules(true);
    assert_eq!(busy_hash(), 787_953_181_215_883_267, "recordings of format 1 depend on these");
}

fn busy_hash() -> u64 {
    let (mut rng, mut space, mut hash) = (fastrand::Rng::with_seed(4), Space::new(), 0_u64);
    // Only `u64` draws, which are the same whatever the width of `usize`.
    let mut draw = |scale: f32| (rng.u64(..) >> 48) as f32 / 65536.0 * scale;
    let mut ids = Vec::new();
    for (i, body) in kinds().into_iter().cycle().take(300).enumerate() {
        let body = [Body::fixed, Body::swept, Body::sensor, |body| body][i % 4](body);
        ids.push(space.insert(body, vec2(draw(50.0), draw(50.0)), draw(7.0), i as u64).unwrap());
    }
    for _ in 0..10 {
        for &id in &ids {
            space.move_and_slide(id, vec2(draw(4.0), draw(4.0)) - 2.0);
        }
        for contact in contacts(&mut space) {
            let (normal, fraction) = (contact.normal(), contact.fraction().unwrap_or(-1.0));
            for number in [normal.x, normal.y, contact.depth(), fraction, contact.tags().1 as f32] {
                hash = (hash ^ u64::from(number.to_bits())).wrapping_mul(0x100_0000_01b3);
            }
            space.separate(&contact);
        }
        space.settle();
    }
    hash
}
