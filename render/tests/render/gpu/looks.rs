//! Pixels and draws whose right values can be worked out.

use std::f32::consts::TAU;

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::*;

use super::{assert_all, assert_near, count, distance, on_each_backend};
use crate::{list, solid};

/// In whole white pixels.
fn area(image: &Image) -> f32 {
    image.pixels().map(|pixel| f32::from(pixel.r()) / 255.0).sum()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_concave_polygon_has_its_whole_area() {
    let point = |step: u8| {
        Vec2::from_angle(f32::from(step) * TAU / 10.0) * [60.0, 24.0][usize::from(step % 2)]
    };
    let u =
        [(-50, -40), (-20, -40), (-20, 20), (20, 20), (20, -40), (50, -40), (50, 40), (-50, 40)];
    let shapes = [(0..10).map(point).collect(), u.map(|(x, y)| vec2(x as f32, y as f32)).to_vec()];
    on_each_backend(|harness| {
        for corners in &shapes {
            let ends = corners.iter().zip(corners.iter().cycle().skip(1));
            let exact = ends.map(|(a, b): (&Vec2, &Vec2)| a.perp_dot(*b)).sum::<f32>() / 2.0;
            for turn in [0.0, 0.3, TAU / 4.0, 2.0] {
                let mut list = list(160, 160);
                list.draw(Polygon::new(corners).at(vec2(80.3, 79.6)).rotation(turn));
                let drawn = area(&harness.screenshot(&list));
                assert!((drawn - exact).abs() < 3.0, "{drawn} of {exact} at {turn}");
            }
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_polyline_is_no_darker_where_it_crosses_itself_and_a_vast_one_is_drawn() {
    on_each_backend(|harness| {
        let mut list = list(100, 100);
        let points = [vec2(-1e4, 50.0), vec2(90.0, 50.0), vec2(50.0, 10.0), vec2(50.0, 1e4)];
        list.draw(Polyline::new(&points).width(8.0).color(Color::WHITE.with_alpha(0.5)));
        let image = harness.screenshot(&list);
        for (x, y) in [(0, 50), (50, 50), (50, 99), (90, 50)] {
            assert_near(image.pixel(x, y), Color::rgb(128, 128, 128));
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn thin_stripes_drawn_small_do_not_flicker() {
    on_each_backend(|harness| {
        for (side, squash) in [(256, 8.0), (256, 1.0), (2560, 8.0)] {
            let stripes =
                Image::from_fn(
                    side,
                    256,
                    |x, _| if x % 8 == 0 { Color::WHITE } else { Color::BLACK },
                );
            let stripes = harness.assets.texture_from_image("stripes", stripes).unwrap();
            for step in 0..9_u8 {
                let mut list = list(16, 16);
                let size = vec2(side as f32 / 8.0, 256.0 / squash);
                list.draw(
                    Sprite::new(stripes).size(size).at(vec2(8.0 + f32::from(step) / 8.0, 8.0)),
                );
                assert!(
                    harness.screenshot(&list).pixels().all(|it| it.r().abs_diff(32) <= 1),
                    "{side} {step}"
                );
            }
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sheet_drawn_small_does_not_bleed() {
    on_each_backend(|harness| {
        let sheet =
            Image::from_fn(90, 30, |x, _| if x / 30 == 1 { Color::WHITE } else { Color::RED });
        let (sheet, mut list) =
            (harness.assets.texture_from_image("sheet", sheet).unwrap(), list(4, 4));
        list.draw(
            SpriteSheet::new(sheet, 30, 30, 3)
                .sprite(1)
                .size(Vec2::splat(4.0))
                .at(Vec2::splat(2.0)),
        );
        assert_all(&harness.screenshot(&list), Color::WHITE);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn hard_edges_leave_no_seam_and_no_overlap() {
    on_each_backend(|harness| {
        for (zoom, turn) in [(1.0, 0.0), (1.5, 0.0), (1.0, TAU / 8.0)] {
            let mut list = list(64, 64);
            list.world(Camera::at(Vec2::splat(0.5)).with_zoom(zoom).with_rotation(turn))
                .with_hard_edges(|canvas| {
                    for index in 0..100 {
                        let corner = vec2((index % 10) as f32, (index / 10) as f32) * 11.0 - 55.0;
                        canvas.rect(
                            Rect::from_corners(corner, corner + 11.0),
                            Color::rgba(255, 255, 255, 128),
                        );
                    }
                });
            assert_all(&harness.screenshot(&list), Color::rgb(128, 128, 128));
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn sprites_that_share_a_material_share_a_draw_whatever_their_values() {
    on_each_backend(|harness| {
        let source = "fn material(in: Fragment, red: f32, strip: Texture) -> vec4f { return vec4(red, sample(strip, in.uv).gba); }";
        let material = harness.assets.material_from_source("red", source).unwrap();
        let (strips, mut list) = (
            [Color::BLACK, Color::WHITE].map(|it| solid(&mut harness.assets, 1, it)),
            list(256, 1),
        );
        for x in 0..=255_u8 {
            let values = material
                .with("red", f32::from(x) / 255.0)
                .with("strip", strips[usize::from(x % 2)]);
            list.draw(Sprite::new(strips[0]).at(vec2(f32::from(x) + 0.5, 0.5)).material(values));
        }
        assert_eq!(harness.draw_calls(&list), 1);
        let image = harness.screenshot(&list);
        (0..=255).for_each(|x| {
            assert_near(image.pixel(x.into(), 0), Color::rgb(x, x % 2 * 255, x % 2 * 255))
        });
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_material_can_be_replaced_and_unloaded_and_a_wrong_value_is_zero() {
    on_each_backend(|harness| {
        let (material, mut list) = (Material::named("flat"), list(4, 4));
        list.draw(
            Rectangle::new(Rect::new(0.0, 0.0, 4.0, 4.0))
                .material(material.with("green", Vec2::ONE).with("other", 1.0)),
        );
        for (red, color) in [(1, Color::rgb(255, 0, 0)), (0, Color::BLACK)] {
            let source = format!(
                "fn material(in: Fragment, green: f32) -> vec4f {{ return vec4({red}, green, 0, 1); }}"
            );
            _ = harness.assets.material_from_source(material, &source).unwrap();
            assert_all(&harness.screenshot(&list), color);
        }
        assert!(harness.assets.unload_material(material));
        assert_all(&harness.screenshot(&list), Color::WHITE);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn clips_nest_and_multiply_darkens() {
    on_each_backend(|harness| {
        let (mut list, all) = (list(20, 20), Rect::new(0.0, 0.0, 20.0, 20.0));
        list.set_clear_color(Color::rgb(200, 100, 50));
        list.clipped(Rect::new(2.0, 2.0, 10.0, 10.0), |list| {
            list.clipped(Rect::new(8.0, 9.0, 99.0, 99.0), |list| list.rect(all, Color::WHITE));
            list.clipped(Rect::new(50.0, 50.0, 9.0, 9.0), |list| list.rect(all, Color::RED));
        });
        list.draw(Rectangle::new(all).color(Color::rgb(128, 255, 0)).blend(Blend::Multiply));
        let image = harness.screenshot(&list);
        assert_eq!(count(&image, Color::rgb(128, 255, 0)), 4 * 3);
        assert_near(image.pixel(3, 3), Color::rgb(100, 100, 0));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn effects_that_do_nothing_change_no_pixel_between_bars_or_on_an_srgb_target() {
    on_each_backend(|harness| {
        let table = Image::from_fn(256, 16, |x, y| {
            Color::rgb((x % 16 * 17) as u8, (y * 17) as u8, (x / 16 * 17) as u8)
        });
        let table = harness.assets.texture_from_image("table", table).unwrap();
        let subject = |list: &mut DrawList| {
            list.set_clear_color(Color::hex(0x304860));
            list.circle(vec2(14.0, 9.0), 8.0, Color::ORANGE);
        };
        let changes: [&dyn Fn(&mut DrawList); 7] = [
            &|list| list.effect(Viewport::FULL, Grading::new().lookup_table(table)),
            &|list| list.effect(Viewport::split(4, 1), Vignette::new(0.0)),
            &|list| list.effect(Viewport::FULL, Blur::new(0.0)),
            &|list| list.effect(Viewport::FULL, Bloom::new().strength(0.0)),
            &|list| list.light(Lighting::new(Color::WHITE)),
            &|list| Transition::wipe(9, Vec2::X).draw(list, 0.0, subject, |_| {}),
            &|list| Transition::fade(9, Color::RED).draw(list, 1.0, |_| {}, subject),
        ];
        for (index, change) in changes.iter().chain(&changes).enumerate() {
            if index == changes.len() {
                harness.renderer.inject(Fault::SrgbOnly);
            }
            let mut list = DrawList::new();
            list.begin(Screen::new(101, 43).with_resolution(Resolution::letterbox(30, 20)));
            subject(&mut list);
            let before = harness.screenshot(&list);
            change(&mut list);
            let worst = harness
                .screenshot(&list)
                .pixels()
                .zip(before.pixels())
                .map(|(a, b)| distance(a, b))
                .max();
            assert!(worst <= Some(2), "effect {index} is out by {worst:?}");
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shadow_is_dark_has_a_soft_edge_and_costs_no_draw() {
    on_each_backend(|harness| {
        let lit = |walls: u16, lights: u8| {
            let mut list = list(200, 200);
            list.set_clear_color(Color::WHITE);
            for x in (0..walls).map(|wall| 60.0 + f32::from(wall) / 100.0) {
                list.draw(Occluder::new(&[
                    vec2(x, 100.0),
                    vec2(x + 10.0, 100.0),
                    vec2(x + 10.0, 190.0),
                    vec2(x, 190.0),
                ]));
            }
            (0..lights)
                .for_each(|_| list.draw(Light::point(vec2(20.0, 100.0), 1000.0).softness(6.0)));
            list.light(Lighting::new(Color::BLACK));
            list
        };
        let (open, shaded) = (harness.screenshot(&lit(0, 1)), harness.screenshot(&lit(1, 1)));
        let share = |x, y| f32::from(shaded.pixel(x, y).r()) / f32::from(open.pixel(x, y).r());
        assert_eq!([share(50, 140), share(180, 60), share(180, 140)], [1.0, 1.0, 0.0]);
        assert!(
            (share(180, 100) - 0.5).abs() < 0.08 && share(180, 92) < 0.95 && share(180, 108) > 0.05
        );
        assert_eq!(harness.draw_calls(&lit(200, 64)), harness.draw_calls(&lit(1, 1)));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_particle_is_drawn_once_where_its_forces_take_it() {
    on_each_backend(|harness| {
        let still = Particles::new().speed(0.0..0.0).square().size(2.0..2.0).life(2.0..2.0);
        let thrown = still.speed(40.0..40.0).direction(0.0..0.0);
        let mut draw = |kind: Particles, count, age| {
            let (mut list, from) = (list(100, 100), Vec2::splat(10.0));
            list.canvas().particles(
                &kind,
                [Emission { from, to: from, duration: 0.0, rotation: 0.0, age, count, seed: 1 }]
                    .into_iter(),
            );
            harness.screenshot(&list)
        };
        let faint = still.color(Color::rgb(1, 1, 1)).blend(Blend::Additive);
        [1, 8, 9, 200].into_iter().for_each(|count| {
            assert_eq!(u32::from(draw(faint, count, 1.0).pixel(10, 10).r()), count)
        });
        assert_all(&draw(still, 9, 2.01), Color::BLACK);
        // With drag, 40 * (1 - e^-2) / 2 across and 60 * (1 - 0.432) / 2 down.
        let gravity = vec2(0.0, 60.0);
        for (kind, x, y) in [
            (thrown.gravity(gravity), 50, 40),
            (thrown.gravity(gravity).drag(2.0), 27, 27),
            (thrown.speed_curve(&[1.0, 0.0]), 40, 10),
        ] {
            let image = draw(kind, 1, 1.0);
            assert_eq!(
                (image.pixel(x, y), count(&image, Color::WHITE)),
                (Color::WHITE, 4),
                "{x} {y}"
            );
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn revealing_moves_no_letter() {
    on_each_backend(|harness| {
        let text =
            Text::new("One two thre\u{301}e four").wrap(70.0).centered().at(Vec2::splat(50.0));
        let mut draw = |text| {
            let mut list = list(100, 100);
            list.draw(text);
            harness.screenshot(&list)
        };
        let stages: Vec<_> =
            (0..=text.letter_count()).map(|letters| draw(text.reveal(letters))).collect();
        assert_all(&stages[0], Color::BLACK);
        assert!(stages.len() == 19 && stages[18] == draw(text));
        assert!(
            stages.is_sorted_by(|a, b| a.pixels().zip(b.pixels()).all(|(a, b)| a.r() <= b.r()))
        );
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_variable_font_is_drawn_at_its_weight() {
    on_each_backend(|harness| {
        let font = harness.assets.font_from_bytes("thin", &crate::fonts::variable_font()).unwrap();
        let text = Text::new("I").font(font).size(100.0);
        for (text, width) in [(text, 20.0), (text.weight(100), 5.0), (text.weight(900), 45.0)] {
            let mut list = list(100, 100);
            list.draw(text);
            assert_eq!(area(&harness.screenshot(&list)).round(), width * 70.0);
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn nonsense_does_no_harm() {
    on_each_backend(|harness| {
        let texture = solid(&mut harness.assets, 8, Color::RED);
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e30, 1e-30] {
            let (mut list, point) = (DrawList::new(), Vec2::splat(bad));
            list.begin(Screen::new(32, 32).with_resolution(Resolution::pixel_grid(16, 16)));
            let points = [Vec2::ZERO, Vec2::X * 9.0, Vec2::ONE, point, Vec2::Y * 9.0];
            list.polygon(&points, Color::RED);
            list.draw(Polyline::new(&points[..3]).width(bad));
            list.draw(Polyline::new(&points));
            list.draw(
                Mesh::new(
                    &points.map(|it| Vertex::new(it, point, Color::RED)),
                    &[0, 1, 3, 1, 2, 4, 9, 9, 9, 0],
                )
                .texture(texture),
            );
            list.draw(Pattern::parallax(Sprite::new(texture).scale(bad), Vec2::ONE));
            list.draw(Pattern::parallax(Sprite::new(texture), point));
            list.draw(Sprite::new(texture).scale(bad));
            list.draw(Text::new("a").outline(bad, Color::RED).shadow(point, Color::RED));
            list.clipped(Rect::centered(point, point), |list| list.sprite(texture, Vec2::ZERO));
            let kind = Particles::new().life(bad..bad).speed(0.0..bad).drag(bad);
            list.canvas().particles(
                &kind,
                [Emission {
                    from: Vec2::ZERO,
                    to: point,
                    duration: bad,
                    rotation: bad,
                    age: 0.1,
                    count: 9,
                    seed: 0,
                }]
                .into_iter(),
            );
            list.draw(Occluder::new(&points));
            list.draw(Light::cone(Vec2::ONE, 9.0, point, bad).softness(bad).intensity(bad));
            list.draw(Light::point(Vec2::ONE, bad));
            list.light(Lighting::new(Color::WHITE).penetration(bad));
            list.render_to(texture, bad as u32, 0, |list| list.sprite(texture, Vec2::ZERO));
            list.set_sharp(true);
            list.world(Camera::at(Vec2::ZERO).with_zoom(bad));
            list.draw(Text::new("a").outline(bad, Color::RED));
            list.light(Lighting::new(Color::WHITE));
            list.effect(Viewport::FULL, Blur::new(bad));
            list.effect(Viewport::new(bad, 0.0, 1.0, 1.0), Bloom::new().radius(bad));
            list.rect(Rect::new(0.0, 0.0, 16.0, 16.0), Color::GREEN);
            assert_all(&harness.screenshot(&list), Color::GREEN);
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_pattern_that_repeats_one_way_does_not_blend_its_other_edges_together() {
    on_each_backend(|harness| {
        for across in [true, false] {
            let half =
                |x, y| [Color::RED, Color::BLUE][usize::from([x, y][usize::from(across)] > 3)];
            let image = Image::from_fn(8, 8, half);
            let texture = harness.assets.texture_from_image(across.to_string(), image).unwrap();
            let sprite =
                Sprite::new(texture).filter(Filter::Linear).scale(4.0).at(vec2(16.0, 16.0));
            let (mut list, pattern) = (list(32, 32), Pattern::parallax(sprite, Vec2::ONE));
            list.draw(if across { pattern.across() } else { pattern.down() });
            let image = harness.screenshot(&list);
            assert_eq!([Color::RED, Color::BLUE].map(|it| count(&image, it)), [14 * 32; 2]);
        }
    });
}
