use crate::rig::*;
use bluetick_render::Assets;

const ALPHAS: [f32; 4] = [0.0, 0.25, 0.5, 0.99];
const MIDDLE: Vec2 = vec2(2000.0, 2000.0);

/// Draws a dot 100 along its x axis, which shows how it is turned and scaled.
#[derive(Clone)]
struct Needle;

impl Object for Needle {
    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(vec2(100.0, 0.0), 1.0, Color::WHITE);
    }
}

#[test]
fn an_object_is_drawn_between_its_last_two_ticks() {
    let mut rig = Rig::new();
    rig.place(Dot(vec2(8.0, 0.0)), Vec2::ZERO);
    rig.tick();
    rig.tick();
    assert_eq!([0.0, 0.25, 1.0].map(|alpha| rig.drawn(alpha)[0].x), [8.0, 10.0, 16.0]);
}

#[test]
fn a_move_is_smooth_wherever_in_the_step_it_is_made() {
    for before in [true, false] {
        let mut rig = Rig::new();
        let dot = rig.place(STILL, Vec2::ZERO);
        let mut places = Vec::new();
        for _ in 0..4 {
            let nudge = |rig: &mut Rig| rig.scene.node_mut(dot).unwrap().move_by(vec2(2.0, 0.0));
            before.then(|| nudge(&mut rig));
            rig.tick();
            (!before).then(|| nudge(&mut rig));
            places.extend([0.0, 0.5].map(|alpha| rig.drawn(alpha)[0].x));
        }
        assert!(places[2..].windows(2).all(|pair| pair[1] - pair[0] == 1.0), "{places:?}");
    }
}

#[test]
fn an_object_that_stops_is_drawn_still() {
    let mut rig = Rig::new();
    let dot = rig.place(Dot(vec2(0.7, 0.3)), vec2(0.1, 0.2));
    rig.tick();
    rig.scene.get_mut(dot).unwrap().0 = Vec2::ZERO;
    for _ in 0..4 {
        rig.tick();
        assert!(
            ALPHAS.iter().all(|&alpha| rig.drawn(alpha) == [rig.scene.position_of(dot).unwrap()])
        );
    }
}

#[test]
fn added_and_moved_in_one_tick_does_not_streak() {
    let mut rig = Rig::new();
    rig.tick_with(|scene| {
        let dot = scene.add(STILL, Vec2::ZERO);
        scene.node_mut(dot).unwrap().set_position(vec2(500.0, 300.0));
    });
    assert!(ALPHAS.iter().all(|&alpha| rig.drawn(alpha) == [vec2(500.0, 300.0)]));
}

#[derive(Clone)]
struct Watch;

impl Behaviour for Watch {
    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        *me.camera_mut(0) = Camera::at(me.position());
    }
}

/// Each way to keep a camera on an object.
const CAMERAS: [fn(&mut Scene, Handle<Dot>); 2] =
    [|scene, it| scene.follow(0, it, Follow::new()), |scene, it| _ = scene.attach(it, Watch)];

#[test]
fn a_teleport_takes_children_and_camera_along_with_no_streak() {
    for watch in CAMERAS {
        let mut rig = Rig::new();
        let hero = rig.scene.add(STILL, Vec2::ZERO);
        rig.scene.add_child(hero, Needle, Vec2::ZERO);
        watch(&mut rig.scene, hero);
        (0..4).for_each(|_| rig.tick());
        rig.tick_with(|scene| scene.node_mut(hero).unwrap().teleport(vec2(1000.0, 0.0)));
        for alpha in ALPHAS {
            assert_eq!(rig.drawn(alpha), [vec2(1000.0, 0.0), vec2(1100.0, 0.0)]);
            assert_eq!(rig.on_screen(alpha)[0], MIDDLE);
        }
    }
}

