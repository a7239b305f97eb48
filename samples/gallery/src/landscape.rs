//! Gradients, parallax, concave polygons, polylines and a mesh.

use crate::{INK, PAPER, Page, SCREEN, art};
use bluetick::prelude::*;
use bluetick::render::{Gradient, Mesh, Pattern, Polyline, Vertex};
use std::f32::consts::{PI, TAU};

#[derive(Clone, Default)]
pub struct Landscape;

impl Page for Landscape {
    const CAPTION: &str =
        "Shapes: gradients, parallax, concave polygons, polylines and a textured mesh";

    fn draw(&self, frame: &mut Frame) {
        draw(frame, Viewport::FULL);
    }
}

pub fn draw(frame: &mut Frame, viewport: Viewport) {
    let (time, zoom) =
        (frame.time() as f32, viewport.area(frame.screen()).size().x / SCREEN.size().x);
    let through =
        |x: f32| View::new(viewport, Camera::at(SCREEN.center() + vec2(x, 0.0)).with_zoom(zoom));
    frame.world(through(0.0));
    sky(frame, time);

    frame.world(through(time * 40.0));
    for (layer, color) in [0xb8688c, 0x84487c, 0x503464, 0x282048].into_iter().enumerate() {
        let near = layer as f32;
        let ridge = Sprite::new(art::RIDGE)
            .filter(Filter::Linear)
            .tint(Color::hex(color))
            .at(vec2(near * 370.0, 420.0 + near * 52.0));
        frame.draw(Pattern::parallax(ridge, vec2(0.1 + 0.12 * near * near, 1.0)).across());
    }

    frame.world(through(0.0));
    let cliff = [
        (0, 400),
        (70, 392),
        (150, 404),
        (236, 398),
        (262, 416),
        (214, 440),
        (200, 480),
        (250, 540),
        (0, 540),
    ];
    frame.polygon(&cliff.map(|(x, y)| ivec2(x, y).as_vec2()), INK);
    flag(frame, vec2(150.0, 250.0), time);
    frame
        .draw(Line::new(vec2(150.0, 244.0), vec2(150.0, 408.0)).width(5.0).round_ends().color(INK));
    for bird in 0..5 {
        let at = vec2(700.0 + 38.0 * bird as f32, 160.0 + 70.0 * art::noise(bird, 8));
        let flap = 5.0 * math::sin(time * 5.0 + bird as f32 * 1.7);
        let wings = [
            vec2(-14.0, flap),
            vec2(-6.0, flap * 0.4 - 4.0),
            Vec2::ZERO,
            vec2(6.0, flap * 0.4 - 4.0),
            vec2(14.0, flap),
        ];
        frame.draw(Polyline::new(&wings.map(|it| at + it)).width(2.0).color(INK.faded(0.8)));
    }
}

fn sky(frame: &mut Frame, time: f32) {
    let dusk =
        Gradient::linear(Vec2::ZERO, Color::hex(0x202058), vec2(0.0, 0.4), Color::hex(0xb85888));
    frame.draw(Rectangle::new(SCREEN).material(dusk));
    let glow = Gradient::linear(
        vec2(0.0, 0.25),
        Color::TRANSPARENT,
        vec2(0.0, 0.62),
        Color::hex(0xffb070),
    );
    frame.draw(Rectangle::new(SCREEN).material(glow));
    let sun = vec2(640.0, 285.0);
    frame.draw(
        Circle::new(sun, 230.0)
            .material(Gradient::radial(Color::hex(0xffd890).faded(0.6), Color::TRANSPARENT)),
    );
    frame.circle(sun, 62.0, Color::hex(0xfff4d0));

    let point = |index: usize| {
        Vec2::from_angle(index as f32 * TAU / 10.0 - PI / 2.0) * [1.0, 0.42][index % 2]
    };
    for star in 0..26 {
        let [x, y, size] = [3, 4, 5].map(|it| art::noise(star, it));
        let corners: [Vec2; 10] =
            std::array::from_fn(|index| point(index) * (2.5 + 8.0 * size * size * size));
        let light = (0.85 + 0.15 * math::sin(time * 3.0 + x * 40.0)) * (1.0 - 0.8 * y);
        frame.draw(
            Polygon::new(&corners)
                .at(vec2(x * 960.0, 12.0 + y * 150.0))
                .rotation(x * 9.0)
                .color(PAPER.faded(light)),
        );
    }
}

fn flag(frame: &mut Frame, top: Vec2, time: f32) {
    let corners: [Vertex; 50] = std::array::from_fn(|index| {
        let uv = vec2((index / 2) as f32 / 24.0, (index % 2) as f32);
        let phase = uv.x * 9.0 - time * 5.0 + uv.y * 0.8;
        let place = top + vec2(uv.x * 130.0, uv.y * 70.0 + 9.0 * uv.x * math::sin(phase));
        Vertex::new(
            place,
            uv,
            Color::WHITE.lerp(Color::hex(0x604078), 0.25 + 0.22 * math::cos(phase)),
        )
    });
    let indices: [u32; 144] = std::array::from_fn(|index| (index / 3 + index % 3) as u32);
    frame.draw(Mesh::new(&corners, &indices).texture(art::STRIPES).filter(Filter::Linear));
}
