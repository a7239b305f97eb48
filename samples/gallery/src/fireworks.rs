//! Bursts, streams and a shaking camera.

use crate::{Page, SCREEN, SIZE, art};
use bluetick::motion::{Ease, Tween};
use bluetick::prelude::*;
use bluetick::render::{Bloom, Gradient, Particles, Pattern};

const SPARKS: Particles = Particles::new()
    .life(1.3..2.2)
    .speed(30.0..260.0)
    .drag(1.8)
    .gravity(vec2(0.0, 50.0))
    .size(1.8..2.8)
    .size_curve(&[1.0, 1.0, 0.8, 0.2])
    .streak(4.0)
    .color_curve(&[Color::WHITE, Color::WHITE, Color::WHITE, Color::TRANSPARENT])
    .blend(Blend::Additive);
const RING: Particles = SPARKS.speed(270.0..280.0).streak(6.0);
const FLASH: Particles = Particles::new()
    .life(0.9..0.9)
    .speed(0.0..0.0)
    .size(520.0..520.0)
    .soft()
    .color_curve(&[Color::WHITE.with_alpha(0.3), Color::TRANSPARENT])
    .blend(Blend::Additive);
const TRAIL: Particles =
    SPARKS.life(0.3..0.8).speed(0.0..20.0).streak(1.0).colors(Color::GOLD, Color::ORANGE);
const FOUNTAIN: Particles = TRAIL
    .life(1.0..1.6)
    .speed(150.0..290.0)
    .direction(-1.75..-1.39)
    .drag(0.5)
    .gravity(vec2(0.0, 260.0))
    .streak(3.0)
    .depth(2.0);

#[derive(Clone, Default)]
pub struct Fireworks {
    scene: Scene,
    launch: Timer,
}

impl Page for Fireworks {
    const CAPTION: &str =
        "Particles: bursts and streams, with drag, gravity and curves. Space launches";

    fn init(&mut self, ctx: &mut Context) -> Result {
        self.launch = Timer::every(22);
        self.scene.add(City, Vec2::ZERO);
        for x in [130.0, 830.0] {
            self.scene.add(Fountain, vec2(x, SIZE.y));
        }
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.launch.tick() || ctx.input().pressed(Key::Space) {
            let top = ctx.random(vec2(120.0, 90.0)..vec2(840.0, 260.0));
            let start = vec2(top.x + ctx.random(-80.0..80.0), SIZE.y);
            self.scene.add(Rocket(Tween::new(start, top, 55).ease(Ease::OutQuad)), start);
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.draw(
            Rectangle::new(SCREEN)
                .material(Gradient::vertical(Color::hex(0x06061a), Color::hex(0x482858))),
        );
        for star in 0..120 {
            let [x, y, size] = [0, 1, 2].map(|it| art::noise(star, it));
            frame.circle(
                vec2(x, y * 0.7) * SIZE,
                0.4 + size * 0.7,
                Color::WHITE.with_alpha(0.6 - 0.5 * y),
            );
        }
        self.scene.draw(frame);
        frame.effect(Bloom::new().threshold(0.5).strength(1.6));
    }
}

#[derive(Clone)]
struct Rocket(Tween<Vec2>);

impl Object for Rocket {
    fn update(&mut self, me: &mut Me<Self>) {
        me.set_position(self.0.tick());
        me.emit_stream(&TRAIL, 150.0);
        if self.0.is_finished() {
            let hue = [0.0, 0.11, 0.42, 0.56, 0.78, 0.92][me.random(0..6)];
            let (color, pale) = (Color::hsv(hue, 0.8, 1.0), Color::hsv(hue + 0.08, 0.4, 1.0));
            me.emit_burst(&SPARKS.colors(color, pale), 420);
            me.emit_burst(&RING.color(color), 120);
            me.emit_burst(&FLASH.color(color), 1);
            me.shake_camera(0, 2.0, 0.25);
            me.set_for_deletion(true);
        }
    }
}

#[derive(Clone)]
struct Fountain;

impl Object for Fountain {
    fn update(&mut self, me: &mut Me<Self>) {
        me.emit_stream(&FOUNTAIN, 260.0);
    }
}

#[derive(Clone)]
struct City;

impl Object for City {
    fn draw(&self, canvas: &mut Draw) {
        let far = art::pixel_art(art::TOWERS, 1.5)
            .at(vec2(170.0, 450.0))
            .tint(Color::WHITE.with_alpha(0.45));
        for towers in [far, art::pixel_art(art::TOWERS, 2.0).at(vec2(0.0, 490.0))] {
            canvas.draw(Pattern::parallax(towers.depth(1.0), Vec2::ONE).across());
        }
    }
}
