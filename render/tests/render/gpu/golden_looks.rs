//! A picture of each effect.

use std::f32::consts::TAU;

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::*;

use super::golden::{ARROW, cell, golden};

fn arrow(index: u8) -> Sprite {
    Sprite::new(ARROW).at(cell(index)).scale(6.0).filter(Filter::Nearest)
}

fn square(index: u8, side: f32) -> Rect {
    Rect::centered(cell(index), Vec2::splat(side))
}

/// Something with bright parts, edges and colours, for an effect to work on.
fn subject(list: &mut DrawList) {
    for index in 0..4 {
        list.draw(arrow(index));
        list.circle(
            cell(index + 4),
            6.0 + 4.0 * f32::from(index),
            Color::hsv(f32::from(index) / 5.0, 0.7, 1.0),
        );
    }
}

macro_rules! goldens {
    ($($name:ident: $draw:expr;)+) => {$(
        #[test]
        #[ignore = "needs a graphics adapter"]
        fn $name() {
            golden(&stringify!($name)["golden_".len()..], $draw);
        }
    )+};
}

goldens! {
    golden_materials: materials;
    golden_gradients: gradients;
    golden_paths: paths;
    golden_meshes: meshes;
    golden_targets: targets;
    golden_lights: lights;
    golden_particles: particles;
    golden_rich_text: rich_text;
    golden_grid: grid;
    golden_bloom: |list, _| over_subject(list, Bloom::new().radius(16.0));
    golden_blur: |list, _| over_subject(list, Blur::new(8.0));
    golden_vignette: |list, _| over_subject(list, Vignette::new(0.9).color(Color::RED));
    golden_grading: |list, _| over_subject(list, Grading::new().contrast(1.3).saturation(0.3).tint(Color::GOLD));
    golden_fade: |list, _| midway(list, Transition::fade(10, Color::WHITE));
    golden_cross_fade: |list, _| midway(list, Transition::cross_fade(10));
    golden_wipe: |list, _| midway(list, Transition::wipe(10, vec2(2.0, 1.0)));
}

fn over_subject(list: &mut DrawList, effect: impl Into<Effect>) {
    subject(list);
    list.effect(Viewport::FULL, effect);
    list.text("Over it", vec2(100.0, 72.0), 14.0, Color::WHITE);
}

fn midway(list: &mut DrawList, transition: Transition) {
    transition.draw(list, 0.4, subject, |list| list.set_clear_color(Color::BLUE));
}

fn materials(list: &mut DrawList, assets: &mut Assets) {
    let mut load = |name: &str, parameters: &str, color: &str| {
        let source = format!(
            "fn material(in: Fragment{parameters}) -> vec4f {{ return vec4({color}, in.color.a); }}"
        );
        assets.material_from_source(name, &source).unwrap()
    };
    let flash = load("flash", ", amount: f32, to: vec3f", "mix(in.color.rgb, to, amount)");
    let (uv, world) = (
        load("uv", "", "in.uv, 0.5"),
        load("world", "", "in.world / vec2(256.0, 160.0), in.size.x / 48.0"),
    );
    let other = load(
        "other",
        ", first: Texture, second: Texture",
        "sample(first, in.uv).rgb * sample(second, in.uv).rgb",
    );
    let mirrored = load("mirrored", "", "source(in.uv.yx).rgb");
    let yellow = crate::solid(assets, 1100, Color::YELLOW);
    assets.set_default_filter(Filter::Nearest);
    list.draw(arrow(0).material(flash.with("amount", 0.6).with("to", Color::GOLD)));
    list.draw(arrow(1).flip_x(true).material(uv));
    list.draw(arrow(2).material(mirrored));
    list.draw(
        Circle::new(cell(3), 24.0).material(other.with("first", ARROW).with("second", yellow)),
    );
    list.draw(Rectangle::new(square(4, 40.0)).rounded(8.0).rotation(0.4).material(uv));
    list.draw(Text::new("uv").size(40.0).at(cell(5)).centered().material(uv));
    list.draw(Rectangle::new(square(6, 48.0)).material(world));
    list.draw(arrow(7).material(Material::named("not loaded")));
}

