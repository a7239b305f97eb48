//! The pixel grid.

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::*;

use super::{assert_all, count, on_each_backend};
use crate::solid;

fn frame(resolution: Resolution) -> DrawList {
    let mut list = DrawList::new();
    list.begin(Screen::new(256, 64).with_resolution(resolution));
    list
}

fn left_edge(image: &Image, color: Color) -> u32 {
    (0..image.width()).find(|&x| image.pixel(x, 32) == color).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn still_sprites_keep_their_gap_as_the_camera_glides_or_steps() {
    on_each_backend(|harness| {
        let [red, blue] = [Color::RED, Color::BLUE].map(|it| solid(&mut harness.assets, 3, it));
        let grid = Resolution::pixel_grid(64, 16);
        for (resolution, stride) in [(grid, 1), (grid.without_glide(), 4)] {
            let mut edges = Vec::new();
            for step in 0..60_u8 {
                let mut list = frame(resolution);
                list.set_clear_color(Color::GREEN);
                list.world(Camera::at(vec2(f32::from(step) * 0.07, 0.3)));
                list.sprite(red, vec2(-10.0, 0.0));
                list.sprite(blue, vec2(10.45, 0.0));
                let image = harness.screenshot(&list);
                assert_eq!(
                    [Color::RED, Color::BLUE, Color::GREEN].map(|it| count(&image, it)),
                    [144, 144, 256 * 64 - 288]
                );
                assert_eq!(left_edge(&image, Color::BLUE) - left_edge(&image, Color::RED), 80);
                edges.push(left_edge(&image, Color::RED));
            }
            edges.dedup();
            assert!(edges.len() > 4 && edges.is_sorted_by(|a, b| a - stride == *b), "{edges:?}");
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_pixel_font_between_pixels_has_no_grey() {
    on_each_backend(|harness| {
        let (_folder, bitmaps) =
            crate::fonts::bitmap_font(&mut harness.assets, crate::fonts::BM_TEXT);
        // At this size and weight its letter is 2 pixels by 7.
        let outlines =
            harness.assets.font_from_bytes("bars", &crate::fonts::variable_font()).unwrap();
        for text in
            [Text::new("AB").font(bitmaps).size(8.0), Text::new("II").font(outlines).size(10.0)]
        {
            let mut list = frame(Resolution::pixel_grid(64, 16));
            list.draw(text.at(vec2(10.3, 2.6)));
            let image = harness.screenshot(&list);
            let white = count(&image, Color::WHITE);
            assert!(
                white >= 28 * 16 && white + count(&image, Color::BLACK) == 256 * 64,
                "{text:?}"
            );
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn split_views_are_covered_to_their_edges() {
    on_each_backend(|harness| {
        for shift in [0.0, 0.01, 0.5, 0.99] {
            let mut list = frame(Resolution::pixel_grid(64, 16));
            for player in 0..5 {
                list.world(View::new(Viewport::split(5, player), Camera::at(Vec2::splat(shift))));
                (0..400).for_each(|it| {
                    list.rect(
                        Rect::new((it % 20 * 3 - 30) as f32, (it / 20 * 3 - 30) as f32, 3.0, 3.0),
                        Color::WHITE,
                    )
                });
            }
            assert_all(&harness.screenshot(&list), Color::WHITE);
        }
    });
}