#[test]
fn a_following_camera_moves_with_its_target_from_the_first_frame() {
    for watch in CAMERAS {
        let mut rig = Rig::new();
        rig.place(STILL, vec2(900.0, 0.0));
        let hero = rig.scene.add(Dot(vec2(4.0, 0.0)), vec2(900.0, 0.0));
        watch(&mut rig.scene, hero);
        rig.end_tick();
        for tick in 0..4 {
            rig.tick();
            for alpha in [0.0, 0.5] {
                // The first tick is a cut to the newcomer.
                let landmark = MIDDLE - vec2(4.0 * (tick as f32 + alpha).max(1.0), 0.0);
                assert_eq!(rig.on_screen(alpha), [landmark, MIDDLE], "tick {tick}");
            }
        }
    }
}

#[test]
fn a_newcomer_that_nudges_the_camera_does_not_cut_it_loose() {
    #[derive(Clone)]
    struct Blast;

    impl Object for Blast {
        fn update(&mut self, me: &mut Me<Self>) {
            me.camera_mut(0).set_rotation(0.0);
        }
    }

    for watch in CAMERAS {
        let mut rig = Rig::new();
        let hero = rig.scene.add(Dot(vec2(4.0, 0.0)), Vec2::ZERO);
        watch(&mut rig.scene, hero);
        (0..3).for_each(|_| rig.tick());
        for _ in 0..3 {
            rig.tick_with(|scene| _ = scene.add(Blast, Vec2::ZERO));
            assert_eq!(rig.on_screen(0.0), [MIDDLE]);
        }
    }
}

#[test]
fn a_camera_that_follows_a_child_keeps_its_rules_when_the_parent_flips() {
    let mut rig = Rig::new();
    let hero = rig.scene.add(STILL, Vec2::ZERO);
    let ahead = rig.scene.add_child(hero, STILL, vec2(60.0, 0.0));
    rig.scene.follow(0, ahead, Follow::new().dead_zone(Vec2::splat(200.0)));
    (0..3).for_each(|_| rig.tick());
    rig.tick_with(|scene| scene.node_mut(hero).unwrap().set_scale(vec2(-1.0, 1.0)));
    assert_eq!([0.0, 1.0].map(|alpha| rig.on_screen(alpha)[0].x - MIDDLE.x), [-60.0, -40.0]);
}

#[test]
fn a_child_spawned_as_its_parent_stops_turning_comes_to_rest() {
    let mut rig = Rig::new();
    let parent = rig.place(plain("parent"), Transform::at(MIDDLE).with_rotation(0.3));
    rig.tick_with(|scene| {
        scene.node_mut(parent).unwrap().set_rotation(0.0);
        scene.add_child(parent, Needle, Transform::default().with_scale(Vec2::splat(2.0)));
    });
    rig.tick();
    assert_eq!(rig.drawn(0.0)[1], MIDDLE + vec2(200.0, 0.0));
}

#[test]
fn a_camera_can_be_cut() {
    let mut rig = Rig::new();
    rig.place(STILL, Vec2::ZERO);
    *rig.scene.camera_mut(0) = Camera::at(Vec2::ZERO);
    rig.tick();
    rig.tick_with(|scene| scene.camera_mut(0).move_by(vec2(100.0, 0.0)));
    assert_eq!(rig.on_screen(0.5), [MIDDLE - vec2(50.0, 0.0)]);
    let view = rig.scene.drawn_view(0, &Frame::new(&mut Default::default(), &rig.step, 0.5));
    assert_eq!(view.camera.position(), vec2(50.0, 0.0));
    rig.tick_with(|scene| {
        scene.camera_mut(0).move_by(vec2(100.0, 0.0));
        scene.cut_camera(0);
    });
    assert_eq!(rig.on_screen(0.0), [MIDDLE - vec2(200.0, 0.0)]);
}

#[test]
fn turning_past_180_degrees_goes_the_short_way() {
    let mut rig = Rig::new();
    let needle = rig.place(Needle, Transform::at(MIDDLE).with_rotation(179f32.to_radians()));
    rig.tick_with(|scene| scene.node_mut(needle).unwrap().set_rotation(-179f32.to_radians()));
    assert_near(rig.drawn(0.5)[0], MIDDLE - vec2(100.0, 0.0));
}

