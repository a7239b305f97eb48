use super::{Best, GameOver, Leave, Pause};
use crate::controls::{self, Act, Controls};
use crate::effects::Effects;
use crate::rules::{Match, TICKS_PER_SECOND};
use crate::{look, sound};
use bluetick::prelude::*;

/// A match. The rules decide what happens, and this gives them buttons and shows the result.
#[derive(Clone)]
pub struct Play {
    /// All that the rules know.
    pub game: Match,
    /// All that only looks.
    pub effects: Effects,
    controls: Controls,
    lost_focus: bool,
}

impl Play {
    pub(super) fn new(seed: u64, level: u32) -> Self {
        let (effects, controls) = (Effects::new(), Controls::default());
        Self { game: Match::new(seed, level), effects, controls, lost_focus: false }
    }
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_touch_controls(controls::touch_for_match());
        sound::start_music(ctx, sound::MATCH_MUSIC);
        self.effects.step(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let player = ctx.input().player(0);
        for happening in self.game.step(self.controls.read(player)) {
            self.effects.show(ctx, happening, &self.game.board);
            sound::announce(ctx, happening);
        }
        self.effects.step(ctx)?;

        let interrupted = std::mem::take(&mut self.lost_focus) || player.pressed(Act::Pause);
        if self.effects.has_ended() {
            ctx.push(GameOver::new(self.game.score.clone()));
        } else if interrupted && !self.game.is_over() {
            ctx.push(Pause::default());
        }
        Ok(())
    }

    fn on_focus(&mut self, _: &mut Context, focused: bool) -> Result {
        self.lost_focus = !focused;
        Ok(())
    }

    fn on_suspend(&mut self, ctx: &mut Context) -> Result {
        ctx.set_touch_controls(controls::touch_for_menus());
        Ok(())
    }

    fn on_resume(&mut self, ctx: &mut Context, answer: Answer) -> Result {
        ctx.set_touch_controls(controls::touch_for_match());
        self.controls = Controls::default();
        let Some(leave) = answer.take() else { return Ok(()) };

        let best = ctx.data::<Best>().0.max(self.game.score.points);
        ctx.set_data(Best(best));
        ctx.add_to_checksum(best);
        match leave {
            Leave::Restart => {
                let seed = ctx.rng().bits();
                ctx.replace(Self::new(seed, self.game.score.first_level));
            }
            Leave::ToTitle => ctx.pop(),
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        // The match's own time, so that the backdrop stops with it.
        let alpha = if self.game.is_over() { 1.0 } else { frame.alpha() };
        let time = (self.game.ticks as f32 + alpha) / TICKS_PER_SECOND as f32;
        look::backdrop(frame, self.game.score.level(), time);
        look::panels(frame, &self.game, frame.data::<Best>().0);
        let shaken = self.effects.scene.drawn_view(0, frame);
        look::well(frame.world(shaken), &self.game, self.effects.stone());
        self.effects.scene.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.game, &self.controls, self.lost_focus));
        self.effects.checksum(sum);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
