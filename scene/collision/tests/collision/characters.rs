//! Characters at the corners, lips, steps and wedges of a level that stays put.

use crate::hero::*;
use crate::support::*;
use bluetick_collision::{Body, SlideOptions, Space, Vec2, set_format_1_rules};

/// Its top is at y = 0.
fn floor() -> Space {
    let mut space = Space::new();
    block(&mut space, -1000.0, 0.0, 1000.0, 16.0);
    space
}

#[test]
fn it_walks_onto_a_ramp_at_any_speed() {
    for (shape, speed) in
        shapes().into_iter().flat_map(|it| [0.05, 3.0, 30.0, RUN].map(|speed| (it.clone(), speed)))
    {
        let mut space = floor();
        face(&mut space, Vec2::ZERO, 45.0, 400.0);
        let start = if speed < 1.0 { -6.1 } else { -20.0 };
        let mut hero = Hero::new(&mut space, shape, start, -10.0);
        for _ in 0..(-start / (speed * DT)) as u32 + 20 {
            let slide = hero.tick(&mut space, speed);
            assert!(slide.is_grounded() && !slide.hit_wall(), "at {speed}: {slide:?}");
        }
        let end = hero.position(&space);
        assert!(end.x > -0.2 && end.y < -10.1, "at {speed} it ended at {end}");
    }
}

#[test]
fn a_jump_at_a_steep_face_slides_back_down() {
    for (shape, degrees) in
        shapes().into_iter().flat_map(|it| (55..=89).map(move |degrees| (it.clone(), degrees)))
    {
        let mut space = floor();
        face(&mut space, Vec2::ZERO, degrees as f32, 400.0);
        let mut hero = Hero::new(&mut space, shape, -30.0, -10.0);
        let foot = hero.run(&mut space, RUN, 30).position();
        hero.velocity.y = -JUMP;
        assert!(hero.run(&mut space, RUN, 15).position().y < -40.0);
        let end = hero.run(&mut space, RUN, 180);
        assert!(end.is_grounded() && end.position().distance(foot) < 0.01, "{degrees}: {end:?}");
    }
}

#[test]
fn it_stands_where_a_gentle_slope_meets_a_steep_face() {
    for shape in shapes() {
        let mut space = floor();
        face(&mut space, Vec2::ZERO, 10.0, 40.0);
        let steep = face(&mut space, vec2(60.0, 0.0), 60.0, 200.0);
        let mut hero = Hero::new(&mut space, shape, -20.0, -10.0);
        assert!((0..60).all(|_| hero.tick(&mut space, RUN).is_grounded()));
        let (stop, end) = (hero.position(&space), hero.run(&mut space, RUN, 60));
        assert_eq!((end.position(), end.wall().map(|it| it.body())), (stop, Some(steep)));
        assert!(end.is_grounded());
    }
}

#[test]
fn it_is_grounded_in_a_v_and_in_a_gap_and_jumps_out() {
    let v = |_| {
        let mut space = Space::new();
        for degrees in [60.0, -60.0] {
            face(&mut space, Vec2::ZERO, degrees, 50.0);
        }
        space
    };
    let gap = |width: f32| {
        let mut space = Space::new();
        for left in [-200.0 - width / 2.0, width / 2.0] {
            block(&mut space, left, 0.0, left + 200.0, 50.0);
        }
        space
    };
    let [_, circle, capsule] = shapes();
    let holes = shapes().map(|shape| (shape, v(()))).into_iter();
    for (shape, mut space) in holes.chain([(circle, gap(16.0)), (capsule, gap(10.0))]) {
        let mut hero = Hero::new(&mut space, shape, 0.3, -60.0);
        let rest = hero.run(&mut space, 0.0, 120);
        assert_eq!(rest.ground_normal(), Some(Vec2::NEG_Y), "{rest:?}");
        for speed in [RUN, -RUN, 0.0] {
            let pushed = hero.run(&mut space, speed, 10);
            assert!(pushed.is_grounded() && pushed.position() == rest.position(), "{pushed:?}");
        }
        hero.velocity.y = -JUMP;
        assert!(hero.run(&mut space, RUN, 30).position().x > 30.0);
    }
}

