use super::{Best, Leave, menu::Menu};
use crate::controls::Act;
use crate::look::{self, DIM, GOLD, MIDDLE};
use crate::rules::Score;
use bluetick::prelude::*;

/// The result, over the match that has ended.
#[derive(Clone)]
pub struct GameOver {
    menu: Menu<2>,
    score: Score,
}

impl GameOver {
    pub(super) fn new(score: Score) -> Self {
        Self { menu: Menu::default(), score }
    }
}

impl State for GameOver {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some(leave) = self.menu.choose(ctx, [Leave::Restart, Leave::ToTitle]) {
            ctx.pop_with(leave);
        } else if ctx.input().player(0).pressed(Act::Back) {
            ctx.pop_with(Leave::ToTitle);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let Self { menu, score } = self;
        let line = |text, y, size| look::label(text, vec2(MIDDLE.x, y), size);
        let points = look::thousands(score.points);
        let summary = format!("Level {}  ·  Lines {}", score.level(), score.lines);
        let is_best = score.points > frame.data::<Best>().0;
        let (heading, color) = if is_best { ("NEW BEST", GOLD) } else { ("SCORE", DIM) };

        look::card(frame, "Game over", 150.0, 330.0);
        frame.draw(line(heading, 252.0, 13.0).color(color));
        frame.draw(line(&points, 288.0, 42.0).color(GOLD));
        frame.draw(line(&summary, 328.0, 15.0).color(DIM));
        menu.draw(frame, 388.0, ["Play again", "Back to title"]);
    }

    fn covers_screen(&self) -> bool {
        false
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.menu, &self.score));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
