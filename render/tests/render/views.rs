//! Screens, viewports and cameras.

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::{Camera, Follow, Rect, Resolution, Screen, View, Viewport};
use proptest::prelude::*;

const VIEW: Vec2 = vec2(800.0, 600.0);
const DT: f32 = 1.0 / 60.0;

#[test]
fn the_cursor_finds_the_world_under_a_scale_factor() {
    let screen = Screen::new(1600, 1200).with_scale_factor(2.0);
    let view = View::new(Viewport::split(2, 1), Camera::at(vec2(100.0, 50.0)));
    assert_eq!(
        view.screen_to_world(screen.to_logical(vec2(1200.0, 600.0)), screen),
        vec2(100.0, 50.0)
    );
    assert_eq!(view.size(screen), vec2(400.0, 600.0));
}

#[test]
fn an_untouched_camera_counts_logical_pixels_from_the_top_left() {
    let (screen, view) = (Screen::new(300, 200).with_scale_factor(2.0), View::default());
    assert_eq!(view.world_to_screen(vec2(7.0, 9.0), screen), vec2(7.0, 9.0));
    assert_eq!(view.visible_area(screen), Rect::new(0.0, 0.0, 150.0, 100.0));
}

#[test]
fn a_camera_turned_clockwise_sees_the_world_turned_back() {
    let view = View::from(Camera::at(Vec2::ZERO).with_rotation(90f32.to_radians()).with_zoom(2.0));
    assert!(
        view.world_to_screen(Vec2::X * 10.0, Screen::new(100, 100))
            .abs_diff_eq(vec2(50.0, 30.0), 1e-4)
    );
}

#[test]
fn a_resolution_fits_the_window() {
    let fit = |width, height, resolution| {
        let screen = Screen::new(width, height).with_scale_factor(1.5).with_resolution(resolution);
        assert_eq!(screen.size(), vec2(320.0, 180.0));
        assert!(screen.to_logical(Vec2::ONE).is_finite());
        (screen.scale(), screen.to_physical(Vec2::ZERO))
    };
    assert_eq!(fit(1366, 768, Resolution::pixel_art(320, 180)), (4.0, vec2(43.0, 24.0)));
    assert_eq!(fit(800, 800, Resolution::letterbox(320, 180)), (2.5, vec2(0.0, 175.0)));
    assert_eq!(fit(160, 100, Resolution::pixel_art(320, 180)), (0.5, vec2(0.0, 5.0)));
    fit(0, 0, Resolution::pixel_art(320, 180));
    assert_eq!(
        [f32::NAN, 0.0, -1.0].map(|bad| Screen::default().with_scale_factor(bad)),
        [Screen::default(); 3]
    );
}

#[test]
fn one_to_four_players_split_the_screen() {
    let areas = |players| -> Vec<_> {
        (0..players)
            .map(|player| Viewport::split(players, player).area(Screen::new(4, 2)))
            .collect()
    };
    let quarter = |x, y| Rect::new(x, y, 2.0, 1.0);
    assert_eq!(areas(1), [Rect::new(0.0, 0.0, 4.0, 2.0)]);
    assert_eq!(areas(2), [Rect::new(0.0, 0.0, 2.0, 2.0), Rect::new(2.0, 0.0, 2.0, 2.0)]);
    assert_eq!(areas(3), [quarter(0.0, 0.0), quarter(2.0, 0.0), Rect::new(0.0, 1.0, 4.0, 1.0)]);
    assert_eq!(
        areas(4),
        [quarter(0.0, 0.0), quarter(2.0, 0.0), quarter(0.0, 1.0), quarter(2.0, 1.0)]
    );
}

#[test]
fn a_camera_turns_the_short_way() {
    let turned = |degrees: f32| Camera::at(Vec2::ZERO).with_rotation(degrees.to_radians());
    assert!((turned(179.0).lerp(turned(-179.0), 0.5).rotation().to_degrees() - 180.0).abs() < 1e-3);
    assert_eq!(Camera::default().lerp(Camera::at(VIEW), 0.25), Camera::at(VIEW));
}

#[test]
fn a_follower_waits_in_its_dead_zone() {
    let follow = Follow::new().dead_zone(vec2(100.0, 40.0));
    let mut camera = Camera::default();
    for (target, expected) in [
        (vec2(500.0, 500.0), vec2(500.0, 500.0)),
        (vec2(549.0, 481.0), vec2(500.0, 500.0)),
        (vec2(560.0, 470.0), vec2(510.0, 490.0)),
        (Vec2::NAN, vec2(510.0, 490.0)),
    ] {
        follow.step(&mut camera, target, VIEW, DT);
        assert_eq!(camera, Camera::at(expected));
    }
}

#[test]
fn a_follower_never_looks_past_its_limits() {
    let follow = Follow::new().limits(Rect::new(0.0, 0.0, 2000.0, 200.0));
    let mut camera = Camera::at(Vec2::ZERO).with_zoom(2.0);
    follow.step(&mut camera, vec2(-500.0, 0.0), VIEW, DT);
    assert_eq!(camera.position(), vec2(200.0, 100.0));
    follow.snap(&mut camera, vec2(9000.0, 900.0), VIEW);
    assert_eq!(camera.position(), vec2(1800.0, 100.0));
}

#[test]
fn smoothing_halves_the_gap_in_its_time_at_any_rate() {
    for rate in [30, 240] {
        let mut camera = Camera::at(Vec2::ZERO);
        for _ in 0..rate / 2 {
            Follow::new().smoothing(0.5).step(
                &mut camera,
                Vec2::X * 100.0,
                VIEW,
                1.0 / rate as f32,
            );
        }
        assert!((camera.position().x - 50.0).abs() < 0.01);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_world_comes_back_from_the_screen(
        (factor, zoom, rotation) in (0.5f32..4.0, 0.2f32..8.0, -7f32..7.0),
        [x, y, u, v] in [-500f32..500.0, -500f32..500.0, -500f32..500.0, -500f32..500.0],
        (player, fixed) in (0usize..3, any::<bool>()),
    ) {
        let resolution = fixed.then(|| Resolution::letterbox(320, 200));
        let screen = Screen::new(1277, 721).with_scale_factor(factor).with_resolution(resolution);
        let camera = Camera::at(vec2(x, y)).with_zoom(zoom).with_rotation(rotation);
        let view = View::new(Viewport::split(3, player), camera);
        let physical = screen.to_physical(view.world_to_screen(vec2(u, v), screen));
        prop_assert!(view.screen_to_world(screen.to_logical(physical), screen).abs_diff_eq(vec2(u, v), 0.01));
    }
}
