//! Easings, and a sequence with cues.

use crate::{INK, PAPER, Page, SCREEN, art};
use bluetick::motion::{Ease, Sequence, Tween};
use bluetick::prelude::*;
use bluetick::render::{Gradient, Particles, Polyline};

const EASES: [Ease; 12] = [
    Ease::Linear,
    Ease::InQuad,
    Ease::OutQuad,
    Ease::InOutCubic,
    Ease::InOutSine,
    Ease::OutExpo,
    Ease::InOutCirc,
    Ease::InBack,
    Ease::OutBack,
    Ease::InOutBack,
    Ease::OutElastic,
    Ease::OutBounce,
];
const DUST: Particles = Particles::new()
    .life(0.3..0.6)
    .speed(60.0..200.0)
    .direction(-3.1..0.0)
    .drag(4.0)
    .size(5.0..9.0)
    .size_curve(&[1.0, 0.0])
    .color(PAPER);
const FLOOR: f32 = 452.0;

#[derive(Clone, Default)]
pub struct Easings {
    sweep: Tween<f32>,
    scene: Scene,
}

impl Page for Easings {
    const CAPTION: &str =
        "Motion: easings, and a sequence whose cues raise dust and shake the camera";

    fn init(&mut self, ctx: &mut Context) -> Result {
        self.sweep = Tween::new(-0.2, 1.2, 130).ping_pong();
        let mut pattern = Sequence::new(vec2(240.0, FLOOR));
        for x in [480.0, 720.0, 240.0] {
            pattern = (pattern.wait(25).to(vec2(x, FLOOR - 70.0), 35, Ease::OutCubic).wait(8))
                .to(vec2(x, FLOOR), 8, Ease::InQuad)
                .cue(Land);
        }
        self.scene.add(
            Stomper { pattern: pattern.repeat(), squash: Tween::new(1.0, 1.0, 0) },
            vec2(240.0, FLOOR),
        );
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.add_to_checksum(self.sweep.tick());
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.draw(Rectangle::new(SCREEN).material(Gradient::vertical(INK, Color::hex(0x383068))));
        frame.world(self.scene.drawn_view(0, frame));
        let now = self.sweep.value_at(frame.alpha()).clamp(0.0, 1.0);
        for (index, ease) in (0..).zip(EASES) {
            let corner =
                vec2(36.0, 24.0) + ivec2(index % 6, index / 6).as_vec2() * vec2(150.0, 148.0);
            let (color, place) = (Color::hsv(0.47 + index as f32 * 0.055, 0.5, 1.0), |t: f32| {
                corner + vec2(18.0 + 102.0 * t, 92.0 - 58.0 * ease.at(t))
            });
            frame.draw(
                Rectangle::new(Rect::from_corners(corner, corner + 138.0))
                    .rounded(12.0)
                    .color(Color::WHITE.with_alpha(0.05)),
            );
            let curve: [Vec2; 67] = std::array::from_fn(|step| place(step as f32 / 66.0));
            frame.draw(Polyline::new(&curve).width(2.5).color(color.faded(0.8)));
            frame.circle(place(now), 5.0, PAPER);
            frame.draw(
                Text::new(&format!("{ease:?}"))
                    .size(14.0)
                    .at(corner + vec2(69.0, 120.0))
                    .centered()
                    .color(color),
            );
        }
        frame.rect(Rect::new(-20.0, FLOOR, 1000.0, 120.0), INK);
        self.scene.draw(frame);
    }
}

#[derive(Clone)]
struct Land;

#[derive(Clone)]
struct Stomper {
    pattern: Sequence<Vec2, Land>,
    squash: Tween<f32>,
}

impl Object for Stomper {
    fn update(&mut self, me: &mut Me<Self>) {
        let has_landed = !self.pattern.tick().is_empty();
        me.set_position(self.pattern.value());
        if has_landed {
            self.squash = Tween::new(0.5, 1.0, 40).ease(Ease::OutElastic);
            me.emit_burst(&DUST, 24);
            me.shake_camera(0, 7.0, 0.4);
        }
        let height = self.squash.tick();
        me.set_scale(vec2(2.0 - height, height));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(art::pixel_art(art::SLIME, 5.0).origin(vec2(0.5, 12.0 / 13.0)));
    }
}
