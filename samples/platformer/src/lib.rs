//! A short platformer that runs all four phases of a tick. The arrows run, Space jumps, and Down
//! drops through a plank. Collect the coins. Escape pauses, F1 shows the keys, F9 opens the debugger, and `--level caves.tmx` plays a
//! level from the asset folder. The levels are from Tiled, and the hero from Aseprite.

mod checkpoint;
mod hero;
mod level;
mod machines;
#[cfg(test)]
mod tests;
mod title;

use bluetick::prelude::*;
use bluetick::ui::{Pause, Prompt, Settings, Ui};
use checkpoint::Checkpoint;
use hero::Hero;
use level::{Coin, Layout};
use title::Act;
pub use title::Title;

/// How often a checkpoint is given, at most.
const CHECKPOINT_TICKS: u32 = 20 * 60;

/// The game's settings and flags, for the program and its benchmark alike.
pub fn app() -> App {
    App::new("Platformer")
        .size(960, 540)
        .resolution(Resolution::letterbox(640, 360))
        .flag::<String>("level", "FILE", "play a level from the asset folder, such as caves.tmx")
        .on_checkpoint(|ctx, checkpoint| {
            ctx.push(Play { start: Some(checkpoint), ..Play::default() });
            Ok(())
        })
}

#[derive(Clone, Default)]
struct Play {
    scene: Scene,
    ticks: u32,
    /// Where to start, if not at the beginning.
    start: Option<Checkpoint>,
    last_checkpoint: u32,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        // A test starts here, with no title.
        if ctx.try_data::<Settings>().is_none() {
            title::load_settings(ctx)?;
        }
        let name = ctx.flag::<String>("level").unwrap_or("hills.tmx".into());
        let layout = level::build(&ctx.load_level(name)?, &mut self.scene)?;
        ctx.set_data(layout);
        ctx.assets_mut().set_default_filter(Filter::Nearest);
        self.scene.add(Hero::new(&ctx.load_sprite("hero.aseprite")?)?, layout.start);
        self.scene.end_tick(ctx)?;
        if let Some(start) = self.start.take() {
            start.apply(&mut self.scene, ctx);
            (self.ticks, self.last_checkpoint) = (start.ticks, start.ticks);
            self.scene.end_tick(ctx)?;
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::F1) {
            ctx.push_local(Help::default());
        }
        Pause::open_if_asked(ctx);
        self.ticks += 1;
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

        if self.ticks >= self.last_checkpoint + CHECKPOINT_TICKS
            && let Some(checkpoint) = Checkpoint::of(&self.scene, self.ticks)
        {
            self.last_checkpoint = self.ticks;
            ctx.checkpoint(&checkpoint)?;
        }
        if coins > 0 && self.scene.count::<Coin>() == 0 {
            let seconds = (self.ticks as f32 * ctx.dt() * 10.0).round() / 10.0;
            if ctx.load("best")?.is_none_or(|best: f32| seconds < best) {
                ctx.store("best", &seconds)?;
            }
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(frame.data::<Layout>().background);
        self.scene.draw(frame);
        let status = frame.phrase("coins").with("left", self.scene.count::<Coin>()).to_string();
        frame.text(&status, vec2(40.0, 8.0), 16.0, Color::WHITE);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

/// It is this machine's own, and no part of the game that is rolled back or compared.
#[derive(Clone, Default)]
struct Help(Ui);

impl State for Help {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut menu = self.0.menu(ctx, "");
        for (action, name) in
            [(Act::Run, "action-run"), (Act::Jump, "action-jump"), (Act::Drop, "action-drop")]
        {
            menu.prompt(Prompt::of_action(ctx.input(), 0, action), ctx.phrase(name));
        }
        if ctx.input().any_pressed() {
            ctx.pop();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn covers_screen(&self) -> bool {
        false
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