#[test]
fn it_walks_over_a_lip_and_any_number_of_them() {
    for (shape, speed) in
        shapes().into_iter().flat_map(|it| [6.0, RUN, 900.0].map(|speed| (it.clone(), speed)))
    {
        let mut space = floor();
        for i in 1..100 {
            block(&mut space, i as f32 * 16.0, i as f32 * -0.005, i as f32 * 16.0 + 16.0, 16.0);
        }
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0);
        while hero.position(&space).x < 200.0 {
            let slide = hero.tick(&mut space, speed);
            assert!(slide.is_grounded() && !slide.hit_wall(), "at {speed}: {slide:?}");
        }
    }
}

#[test]
fn it_climbs_steps_up_to_its_step_height_and_keeps_its_footing_down_them() {
    for (shape, speed) in
        shapes().into_iter().flat_map(|it| [20.0, RUN, 900.0].map(|speed| (it.clone(), speed)))
    {
        let mut space = floor();
        for i in 1..=5 {
            block(&mut space, i as f32 * 24.0, i as f32 * -6.0, 400.0, 0.0);
        }
        let tall = block(&mut space, 200.0, -36.2, 400.0, 0.0);
        let options = SlideOptions::new().step_height(6.0);
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0).with(options);
        while hero.position(&space).x < 160.0 {
            let slide = hero.tick(&mut space, speed);
            assert!(slide.is_grounded() && !slide.hit_wall(), "at {speed}: {slide:?}");
        }
        let top = hero.run(&mut space, speed, 200);
        assert_eq!((top.position().y, top.wall().map(|it| it.body())), (-40.0, Some(tall)));
        while hero.position(&space).x > 0.0 {
            let slide = hero.tick(&mut space, -speed);
            assert!(slide.is_grounded(), "down at {speed}: {slide:?}");
        }
    }
}

#[test]
fn a_step_height_climbs_no_steep_face_and_enters_no_low_gap() {
    for shape in shapes() {
        let mut space = floor();
        face(&mut space, vec2(30.0, 0.0), 60.0, 100.0);
        block(&mut space, -90.0, -5.0, -30.0, 0.0);
        block(&mut space, -90.0, -90.0, -30.0, -22.0);
        let options = SlideOptions::new().step_height(8.0);
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0).with(options);
        for speed in [RUN, -RUN] {
            let end = hero.run(&mut space, speed, 60);
            assert!(end.position().x.abs() < 30.0 && end.position().y == -10.0, "{end:?}");
        }
    }
}

#[test]
fn a_jump_is_nudged_round_a_corner_but_not_against_its_motion() {
    for (shape, half_width) in shapes().into_iter().zip([6.0, 10.0, 6.0]) {
        for (overlap, speed, clears) in [(3.0, 0.0, true), (5.0, 0.0, false), (3.0, 1.0, false)] {
            let mut space = floor();
            let roof = block(&mut space, half_width - overlap, -200.0, 100.0, -40.0);
            let options = SlideOptions::new().corner_nudge(4.0);
            let mut hero = Hero::new(&mut space, shape.clone(), 0.0, -10.0).with(options);
            hero.velocity.y = -JUMP;
            let slides: Vec<_> = (0..15).map(|_| hero.tick(&mut space, speed)).collect();
            let hit = slides.iter().find_map(|slide| slide.ceiling().or(slide.wall()));
            assert_eq!(hit.map(|it| it.body()), (!clears).then_some(roof), "{overlap} {speed}");
            assert!(!clears || slides[14].position().abs_diff_eq(vec2(-3.0, -65.0), 0.01));
        }
    }
}

#[test]
fn a_body_that_starts_in_a_v_is_lifted_out_and_one_that_is_buried_is_told() {
    for shape in shapes() {
        let mut space = Space::new();
        for degrees in [80.0, -80.0] {
            face(&mut space, Vec2::ZERO, degrees, 400.0);
        }
        let mut hero = Hero::new(&mut space, shape.clone(), 0.0, -100.0);
        let rest = hero.run(&mut space, 0.0, 120).position();
        space.teleport(hero.id, rest + vec2(0.1, 1.0));
        let freed = hero.tick(&mut space, 0.0);
        assert!(freed.position().distance(rest) < 0.05 && !freed.is_crushed(), "{freed:?}");

        let mut space = floor();
        let mut hero = Hero::new(&mut space, shape, 0.0, -10.0);
        let lid = block(&mut space, -1000.0, -1000.0, 1000.0, -8.0);
        let buried = hero.run(&mut space, 0.0, 10);
        assert_eq!(
            (buried.position().y, buried.crushed_by().map(|it| it.body())),
            (-10.0, Some(lid))
        );
    }
}

