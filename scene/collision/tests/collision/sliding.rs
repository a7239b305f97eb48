use crate::support::*;
use bluetick_collision::{Body, BodyId, Slide, SlideOptions, Space, Vec2};

/// Each stands 6 high and 6 wide from its position.
fn heroes() -> [Body; 3] {
    [rect(12.0, 12.0), Body::circle(6.0), Body::capsule(vec2(-2.0, 0.0), vec2(2.0, 0.0), 6.0)]
}

struct Hero {
    id: BodyId,
    velocity: Vec2,
    options: SlideOptions,
}

impl Hero {
    fn new(space: &mut Space, body: Body, at: Vec2) -> Self {
        Self {
            id: put(space, body, at.x, at.y),
            velocity: Vec2::ZERO,
            options: SlideOptions::new(),
        }
    }

    fn step(&mut self, space: &mut Space, speed: f32) -> Slide {
        self.velocity = vec2(speed, self.velocity.y + 0.25);
        let slide = space.move_and_slide_with(self.id, self.velocity, self.options);
        self.velocity = slide.clip(self.velocity);
        space.settle();
        slide
    }

    fn run(&mut self, space: &mut Space, speed: f32, steps: u32) -> Slide {
        (0..steps).map(|_| self.step(space, speed)).fold(Slide::default(), |_, last| last)
    }
}

/// A floor along y = 6, then from x = 50 a ramp that rises by 100 over `run`, then a plateau.
fn hill(run: f32) -> Space {
    let mut space = Space::new();
    put(&mut space, rect(4000.0, 20.0).fixed(), 0.0, 16.0);
    let ramp = Body::polygon(&[Vec2::ZERO, vec2(run, 0.0), vec2(run, -100.0)]);
    put(&mut space, ramp.fixed(), 50.0, 6.0);
    put(&mut space, rect(1000.0, 100.0).fixed(), 550.0 + run, -44.0);
    space
}

#[test]
fn a_body_under_gravity_never_snags_on_a_tiled_floor() {
    for origin in [Vec2::ZERO, vec2(1e6, 0.0), vec2(-3e5, 2e5)] {
        for (body, way) in heroes().into_iter().zip([1.0, -1.0, 1.0]) {
            let mut space = Space::new();
            tiles(&mut space, origin + vec2(0.0, 14.0), vec2(16.0 * way, 0.0), 100);
            let mut hero = Hero::new(&mut space, body, origin);
            for step in 1..=600 {
                let slide = hero.step(&mut space, 2.0 * way);
                let moved = slide.position() - origin;
                assert!(moved.abs_diff_eq(vec2(2.0 * way * step as f32, 0.0), 1e-9), "{moved}");
                assert!(slide.is_grounded() && !slide.hit_wall(), "{slide:?}");
            }
        }
    }
}

#[test]
fn tiles_that_join_only_to_within_rounding_do_not_snag_on_any_side() {
    let mut rng = fastrand::Rng::with_seed(7);
    for round in 0..240 {
        let (mut space, size) = (Space::new(), [0.1, 1.7, 16.3][round % 3]);
        let origin = point(&mut rng, size * [1.0, 100.0, 3e4][round / 3 % 3]);
        let along = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y][round % 4];
        let into = along.perp() * size;
        tiles(&mut space, origin + into, along * size, 60);
        let body = if rng.bool() { rect(size, size) } else { Body::circle(size / 2.0) };
        let id = put(&mut space, body, origin.x, origin.y);
        for _ in 0..100 {
            let (from, step) = (space.position(id).unwrap(), size * between(&mut rng, 0.1, 0.5));
            let to = space.move_and_slide(id, along * step + into * rng.f32()).position();
            assert!((to - from).dot(along) > step * 0.9, "round {round} snagged at {to}");
            assert!((to - origin).dot(along.perp()).abs() < size * 0.02, "round {round} sank");
        }
    }
}

#[test]
fn it_reports_ground_wall_and_ceiling_and_clips_velocity() {
    let mut space = Space::new();
    for (x, y) in [(0.0, 70.0), (70.0, 0.0), (0.0, -70.0)] {
        put(&mut space, rect(100.0, 100.0).fixed(), x, y);
    }
    let id = put(&mut space, rect(10.0, 10.0), 0.0, 0.0);
    let up = space.move_and_slide(id, vec2(1.0, -1e5));
    assert_eq!((up.hit_ceiling(), up.hit_wall(), up.is_grounded()), (true, false, false));
    assert_eq!((up.position(), up.clip(vec2(1.0, -9.0))), (vec2(1.0, -15.0), Vec2::X));

    let down = space.move_and_slide(id, vec2(1e5, 1e5));
    assert_eq!((down.position(), down.clip(Vec2::ONE)), (vec2(15.0, 15.0), Vec2::ZERO));
    assert_eq!((down.wall_normal(), down.ground_normal()), (Some(Vec2::NEG_X), Some(Vec2::NEG_Y)));
    assert_eq!(down.ground().map(|ground| ground.tag()), Some(0));
    assert_eq!(down.clip(Vec2::NEG_ONE), Vec2::NEG_ONE);
    assert!(space.move_and_slide(id, Vec2::NAN).is_grounded());
    assert!(!space.move_and_slide(id, vec2(0.0, -0.001)).is_grounded());
}

