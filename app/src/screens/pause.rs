use super::Options;
use crate::{Context, Result, State};
use bluetick_input::{Input, Key, PadButton};
use bluetick_scene::{Frame, Services};
use bluetick_ui::{Translate, Ui};

/// A pause menu: Resume, [`Options`] and Quit. Quit asks, and then also takes off the state under
/// it, which leads back to a title screen or ends the program.
///
/// ```
/// # use bluetick::prelude::*;
/// struct Play;
///
/// impl State for Play {
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         bluetick::ui::Pause::open_if_asked(ctx);
///         Ok(())
///     }
/// }
///
/// let mut game = Harness::new(|| Play);
/// assert_eq!(game.tap(Key::Escape).step(2).focus(), Some("Resume"));
/// assert!(game.click("Resume").is_top::<Play>());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pause {
    ui: Ui,
    is_asking: bool,
}

impl Pause {
    /// With Resume in focus.
    pub fn new() -> Self {
        Self::default()
    }

    /// Pushes one if Escape or a pad's Start was pressed in this step.
    pub fn open_if_asked(ctx: &mut Context) {
        let is_asked =
            |input: &Input| input.pressed(Key::Escape) || input.pressed(PadButton::Start);
        #[cfg(feature = "rollback")]
        if ctx.is_in_match() {
            return ctx.push_local_if(is_asked, Self::new);
        }
        if is_asked(ctx.input()) {
            ctx.push(Self::new());
        }
    }
}

impl State for Pause {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.ignore_held();
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let title = ctx.phrase("ui-paused").or("Paused");
        let mut menu = self.ui.menu(ctx, title);
        let resumes = menu.button(ctx.phrase("ui-resume").or("Resume")) || menu.cancelled();
        if resumes || ctx.input().pressed(PadButton::Start) {
            ctx.pop();
        }
        if menu.button(ctx.phrase("ui-options").or("Options")) {
            ctx.push(Options::new());
        }
        self.is_asking |= menu.button(ctx.phrase("ui-quit").or("Quit"));
        if self.is_asking
            && let Some(quits) = menu.confirm(ctx.phrase("ui-really-quit").or("Really quit?"))
        {
            self.is_asking = false;
            (0..2).filter(|_| quits).for_each(|_| ctx.pop());
            #[cfg(feature = "rollback")]
            if quits && ctx.is_in_match() {
                ctx.leave_match();
            }
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        if frame.is_top() {
            self.ui.draw(frame);
        }
    }

    fn covers_screen(&self) -> bool {
        false
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