#[test]
fn a_solid_body_that_is_not_fixed_stops_it_and_holds_it_up() {
    for shape in shapes() {
        let mut space = floor();
        let solid = put(&mut space, rect(40.0, 20.0).solid(), 50.0, -10.0);
        put(&mut space, rect(10.0, 20.0).solid().sensor(), 0.0, -10.0);
        let mut hero = Hero::new(&mut space, shape, -30.0, -10.0);
        assert_eq!(hero.run(&mut space, RUN, 60).wall().map(|it| it.body()), Some(solid));
        space.teleport(hero.id, vec2(50.0, -80.0));
        assert_eq!(hero.run(&mut space, 0.0, 60).ground().map(|it| it.body()), Some(solid));
        space.set_body(solid, rect(40.0, 20.0)).unwrap();
        assert_eq!(hero.run(&mut space, 0.0, 60).position().y, -10.0);
    }
}

#[test]
fn a_point_does_not_get_through_a_chain() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let (mut space, mut ring) = (Space::new(), convex_points(&mut rng, 50.0));
        ring.push(ring[0]);
        put(&mut space, Body::chain(&ring).fixed(), 0.0, 0.0);
        let inside = ring.iter().sum::<Vec2>() / ring.len() as f32;
        let id = put(&mut space, Body::circle(0.0), inside.x, inside.y);
        for _ in 0..100 {
            let at = space.move_and_slide_with(id, point(&mut rng, 80.0), SlideOptions::top_down());
            assert!(at.position().length() < 50.01, "{at:?}");
        }
    }
}

/// Its moves are left out where it sank, met a steep face, or gave other news.
#[test]
fn a_move_that_the_released_solver_got_right_ends_where_it_did() {
    let (mut compared, mut all) = (0, 0);
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut space, ground) = crate::levels::hills(&mut rng, false);
        let start = ground[30];
        for _ in 0..30 {
            let at = start + point(&mut rng, 300.0);
            let block = Body::rect(point(&mut rng, 50.0).abs() + 4.0).fixed();
            let block = if rng.bool() { block.one_way(Vec2::NEG_Y) } else { block };
            if at.distance(start) > 70.0 {
                put(&mut space, block, at.x, at.y);
            }
        }
        let mut hero =
            Hero::new(&mut space, shapes()[seed as usize % 3].clone(), start.x, start.y - 26.0);
        let mut speed = 0.0;
        for tick in 0..400 {
            if tick % 40 == 39 {
                speed = between(&mut rng, -300.0, 300.0);
                hero.velocity.y = if rng.bool() { -JUMP } else { hero.velocity.y };
            }
            let (from, velocity) = (hero.position(&space), hero.velocity);
            set_format_1_rules(true);
            let old = hero.slide(&mut space, speed);
            set_format_1_rules(false);
            let has_sunk = hero.depth(&space, |_| true) > 0.002;
            space.teleport(hero.id, from);
            hero.velocity = velocity;
            let new = hero.tick(&mut space, speed);

            let is_upright = |normal: Option<Vec2>| normal.is_none_or(|it| it.x * it.y == 0.0);
            let has_same_news = (old.is_grounded(), old.hit_wall(), old.hit_ceiling())
                == (new.is_grounded(), new.hit_wall(), new.hit_ceiling());
            all += 1;
            if has_same_news
                && !has_sunk
                && is_upright(old.wall_normal())
                && is_upright(old.ceiling_normal())
            {
                compared += 1;
                let apart = old.position().distance(new.position());
                // It let a round body cut into a corner that it glanced off.
                let most = if seed % 3 > 0 && !old.is_grounded() { 0.1 } else { 0.01 };
                assert!(apart < most, "level {seed}, from {from}: {old:?} and {new:?}");
            }
        }
    }
    assert!(compared > all * 9 / 10, "{compared} of {all}");
}
