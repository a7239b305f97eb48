use super::{Best, Play, menu::Menu};
use crate::controls::{self, Act};
use crate::look::{self, GOLD, MIDDLE};
use crate::sound;
use bluetick::prelude::*;

const FIRST_LEVELS: u32 = 15;

/// The first screen. It stays at the bottom of the stack, so it sets the game up.
#[derive(Clone, Default)]
pub struct Title {
    menu: Menu<3>,
    levels_skipped: u32,
}

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Level,
    Quit,
}

impl Title {
    fn level(&self) -> u32 {
        self.levels_skipped + 1
    }

    fn change_level(&mut self, step: u32) {
        self.levels_skipped = (self.levels_skipped + step) % FIRST_LEVELS;
    }
}

impl State for Title {
    fn init(&mut self, ctx: &mut Context) -> Result {
        look::load(ctx)?;
        sound::load(ctx)?;
        ctx.set_bindings(controls::bindings());
        ctx.set_touch_controls(controls::touch_for_menus());
        ctx.set_data(Best(0));
        sound::start_music(ctx, sound::TITLE_MUSIC);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for (act, step) in [(Act::Right, 1), (Act::Left, FIRST_LEVELS - 1)] {
            if ctx.input().player(0).pressed(act) {
                self.change_level(step);
                ctx.play(sound::CURSOR);
            }
        }
        match self.menu.choose(ctx, [Choice::Play, Choice::Level, Choice::Quit]) {
            Some(Choice::Play) => {
                let seed = ctx.rng().bits();
                ctx.push(Play::new(seed, self.level()));
            }
            Some(Choice::Level) => self.change_level(1),
            Some(Choice::Quit) => ctx.quit(),
            None => {}
        }
        Ok(())
    }

    fn on_resume(&mut self, ctx: &mut Context, _: Answer) -> Result {
        ctx.set_touch_controls(controls::touch_for_menus());
        sound::start_music(ctx, sound::TITLE_MUSIC);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time() as f32;
        look::backdrop(frame, self.level(), time);
        look::logo(frame, vec2(MIDDLE.x, 165.0), time);
        if let Best(best @ 1..) = *frame.data() {
            let best = format!("Best  {}", look::thousands(best));
            frame.draw(look::label(&best, vec2(MIDDLE.x, 296.0), 17.0).color(GOLD));
        }
        self.menu.draw(frame, 350.0, ["Play", &format!("‹  Level {}  ›", self.level()), "Quit"]);
        look::legend(frame, 510.0);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.menu, self.levels_skipped));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
