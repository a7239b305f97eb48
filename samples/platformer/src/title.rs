//! The title screen.

use crate::art::draw_sky;
use crate::level::{self, LEVELS, Layout};
use crate::play::Play;
use crate::progress::{Progress, Run, clock};
use bluetick::input::TouchControls;
use bluetick::prelude::*;
use bluetick::render::Transition;
use bluetick::rollback::Lobby;
use bluetick::ui::{Options, Ui};

/// The first state. Behind its menu, the summit plays by itself.
#[derive(Clone, Default)]
pub struct Title {
    ui: Ui,
    scene: Scene,
    run: Run,
    is_in_a_page: bool,
    has_played: bool,
}

impl Title {
    fn set_up(&mut self, ctx: &mut Context) -> Result {
        (self.scene, self.run.level) = (Scene::new(), ctx.data::<Progress>().reached());
        level::build(3, &mut self.scene, ctx)?;
        ctx.set_touch_controls(TouchControls::new());
        Ok(self.scene.end_tick(ctx)?)
    }

    fn play(&mut self, ctx: &mut Context) {
        self.has_played = true;
        ctx.transition(Transition::fade(30, Color::BLACK));
        ctx.push(Play::new(self.run));
    }
}

impl State for Title {
    fn init(&mut self, ctx: &mut Context) -> Result {
        crate::load(ctx)?;
        Progress::load(ctx)?;
        self.is_in_a_page = ctx.outside(|| cfg!(target_family = "wasm"))?;
        self.set_up(ctx)?;
        match ctx.flag::<usize>("level") {
            Some(level @ 1..=5) => {
                self.has_played = true;
                ctx.push(Play::new(Run { level: level - 1, ..self.run }));
                Ok(())
            }
            Some(level) => Err(Error::new(format!("there is no level {level}: choose 1 to 5"))),
            None => self.update(ctx),
        }
    }

    fn on_resume(&mut self, ctx: &mut Context, _: Answer) -> Result {
        if std::mem::take(&mut self.has_played) { self.set_up(ctx) } else { Ok(()) }
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let progress = ctx.data::<Progress>().clone();
        let mut menu = self.ui.menu(ctx, "Lamplighter");
        let plays = menu.button(ctx.phrase("play"));
        if progress.reached() > 0 {
            let names = LEVELS[..=progress.reached()].iter().map(|name| ctx.phrase(name));
            menu.choice(ctx.phrase("level"), &mut self.run.level, names);
        }
        if let Some(best) = progress.records.get(self.run.level) {
            let time = clock(best.seconds);
            menu.label(ctx.phrase("best").with("coins", best.coins).with("time", time.as_str()));
        }
        menu.toggle(ctx.phrase("two-players"), &mut self.run.has_friend);
        // A page has no UDP.
        if !self.is_in_a_page && menu.button(ctx.phrase("ui-online").or("Play online")) {
            ctx.set_start_value(&self.run.level)?;
            ctx.push(Lobby::new());
        }
        if menu.button(ctx.phrase("ui-options").or("Options")) {
            ctx.push(Options::new());
        }
        if !self.is_in_a_page && menu.button(ctx.phrase("ui-quit").or("Quit")) {
            ctx.quit();
        }
        if plays {
            self.play(ctx);
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        draw_sky(frame, frame.data::<Layout>().sky);
        self.scene.draw(frame);
        if frame.is_top() {
            self.ui.draw(frame);
        }
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
