//! A picture of each primitive. `BLUETICK_ACCEPT=1` replaces the pictures with what is drawn now.

use std::path::Path;

use bluetick_render::glam::{Affine2, Vec2, vec2};
use bluetick_render::{
    Align, Assets, Blend, Camera, Circle, Color, DrawList, Fault, Filter, Image, Line, Paint,
    Polygon, Rect, Rectangle, Resolution, Screen, Sprite, SpriteSheet, Text, Texture, View,
    Viewport,
};

use super::{BACKENDS, distance, on_each_backend};

/// Rasterisers differ a little in how they round and filter.
const TOLERANCE: u8 = 4;
pub(super) const ARROW: Texture = Texture::named("arrow");

pub(super) fn golden(name: &str, draw: impl FnOnce(&mut DrawList, &mut Assets)) {
    on_each_backend(|harness| {
        let mut list = crate::list(256, 160);
        list.set_clear_color(Color::hex(0x202838));
        harness.assets.texture_from_image("arrow", arrow()).unwrap();
        draw(&mut list, &mut harness.assets);
        let actual = harness.screenshot(&list);
        harness.renderer.inject(Fault::DeviceLost);
        assert!(harness.screenshot(&list) == actual, "{name} is not the same on a new device");

        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
        let backend = std::env::var("WGPU_BACKEND").unwrap();
        if backend == BACKENDS[0]
            && std::env::var("BLUETICK_ACCEPT").is_ok_and(|accept| accept == "1")
        {
            actual.save_png(&path).unwrap();
        }
        let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{backend}"));
        if let Err(problem) = compare(&Image::load(&path).unwrap(), &actual, &stem) {
            panic!("{problem}; if the change is meant, run `cargo xtask accept`");
        }
    });
}

/// On a mismatch, writes what was drawn, and a diff with the wrong pixels in red.
fn compare(expected: &Image, actual: &Image, stem: &Path) -> Result<(), String> {
    let size = expected.size().max(actual.size());
    let shared = expected.size().min(actual.size());
    let diff = Image::from_fn(size.x, size.y, |x, y| {
        let same = x < shared.x
            && y < shared.y
            && distance(expected.pixel(x, y), actual.pixel(x, y)) <= TOLERANCE;
        if same { expected.pixel(x, y).lerp(Color::BLACK, 0.75) } else { Color::RED }
    });
    let wrong = super::count(&diff, Color::RED);
    if wrong == 0 {
        return Ok(());
    }
    actual.save_png(stem.with_extension("actual.png")).unwrap();
    diff.save_png(stem.with_extension("diff.png")).unwrap();
    Err(format!("{wrong} pixels differ: see {}.diff.png and .actual.png", stem.display()))
}

#[test]
fn a_mismatch_writes_a_diff() {
    let folder = tempfile::tempdir().unwrap();
    let stem = folder.path().join("dot");
    let dot =
        |level| {
            Image::from_fn(4, 4, |x, y| {
                if (x, y) == (1, 2) { Color::rgb(level, 0, 0) } else { Color::BLACK }
            })
        };
    assert_eq!(compare(&dot(0), &dot(TOLERANCE), &stem), Ok(()));
    assert!(compare(&dot(0), &dot(TOLERANCE + 1), &stem).unwrap_err().starts_with("1 pixels"));
    assert_eq!(Image::load(stem.with_extension("diff.png")).unwrap(), dot(255));
}

/// Eight pixels square, and different under every flip and turn.
fn arrow() -> Image {
    Image::from_fn(8, 8, |x, y| match (x, y) {
        (0..2, 0..2) => Color::RED,
        (6.., 6..) => Color::TRANSPARENT,
        _ if y == 3 || (x > 3 && x + y.abs_diff(3) == 7) => Color::WHITE,
        _ => Color::hex(0x3070c0),
    })
}

