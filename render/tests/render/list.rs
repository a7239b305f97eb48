//! What a list records, with no GPU.

use bluetick_render::glam::{Affine2, Vec2, vec2};
use bluetick_render::{
    Animation, Assets, Camera, Circle, Color, DrawList, ItemKind, Line, Paint, Polygon, Rect,
    Rectangle, Screen, Sprite, SpriteSheet, Text, View, Viewport,
};
use proptest::prelude::*;

use crate::{list, solid};

#[test]
fn each_short_call_is_an_item() {
    let mut assets = Assets::new();
    let texture = solid(&mut assets, 8, Color::WHITE);
    let mut list = list(100, 100);
    list.sprite(texture, vec2(10.0, 10.0));
    list.circle(vec2(20.0, 20.0), 5.0, Color::RED);
    list.rect(Rect::new(30.0, 30.0, 10.0, 4.0), Color::GREEN);
    list.line(vec2(0.0, 50.0), vec2(20.0, 50.0), 2.0, Color::BLUE);
    list.polygon(&[vec2(60.0, 60.0), vec2(70.0, 60.0), vec2(60.0, 80.0)], Color::GOLD);
    list.text("Hi", vec2(5.0, 70.0), 16.0, Color::PINK);

    let items = list.items(&assets);
    let seen: Vec<_> =
        items.iter().map(|item| (item.kind(), item.color(), item.bounds())).collect();
    let expected = [
        (ItemKind::Sprite, Color::WHITE, Rect::new(6.0, 6.0, 8.0, 8.0)),
        (ItemKind::Circle, Color::RED, Rect::new(15.0, 15.0, 10.0, 10.0)),
        (ItemKind::Rectangle, Color::GREEN, Rect::new(30.0, 30.0, 10.0, 4.0)),
        (ItemKind::Line, Color::BLUE, Rect::new(0.0, 49.0, 20.0, 2.0)),
        (ItemKind::Polygon, Color::GOLD, Rect::new(60.0, 60.0, 10.0, 20.0)),
    ];
    assert_eq!(seen[..5], expected);
    assert_eq!(items[0].texture(), Some(texture));
    assert_eq!((items[5].text(), items[5].position()), (Some("Hi"), vec2(5.0, 70.0)));
}