#[test]
fn a_flip_is_instant_and_children_change_sides_in_step_with_the_parent() {
    let mut rig = Rig::new();
    let hero = rig.scene.add(Dot(vec2(8.0, 0.0)), MIDDLE);
    rig.scene.add_child(hero, Needle, vec2(10.0, 0.0));
    rig.tick();
    rig.tick_with(|scene| scene.node_mut(hero).unwrap().set_scale(vec2(-1.0, 1.0)));
    for alpha in ALPHAS {
        let drawn = rig.drawn(alpha);
        assert_near(drawn[0], MIDDLE + vec2(8.0 * alpha, 0.0));
        assert_near(drawn[1], drawn[0] - vec2(110.0, 0.0));
    }
}

#[test]
fn a_child_spawned_on_a_moving_parent_rides_with_it() {
    let mut rig = Rig::new();
    let gun = rig.place(Dot(vec2(8.0, 0.0)), Vec2::ZERO);
    rig.tick_with(|scene| _ = scene.add_child(gun, STILL, Vec2::Y));
    assert_eq!(rig.drawn(0.25), [vec2(2.0, 0.0), vec2(2.0, 1.0)]);
}

#[test]
fn a_scene_that_sits_out_holds_still_and_never_goes_back() {
    let mut rig = Rig::new();
    rig.place(Dot(vec2(4.0, 0.0)), Vec2::ZERO);
    let mut places = Vec::new();
    for stepped in [true, true, false, false, true] {
        if stepped {
            rig.tick()
        } else {
            rig.skip()
        }
        places.extend([0.0, 0.5].map(|alpha| rig.drawn(alpha)[0].x));
    }
    assert_eq!(places, [0.0, 2.0, 4.0, 6.0, 8.0, 8.0, 8.0, 8.0, 8.0, 10.0]);
}

#[test]
fn interpolation_turns_off_for_an_object_or_a_scene() {
    let mut rig = Rig::new();
    let [raw, _] = [(); 2].map(|()| rig.place(Dot(vec2(4.0, 0.0)), Vec2::ZERO));
    rig.scene.node_mut(raw).unwrap().set_interpolated(false);
    (0..3).for_each(|_| rig.tick());
    assert_eq!(rig.drawn(0.5), [vec2(12.0, 0.0), vec2(10.0, 0.0)]);
    rig.scene.set_interpolated(false);
    assert_eq!(rig.drawn(0.5), [vec2(12.0, 0.0); 2]);
}

#[test]
fn closing_gaps_keeps_each_objects_own_past() {
    let mut rig = Rig::new();
    let dots: Vec<_> =
        (0..8).map(|i| rig.place(Dot(vec2(2.0, 0.0)), vec2(0.0, i as f32))).collect();
    rig.tick_with(|scene| dots[..6].iter().for_each(|&dot| _ = scene.remove(dot)));
    assert_eq!(rig.drawn(0.5), [vec2(1.0, 6.0), vec2(1.0, 7.0)]);
}

#[test]
fn draw_sees_others_at_their_interpolated_places() {
    #[derive(Clone)]
    struct Bar(Handle<Dot>);

    impl Object for Bar {
        fn draw(&self, canvas: &mut Draw) {
            let place = canvas.position_of(self.0).unwrap();
            let label = format!("{} {}", canvas.get(self.0).unwrap().0.x, canvas.data::<u8>());
            canvas.circle(canvas.to_local(place), 1.0, Color::RED);
            canvas.in_world().text(&label, place, 10.0, Color::RED);
        }
    }

    let mut rig = Rig::new();
    rig.step.set_data(3u8);
    let dot = rig.place(Dot(vec2(8.0, 0.0)), vec2(0.0, 50.0));
    rig.place(Bar(dot), Transform::at(vec2(7.0, 9.0)).with_rotation(1.0));
    rig.tick();
    rig.drawn(0.25).into_iter().for_each(|place| assert_near(place, vec2(2.0, 50.0)));
    assert_eq!(rig.draw(0.25).items(&Assets::new())[2].text(), Some("8 3"));
}
