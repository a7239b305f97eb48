//! Sharing draws, and making room on the GPU.

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::{Blend, Color, Filter, Image, Paint, Sprite, Text, Viewport};

use super::{assert_all, count, on_each_backend};
use crate::{list, solid};

#[test]
#[ignore = "needs a graphics adapter"]
fn ten_thousand_interleaved_things_share_a_draw() {
    on_each_backend(|harness| {
        let textures: Vec<_> =
            (0..200).map(|n| solid(&mut harness.assets, 8 + n % 57, Color::hex(n + 1))).collect();
        let mut list = list(400, 400);
        for index in 0..10_000 {
            let at = vec2((index % 100) as f32, (index / 100) as f32) * 4.0;
            let sprite = Sprite::new(textures[index / 5 % 200]).at(at).size(Vec2::splat(4.0));
            match index % 5 {
                0 => list.draw(sprite),
                1 => list.circle(at, 2.0, Color::RED),
                2 => {
                    list.text(&(index % 97).to_string(), at, 8.0 + (index % 3) as f32, Color::WHITE)
                }
                3 => list.draw(sprite.filter(Filter::Nearest).blend(Blend::Additive)),
                _ => list.polygon(&[at, at + Vec2::X * 3.0, at + 3.0], Color::GREEN),
            }
        }
        list.overlay(Viewport::FULL).text("Paused", Vec2::ZERO, 30.0, Color::WHITE);
        assert!(harness.draw_calls(&list) <= 2);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn glyphs_survive_the_atlas_growing_and_being_emptied() {
    on_each_backend(|harness| {
        let label = |size: f32| {
            let mut list = list(96, 24);
            list.text("Steady", Vec2::ZERO, 20.0, Color::WHITE);
            for letter in "ABCDGHMOQW".split("") {
                list.draw(
                    Text::new(letter)
                        .size(size)
                        .at(vec2(48.0, 12.0))
                        .centered()
                        .color(Color::TRANSPARENT),
                );
            }
            list
        };
        let first = harness.screenshot(&label(1.0));
        assert!(count(&first, Color::WHITE) > 20);
        // Over 25 million pixels of glyphs in all, which is more than the largest page.
        for size in 100..256 {
            assert_eq!(harness.screenshot(&label(size as f32)), first, "size {size}");
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_may_use_more_than_one_page() {
    on_each_backend(|harness| {
        let mut list = list(20, 1);
        let color = |x| Color::rgb(x as u8 * 10, 7, 99);
        for x in 0..20 {
            let sprite = Sprite::new(solid(&mut harness.assets, 1000, color(x)));
            list.draw(
                sprite
                    .size(Vec2::ONE)
                    .filter(bluetick_render::Filter::Nearest)
                    .at(vec2(x as f32 + 0.5, 0.5)),
            );
        }
        assert_eq!(harness.screenshot(&list), Image::from_fn(20, 1, |x, _| color(x)));
        assert_eq!(harness.draw_calls(&list), 2);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_can_be_replaced_and_unloaded() {
    on_each_backend(|harness| {
        for side in [4, 1030] {
            let mut list = list(4, 4);
            let mut texture = None;
            for color in [Color::RED, Color::GREEN] {
                let image =
                    Image::from_fn(
                        side,
                        side,
                        |_, y| if y + 4 >= side { color } else { Color::BLUE },
                    );
                let made =
                    *texture.insert(harness.assets.texture_from_image("changing", image).unwrap());
                list.draw(Sprite::new(made).origin(Vec2::ONE).at(Vec2::splat(4.0)));
                assert_all(&harness.screenshot(&list), color);
            }
            harness.assets.unload_texture(texture.unwrap());
            assert_all(&harness.screenshot(&list), Color::BLACK);
        }
    });
}
