//! What is drawn over a level.

use crate::SCREEN;
use crate::art::Art;
use crate::boss::{self, Boss, Phase};
use crate::controls::Act;
use crate::fixtures::Sign;
use crate::hero::{HEARTS, Hero};
use crate::level::LEVELS;
use crate::play::Play;
use bluetick::prelude::*;
use bluetick::ui::Prompt;
use std::fmt::Display;

const INK: Color = Color::hex(0x241c34);
const PAPER: Color = Color::hex(0xfff6e0);

/// A line across the middle of the screen.
pub fn caption(frame: &mut Frame, words: impl Display, y: f32, size: f32, alpha: f32) {
    let (words, alpha) = (words.to_string(), alpha.clamp(0.0, 1.0));
    let text = Text::new(&words).size(size).centered().at(vec2(SCREEN.x / 2.0, y));
    frame.draw(
        text.color(PAPER.with_alpha(alpha)).outline(1.0 + size / 20.0, INK.with_alpha(alpha)),
    );
}

pub fn draw(play: &Play, frame: &mut Frame) {
    let art = frame.data::<Art>();
    for (_, hero) in play.scene.iter::<Hero>() {
        for heart in 0..HEARTS {
            let place = vec2(14.0 + 12.0 * heart as f32, 12.0 + 12.0 * hero.player as f32);
            frame.draw(art.hearts[usize::from(heart < hero.hearts)].at(place));
        }
    }
    let coins = format!("{} / {}", play.coins_taken(), play.coins);
    frame.draw(art.coin.at(vec2(62.0, 12.0)));
    frame.draw(Text::new(&coins).size(9.0).at(vec2(71.0, 6.5)).color(PAPER).outline(1.2, INK));

    if let Some((_, boss)) = play.scene.first::<Boss>().filter(|it| it.1.phase != Phase::Waiting) {
        let (bar, share) = (vec2(180.0, 24.0), boss.health as f32 / boss::HEALTH as f32);
        caption(frame, frame.phrase("boss"), 14.0, 9.0, 1.0);
        frame.rect(Rect::new(bar.x, bar.y, 120.0, 4.0).grown(1.0), INK);
        frame.rect(Rect::new(bar.x, bar.y, 120.0 * share, 4.0), Color::hex(0xc890ff));
    }
    if !frame.is_top() {
        return;
    }
    if play.leaving.is_some() {
        caption(frame, frame.phrase("lit"), 70.0, 22.0, 1.0);
    } else if play.seconds < 2.5 {
        caption(frame, frame.phrase(LEVELS[play.run.level]), 70.0, 22.0, 5.0 - 2.0 * play.seconds);
    }
    for (id, sign) in play.scene.iter::<Sign>() {
        let place = play.scene.position_of(id).unwrap_or_default();
        let nearest = play.heroes().map(|(.., at)| at.distance(place)).fold(f32::MAX, f32::min);
        if nearest < 48.0 {
            let jump = Prompt::of_action(frame.input(), 0, Act::Jump).to_string();
            let words = frame.phrase(&sign.says).with("jump", jump.as_str());
            caption(frame, words, SCREEN.y - 18.0, 10.0, (48.0 - nearest) / 12.0);
        }
    }
}
