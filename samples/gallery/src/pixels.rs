//! The pixel grid, with a camera that looks ahead and glides from room to room.

use crate::text::DIGITS;
use crate::{PAPER, Page, art};
use bluetick::motion::{Ease, Tween};
use bluetick::prelude::*;
use bluetick::render::{Gradient, Particles, Pattern};

const ROOM: Vec2 = vec2(480.0, 180.0);
const GROUND: f32 = 132.0;
const LEAVES: Particles = Particles::new()
    .life(0.4..0.9)
    .speed(15.0..45.0)
    .direction(-2.6..-0.5)
    .gravity(vec2(0.0, 90.0))
    .size(1.0..2.0)
    .square()
    .colors(Color::hex(0x6cc050), PAPER);

#[derive(Clone, Default)]
pub struct Rooms(Scene);

impl Page for Rooms {
    const CAPTION: &str =
        "A pixel grid of 320 by 180: all lands on whole pixels, and this line stays sharp";

    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_resolution(Resolution::pixel_grid(320, 180));
        ctx.assets_mut().set_default_filter(Filter::Nearest);
        ctx.assets_mut().load_font(DIGITS)?;
        self.0.add(Meadow, Vec2::ZERO);
        self.0.add(
            Hopper(Tween::new(120.0, 840.0, 800).ease(Ease::InOutSine).ping_pong()),
            vec2(120.0, GROUND),
        );
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(self.0.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.draw(
            Rectangle::new(Rect::new(0.0, 0.0, 320.0, 140.0))
                .material(Gradient::vertical(Color::hex(0x4890e0), Color::hex(0xc8ecf8))),
        );
        frame.circle(vec2(262.0, 34.0), 15.0, Color::hex(0xfff4c0));
        self.0.draw(frame);
        frame.sprite(art::GEM, vec2(12.0, 12.0));
        frame.draw(
            Text::new("042")
                .font(DIGITS)
                .size(5.0)
                .at(vec2(20.3, 9.0))
                .outline(1.0, Color::hex(0x203060)),
        );
    }
}

#[derive(Clone)]
struct Meadow;

impl Object for Meadow {
    fn draw(&self, canvas: &mut Draw) {
        for (color, y, factor) in [(0x90c0e0, 108.0, 0.2), (0x68b098, 132.0, 0.5)] {
            let hills =
                Sprite::new(art::RIDGE).scale(0.375).at(vec2(y * 3.0, y)).tint(Color::hex(color));
            canvas.draw(Pattern::parallax(hills, vec2(factor, 1.0)).across());
        }
        for (cell, top) in [(7, GROUND + 16.0), (6, GROUND)] {
            let area = Rect::new(0.0, top, 2.0 * ROOM.x, if cell == 7 { 32.0 } else { 16.0 });
            canvas.draw(Pattern::new(
                art::SHEET.sprite(cell).origin(Vec2::ZERO).at(area.min()),
                area,
            ));
        }
        let time = canvas.time() as f32;
        for x in [60.0, 230.0, 400.0, 620.0, 800.0] {
            let hub = vec2(x, GROUND - 52.0);
            canvas.polygon(
                &[
                    vec2(-6.0, -4.0),
                    vec2(0.0, -11.0),
                    vec2(6.0, -4.0),
                    vec2(12.0, 52.0),
                    vec2(-12.0, 52.0),
                ]
                .map(|it| hub + it),
                Color::hex(0xb86850),
            );
            for way in [0.0, 1.0, 2.0, 3.0]
                .map(|it| Vec2::from_angle(time * 0.7 + x + it * std::f32::consts::FRAC_PI_2))
            {
                canvas.line(
                    hub + way * 7.0 + way.perp() * 3.0,
                    hub + way * 30.0 + way.perp() * 3.0,
                    6.0,
                    PAPER,
                );
                canvas.line(hub, hub + way * 31.0, 1.5, Color::hex(0x503028));
            }
            canvas.draw(
                Sprite::new(art::GEM)
                    .at(vec2(x + 80.0, GROUND - 24.0 + 3.0 * math::sin(time * 3.0 + x))),
            );
        }
    }
}

#[derive(Clone)]
struct Hopper(Tween<f32>);

impl Object for Hopper {
    fn update(&mut self, me: &mut Me<Self>) {
        let x = self.0.tick();
        let height = 14.0 * math::sin(x / 12.0).abs();
        me.set_position(vec2(x, GROUND - height));
        me.emit_stream(&LEAVES, if height < 3.0 { 90.0 } else { 0.0 });

        let room = Rect::new((x / ROOM.x).floor() * ROOM.x, 0.0, ROOM.x, ROOM.y);
        me.follow(
            0,
            me.id(),
            Follow::new().limits(room).glide_to_limits(0.15).look_ahead(0.6, vec2(50.0, 0.0)),
        );
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Sprite::new(art::SLIME).at(vec2(0.0, -5.5)));
    }
}