fn gradients(list: &mut DrawList, _: &mut Assets) {
    let (red, blue) = (Color::RED, Color::BLUE);
    let all = [
        Gradient::vertical(red, blue),
        Gradient::horizontal(red, Color::TRANSPARENT),
        Gradient::radial(red, blue),
        Gradient::linear(Vec2::splat(0.3), red, Vec2::splat(0.7), blue),
    ];
    for (index, gradient) in (0..).zip(all) {
        list.draw(Rectangle::new(square(index, 52.0)).material(gradient));
        list.draw(arrow(index + 4));
        list.draw(
            Circle::new(cell(index + 4) + 10.0, 20.0).blend(Blend::Multiply).material(gradient),
        );
    }
}

fn paths(list: &mut DrawList, _: &mut Assets) {
    let round = |step: u8, of: u8| {
        Vec2::from_angle(f32::from(step) * TAU / f32::from(of) - TAU / 4.0) * 28.0
    };
    let star: Vec<_> =
        (0..10).map(|step| round(step, 10) * [1.0, 0.4][usize::from(step % 2)]).collect();
    let crossed: Vec<_> = (0..5).map(|step| round(2 * step, 5)).collect();
    list.draw(Polygon::new(&star).at(cell(0)).color(Color::GOLD));
    list.draw(Polygon::new(&star).at(cell(1)).outline(3.0));
    list.draw(Polygon::new(&crossed).at(cell(2)).color(Color::CYAN.faded(0.6)));
    list.draw(
        Polygon::new(&star)
            .at(cell(3))
            .rotation(0.3)
            .material(Gradient::vertical(Color::RED, Color::GOLD)),
    );
    for (index, width) in [(4, 0.5), (5, 2.0), (6, 7.0), (7, 4.0)] {
        let points: Vec<_> = crossed.iter().map(|&it| it * 0.9 + cell(index)).collect();
        let line = Polyline::new(&points).width(width).color(Color::WHITE.faded(0.7));
        list.draw(if index == 7 { line.closed() } else { line });
    }
}

fn meshes(list: &mut DrawList, _: &mut Assets) {
    let quad = [vec2(-20.0, -24.0), vec2(26.0, -16.0), vec2(-26.0, 24.0), vec2(20.0, 20.0)];
    let corners = |reach: f32, colors: [Color; 4]| {
        [0, 1, 2, 3]
            .map(|i| Vertex::new(quad[i], vec2((i % 2) as f32, (i / 2) as f32) * reach, colors[i]))
    };
    let (indices, white) = ([0, 1, 2, 2, 1, 3], [Color::WHITE; 4]);
    list.draw(
        Mesh::new(
            &corners(1.0, [Color::RED, Color::GREEN, Color::BLUE, Color::TRANSPARENT]),
            &indices,
        )
        .at(cell(0)),
    );
    list.draw(Mesh::new(&corners(1.0, white), &indices).texture(ARROW).at(cell(1)));
    list.draw(Mesh::new(&corners(2.5, white), &indices).texture(ARROW).at(cell(2)));
    let panel = NineSlice::new(ARROW, Rect::new(0.0, 0.0, 8.0, 8.0), Rect::new(2.0, 2.0, 4.0, 4.0));
    list.draw(
        panel.scale(3.0).filter(Filter::Nearest).over(Rect::centered(cell(3), vec2(56.0, 68.0))),
    );
    list.draw(Pattern::new(arrow(4).scale(2.0), square(4, 52.0)));
    list.draw(Pattern::new(
        arrow(5).scale(3.0).flip_x(true).source(Rect::new(0.0, 0.0, 4.0, 5.0)),
        square(5, 52.0),
    ));
    list.clipped(Rect::new(132.0, 90.0, 100.0, 40.0), |list| {
        list.draw(Pattern::parallax(arrow(6).scale(4.0), Vec2::ONE).across())
    });
}

fn targets(list: &mut DrawList, _: &mut Assets) {
    let [inner, outer] = ["inner", "outer"].map(Texture::named);
    list.render_to(outer, 60, 70, |list| {
        list.render_to(inner, 16, 16, |list| list.circle(Vec2::splat(8.0), 7.0, Color::GOLD));
        list.set_clear_color(Color::RED.faded(0.4));
        list.draw(Sprite::new(inner).at(vec2(30.0, 24.0)).scale(3.0).filter(Filter::Nearest));
        list.text("Drawn", vec2(8.0, 50.0), 14.0, Color::WHITE);
    });
    list.sprite(outer, cell(0));
    list.draw(Sprite::new(outer).at(cell(1) + 40.0).rotation(0.5).scale(1.4));
    list.draw(Pattern::new(Sprite::new(inner), Rect::new(200.0, 8.0, 48.0, 144.0)));
}

