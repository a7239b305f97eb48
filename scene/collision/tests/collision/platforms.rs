//! Characters among solids that move.

use crate::hero::*;
use crate::support::*;
use bluetick_collision::{Body, BodyId, Slide, SlideOptions, Space, Vec2};

const CARRIED: SlideOptions = SlideOptions::new().carried(true);

/// Each shape, with whether the platform has its turn before the hero.
fn cases() -> impl Iterator<Item = (Body, bool)> {
    shapes().into_iter().flat_map(|shape| [(shape.clone(), true), (shape, false)])
}

fn tick(
    space: &mut Space,
    hero: &mut Hero,
    (platform, by): (BodyId, Vec2),
    is_first: bool,
) -> Slide {
    shift(space, platform, if is_first { by } else { Vec2::ZERO });
    let slide = hero.slide(space, 0.0);
    shift(space, platform, if is_first { Vec2::ZERO } else { by });
    space.settle();
    slide
}

#[test]
fn a_box_with_only_its_edge_on_a_rising_lift_rides_it() {
    for (options, is_first) in
        [SlideOptions::new(), CARRIED].into_iter().flat_map(|it| [(it, true), (it, false)])
    {
        let mut space = Space::new();
        let lift = block(&mut space, 3.0, 0.0, 60.0, 8.0);
        let mut hero = Hero::new(&mut space, rect(12.0, 20.0), 0.0, -10.0).with(options);
        for _ in 0..60 {
            let slide = tick(&mut space, &mut hero, (lift, vec2(0.0, -4.0)), is_first);
            assert!(slide.is_grounded() && slide.position().x == 0.0, "{slide:?}");
        }
        assert!(hero.position(&space).y <= -246.0);
    }
}

#[test]
fn a_fast_one_way_lift_takes_its_rider_up() {
    for ((shape, is_first), rise) in
        cases().flat_map(|case| [20.0, 40.0].map(|rise| (case.clone(), rise)))
    {
        let mut space = Space::new();
        let lift = put(&mut space, rect(60.0, 2.0).fixed().one_way(Vec2::NEG_Y), 0.0, 1.0);
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0);
        for count in 0..60 {
            let slide = tick(&mut space, &mut hero, (lift, vec2(0.0, -rise)), is_first);
            let height = rise * (count + u32::from(is_first)) as f32 + 10.0;
            assert!(slide.is_grounded() && slide.position() == vec2(0.0, -height), "{slide:?}");
        }
    }
}

#[test]
fn a_rider_that_adds_its_grounds_motion_to_its_own_stays_grounded() {
    for ((shape, is_first), by) in cases().flat_map(|case| {
        [vec2(1.0, -1.0), vec2(0.0, -3.0), vec2(2.0, 0.0)].map(|by| (case.clone(), by))
    }) {
        let mut space = Space::new();
        let lift = block(&mut space, -30.0, 0.0, 30.0, 8.0);
        let (hero, mut carry) = (put(&mut space, shape, 0.0, -10.0), Vec2::ZERO);
        for _ in 0..120 {
            shift(&mut space, lift, if is_first { by } else { Vec2::ZERO });
            assert!(space.move_and_slide(hero, carry + vec2(0.0, 0.25)).is_grounded());
            carry = by;
            shift(&mut space, lift, if is_first { Vec2::ZERO } else { by });
            space.settle();
        }
    }
}

#[test]
fn a_block_that_comes_down_crushes_it_against_the_floor_and_never_through() {
    for ((shape, is_first), thickness) in
        cases().flat_map(|case| [0.5, 8.0, 16.0].map(|it| (case.clone(), it)))
    {
        let mut space = Space::new();
        tiles(
            &mut space,
            vec2(-64.0, thickness / 2.0),
            vec2(thickness, 0.0),
            (128.0 / thickness) as u32,
        );
        let press = block(&mut space, -40.0, -60.0, 40.0, -25.0);
        let mut hero = Hero::new(&mut space, shape, 1.0, -10.0);
        for (by, ticks) in [(1.0, 1..=25), (0.0, 26..=30), (-1.0, 31..=55)] {
            for count in ticks {
                let bottom = space.bounds(press).unwrap().1.y + if is_first { by } else { 0.0 };
                let slide = tick(&mut space, &mut hero, (press, vec2(0.0, by)), is_first);
                assert_eq!(slide.position(), vec2(1.0, -10.0), "tick {count}");
                assert_eq!(
                    slide.crushed_by().map(|it| it.body()),
                    (bottom > -20.0).then_some(press)
                );
            }
        }
    }
}

#[test]
fn a_moving_wall_pushes_it_up_a_slope_and_crushes_it_against_a_wall() {
    for (shape, is_first) in cases() {
        let mut space = Space::new();
        block(&mut space, -200.0, 0.0, 200.0, 8.0);
        face(&mut space, vec2(20.0, 0.0), 30.0, 100.0);
        block(&mut space, 80.0, -200.0, 80.5, 0.0);
        let pusher = block(&mut space, -80.0, -200.0, -20.0, 0.0);
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0);
        for count in 1..=50 {
            let slide = tick(&mut space, &mut hero, (pusher, vec2(2.0, 0.0)), is_first);
            assert!(slide.is_grounded() && slide.position().x < 75.0, "{slide:?}");
            assert!(if slide.is_crushed() { count > 40 } else { count < 47 }, "tick {count}");
        }
    }
}