#[test]
fn the_canvas_places_what_is_drawn_and_adds_its_depth() {
    let mut list = list(100, 100);
    let canvas = list.world(Camera::at(Vec2::ZERO).with_zoom(2.0));
    canvas.set_depth(3.0);
    canvas.set_transform(Affine2::from_scale_angle_translation(
        Vec2::splat(2.0),
        0.0,
        vec2(5.0, 0.0),
    ));
    canvas.draw(Circle::new(vec2(1.0, 1.0), 1.0).depth(1.0));
    canvas.set_translation(vec2(0.0, 5.0));
    canvas.draw(Circle::new(vec2(1.0, 1.0), 1.0));
    assert_eq!(canvas.visible_area(), Rect::new(-25.0, -25.0, 50.0, 50.0));
    list.overlay(Viewport::split(2, 1)).draw(Circle::new(vec2(1.0, 1.0), 1.0).depth(-9.0));

    let items = list.items(&Assets::new());
    let seen: Vec<_> =
        items.iter().map(|item| (item.layer(), item.depth(), item.bounds())).collect();
    let expected = [
        (0, 3.0, Rect::centered(vec2(52.0, 62.0), Vec2::splat(4.0))),
        (0, 4.0, Rect::centered(vec2(64.0, 54.0), Vec2::splat(8.0))),
        (1, -9.0, Rect::centered(vec2(51.0, 1.0), Vec2::splat(2.0))),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn only_what_reaches_into_the_view_is_kept() {
    let mut assets = Assets::new();
    let plank = Sprite::new(solid(&mut assets, 1, Color::WHITE))
        .size(vec2(2.0, 100.0))
        .at(vec2(-30.0, 50.0));
    let mut list = list(100, 100);
    list.draw(plank);
    list.draw(plank.rotation(1.5).tint(Color::GREEN));
    list.circle(vec2(120.0, 50.0), 10.0, Color::WHITE);
    list.circle(vec2(109.0, 50.0), 10.0, Color::GREEN);
    list.text("short", vec2(-100.0, 0.0), 16.0, Color::WHITE);
    list.text("long enough to reach", vec2(-100.0, 0.0), 16.0, Color::GREEN);
    let colors: Vec<_> = list.items(&assets).iter().map(|item| item.color()).collect();
    assert_eq!(colors, [Color::GREEN; 3]);
}

/// Everything that should draw nothing, in the middle of the view.
pub(crate) fn nonsense(assets: &mut Assets) -> DrawList {
    let (mut list, at) = (list(64, 64), Vec2::splat(32.0));
    let sprite = Sprite::new(solid(assets, 8, Color::WHITE)).at(at);
    let (square, text) = (Rectangle::new(Rect::centered(at, at)), Text::new("Oops").at(at));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for point in [vec2(bad, 32.0), vec2(32.0, bad)] {
            for sprite in [sprite.at(point), sprite.size(point), sprite.origin(point)] {
                list.draw(sprite);
            }
            list.draw(sprite.source(Rect::from_corners(Vec2::ZERO, point)));
            list.circle(point, 9.0, Color::WHITE);
            list.rect(Rect::from_corners(Vec2::ZERO, point), Color::WHITE);
            list.draw(Line::new(at, point).round_ends());
            list.draw(Polygon::new(&[Vec2::ZERO, at, Vec2::X * 40.0, point]));
            list.draw(text.at(point));
            list.world(Camera::at(point)).draw(square);
            list.overlay(Viewport::FULL);
        }
        list.draw(sprite.rotation(bad));
        list.draw(sprite.scale(bad));
        list.draw(text.size(bad));
        list.circle(at, bad, Color::WHITE);
        list.world(Camera::default().with_zoom(bad)).draw(square);
        list.overlay(Viewport::new(0.0, 0.0, bad, 1.0)).draw(square);
        list.overlay(Viewport::FULL);
    }
    list.draw(square.depth(f32::NAN));
    list.draw(square.outline(f32::NAN));
    list.draw(square.rounded(f32::NAN));
    list.draw(sprite.scale(0.0));
    list.draw(sprite.source(Rect::new(8.0, 0.0, 8.0, 8.0)));
    list.circle(at, -9.0, Color::WHITE);
    list.polygon(&[Vec2::ZERO, at], Color::WHITE);
    list.draw(text.size(0.0));
    list.world(Camera::default().with_zoom(0.0)).draw(square);
    list.overlay(Viewport::FULL);
    list
}

#[test]
fn nonsense_is_left_out() {
    let mut assets = Assets::new();
    assert_eq!(nonsense(&mut assets).items(&assets), []);
}

#[test]
fn a_source_that_hangs_over_the_texture_is_cropped_in_place() {
    let mut assets = Assets::new();
    let sprite =
        Sprite::new(solid(&mut assets, 8, Color::WHITE)).source(Rect::new(4.0, 0.0, 8.0, 8.0));
    let mut list = list(64, 64);
    list.draw(sprite.origin(Vec2::ZERO));
    list.draw(sprite.origin(Vec2::ZERO).flip_x(true));
    let items = list.items(&assets);
    assert_eq!(items[0].source(), Some(Rect::new(4.0, 0.0, 4.0, 8.0)));
    assert_eq!(items[0].bounds(), Rect::new(0.0, 0.0, 4.0, 8.0));
    assert_eq!(items[1].bounds(), Rect::new(4.0, 0.0, 4.0, 8.0));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn order_is_by_depth_and_then_as_drawn(
        depths in prop::collection::vec(prop::sample::select(&[f32::NEG_INFINITY, -2.5, -0.0, 0.0, 1e-9, 7.0][..]), 0..60),
    ) {
        let mut list = list(8, 8);
        let mut expected: Vec<_> = depths.into_iter().zip((0..).map(Color::hex)).collect();
        for &(depth, color) in &expected {
            list.draw(Circle::new(Vec2::ZERO, 1.0).depth(depth).color(color));
        }
        expected.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
        let seen: Vec<_> = list.items(&Assets::new()).iter().map(|item| (item.depth(), item.color())).collect();
        prop_assert_eq!(seen, expected);
    }
}

fn crowd(list: &mut DrawList, count: usize) {
    list.begin(Screen::new(640, 480));
    let views = [0, 1].map(|player| View::new(Viewport::split(2, player), Camera::default()));
    list.record(&views, count, |canvas, view, range| {
        for index in range {
            canvas.set_translation(vec2((index % 300) as f32, view as f32));
            canvas.set_depth((index / 5 % 3) as f32);
            match index % 100 {
                0 => canvas.text("label", Vec2::ZERO, 12.0, Color::hex(index as u32)),
                1 => canvas.polygon(&[Vec2::ZERO, Vec2::X, Vec2::Y], Color::hex(index as u32)),
                _ => canvas.circle(Vec2::ZERO, 2.0, Color::hex(index as u32)),
            }
        }
    });
}

#[test]
fn slices_are_sorted_as_one_layer() {
    let mut list = DrawList::new();
    crowd(&mut list, 20_000);
    let mut order: Vec<u32> = (0..20_000).collect();
    order.sort_by_key(|index| index / 5 % 3);
    let expected =
        [0, 1].into_iter().flat_map(|layer| order.iter().map(move |&n| (layer, Color::hex(n))));
    assert!(
        list.items(&Assets::new()).iter().map(|item| (item.layer(), item.color())).eq(expected)
    );
}

#[test]
#[cfg(feature = "parallel")]
fn the_list_is_the_same_on_one_thread_or_many() {
    let [one, many] = [1, 5].map(|threads| {
        let mut list = DrawList::new();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| crowd(&mut list, 50_000));
        list
    });
    assert!(one == many);
}

