//! Outlines, shadows, spans, icons, revealing, a bitmap font, a nine-slice panel and a clip.

use crate::{INK, PAPER, Page, SCREEN, art};
use bluetick::prelude::*;
use bluetick::render::{Gradient, Pattern, RichText};

pub const DIGITS: Font = Font::named("digits.fnt");

#[derive(Clone, Default)]
pub struct Dialogue {
    ticks: usize,
}

impl Page for Dialogue {
    const CAPTION: &str =
        "Text: outline, shadow, colours, icons, a bitmap font, and one letter at a time";

    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.assets_mut().load_font(DIGITS)?;
        Ok(())
    }

    fn update(&mut self, _: &mut Context) -> Result {
        self.ticks += 1;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time() as f32;
        frame.draw(
            Rectangle::new(SCREEN)
                .material(Gradient::vertical(Color::hex(0x2c6888), Color::hex(0x283060))),
        );
        let gem = art::pixel_art(art::GEM, 3.0);
        let wallpaper = Sprite::new(art::SLIME)
            .filter(Filter::Nearest)
            .scale(4.0)
            .tint(Color::WHITE.with_alpha(0.04));
        frame.draw(Pattern::new(wallpaper.at(Vec2::splat(time * 12.0)), SCREEN));

        let title = Text::new("The Gem Thief")
            .size(76.0)
            .at(vec2(480.0, 110.0))
            .centered()
            .color(Color::hex(0xffd060));
        frame.draw(title.outline(5.0, Color::hex(0x602030)).shadow(vec2(0.0, 7.0), INK.faded(0.6)));
        let score = format!("{:06}", self.ticks * 5);
        frame.draw(gem.at(vec2(400.0, 201.0)));
        frame.draw(
            Text::new(&score)
                .font(DIGITS)
                .size(30.0)
                .at(vec2(430.0, 186.0))
                .shadow(Vec2::splat(3.0), INK),
        );

        let panel = Rect::new(100.0, 280.0, 760.0, 180.0);
        frame.draw(art::PANEL.over(panel));
        let portrait = Rect::new(128.0, 308.0, 124.0, 124.0);
        frame.rect(portrait, Color::hex(0x383068));
        let nod = vec2(0.0, 22.0 + 4.0 * math::sin(time * 6.0));
        frame.clipped(portrait, |frame| {
            frame.draw(art::pixel_art(art::SLIME, 11.0).at(portrait.center() + nod))
        });

        let speech = RichText::new()
            .colored("Pudding\n", Color::hex(0x6cd878))
            .text("Somebody has taken my ")
            .icon(gem)
            .colored(" ruby", Color::hex(0xff7c98))
            .text("! Bring it back before ")
            .colored("sunset", Color::hex(0xffb070))
            .text(", and I shall wobble.");
        let words = Text::rich(&speech)
            .size(26.0)
            .line_spacing(1.25)
            .wrap(550.0)
            .at(vec2(280.0, 314.0))
            .color(PAPER);
        frame.draw(words.reveal(self.ticks % (words.letter_count() + 180)));
    }
}