#[test]
fn a_jump_keeps_the_platforms_velocity() {
    for (shape, is_first) in cases() {
        let (mut space, by) = (Space::new(), vec2(3.0, -1.0));
        let lift = block(&mut space, -30.0, 0.0, 30.0, 8.0);
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0).with(CARRIED);
        hero.tick(&mut space, 0.0);
        let riding =
            (0..5).map(|_| tick(&mut space, &mut hero, (lift, by), is_first)).last().unwrap();
        assert_eq!((riding.platform_motion(), riding.inherited_motion()), (by, Vec2::ZERO));
        assert_eq!(hero.position(&space), vec2(15.0, -15.0));
        hero.velocity.y = -JUMP;
        assert_eq!(tick(&mut space, &mut hero, (lift, by), is_first).inherited_motion(), by);
        assert_eq!(
            tick(&mut space, &mut hero, (lift, by), is_first).inherited_motion(),
            Vec2::ZERO
        );
    }
}

#[test]
fn a_turning_wheel_takes_its_rider_round() {
    for (shape, is_first) in cases() {
        let mut space = Space::new();
        let wheel = put(&mut space, Body::circle(200.0).fixed(), 0.0, 200.0);
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0).with(CARRIED);
        hero.tick(&mut space, 0.0);
        for count in 1..=50 {
            let turn = |space: &mut Space| space.set_rotation(wheel, count as f32 * 0.01);
            is_first.then(|| turn(&mut space));
            assert!(hero.slide(&mut space, 0.0).is_grounded());
            turn(&mut space);
            space.settle();
        }
        let expected = 200.0 * libm::sinf(0.5);
        assert!((hero.position(&space).x - expected).abs() < 1.0, "{}", hero.position(&space));
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_and_a_floor_takes_it_from_a_sinking_lift() {
    for (shape, is_first) in cases() {
        for (by, end) in [(vec2(2.0, 0.0), 20.0..=24.0), (vec2(0.0, 2.0), 0.0..=0.0)] {
            let mut space = Space::new();
            block(&mut space, -200.0, 20.0, 200.0, 22.0);
            block(&mut space, 30.0, -100.0, 32.0, 20.0);
            let lift = block(&mut space, -30.0, 0.0, 30.0, 8.0);
            let mut hero = Hero::new(&mut space, shape.clone(), 0.0, -10.0).with(CARRIED);
            for _ in 0..90 {
                assert!(!tick(&mut space, &mut hero, (lift, by), is_first).is_crushed());
            }
            let at = hero.position(&space);
            assert!(end.contains(&at.x) && at.y == 10.0, "{at}");
        }
    }
}

#[test]
fn a_lift_that_teleports_or_wraps_round_leaves_its_rider_behind() {
    for is_teleport in [true, false] {
        let mut space = Space::new();
        let lift = block(&mut space, -30.0, 0.0, 30.0, 8.0);
        let mut hero = Hero::new(&mut space, rect(12.0, 20.0), 0.0, -10.0).with(CARRIED);
        hero.tick(&mut space, 0.0);
        match is_teleport {
            true => space.teleport(lift, vec2(0.0, -40.0)),
            false => space.set_position(lift, vec2(0.0, -400.0)),
        }
        assert_eq!(hero.tick(&mut space, 0.0).position(), vec2(0.0, -9.75));
    }
}

#[test]
fn a_stack_of_solid_characters_rides_a_lift_in_any_order() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for (order, by) in
        orders.into_iter().flat_map(|it| [vec2(2.0, -4.0), vec2(-1.0, 3.0)].map(|by| (it, by)))
    {
        let mut space = Space::new();
        let lift = block(&mut space, -30.0, 0.0, 30.0, 8.0);
        let mut heroes = [-10.0, -30.0]
            .map(|y| Hero::new(&mut space, rect(12.0, 20.0).solid(), 0.0, y).with(CARRIED));
        for count in 0..60 {
            for turn in order {
                match heroes.get_mut(turn) {
                    Some(hero) => {
                        let slide = hero.slide(&mut space, 0.0);
                        assert!(
                            slide.is_grounded() && !slide.is_crushed(),
                            "{order:?} {by} {count}: {slide:?}"
                        );
                    }
                    None if count > 0 => shift(&mut space, lift, by),
                    None => {}
                }
            }
            space.settle();
            let places = heroes.each_ref().map(|hero| hero.position(&space) - by * count as f32);
            assert_eq!(places, [vec2(0.0, -10.0), vec2(0.0, -30.0)], "{order:?} {by} {count}");
        }
    }
}

#[test]
fn a_copy_of_a_space_goes_on_as_the_original_does() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..20 {
        let crate::levels::Room { mut space, origin, lifts, .. } =
            crate::levels::room(&mut rng, 12);
        let id = put(&mut space, rect(12.0, 20.0).swept(), origin.x, origin.y);
        let mut copy = Space::new();
        for count in 0..200 {
            let motion = point(&mut rng, 3.0) + vec2(0.0, 2.0);
            copy.clone_from(&space);
            let [a, b] = [&mut space, &mut copy].map(|space| {
                let slide = space.move_and_slide_with(id, motion, CARRIED);
                lifts.iter().for_each(|lift| lift.place(space, count));
                let contacts = contacts(space);
                space.settle();
                (slide, contacts, space.position(id))
            });
            assert_eq!(a, b);
        }
    }
}