fn lights(list: &mut DrawList, _: &mut Assets) {
    list.set_clear_color(Color::hex(0xc0c0c0));
    for (x, y) in [(90.0, 70.0), (40.0, 110.0), (170.0, 60.0)] {
        let wall = Rect::new(x, y, 16.0, 16.0);
        list.rect(wall, Color::WHITE);
        list.draw(Occluder::new(&[
            wall.min(),
            wall.min().with_x(x + 16.0),
            wall.max(),
            wall.min().with_y(y + 16.0),
        ]));
    }
    list.draw(Light::point(vec2(60.0, 70.0), 130.0).color(Color::ORANGE).intensity(1.5));
    list.draw(
        Light::cone(vec2(240.0, 20.0), 190.0, vec2(-1.0, 0.7), 0.8)
            .color(Color::CYAN)
            .softness(1.0),
    );
    list.draw(Light::point(vec2(220.0, 140.0), 40.0).shadows(false));
    list.draw(Circle::new(vec2(140.0, 140.0), 8.0).depth(2.0));
    list.light(Lighting::new(Color::hex(0x202030)).up_to_depth(1.0));
}

fn particles(list: &mut DrawList, _: &mut Assets) {
    let base = Particles::new().speed(10.0..50.0).size(3.0..6.0);
    let kinds = [
        base,
        base.square().rotation(0.0..std::f32::consts::TAU).colors(Color::RED, Color::BLUE),
        base.soft().size(14.0..20.0).color(Color::ORANGE).blend(Blend::Additive),
        base.sprite(Sprite::new(ARROW)).size(8.0..8.0).spin(0.0..3.0),
        base.streak(4.0)
            .size(2.0..2.0)
            .direction(-2.0..-1.1)
            .speed(60.0..90.0)
            .gravity(vec2(0.0, 160.0)),
        base.speed(200.0..200.0).drag(8.0).color_curve(&[Color::RED, Color::GREEN]),
        base.speed(0.0..0.0)
            .area(Rect::new(-20.0, -2.0, 40.0, 4.0))
            .radius(6.0)
            .size_curve(&[1.0, 0.0]),
        base.speed(100.0..100.0).speed_curve(&[1.0, 0.0, 0.0]),
    ];
    for (index, kind) in (0..).zip(kinds) {
        let emission = Emission {
            from: cell(index),
            to: cell(index),
            duration: 0.0,
            rotation: 0.0,
            age: 0.5,
            count: 21,
            seed: 7,
        };
        list.canvas().particles(&kind, [emission].into_iter());
    }
}

fn rich_text(list: &mut DrawList, assets: &mut Assets) {
    let text = |string, y| Text::new(string).size(24.0).at(vec2(8.0, y));
    list.draw(text("Outline", 4.0).outline(2.5, Color::RED));
    list.draw(text("Shadow", 4.0).at(vec2(130.0, 4.0)).shadow(vec2(2.0, 3.0), Color::BLUE));
    let rich = RichText::new()
        .text("Press ")
        .icon(Sprite::new(ARROW).filter(Filter::Nearest))
        .colored(" now", Color::GOLD)
        .text("!");
    list.draw(Text::rich(&rich).size(24.0).at(vec2(8.0, 40.0)).outline(1.0, Color::BLACK));
    list.draw(text("Not all of it shows", 76.0).reveal(9));
    let (_folder, font) = crate::fonts::bitmap_font(assets, crate::fonts::BM_TEXT);
    list.draw(
        text("ABBA", 112.0).font(font).size(32.0).color(Color::CYAN).outline(2.0, Color::BLUE),
    );
}

fn grid(list: &mut DrawList, _: &mut Assets) {
    list.begin(Screen::new(256, 160).with_resolution(Resolution::pixel_grid(60, 40)));
    list.set_clear_color(Color::hex(0x304060));
    list.world(Camera::at(vec2(30.25, 20.0)));
    list.draw(Sprite::new(ARROW).at(vec2(8.3, 8.6)));
    list.draw(Sprite::new(ARROW).at(vec2(24.0, 10.0)).rotation(0.6).filter(Filter::Nearest));
    list.circle(vec2(44.4, 10.2), 6.5, Color::GOLD);
    list.line(vec2(2.0, 28.0), vec2(58.0, 20.0), 1.0, Color::WHITE);
    list.set_sharp(true);
    list.overlay(Viewport::FULL).text("Sharp", vec2(20.0, 29.0), 7.0, Color::WHITE);
}
