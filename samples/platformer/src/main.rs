//! A short platformer that runs all four phases of a tick. The arrows run, Space jumps, and Down
//! drops through a plank. Collect the coins. F1 shows the keys, and `--level caves.tmx` plays a
//! level from the asset folder. The levels are from Tiled, and the hero from Aseprite.

mod hero;
mod level;
mod machines;
#[cfg(test)]
mod tests;

use bluetick::prelude::*;
use hero::Hero;
use level::{Coin, Layout};

fn main() -> ExitCode {
    app().command_line().run(Play::default)
}

fn app() -> App {
    App::new("Platformer")
        .size(960, 540)
        .resolution(Resolution::letterbox(640, 360))
        .flag::<String>("level", "FILE", "play a level from the asset folder, such as caves.tmx")
}

#[derive(Clone, Default)]
struct Play {
    scene: Scene,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let name = ctx.flag::<String>("level").unwrap_or("hills.tmx".into());
        let layout = level::build(&ctx.load_level(name)?, &mut self.scene)?;
        ctx.set_data(layout);
        ctx.assets_mut().set_default_filter(Filter::Nearest);
        self.scene.add(Hero::new(&ctx.load_sprite("hero.aseprite")?)?, layout.start);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::F1) {
            ctx.push_local(Help);
        }
        let coins = self.scene.count::<Coin>();
        self.scene.update(ctx);
        self.scene.resolve(ctx);
        // The game's own phase: a fall into a pit, or a press, starts the hero again.
        self.scene.for_each(ctx, |hero: &mut Hero, me| {
            let Layout { bounds, start, .. } = *me.data();
            if hero.is_crushed || me.position().y > bounds.max().y + 200.0 {
                hero.velocity = Vec2::ZERO;
                me.teleport(start);
            }
        });
        self.scene.end_tick(ctx)?;

        if coins > 0 && self.scene.count::<Coin>() == 0 {
            let seconds = ctx.tick().time();
            ctx.effect(move || println!("All collected in {seconds:.2} s"));
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(frame.data::<Layout>().background);
        self.scene.draw(frame);
        let status = match self.scene.count::<Coin>() {
            0 => "All collected!".into(),
            left => format!("Coins left: {left}"),
        };
        frame.text(&status, vec2(40.0, 8.0), 16.0, Color::WHITE);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

/// It is this machine's own, and no part of the game that is rolled back or compared.
struct Help;

impl State for Help {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().any_pressed() {
            ctx.pop();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.rect(Rect::from_corners(Vec2::ZERO, frame.size()), Color::BLACK.with_alpha(0.7));
        let keys =
            "The arrows run, and Space jumps.\nDown drops through a plank.\nAny key goes on.";
        frame.draw(Text::new(keys).at(frame.size() / 2.0).centered().size(20.0));
    }

    fn covers_screen(&self) -> bool {
        false
    }
}