#[test]
#[cfg(feature = "parallel")]
fn only_a_large_scene_goes_to_the_pool() {
    for (count, pooled) in [(1000, false), (100_000, true)] {
        list(8, 8).record(&[View::default(); 4], count, |_, _, _| {
            assert_eq!(rayon::current_thread_index().is_some(), pooled);
        });
    }
}

#[test]
fn a_warm_list_allocates_nothing() {
    let (mut list, assets) = (DrawList::new(), Assets::new());
    let mut frame = || {
        crowd(&mut list, 2000);
        assert!(assets.measure(&Text::new("Score: 100")).x > 0.0);
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn a_sheet_counts_cells_along_its_rows() {
    let sheet =
        SpriteSheet::new(bluetick_render::Texture::named("sheet"), 16, 8, 4).margin(1).spacing(2);
    assert_eq!(sheet.cell(0), Rect::new(1.0, 1.0, 16.0, 8.0));
    assert_eq!(sheet.cell(6), Rect::new(37.0, 11.0, 16.0, 8.0));
}

#[test]
fn animations_count_ticks() {
    let frames =
        |animation: Animation| [0, 1, 2, 4, 5, 6, 8, 10].map(|ticks| animation.frame(ticks));
    let walk = Animation::new(4..7, 2);
    assert_eq!(frames(walk), [4, 4, 5, 6, 6, 4, 5, 6]);
    assert_eq!(frames(walk.once()), [4, 4, 5, 6, 6, 6, 6, 6]);
    assert_eq!(frames(walk.ping_pong()), [4, 4, 5, 6, 6, 5, 4, 5]);
    assert_eq!(frames(Animation::new(3..3, 0).ping_pong()), [3; 8]);
    assert_eq!(
        [walk.once().is_finished(5), walk.once().is_finished(6), walk.is_finished(6)],
        [false, true, false]
    );
}

#[test]
fn colours_convert() {
    let hues = [0.0, 1.0 / 6.0, 1.0 / 3.0, -1.0 / 3.0, 1.0].map(|hue| Color::hsv(hue, 1.0, 1.0));
    assert_eq!(hues, [Color::RED, Color::YELLOW, Color::GREEN, Color::BLUE, Color::RED]);
    assert_eq!(Color::hsv(0.4, 0.0, 0.5), Color::GRAY);
    assert_eq!([0.5, 9.0].map(|t| Color::BLACK.lerp(Color::WHITE, t)), [Color::GRAY, Color::WHITE]);
    assert_eq!(serde_json::to_string(&Color::rgba(1, 2, 3, 4)).unwrap(), "[1,2,3,4]");
}

#[test]
fn transforms_nest_and_end_with_their_closures() {
    let mut list = list(100, 100);
    let dot = |list: &mut DrawList| list.circle(vec2(1.0, 1.0), 1.0, Color::RED);
    list.transformed(Affine2::from_scale(vec2(2.0, 2.0)), |list| {
        list.transformed(Affine2::from_translation(vec2(10.0, 0.0)), dot);
        dot(list);
    });
    dot(&mut list);
    let places: Vec<_> = list.items(&Assets::new()).iter().map(|item| item.position()).collect();
    assert_eq!(places, [vec2(22.0, 2.0), vec2(2.0, 2.0), vec2(1.0, 1.0)]);
}
