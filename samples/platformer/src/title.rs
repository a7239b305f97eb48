//! The title screen, and the controls.

use crate::Play;
use bluetick::prelude::*;
use bluetick::ui::{Options, Settings, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Run,
    Jump,
    Drop,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Run, Self::Jump, Self::Drop];
}

pub fn load_settings(ctx: &mut Context) -> Result {
    use PadButton::{LeftStickDown, LeftStickLeft, LeftStickRight, South};
    let bindings = Bindings::new()
        .bind_all(
            Act::Run,
            [Binding::axis(Key::Left, Key::Right), Binding::axis(LeftStickLeft, LeftStickRight)],
        )
        .bind(Act::Jump, Key::Space)
        .bind(Act::Jump, South)
        .bind(Act::Drop, Key::Down)
        .bind(Act::Drop, LeftStickDown);
    Settings::new().bindings(bindings).translations("lang", "en").load(ctx)
}

/// The first state.
#[derive(Clone, Default)]
pub struct Title {
    ui: Ui,
    /// In seconds.
    best: Option<f32>,
    is_covered: bool,
}

impl State for Title {
    fn init(&mut self, ctx: &mut Context) -> Result {
        load_settings(ctx)?;
        self.on_resume(ctx, Answer::default())
    }

    fn on_suspend(&mut self, _: &mut Context) -> Result {
        self.is_covered = true;
        Ok(())
    }

    fn on_resume(&mut self, ctx: &mut Context, _: Answer) -> Result {
        (self.best, self.is_covered) = (ctx.load("best")?, false);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut menu = self.ui.menu(ctx, "Platformer");
        if let Some(seconds) = self.best {
            menu.label(ctx.phrase("best").with("seconds", seconds));
        }
        if menu.button(ctx.phrase("play")) {
            ctx.push(Play::default());
        }
        if menu.button(ctx.phrase("ui-options").or("Options")) {
            ctx.push(Options::new());
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x4878a8));
        if !self.is_covered {
            self.ui.draw(frame);
        }
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