#[test]
fn only_fixed_bodies_that_agree_and_are_not_sensors_are_solid() {
    let (mut space, wall) = (Space::new(), rect(2.0, 100.0));
    put(&mut space, wall.clone(), 10.0, 0.0);
    put(&mut space, wall.clone().fixed().sensor(), 20.0, 0.0);
    put(&mut space, wall.clone().fixed().mask(2), 30.0, 0.0);
    put(&mut space, wall.fixed(), 40.0, 0.0);
    let id = put(&mut space, Body::circle(1.0), 0.0, 0.0);
    assert_eq!(space.move_and_slide(id, vec2(1e9, 0.0)).position(), vec2(38.0, 0.0));
}

#[test]
fn it_walks_over_a_hill_at_full_speed_on_the_ground_and_stands_still_on_it() {
    for (body, run) in heroes().into_iter().flat_map(|b| [100.0, 300.0].map(|r| (b.clone(), r))) {
        let mut space = hill(run);
        let mut hero = Hero::new(&mut space, body, Vec2::ZERO);
        for (speed, steps, height) in [(3.0, 150, -100.0), (-3.0, 150, 0.0)] {
            let from = space.position(hero.id).unwrap().x;
            assert!((0..steps).all(|_| hero.step(&mut space, speed).is_grounded()));
            let at = space.position(hero.id).unwrap();
            assert!(at.abs_diff_eq(vec2(from + speed * steps as f32, height), 0.01), "{at}");
        }
        let stop = hero.run(&mut space, 3.0, 30).position();
        assert!(hero.run(&mut space, 0.0, 600).position().abs_diff_eq(stop, 1e-4));
    }
}

#[test]
fn a_steep_slope_cannot_be_climbed_or_stood_on() {
    for body in heroes() {
        let mut space = hill(40.0);
        let mut hero = Hero::new(&mut space, body, Vec2::ZERO);
        let end = hero.run(&mut space, 3.0, 100);
        assert!(end.hit_wall() && end.is_grounded() && end.position().y.abs() < 0.01, "{end:?}");
        space.teleport(hero.id, vec2(70.0, -120.0));
        assert!(hero.run(&mut space, 0.0, 200).position().y.abs() < 0.01);
        hero.options = SlideOptions::new().max_slope(1.3);
        assert!((hero.run(&mut space, 3.0, 100).position().y + 100.0).abs() < 0.01);
    }
}

