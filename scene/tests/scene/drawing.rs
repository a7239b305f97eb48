use crate::rig::*;
use bluetick_render::{Assets, DrawList};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Clone)]
struct Card(Color);

impl Object for Card {
    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 5.0, self.0);
    }
}

fn colors(list: &DrawList) -> Vec<Color> {
    list.items(&Assets::new()).iter().map(|item| item.color()).collect()
}

#[test]
fn the_order_at_one_depth_holds_while_others_come_and_go() {
    let (mut rig, mut rng) = (Rig::new(), Rng::new(5));
    let mut others: Vec<_> =
        (0..20).map(|_| rig.scene.add(Card(Color::WHITE), Vec2::ONE)).collect();
    let stack = [Color::RED, Color::GREEN, Color::BLUE];
    for color in stack {
        rig.scene.remove(others.swap_remove(rng.range(0..others.len())));
        rig.place(Card(color), Vec2::ONE);
    }
    for _ in 0..200 {
        rig.tick_with(|scene| {
            scene.remove(others.swap_remove(rng.range(0..others.len())));
            others.push(scene.add(Card(Color::WHITE), Vec2::ONE));
        });
        let mut drawn = colors(&rig.draw(0.5));
        drawn.retain(|&color| color != Color::WHITE);
        assert_eq!(drawn, stack);
    }
}

#[test]
fn depth_comes_before_age_and_hidden_objects_are_left_out() {
    let mut rig = Rig::new();
    let [red, green, _] =
        [Color::RED, Color::GREEN, Color::BLUE].map(|color| rig.place(Card(color), Vec2::ONE));
    rig.scene.node_mut(red).unwrap().set_depth(1.0);
    assert_eq!(colors(&rig.draw(0.0)), [Color::GREEN, Color::BLUE, Color::RED]);
    rig.scene.node_mut(green).unwrap().set_visible(false);
    assert_eq!(colors(&rig.draw(0.0)), [Color::BLUE, Color::RED]);
}

#[test]
fn an_object_with_an_extent_is_not_asked_to_draw_out_of_view() {
    #[derive(Clone)]
    struct Beam(Arc<AtomicUsize>);

    impl Object for Beam {
        fn extent(&self) -> Option<Rect> {
            Some(Rect::new(0.0, -1.0, 100.0, 2.0))
        }

        fn draw(&self, _: &mut Draw) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    let left = Transform::at(vec2(-50.0, 50.0));
    for (at, drawn) in
        [(left, 1), (left.with_rotation(3.0), 0), (left.with_scale(Vec2::ONE / 4.0), 0)]
    {
        let (mut rig, calls) = (Rig::new(), Arc::default());
        rig.place(Beam(Arc::clone(&calls)), at);
        rig.draw(0.0);
        assert_eq!(calls.load(Ordering::Relaxed), drawn);
    }
}

#[test]
fn each_view_has_its_camera_and_the_frame_draws_over_them() {
    let mut rig = Rig::new();
    rig.scene.split_screen(2);
    let red = rig.scene.add(Card(Color::RED), vec2(-9000.0, 0.0));
    let blue = rig.scene.add(Card(Color::BLUE), vec2(9000.0, 0.0));
    rig.scene.follow(0, red, Follow::new());
    rig.scene.follow(1, blue, Follow::new());
    rig.end_tick();

    let mut list = DrawList::new();
    list.begin(rig.step.screen());
    let frame = &mut Frame::new(&mut list, &rig.step, 0.0);
    frame.circle(Vec2::ONE, 1.0, Color::GREEN);
    rig.scene.draw(frame);
    frame.circle(Vec2::ONE, 1.0, Color::WHITE);
    frame.overlay(rig.scene.view(1).viewport).circle(Vec2::ONE, 1.0, Color::GOLD);

    assert_eq!(colors(&list), [Color::GREEN, Color::RED, Color::BLUE, Color::WHITE, Color::GOLD]);
    let places: Vec<_> = list.items(&Assets::new()).iter().map(|item| item.position().x).collect();
    assert_eq!(places, [1.0, 1000.0, 3000.0, 1.0, 2001.0]);
}

#[test]
fn a_scene_large_enough_for_threads_is_drawn_whole_and_in_order() {
    let mut rig = Rig::new();
    let place = |i: usize| vec2((i % 1000) as f32, (i / 1000) as f32);
    (0..12_000).for_each(|i| _ = rig.scene.add(STILL, place(i)));
    (12_000..30_000).for_each(|i| _ = rig.scene.add(Card(Color::RED), place(i)));
    rig.tick();
    assert!(rig.drawn(0.5).into_iter().eq((0..30_000).map(place)));
}

#[test]
#[should_panic = "there is no view 1 among 1"]
fn a_view_that_is_not_there_is_named() {
    Scene::new().camera_mut(1);
}
