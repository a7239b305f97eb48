//! Exact colours, coverage and order.

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::{
    Blend, Camera, Circle, Color, Fault, Filter, Image, Line, Paint, Polygon, Rect, Rectangle,
    Resolution, Screen, Sprite, SpriteSheet, Text, View, Viewport,
};

use super::{assert_all, assert_near, count, on_each_backend};
use crate::{list, solid};

#[test]
#[ignore = "needs a graphics adapter"]
fn colours_read_back_on_plain_and_srgb_targets() {
    on_each_backend(|harness| {
        let teal = Color::rgb(85, 160, 158);
        let texel = solid(&mut harness.assets, 8, teal);
        let mut list = list(40, 8);
        list.set_clear_color(teal);
        list.rect(Rect::new(8.0, 0.0, 32.0, 8.0), Color::BLACK);
        list.rect(Rect::new(8.0, 0.0, 8.0, 8.0), teal);
        list.sprite(texel, vec2(20.0, 4.0));
        list.rect(Rect::new(24.0, 0.0, 8.0, 8.0), Color::rgba(255, 255, 255, 128));
        list.sprite(
            solid(&mut harness.assets, 8, Color::rgba(255, 255, 255, 128)),
            vec2(36.0, 4.0),
        );
        for _ in ["plain", "sRGB"] {
            let image = harness.screenshot(&list);
            for (x, expected) in (4..).step_by(8).zip([teal, teal, teal, Color::GRAY, Color::GRAY])
            {
                assert_near(image.pixel(x, 4), expected);
            }
            harness.renderer.inject(Fault::SrgbOnly);
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn white_on_white_has_no_fringe() {
    on_each_backend(|harness| {
        let holes =
            Image::from_fn(8, 8, |x, _| if x % 2 == 0 { Color::WHITE } else { Color::TRANSPARENT });
        let holes = harness.assets.texture_from_image("holes", holes).unwrap();
        let mut list = list(128, 64);
        list.set_clear_color(Color::WHITE);
        list.text("White text", vec2(1.3, 2.7), 19.0, Color::WHITE);
        list.draw(Text::new("Turned").at(vec2(20.0, 30.0)).rotation(0.2));
        list.draw(Sprite::new(holes).at(vec2(100.3, 40.0)).scale(3.3));
        list.circle(vec2(10.2, 50.0), 7.7, Color::WHITE);
        assert_all(&harness.screenshot(&list), Color::WHITE);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn tiles_have_no_seams_and_sheets_do_not_bleed() {
    on_each_backend(|harness| {
        let cells = Image::from_fn(24, 24, |x, y| {
            if (x / 8, y / 8) == (1, 1) { Color::GREEN } else { Color::MAGENTA }
        });
        let sheet =
            SpriteSheet::new(harness.assets.texture_from_image("sheet", cells).unwrap(), 8, 8, 3);
        for filter in [Filter::Nearest, Filter::Linear] {
            for (zoom, k) in
                [1.0, 1.5, 3.0].into_iter().flat_map(|zoom| (0..64).map(move |k| (zoom, k)))
            {
                let mut list = list(48, 48);
                list.set_clear_color(Color::RED);
                let world =
                    list.world(Camera::at(Vec2::splat(32.0 + k as f32 / 64.0)).with_zoom(zoom));
                for tile in 0..81 {
                    world.draw(
                        sheet
                            .sprite(4)
                            .at(vec2((tile % 9) as f32, (tile / 9) as f32) * 8.0)
                            .filter(filter),
                    );
                }
                assert_eq!(
                    count(&harness.screenshot(&list), Color::GREEN),
                    48 * 48,
                    "{filter:?} {zoom} {k}"
                );
            }
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn equal_depths_keep_their_order_as_others_come_and_go() {
    on_each_backend(|harness| {
        // The green one is too large to share a page with the others.
        let stack = [(4, Color::RED), (1100, Color::GREEN), (8, Color::BLUE)];
        let stack = stack.map(|(side, color)| solid(&mut harness.assets, side, color));
        for frame in 0..30 {
            let mut list = list(16, 4);
            for (place, texture) in stack.into_iter().enumerate() {
                for other in 0..frame * 7 % 23 {
                    let sprite = Sprite::new(stack[(other + frame) % 3]).size(Vec2::splat(4.0));
                    list.draw(sprite.at(vec2(12.0, 2.0)).depth(((other + place) % 3) as f32 - 1.0));
                }
                list.draw(Sprite::new(texture).size(Vec2::splat(4.0)).at(vec2(2.0, 2.0)));
            }
            assert_eq!(harness.screenshot(&list).pixel(2, 2), Color::BLUE, "frame {frame}");
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn split_screens_cover_every_pixel_once_after_a_window_of_no_size() {
    on_each_backend(|harness| {
        for (players, (width, height)) in
            [(4, (0, 0)), (4, (800, 0))].into_iter().chain((1..=5).map(|n| (n, (1277, 721))))
        {
            let mut list = list(width, height);
            for player in 0..players {
                let wash = Rectangle::new(Rect::centered(Vec2::ZERO, Vec2::splat(5000.0)));
                let view = View::new(Viewport::split(players, player), Camera::at(Vec2::ZERO));
                list.world(view).draw(wash.color(Color::DARK_GRAY).blend(Blend::Additive));
            }
            assert_eq!(harness.renderer.render(&list, &harness.assets).is_presented(), height > 0);
            if height > 0 {
                assert_all(&harness.screenshot(&list), Color::DARK_GRAY);
            }
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pixel_art_is_scaled_whole_between_black_bars() {
    on_each_backend(|harness| {
        let mut list = list(0, 0);
        list.begin(Screen::new(1366, 768).with_resolution(Resolution::pixel_art(320, 180)));
        list.set_clear_color(Color::BLUE);
        list.rect(Rect::new(-5.0, -5.0, 6.0, 6.0), Color::RED);
        let image = harness.screenshot(&list);
        assert_eq!(count(&image, Color::RED), 4 * 4);
        assert_eq!(count(&image, Color::BLUE), 1280 * 720 - 4 * 4);
        assert_eq!(count(&image, Color::BLACK), 1366 * 768 - 1280 * 720);
        assert_eq!([image.pixel(43, 24), image.pixel(46, 27)], [Color::RED; 2]);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn soft_edges_add_up_to_the_true_area() {
    on_each_backend(|harness| {
        use std::f32::consts::PI;
        let middle = vec2(32.3, 31.6);
        let triangle = [vec2(-20.0, -10.0), vec2(20.0, -10.0), vec2(3.0, 20.0)];
        let mut lists = [(); 6].map(|()| list(64, 64));
        lists[0].draw(Circle::new(middle, 20.0));
        lists[1].draw(Circle::new(middle, 20.0).outline(0.5));
        lists[2].draw(Rectangle::new(Rect::centered(middle, vec2(30.5, 20.2))).rotation(0.4));
        lists[3].draw(Rectangle::new(Rect::centered(middle, vec2(40.0, 30.0))).rounded(10.0));
        lists[4].draw(Line::new(middle - vec2(20.0, 15.0), middle + vec2(20.0, 15.0)).width(0.4));
        lists[5].draw(Polygon::new(&triangle).at(middle));
        let areas =
            [PI * 400.0, PI * (400.0 - 19.5 * 19.5), 30.5 * 20.2, 800.0 + PI * 100.0, 20.0, 600.0];
        for (list, area) in lists.iter().zip(areas) {
            let image = harness.screenshot(list);
            let drawn = image.pixels().map(|pixel| f32::from(pixel.r()) / 255.0).sum::<f32>();
            assert!((drawn / area - 1.0).abs() < 0.02, "{drawn} is not {area}");
            assert!(image.pixels().filter(|pixel| (1..255).contains(&pixel.r())).count() > 40);
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn text_is_sharp_at_any_zoom() {
    on_each_backend(|harness| {
        // The left edge of the stem of an I, which is 201/2048 of an em from the pen.
        let edge = vec2(201.0 / 2048.0, 0.55) * 16.0;
        for (zoom, rotation) in [(2.0, 0.0), (7.3, 0.0), (7.3, 0.2), (30.0, 0.0), (500.0, 0.0)] {
            let mut list = list(64, 8);
            list.world(Camera::at(edge).with_zoom(zoom).with_rotation(rotation))
                .draw(Text::new("I"));
            let image = harness.screenshot(&list);
            let row: Vec<_> = (0..64).map(|x| image.pixel(x, 4).r()).collect();
            let rising = row.iter().take_while(|&&level| level < 240).filter(|&&level| level > 15);
            assert!(
                row[0] == 0 && row.contains(&255) && rising.count() <= 2,
                "zoom {zoom}: {row:?}"
            );
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_scale_factor_draws_what_a_zoom_would() {
    on_each_backend(|harness| {
        let images = [(1.0, 2.0), (2.0, 1.0), (1.0, 1.0)].map(|(factor, zoom)| {
            let mut list = list(0, 0);
            list.begin(Screen::new(128, 64).with_scale_factor(factor));
            let world = list.world(Camera::default().with_zoom(zoom));
            world.text("Scale", vec2(2.0, 2.0), 16.0, Color::WHITE);
            world.circle(vec2(54.0, 16.0), 7.0, Color::RED);
            harness.screenshot(&list)
        });
        assert_eq!(images[0], images[1]);
        assert_ne!(images[0], images[2]);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn nonsense_draws_nothing() {
    on_each_backend(|harness| {
        let mut list = crate::list::nonsense(&mut harness.assets);
        list.polygon(&[Vec2::ZERO, Vec2::splat(20.0), Vec2::splat(40.0)], Color::WHITE);
        assert_all(&harness.screenshot(&list), Color::BLACK);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_million_sprites_are_one_draw() {
    on_each_backend(|harness| {
        let dot = Sprite::new(solid(&mut harness.assets, 1, Color::WHITE)).filter(Filter::Nearest);
        let color = |index: usize| Color::hex(index as u32);
        let mut list = list(1000, 1000);
        list.record(&[View::default()], 1_000_000, |canvas, _, range| {
            for index in range {
                canvas.draw(
                    dot.at(vec2((index % 1000) as f32, (index / 1000) as f32) + 0.5)
                        .tint(color(index)),
                );
            }
        });
        let rendered = harness.renderer.render(&list, &harness.assets);
        assert_eq!((rendered.draw_calls(), rendered.quads()), (1, 1_000_000));
        assert!(harness.screenshot(&list).pixels().eq((0..1_000_000).map(color)));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_accent_from_the_built_in_font_is_over_its_letter() {
    on_each_backend(|harness| {
        crate::fallback::use_font_without_accents(&mut harness.assets);
        for (plain, accented) in [("замок", "за\u{301}мок"), ("зАмок", "зА\u{301}мок")]
        {
            let [plain_picture, picture] = [plain, accented].map(|string| {
                let mut list = list(200, 80);
                list.text(string, vec2(0.0, 10.0), 48.0, Color::WHITE);
                harness.screenshot(&list)
            });
            let [left, right] = [2, 4].map(|end| {
                harness.assets.measure(&bluetick_render::Text::new(&plain[..end]).size(48.0)).x
                    as u32
            });
            let places = || (0..80).flat_map(|y| (0..200).map(move |x| (x, y)));
            let is_letter = |&(x, y): &(u32, u32)| {
                (left..right).contains(&x) && plain_picture.pixel(x, y) != Color::BLACK
            };
            let (_, top) = places().find(is_letter).unwrap();
            let accent: Vec<_> = places()
                .filter(|&(x, y)| picture.pixel(x, y) != plain_picture.pixel(x, y))
                .collect();
            assert!(accent.len() > 20, "{accent:?}");
            assert!(
                accent.iter().all(|(x, y)| (left..right).contains(x) && *y < top),
                "{accent:?}"
            );
        }
    });
}