#[test]
fn from_above_every_surface_is_a_wall_to_slide_along() {
    let mut space = hill(100.0);
    let id = put(&mut space, rect(2.0, 2.0), 99.0, -45.0);
    let slide = space.move_and_slide_with(id, vec2(0.0, 10.0), SlideOptions::top_down());
    assert!(slide.position().abs_diff_eq(vec2(94.0, -40.0), 1e-3), "{slide:?}");
    assert!(slide.hit_wall() && !slide.is_grounded());
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_from() {
    for (body, x) in heroes().into_iter().zip([0.0, 1e6, 0.0]) {
        let mut space = Space::new();
        put(&mut space, rect(100.0, 20.0).fixed(), x, 16.0);
        put(&mut space, rect(100.0, 4.0).fixed().one_way(Vec2::NEG_Y), x, -22.0);
        let mut hero = Hero::new(&mut space, body, vec2(x, 0.0));
        // The first jump gets only partly through.
        for (jump, lands_at) in [(-3.5, 0.0), (-6.0, -30.0)] {
            hero.velocity.y = jump;
            assert_eq!(hero.run(&mut space, 0.0, 100).position().y.round(), lands_at);
        }
        hero.options = SlideOptions::new().drop_through(true);
        assert!(!hero.step(&mut space, 0.0).is_grounded());
        hero.options = SlideOptions::new();
        assert_eq!(hero.run(&mut space, 0.0, 100).ground().unwrap().tag(), 0);
    }
}

#[test]
fn a_lift_carries_a_body_up_and_with_snap_down() {
    for lift in [rect(100.0, 4.0), rect(100.0, 4.0).one_way(Vec2::NEG_Y)] {
        let mut space = Space::new();
        let lift = put(&mut space, lift.fixed(), 0.0, 8.0);
        let mut hero = Hero::new(&mut space, rect(12.0, 12.0), Vec2::ZERO);
        hero.options = SlideOptions::new().snap(4.0);
        for height in (0..50).chain((0..50).rev()).map(|step| step as f32 * -3.0) {
            space.set_position(lift, vec2(0.0, 8.0 + height));
            let slide = hero.step(&mut space, 0.0);
            assert!(slide.is_grounded() && (slide.position().y - height).abs() < 1e-3, "{slide:?}");
        }
    }
}

#[test]
fn a_one_way_lift_holds_and_can_be_dropped_from_whichever_moves_first() {
    for lift_first in [true, false] {
        let mut space = Space::new();
        let lift = put(&mut space, rect(100.0, 4.0).fixed().one_way(Vec2::NEG_Y), 0.0, 8.0);
        let hero = put(&mut space, rect(12.0, 12.0), 0.0, 0.0);
        for tick in 1..=20 {
            let raise = |space: &mut Space| space.set_position(lift, vec2(0.0, 8.0 - tick as f32));
            if lift_first {
                raise(&mut space);
            }
            let options = SlideOptions::new().drop_through(tick == 10);
            let slide = space.move_and_slide_with(hero, vec2(0.0, 0.25), options);
            assert_eq!(slide.is_grounded(), tick < 10, "tick {tick}");
            raise(&mut space);
            space.settle();
        }
    }
}

#[test]
fn it_walks_up_a_slope_made_of_tiles_and_stops_under_a_sloping_roof() {
    for body in heroes() {
        let mut space = Space::new();
        put(&mut space, rect(400.0, 20.0).fixed(), 0.0, 16.0);
        let wedge = Body::polygon(&[Vec2::ZERO, vec2(16.0, 0.0), vec2(16.0, -16.0)]).fixed();
        for step in (0..20).map(|i| i as f32 * 16.0) {
            put(&mut space, wedge.clone(), 32.0 + step, 6.0 - step);
            put(&mut space, rect(16.0, 16.0).fixed(), 56.0 + step, -2.0 - step);
        }
        let roof = Body::polygon(&[vec2(-20.0, -30.0), vec2(-150.0, 6.0), vec2(-150.0, -30.0)]);
        put(&mut space, roof.fixed(), 0.0, 0.0);
        let mut hero = Hero::new(&mut space, body, Vec2::ZERO);
        for (speed, x) in [(2.0, 300.0), (-2.0, 0.0)] {
            assert!((0..150).all(|_| hero.step(&mut space, speed).is_grounded()));
            assert!((space.position(hero.id).unwrap().x - x).abs() < 0.01);
        }
        let stop = hero.run(&mut space, -2.0, 100);
        assert!(stop.is_grounded() && stop.position().y.abs() < 0.01, "{stop:?}");
        assert!(hero.run(&mut space, -2.0, 200).position().abs_diff_eq(stop.position(), 0.05));
    }
}

#[test]
fn it_fits_a_gap_of_exactly_its_own_size() {
    let mut space = Space::new();
    tiles(&mut space, vec2(0.0, 16.0), vec2(16.0, 0.0), 20);
    tiles(&mut space, vec2(48.0, -16.0), vec2(16.0, 0.0), 17);
    let mut hero = Hero::new(&mut space, rect(16.0, 16.0), Vec2::ZERO);
    assert_eq!(hero.run(&mut space, 2.0, 100).position(), vec2(200.0, 0.0));
}

#[test]
fn no_move_ends_inside_anything_or_outside_a_thin_walled_room() {
    for seed in 0..60 {
        let (mut rng, mut space) = (fastrand::Rng::with_seed(seed), Space::new());
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let wall = Body::rect(side.perp().abs() * 70.0 + 0.01 * (seed % 2) as f32);
            put(&mut space, wall.fixed(), side.x * 30.0, side.y * 30.0);
        }
        for _ in 0..25 {
            let at = Vec2::from_angle(rng.f32() * 7.0) * between(&mut rng, 14.0, 35.0);
            space.insert(any_shape(&mut rng, 4.0).fixed(), at, rng.f32() * 7.0, 0).unwrap();
        }
        let id = put(&mut space, heroes()[seed as usize % 3].clone(), 0.0, 0.0);
        let options = if seed % 4 < 2 { SlideOptions::new() } else { SlideOptions::top_down() };
        for _ in 0..200 {
            let speed = [0.1, 5.0, 500.0][rng.usize(..3)];
            let at = space.move_and_slide_with(id, point(&mut rng, speed), options).position();
            assert!(at.abs().max_element() < 30.0, "seed {seed} got out to {at}");
            let deepest = contacts(&mut space).iter().map(|c| c.depth()).fold(0.0, f32::max);
            assert!(deepest < 0.02, "seed {seed} is {deepest} deep");
        }
    }
}