/// The middle of a cell in a grid of four by two.
pub(super) fn cell(index: u8) -> Vec2 {
    vec2(32.0 + 64.0 * f32::from(index % 4), 40.0 + 80.0 * f32::from(index / 4))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_sprites() {
    golden("sprites", |list, _| {
        let arrow = Sprite::new(ARROW).scale(6.0).filter(Filter::Nearest);
        list.draw(arrow.at(cell(0)));
        list.draw(arrow.at(cell(1)).flip_x(true));
        list.draw(arrow.at(cell(2)).flip_y(true).tint(Color::YELLOW));
        list.draw(arrow.at(cell(3)).filter(Filter::Linear));
        list.draw(arrow.at(cell(4)).scale(5.0).rotation(0.5).filter(Filter::Linear));
        list.draw(arrow.at(cell(5)).scale(3.0).origin(Vec2::ZERO));
        list.circle(cell(5), 2.0, Color::GREEN);
        list.draw(
            SpriteSheet::new(ARROW, 4, 4, 2)
                .sprite(0)
                .at(cell(6))
                .size(vec2(48.0, 24.0))
                .filter(Filter::Nearest),
        );
        list.draw(arrow.at(cell(7)).tint(Color::WHITE.with_alpha(0.4)));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_rectangles() {
    golden("rectangles", |list, _| {
        let at = |index| {
            Rectangle::new(Rect::centered(cell(index), vec2(48.0, 36.0))).color(Color::GOLD)
        };
        list.draw(at(0));
        list.draw(at(1).outline(3.0));
        list.draw(at(2).rounded(10.0));
        list.draw(at(3).rounded(10.0).outline(4.0));
        list.draw(at(4).rotation(0.3));
        list.draw(at(5).rotation(0.3).outline(1.0));
        list.draw(at(6).rounded(100.0));
        list.draw(at(7).rounded(4.0).outline(10.0));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_circles() {
    golden("circles", |list, _| {
        let at = |place, radius| Circle::new(place, radius).color(Color::SKY_BLUE);
        list.draw(at(cell(0), 26.0));
        list.draw(at(cell(1), 26.0).outline(1.0));
        list.draw(at(cell(2), 26.0).outline(9.0));
        for (step, radius) in (-2..).zip([0.5, 1.0, 2.0, 3.0, 4.0]) {
            list.draw(at(cell(3) + Vec2::X * 11.0 * step as f32, radius));
        }
        list.draw(at(cell(4) + 50.0, 64.0).color(Color::PINK.with_alpha(0.5)));
        list.canvas().set_transform(Affine2::from_scale_angle_translation(
            vec2(3.0, 1.0),
            0.4,
            cell(6) + Vec2::X * 36.0,
        ));
        list.draw(at(Vec2::ZERO, 16.0).outline(3.0));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_lines() {
    golden("lines", |list, _| {
        for spoke in 0..20 {
            let along = Vec2::from_angle(spoke as f32 * std::f32::consts::TAU / 20.0);
            let hub = vec2(70.0, 80.0);
            list.line(
                hub + along * 20.0,
                hub + along * 62.0,
                0.25 * (spoke + 1) as f32,
                Color::WHITE,
            );
        }
        let bar =
            |y| Line::new(vec2(160.0, y), vec2(232.0, y + 14.0)).width(16.0).color(Color::ORANGE);
        list.draw(bar(24.0));
        list.draw(bar(70.0).round_ends());
        list.draw(bar(116.0).round_ends().outline(2.0));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_polygons() {
    golden("polygons", |list, _| {
        let ring = |sides: u8| -> Vec<Vec2> {
            let corner =
                |n| Vec2::from_angle(f32::from(n) * std::f32::consts::TAU / f32::from(sides));
            (0..sides).map(|n| corner(n) * 28.0).collect()
        };
        let sliver = [vec2(-25.0, 25.0), vec2(-15.0, 28.0), vec2(26.0, -30.0), vec2(-25.0, 25.0)];
        for (index, corners) in (0..).zip([&ring(3), &ring(5), &ring(12), &sliver[..]]) {
            let polygon = Polygon::new(corners).color(Color::GREEN);
            list.draw(polygon.at(cell(index)));
            list.draw(polygon.at(cell(index + 4)).rotation(0.3).outline(f32::from(4 - index)));
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_text() {
    golden("text", |list, assets| {
        let bold = assets.font_from_bytes("bold", dejavu::serif::bold()).unwrap();
        list.text("AVA office e\u{301} Ωж 123", vec2(4.0, 2.0), 20.0, Color::WHITE);
        list.draw(
            Text::new("Serif, مرحبا and שלום").font(bold).at(vec2(4.0, 28.0)).color(Color::GOLD),
        );
        for (x, align) in [(4.0, Align::Left), (128.0, Align::Center), (252.0, Align::Right)] {
            list.draw(
                Text::new("Words wrap to fit a narrow box")
                    .size(11.0)
                    .wrap(76.0)
                    .align(align)
                    .at(vec2(x, 54.0)),
            );
        }
        list.draw(
            Text::new("Turned")
                .size(24.0)
                .centered()
                .rotation(-0.3)
                .at(vec2(54.0, 128.0))
                .color(Color::PINK),
        );
        for (zoom, x) in [(12.0, 0.45), (300.0, 0.75)] {
            let window = Viewport::new(x, 0.65, 0.25, 0.35);
            let camera =
                Camera::at(vec2(if zoom > 100.0 { -0.72 } else { 0.0 }, 0.45)).with_zoom(zoom);
            list.world(View::new(window, camera)).draw(Text::new("g").size(4.0).centered());
        }
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_blending() {
    golden("blending", |list, _| {
        for (x, blend, alpha) in [(64.0, Blend::Normal, 0.6), (192.0, Blend::Additive, 1.0)] {
            for (turn, color) in (0..).zip([Color::RED, Color::GREEN, Color::BLUE]) {
                let center = vec2(x, 80.0) + Vec2::from_angle(turn as f32 * 2.1) * 20.0;
                list.draw(Circle::new(center, 36.0).color(color.with_alpha(alpha)).blend(blend));
            }
        }
        list.draw(Rectangle::new(Rect::new(0.0, 74.0, 256.0, 12.0)).color(Color::GRAY).depth(-1.0));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golden_views() {
    golden("views", |list, _| {
        list.begin(Screen::new(256, 160).with_resolution(Resolution::pixel_art(120, 70)));
        list.set_clear_color(Color::hex(0x304060));
        let centered = Camera::at(Vec2::ZERO);
        for (player, camera) in
            [centered, centered.with_zoom(2.0), centered.with_rotation(0.4)].into_iter().enumerate()
        {
            let viewport = Viewport::split(3, player);
            let world = list.world(View::new(viewport, camera));
            world.draw(Circle::new(Vec2::ZERO, 20.0).outline(2.0).color(Color::GOLD));
            world.draw(Sprite::new(ARROW).scale(2.0));
            let frame = Rect::from_corners(Vec2::ZERO, viewport.area(list.screen()).size());
            let hud = list.overlay(viewport);
            hud.draw(Rectangle::new(frame).outline(0.5));
            hud.text(&format!("P{}", player + 1), vec2(2.0, 1.0), 7.0, Color::WHITE);
        }
    });
}
