use crate::controls::Act;
use crate::look::{self, ACCENT, DIM, MIDDLE, NIGHT};
use crate::sound;
use bluetick::prelude::*;
use serde::Serialize;

const ROW: Vec2 = vec2(220.0, 38.0);

/// A column of `N` choices, with a cursor on one.
#[derive(Clone, Default, Serialize)]
pub struct Menu<const N: usize> {
    cursor: usize,
}

impl<const N: usize> Menu<N> {
    /// Moves the cursor, and gives the choice under it if the player takes that.
    pub fn choose<T: Copy>(&mut self, ctx: &mut Context, choices: [T; N]) -> Option<T> {
        let player = ctx.input().player(0);
        for (act, step) in [(Act::Down, 1), (Act::Up, N - 1)] {
            if player.pressed(act) {
                self.cursor = (self.cursor + step) % N;
                ctx.play(sound::CURSOR);
            }
        }
        player.pressed(Act::Confirm).then(|| {
            ctx.play(sound::CONFIRM);
            choices[self.cursor]
        })
    }

    pub fn draw(&self, frame: &mut Frame, top: f32, labels: [&str; N]) {
        for (index, label) in labels.into_iter().enumerate() {
            let at = vec2(MIDDLE.x, top + index as f32 * (ROW.y + 4.0));
            let chosen = index == self.cursor;
            if chosen {
                let pulse = 0.3 + 0.08 * math::sin(frame.time() as f32 * 4.0);
                look::glow(frame, at, ROW * vec2(1.7, 3.0), ACCENT.with_alpha(pulse));
                frame.draw(Rectangle::new(Rect::centered(at, ROW)).rounded(ROW.y).color(ACCENT));
            }
            frame.draw(look::label(label, at, 20.0).color(if chosen { NIGHT } else { DIM }));
        }
    }
}
