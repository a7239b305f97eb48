//! Shake, look-ahead, limits that glide, and the pixel grid.

use crate::rig::*;
use bluetick_render::Screen;

fn following(velocity: Vec2, at: Vec2, rules: Follow, screen: Screen) -> (Rig, Handle<Dot>) {
    let mut rig = Rig::new();
    rig.step.set_screen(screen);
    let dot = rig.place(Dot(velocity), at);
    rig.scene.follow(0, dot, rules);
    rig.tick();
    (rig, dot)
}

fn camera(rig: &Rig) -> Vec2 {
    rig.scene.view(0).camera.position()
}

#[test]
fn limits_that_move_on_by_a_room_are_cut_to_or_glided_to() {
    let room = |x| Follow::new().smoothing(0.1).limits(Rect::new(x, 0.0, 1280.0, 720.0));
    for (rules, longest) in [(room(1280.0), 1280.0), (room(1280.0).glide_to_limits(0.2), 72.0)] {
        let (mut rig, dot) =
            following(Vec2::ZERO, vec2(1290.0, 300.0), room(0.0), Screen::default());
        rig.scene.follow(0, dot, rules);
        let strides = [(); 300].map(|()| -camera(&rig).x + (rig.tick(), camera(&rig).x).1);
        assert_eq!((strides[0].round(), camera(&rig)), (longest, vec2(1920.0, 360.0)));
        assert!(strides.iter().all(|it| (0.0..=longest).contains(it)));
    }
}

#[test]
fn a_camera_looks_ahead_as_far_as_it_may_and_comes_back() {
    let rules = Follow::new().look_ahead(0.5, vec2(100.0, 20.0));
    let (mut rig, dot) = following(vec2(-2.0, 2.0), Vec2::ZERO, rules, Screen::default());
    let lead = |rig: &mut Rig| {
        (0..300).for_each(|_| rig.tick());
        (camera(rig) - rig.scene.position_of(dot).unwrap()).round()
    };
    assert_eq!(lead(&mut rig), vec2(-60.0, 20.0));
    rig.scene.get_mut(dot).unwrap().0 = Vec2::ZERO;
    assert_eq!(lead(&mut rig), Vec2::ZERO);
}

#[test]
fn a_shake_is_only_drawn_stays_in_its_reach_and_ends() {
    let (mut rig, _) = following(Vec2::ZERO, Vec2::ZERO, Follow::new(), Screen::default());
    rig.scene.camera_mut(0).set_zoom(4.0);
    rig.scene.shake_camera(0, 10.0, 0.5);
    rig.scene.shake_camera(0, 1.0, 99.0);
    rig.scene.shake_camera(0, f32::NAN, f32::NAN);
    let offsets = [(); 40].map(|()| {
        rig.tick();
        assert_eq!(camera(&rig), Vec2::ZERO);
        (rig.on_screen(0.5)[0] - vec2(640.0, 360.0)).abs().max_element()
    });
    assert!((4.0..=10.0).contains(&offsets.into_iter().fold(0.0, f32::max)), "{offsets:?}");
    assert_eq!(offsets[33..], [0.0; 7]);
}

#[test]
fn on_the_grid_a_followed_object_keeps_its_pixels_and_a_still_camera_stays_still() {
    let screen = Screen::new(1280, 720).with_resolution(Resolution::pixel_grid(320, 180));
    let (mut rig, _) = following(vec2(0.37, 0.11), vec2(20_000.0, 0.0), Follow::new(), screen);
    let (mut roaming, _) = following(
        vec2(0.37, 0.11),
        Vec2::ZERO,
        Follow::new().dead_zone(Vec2::splat(999.0)),
        screen,
    );
    roaming.place(STILL, Vec2::ZERO);
    roaming.tick();
    let fixed = roaming.on_screen(1.0)[1];
    for _ in 0..200 {
        rig.tick();
        roaming.tick();
        for alpha in [0.0, 0.3, 0.8] {
            assert_eq!(rig.on_screen(alpha), [vec2(160.0, 90.0)]);
            assert_eq!(
                (roaming.drawn(alpha)[0].fract(), roaming.on_screen(alpha)[1]),
                (Vec2::ZERO, fixed)
            );
        }
    }
}
